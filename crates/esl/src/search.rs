//! Searches across the people of a pack, and lines an indicator up on the start of their events.

use crate::about::ABOUT;
use crate::error::EslError;
use crate::loader::Loader;
use futures_util::stream::{self, StreamExt};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_model::measure::mean;
use vitalscope_model::{Day, Portrait, Record, Series, Span, glossary};
use vitalscope_source::pack::{AT_ONCE, Pack};
use vitalscope_source::{Damage, Datasets, FetchError};
use vitalscope_text::json;

/// The days before an event's start, whose mean is its baseline, and the days from its start on.
pub const DAYS_BEFORE: i32 = 14;
pub(crate) const DAYS_AFTER: i32 = 42;

/// One person in a pack's search index, which is a stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    /// Their batch.
    pub batch: String,
    /// Their id.
    pub person: String,
    /// The keys of the device series and the exam results that have values.
    pub indicators: BTreeSet<String>,
    /// Their chronic conditions.
    pub conditions: BTreeSet<String>,
    /// The type and the name of each event.
    pub events: Vec<(String, String)>,
}

/// An empty field matches everyone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Query {
    /// An indicator's key.
    pub indicator: String,
    /// A chronic condition.
    pub condition: String,
    /// A type of event.
    pub event_type: String,
    /// Words of an event's name.
    pub event: String,
}

/// What can be searched for, each with the number of people who have it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    /// The day on which the pack was made.
    pub date: String,
    /// How many it has.
    pub people: usize,
    /// Each indicator's key, with the number of people who have it.
    pub indicators: BTreeMap<String, usize>,
    /// Each condition, likewise.
    pub conditions: BTreeMap<String, usize>,
    /// Each type of event, likewise.
    pub event_types: BTreeMap<String, usize>,
}

/// A person who matches a search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found {
    /// Their batch.
    pub batch: String,
    /// Their id.
    pub person: String,
    /// Their chronic conditions.
    pub conditions: Vec<String>,
    /// How many of their events match.
    pub events: usize,
    /// The name of the first of those.
    pub first_event: Option<String>,
}

/// A value for each day from `-DAYS_BEFORE` to the last of `DAYS_AFTER`, where there is one.
pub type Curve = Vec<Option<f64>>;

/// How an indicator moves around the matching events, as the change from each one's baseline.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LinedUp {
    /// The unit of the curves.
    pub unit: String,
    /// The mean over each person's events.
    pub people: Vec<Curve>,
    /// The mean over the people, so that one with many events counts no more than another.
    pub mean: Curve,
    /// How many events the curves rest on.
    pub events: usize,
    /// People who match, and have no device readings before such an event, or have another unit.
    pub left_out: usize,
}

impl Listed {
    /// A person's line of the index.
    pub fn new(batch: &str, record: &Record) -> Self {
        let series = record
            .series
            .iter()
            .filter(|series| !series.days.is_empty());
        let results = record.exams.iter().flat_map(|exam| &exam.results);
        let keys = series
            .map(|series| &series.key)
            .chain(results.map(|result| &result.key));
        let events = record.events.iter();
        Self {
            batch: batch.into(),
            person: record.person.clone(),
            indicators: keys.cloned().collect(),
            conditions: Portrait::of(record).conditions.into_iter().collect(),
            events: events
                .map(|event| (event.kind.clone(), event.name.clone()))
                .collect(),
        }
    }
}

impl Query {
    /// Whether it asks for any kind of event.
    pub fn names_events(&self) -> bool {
        !self.event_type.is_empty() || !self.event.trim().is_empty()
    }

    fn has_event(&self, kind: &str, name: &str) -> bool {
        (self.event_type.is_empty() || self.event_type == kind)
            && glossary::has_words(name, &self.event)
    }

    fn find(&self, listed: &Listed) -> Option<Found> {
        let has =
            |all: &BTreeSet<String>, wanted: &String| wanted.is_empty() || all.contains(wanted);
        let events = listed.events.iter();
        let mut matching = events.filter(|(kind, name)| self.has_event(kind, name));
        let events = matching.clone().count();
        let matches = has(&listed.indicators, &self.indicator)
            && has(&listed.conditions, &self.condition)
            && (events > 0 || !self.names_events());
        matches.then(|| Found {
            batch: listed.batch.clone(),
            person: listed.person.clone(),
            conditions: listed.conditions.iter().cloned().collect(),
            events,
            first_event: matching.next().map(|(_, name)| name.clone()),
        })
    }
}

/// None if there is no reading before the start.
fn curve_around(series: &Series, start: Day) -> Option<Curve> {
    let baseline = mean(series.within(Span::day(start).before(DAYS_BEFORE)))?;
    let change = |offset| Some(mean(series.within(Span::day(start + offset)))? - baseline);
    Some((-DAYS_BEFORE..DAYS_AFTER).map(change).collect())
}

fn mean_curve(curves: &[Curve]) -> Curve {
    let on = |day: usize| {
        mean(&Vec::from_iter(
            curves.iter().filter_map(|curve| curve[day]),
        ))
    };
    (0..(DAYS_BEFORE + DAYS_AFTER) as usize).map(on).collect()
}

