//! A record as lists of items. What is slow to find is kept, since a person has some 200 questions.

use super::items::{DECIMALS, Item, Items, Lack, Noun};
use super::recipe::Profile;
use foldhash::HashMap;
use serde_json::Value;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use vitalscope_model::measure::mean;
use vitalscope_model::{Day, Event, Exam, LabResult, Record, Series, Source, Span};
use vitalscope_text::json::{self, Json};

/// An indicator is affected if its mean moves by this many percent from the week before an event.
const AFFECTED_PERCENT: f64 = 10.0;
/// Events that reach over more days than this are a fault in the record.
const MAX_LOAD_DAYS: i32 = 60_000;

pub struct Facts<'a> {
    pub record: &'a Record,
    by_name: BTreeMap<&'a str, Vec<&'a Series>>,
    daily: RefCell<HashMap<&'a str, Rc<Items<'a>>>>,
    affected: RefCell<HashMap<(Day, Day), Rc<Items<'a>>>>,
}

fn result_item<'a>(exam: &Exam, result: &'a LabResult) -> Item<'a> {
    Item {
        name: result.key.as_str().into(),
        span: Span::day(exam.day),
        value: result.value.parse().unwrap_or(f64::NAN),
        result: Some(result),
        ..Item::default()
    }
}

fn results(all: Vec<Item>) -> Items {
    Items {
        decimals: DECIMALS,
        ..Items::counted(Noun::Result, all)
    }
}

/// One value a day, which is the mean where a day has several.
fn daily(series: &Series) -> Items<'_> {
    let mut all = Vec::with_capacity(series.days.len());
    let mut at = 0;
    for same_day in series.days.chunk_by(|a, b| a == b) {
        all.push(Item {
            span: Span::day(same_day[0]),
            place: same_day[0].0,
            value: mean(&series.values[at..at + same_day.len()]).unwrap_or_default(),
            ..Item::default()
        });
        at += same_day.len();
    }
    Items {
        noun: Noun::Reading,
        all,
        track: Some(series),
        decimals: DECIMALS,
    }
}

/// The mean of an indicator's device readings and exam results together.
fn pooled_mean(series: &[&Series], span: Span) -> Option<f64> {
    let (mut sum, mut count) = (0.0, 0);
    for values in series.iter().map(|series| series.within(span)) {
        sum += values.iter().sum::<f64>();
        count += values.len();
    }
    (count > 0).then(|| sum / count as f64)
}

