//! A timeline as a pack holds it: each track as Parquet, several to a file, and an outline with the rest.
//! These types are a stored format, so add fields with a default, and rename none.

use crate::timeline::{LabEntry, Timeline};
use futures_util::stream::{self, StreamExt};
use parquet::basic::Encoding;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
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
    /// The file that holds it. None for an indicator that has no readings.
    pub file: Option<String>,
    /// Where in that file it begins.
    #[serde(default)]
    pub offset: u64,
    /// In bytes.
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
    /// It is in no file yet.
    pub fn new(series: &Series) -> Self {
        let mut readings = series
            .days
            .iter()
            .copied()
            .zip(series.values.iter().copied());
        let ends = [readings.clone().next(), readings.next_back()];

        Self {
            key: series.key.clone(),
            unit: series.unit.clone(),
            ends: ends.into_iter().flatten().collect(),
            file: None,
            offset: 0,
            size: 0,
        }
    }

    /// The series with its ends alone, which nothing may draw or compute with.
    pub fn placeholder(&self) -> Series {
        let mut series = Series::new(&self.key, Source::Device, &self.unit);
        (series.days, series.values) = self.ends.iter().copied().unzip();
        series
    }

    /// Its own part of the file that holds it.
    pub fn within<'a>(&self, file: &'a [u8]) -> Option<&'a [u8]> {
        let rest = file.get(usize::try_from(self.offset).ok()?..)?;
        rest.get(..usize::try_from(self.size).ok()?)
    }

    async fn read(&self, name: &str, file: &[u8]) -> Result<Series, FetchError> {
        let own = self.within(file).ok_or(Damage::EndsEarly.in_file(name))?;
        let mut series = self.placeholder();
        (series.days, series.values) = read_track(name, own).await?;
        Ok(series)
    }

    /// Downloads its readings.
    pub async fn series(&self, host: &dyn Host, pack: &Address) -> Result<Series, FetchError> {
        match &self.file {
            Some(name) => self.read(name, &pack.file(host, name).await?).await,
            None => Ok(self.placeholder()),
        }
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
        let mut files = BTreeMap::<&String, Vec<usize>>::new();
        for (index, track) in self.tracks.iter().enumerate() {
            if let Some(name) = track.file.as_ref().filter(|_| is_wanted(&track.key)) {
                files.entry(name).or_default().push(index);
            }
        }
        let size = |index: &usize| self.tracks[*index].size;
        let total = files.values().flatten().map(size).sum();
        let load = async |name: &String| (name.clone(), pack.file(host, name).await);
        let mut loading = stream::iter(files.keys().copied())
            .map(load)
            .buffer_unordered(AT_ONCE);
        let mut done = 0;
        while let Some((name, file)) = loading.next().await {
            let file = file?;
            for index in &files[&name] {
                series[*index] = self.tracks[*index].read(&name, &file).await?;
                done += size(index);
            }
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
