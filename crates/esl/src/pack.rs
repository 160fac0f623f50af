//! A timeline as a pack holds it: a Parquet file for each track, and an outline with all the rest.
//! These types are a stored format, so add fields with a default, and rename none.

use crate::timeline::{LabEntry, Timeline};
use futures_util::stream::{self, StreamExt};
use parquet::basic::Encoding;
use serde::{Deserialize, Serialize};
use std::io::Cursor;
use vitalscope_message::Result;
use vitalscope_model::{Day, Event, Record, Series, Source};
use vitalscope_source::pack::{AT_ONCE, Address};
use vitalscope_source::parquet::{Column, DATES_AND_NUMBERS, Local, Parquet, Table};
use vitalscope_source::{Damage, FetchError, Host, Progress};

const DAY: &str = "day";
const VALUE: &str = "value";

/// One indicator of a packed timeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Track {
    /// As the timeline names it.
    pub key: String,
    /// The unit of its values.
    pub unit: String,
    /// The first and the last reading, which tell the record's extent before the track is loaded.
    pub ends: Vec<(Day, f64)>,
    /// None for an indicator that has no readings.
    pub file: Option<String>,
    /// Of its file, in bytes.
    pub size: u64,
}

/// A packed timeline without its readings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// One for each device series.
    pub tracks: Vec<Track>,
    /// All of its events.
    pub events: Vec<Event>,
    /// Its lab results.
    pub labs: Vec<LabEntry>,
    /// How many entries the timeline had.
    pub entries: usize,
    pub(crate) declared_entries: Option<usize>,
    /// How many of those could not be read.
    pub skipped: usize,
    pub(crate) repeated_event_ids: Vec<String>,
}

/// A series as a Parquet file.
pub fn write_track(series: &Series) -> Result<Vec<u8>, Damage> {
    let days = series.days.iter().map(|day| Some(day.0)).collect();
    let values = series.values.iter().copied().map(Some).collect();
    let table = Table::default()
        .with(DAY, Column::Date(days))
        .with(VALUE, Column::Number(values));
    let properties = Table::properties()
        .set_dictionary_enabled(false)
        .set_column_encoding(DAY.into(), Encoding::DELTA_BINARY_PACKED);
    Ok(table.to_parquet(properties)?)
}

async fn read_track(name: &str, bytes: &[u8]) -> Result<(Vec<Day>, Vec<f64>), FetchError> {
    let file = Local::new(name, bytes.len() as u64, Cursor::new(bytes));
    let table = Parquet::open(&file).await?;
    let days = table.column(&file, DAY, DATES_AND_NUMBERS).await?;
    let values = table.column(&file, VALUE, DATES_AND_NUMBERS).await?;
    let readings = days.iter().zip(&values);
    let readings = readings.map(|(day, value)| Some((Day(day.as_i64()? as i32), value.as_f64()?)));
    let columns: Option<(Vec<Day>, _)> = readings.collect();
    columns
        .filter(|(days, _)| days.is_sorted())
        .ok_or_else(|| Damage::DamagedPage.in_file(name))
}

impl Track {
    /// `file` is the name and the size of what [`write_track`] made of the series.
    pub fn new(series: &Series, file: Option<(String, u64)>) -> Self {
        let mut readings = series
            .days
            .iter()
            .copied()
            .zip(series.values.iter().copied());
        let ends = [readings.clone().next(), readings.next_back()];
        let (file, size) = file.unzip();
        Self {
            key: series.key.clone(),
            unit: series.unit.clone(),
            ends: ends.into_iter().flatten().collect(),
            file,
            size: size.unwrap_or_default(),
        }
    }

    /// The series with its ends alone, which nothing may draw or compute with.
    pub fn placeholder(&self) -> Series {
        let mut series = Series::new(&self.key, Source::Device, &self.unit);
        (series.days, series.values) = self.ends.iter().copied().unzip();
        series
    }

    /// Downloads its readings.
    pub async fn series(&self, host: &dyn Host, pack: &Address) -> Result<Series, FetchError> {
        let mut series = self.placeholder();
        if let Some(name) = &self.file {
            (series.days, series.values) = read_track(name, &pack.file(host, name).await?).await?;
        }
        Ok(series)
    }
}

impl Outline {
    /// All of a timeline but the readings, which `tracks` name.
    pub fn new(timeline: Timeline, tracks: Vec<Track>) -> Self {
        let Timeline {
            record,
            labs,
            entries,
            declared_entries,
            skipped,
            repeated_event_ids,
        } = timeline;
        Self {
            tracks,
            events: record.events,
            labs,
            entries,
            declared_entries,
            skipped,
            repeated_event_ids,
        }
    }

    /// The timeline, with a placeholder for each track that is not wanted.
    pub async fn timeline(
        &self,
        host: &dyn Host,
        pack: &Address,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Result<Timeline, FetchError> {
        let mut series: Vec<_> = self.tracks.iter().map(Track::placeholder).collect();
        let wanted = self
            .tracks
            .iter()
            .enumerate()
            .filter(|(_, track)| is_wanted(&track.key));
        let total = wanted.clone().map(|(_, track)| track.size).sum();
        let load = async |(index, track): (usize, &Track)| (index, track.series(host, pack).await);
        let mut loading = stream::iter(wanted).map(load).buffer_unordered(AT_ONCE);
        let mut done = 0;
        while let Some((index, loaded)) = loading.next().await {
            series[index] = loaded?;
            done += self.tracks[index].size;
            host.progress(Progress::bytes("timeline.json", done, Some(total)));
        }
        Ok(Timeline {
            record: Record {
                series,
                events: self.events.clone(),
                ..Record::default()
            },
            labs: self.labs.clone(),
            entries: self.entries,
            declared_entries: self.declared_entries,
            skipped: self.skipped,
            repeated_event_ids: self.repeated_event_ids.clone(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_track_keeps_every_bit(readings in prop::collection::vec((-40_000..40_000, prop::num::f64::NORMAL | prop::num::f64::ZERO), 1..300)) {
            let mut series = Series::default();
            for (day, value) in readings {
                series.push(Day(day), value);
            }
            series.sort();
            let (days, values) = pollster::block_on(read_track("", &write_track(&series).unwrap())).unwrap();
            let bits = |values: &[f64]| values.iter().map(|value| value.to_bits()).collect::<Vec<_>>();
            prop_assert_eq!((days, bits(&values)), (series.days, bits(&series.values)));
        }
    }

    #[test]
    fn an_outline_of_the_first_format_is_read() {
        let outline = r#"{
            "tracks": [{"key": "k", "unit": "u", "ends": [[1, 2.5]], "file": "f", "size": 3}],
            "events": [{"id": "e", "kind": "k", "name": "n", "span": {"first": 1, "last": 4}, "interrupted": 2}],
            "labs": [{"day": 1, "key": "k", "value": "v", "unit": "u"}],
            "entries": 3, "declared_entries": null, "skipped": 0, "repeated_event_ids": []}"#;
        let outline: Outline = serde_json::from_str(outline).unwrap();
        assert_eq!(outline.tracks[0].placeholder().values, [2.5]);
        assert_eq!(outline.events[0].interrupted, Some(Day(2)));
    }
}