impl<'a> Facts<'a> {
    pub fn new(record: &'a Record) -> Self {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for series in &record.series {
            by_name.entry(series.key.as_str()).or_default().push(series);
        }
        Self {
            record,
            by_name,
            daily: RefCell::default(),
            affected: RefCell::default(),
        }
    }

    pub fn readings(&self, key: &str) -> Result<Rc<Items<'a>>, Lack> {
        let series = self
            .record
            .find(Source::Device, key)
            .filter(|series| !series.days.is_empty());
        let series = series.ok_or_else(|| Lack::Readings {
            indicator: key.into(),
        })?;
        let mut known = self.daily.borrow_mut();
        Ok(Rc::clone(
            known
                .entry(&series.key)
                .or_insert_with(|| Rc::new(daily(series))),
        ))
    }

    /// The keys of the series that have been read so far.
    pub(crate) fn read_keys(&self) -> Vec<&'a str> {
        if self.affected.borrow().is_empty() {
            self.daily.borrow().keys().copied().collect()
        } else {
            self.by_name.keys().copied().collect()
        }
    }

    /// Every indicator with device readings, by name.
    pub(crate) fn all_series(&self) -> Items<'a> {
        let mut all = Vec::new();
        for key in self.by_name.keys() {
            if let Ok(readings) = self.readings(key) {
                all.push(Item {
                    name: (*key).into(),
                    span: readings.span().unwrap_or_default(),
                    value: readings.all.len() as f64,
                    members: Some(readings),
                    ..Item::default()
                });
            }
        }
        Items::counted(Noun::Indicator, all)
    }

    pub fn labs(&self, key: &str) -> Result<Items<'a>, Lack> {
        let mut all = Vec::new();
        for exam in &self.record.exams {
            let result = exam.results.iter().find(|result| result.key == key);
            all.extend(result.map(|result| result_item(exam, result)));
        }
        if all.is_empty() {
            return Err(Lack::Results {
                indicator: key.into(),
            });
        }
        Ok(Items {
            track: self.record.find(Source::Lab, key),
            ..results(all)
        })
    }

    pub fn exams(&self) -> Items<'a> {
        let mut all = Vec::new();
        for exam in &self.record.exams {
            let members = exam.results.iter().map(|result| result_item(exam, result));
            all.push(Item {
                span: Span::day(exam.day),
                ..Item::holding("", results(members.collect()))
            });
        }
        Items::counted(Noun::Exam, all)
    }

    /// The indicators that an event affects, by name, each with its change in percent.
    pub fn affected(&self, span: Span) -> Rc<Items<'a>> {
        let mut known = self.affected.borrow_mut();
        let found = known.entry((span.first, span.last));
        let is_affected = |item: &Item| item.value.abs() >= AFFECTED_PERCENT;
        Rc::clone(found.or_insert_with(|| Rc::new(self.changes(span).filtered(is_affected))))
    }

    /// Every indicator that has values before an event and during it, with its change in percent.
    pub fn changes(&self, span: Span) -> Items<'a> {
        let mut all = Vec::new();
        for (key, series) in &self.by_name {
            let Some(before) = pooled_mean(series, span.before(7)) else {
                continue;
            };
            let Some(during) = pooled_mean(series, span) else {
                continue;
            };
            let percent = (during - before) / before.abs() * 100.0;
            if percent.is_finite() {
                all.push(Item {
                    name: (*key).into(),
                    span,
                    value: percent,
                    ..Item::default()
                });
            }
        }
        Items {
            decimals: DECIMALS,
            ..Items::counted(Noun::Indicator, all)
        }
    }

    pub fn profile(&self, field: &Profile) -> Result<Items<'a>, Lack> {
        let profile = self
            .record
            .profile
            .as_ref()
            .map(Json::value)
            .unwrap_or_default();
        let list = |key: &str, name: fn(&Value) -> String| {
            let entries = profile["health_profile"][key].as_array()?;
            Some(entries.iter().map(name).collect::<Vec<_>>())
        };
        let names = match field {
            Profile::Allergies => list("allergies_and_intolerances", json::plain),
            Profile::Conditions => list("chronic_conditions", |entry| {
                json::plain(&entry["diagnosis"])
            }),
            Profile::FamilyHistory => list("family_history", |entry| {
                let [relative, condition] =
                    ["relative", "condition"].map(|key| json::plain(&entry[key]));
                format!("{relative}: {condition}")
            }),
            Profile::Demographic(key) => profile["demographics"]
                .get(key)
                .map(|value| vec![json::plain(value)]),
        };
        let entry = |name: String| Item {
            name: name.into(),
            value: f64::NAN,
            ..Item::default()
        };
        let all = names.ok_or(Lack::Field)?.into_iter().map(entry).collect();
        Ok(Items::counted(Noun::Entry, all))
    }
}

/// An event counts for all its planned days, unless a slip cuts it at its interruption.
pub(crate) fn event_item(event: &Event, is_cut_short: bool) -> Item<'_> {
    let stop = event.interrupted.filter(|_| is_cut_short);
    let span = Span::new(event.span.first, stop.unwrap_or(event.span.last));
    Item {
        name: event.name.as_str().into(),
        span,
        value: span.days().into(),
        event: Some(event),
        ..Item::default()
    }
}

/// How many of the events are active on each day, from the first's start to the last's end.
pub fn load<'a>(events: &Items) -> Result<Items<'a>, Lack> {
    let whole = events
        .span()
        .filter(|span| span.days() <= MAX_LOAD_DAYS)
        .ok_or(Lack::Nothing)?;
    let mut changes = vec![0.0; whole.days() as usize + 1];
    for event in &events.all {
        changes[(event.span.first.0 - whole.first.0) as usize] += 1.0;
        changes[(event.span.last.0 - whole.first.0) as usize + 1] -= 1.0;
    }
    let mut all = Vec::new();
    let mut active = 0.0;
    for (offset, change) in (0..whole.days()).zip(changes) {
        active += change;
        all.push(Item {
            span: Span::day(whole.first + offset),
            value: active,
            ..Item::default()
        });
    }
    Ok(Items::counted(Noun::Day, all))
}