/// From each person's unit and their curve for each event. Only the commonest unit is drawn.
fn line_up(mut people: Vec<(String, Vec<Curve>)>) -> LinedUp {
    let matching = people.len();
    people.retain(|(_, curves)| !curves.is_empty());
    let users = |unit: &&String| people.iter().filter(|(own, _)| own == *unit).count();
    let units = people.iter().map(|(unit, _)| unit);
    let unit = units.max_by_key(users).cloned().unwrap_or_default();
    people.retain(|(own, _)| *own == unit);
    let curves: Vec<_> = people
        .iter()
        .map(|(_, curves)| mean_curve(curves))
        .collect();
    LinedUp {
        unit,
        mean: mean_curve(&curves),
        people: curves,
        events: people.iter().map(|(_, curves)| curves.len()).sum(),
        left_out: matching - people.len(),
    }
}

/// A search across a pack's people.
pub struct Search<'a> {
    datasets: &'a Datasets<'a>,
    date: String,
    commit: String,
    people: Rc<Vec<Listed>>,
}

impl<'a> Search<'a> {
    /// The pack that can be searched, if the source in use has one.
    pub async fn pack_of(datasets: &Datasets<'_>) -> Option<Rc<Pack>> {
        if datasets.settings.demo || datasets.settings.folder.is_some() {
            return None;
        }
        datasets
            .pack()
            .await
            .filter(|pack| pack.index.search.is_some())
    }

    /// Fails where there is no pack.
    pub async fn open(datasets: &'a Datasets<'a>) -> Result<Self> {
        let pack = Self::pack_of(datasets).await.ok_or(EslError::NeedsPack)?;
        let contents = pack.index.datasets.get(ABOUT.dataset.repository);
        let (contents, name) = contents
            .zip(pack.index.search.as_ref())
            .ok_or(EslError::NeedsPack)?;
        let read = async {
            let bytes = pack.address.unpacked(datasets.host, name).await?;
            json::parse::<Vec<Listed>>(&bytes).map_err(|error| Damage::from(error).in_file(name))
        };
        Ok(Self {
            datasets,
            date: pack.index.date.clone(),
            commit: contents.commit.clone(),
            people: datasets.remembered::<_, FetchError>("search", read).await?,
        })
    }

    /// What can be searched for.
    pub fn offer(&self) -> Offer {
        let mut offer = Offer {
            date: self.date.clone(),
            people: self.people.len(),
            ..Offer::default()
        };
        for listed in self.people.iter() {
            let types = listed.events.iter().map(|(kind, _)| kind.clone()).collect();
            for (counts, own) in [
                (&mut offer.indicators, &listed.indicators),
                (&mut offer.conditions, &listed.conditions),
                (&mut offer.event_types, &types),
            ] {
                for name in own {
                    *counts.entry(name.clone()).or_default() += 1;
                }
            }
        }
        offer
    }

    /// Those who match.
    pub fn people(&self, query: &Query) -> Vec<Found> {
        self.people
            .iter()
            .filter_map(|listed| query.find(listed))
            .collect()
    }

    async fn curves_of(&self, found: &Found, query: &Query) -> Result<(String, Vec<Curve>)> {
        let loader = Loader::new(self.datasets);
        let folder = loader.folder(&found.batch, &self.commit).await?;
        let Some(file) = folder
            .file(&found.person, "timeline.json")
            .filter(|file| file.size > 0)
        else {
            return Ok(Default::default());
        };
        let outline = loader.outline(&folder.repository.remote(file)).await;
        let (pack, outline) = outline.ok_or_else(|| EslError::NotInPack {
            person: found.person.clone(),
        })?;
        let Some(track) = outline
            .tracks
            .iter()
            .find(|track| track.key == query.indicator)
        else {
            return Ok(Default::default());
        };
        let series = track.series(self.datasets.host, &pack).await?;
        let events = outline
            .events
            .iter()
            .filter(|event| query.has_event(&event.kind, &event.name));
        let curves = events.filter_map(|event| curve_around(&series, event.span.first));
        Ok((series.unit.clone(), curves.collect()))
    }

    /// The indicator around each matching event.
    pub async fn line_up(&self, query: &Query) -> Result<LinedUp> {
        let found = self.people(query);
        let loading = stream::iter(&found).map(|found| self.curves_of(found, query));
        let people: Vec<_> = loading.buffered(AT_ONCE).collect().await;
        Ok(line_up(people.into_iter().collect::<Result<_>>()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A series that is level, and steps up on day 100.
    fn stepping(level: f64, step: f64) -> Series {
        let mut series = Series::default();
        for day in 90..110 {
            series.push(Day(day), if day < 100 { level } else { level + step });
        }
        series
    }

    #[test]
    fn each_person_counts_once_and_another_unit_is_left_out() {
        let curve = |level, step| curve_around(&stepping(level, step), Day(100)).unwrap();
        let lined_up = line_up(vec![
            (
                "bpm".into(),
                vec![curve(60.0, 2.0), curve(70.0, 4.0), curve(50.0, 3.0)],
            ),
            ("bpm".into(), vec![curve(80.0, 9.0)]),
            ("Hz".into(), vec![curve(1.0, 0.1)]),
            ("bpm".into(), Vec::new()),
        ]);
        let start = DAYS_BEFORE as usize;
        assert_eq!(lined_up.mean[start - 1..=start], [Some(0.0), Some(6.0)]);
        assert_eq!(
            (lined_up.mean[0], lined_up.events, lined_up.left_out),
            (None, 4, 2)
        );
        assert_eq!(curve_around(&stepping(1.0, 1.0), Day(90)), None);
    }
}
