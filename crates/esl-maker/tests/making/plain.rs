//! A person's files in plain structures, read by none of the program's own readers.

use crate::{file, list, text};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use vitalscope_esl_maker::Life;
use vitalscope_model::Day;

pub type Series = BTreeMap<i32, f64>;

pub fn day(date: &Value) -> i32 {
    Day::parse(text(date)).unwrap().0
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn sd(values: &[f64]) -> f64 {
    let middle = mean(values);
    mean(&Vec::from_iter(
        values.iter().map(|value| (value - middle).powi(2)),
    ))
    .sqrt()
}

pub fn cut(series: &Series, days: RangeInclusive<i32>) -> Vec<f64> {
    series.range(days).map(|(_, value)| *value).collect()
}

pub struct Event {
    pub id: String,
    pub name: String,
    pub event_type: String,
    pub first: i32,
    pub last: i32,
    pub stop: Option<i32>,
}

impl Event {
    pub fn days(&self) -> RangeInclusive<i32> {
        self.first..=self.last
    }

    pub fn week_before(&self) -> RangeInclusive<i32> {
        self.first - 7..=self.first - 1
    }
}

#[derive(Default)]
pub struct Person {
    pub devices: BTreeMap<String, Series>,
    pub labs: BTreeMap<String, Series>,
    pub nulls: usize,
    pub events: Vec<Event>,
    pub exams: Value,
    pub profile: Value,
}

impl Person {
    pub fn of(life: &Life) -> Self {
        let mut person = Self {
            exams: file(life, "exam_data.json"),
            profile: file(life, "profile.json"),
            ..Self::default()
        };
        for entry in list(&file(life, "timeline.json")["entries"]) {
            let event = &entry["event"];
            let all = match text(&entry["entry_type"]) {
                "device_indicator" => &mut person.devices,
                "exam_indicator" => &mut person.labs,
                _ => {
                    let first = day(&event["start_date"]);
                    person.events.push(Event {
                        id: text(&event["event_id"]).into(),
                        name: text(&event["event_name"]).into(),
                        event_type: text(&event["event_type"]).into(),
                        first,
                        last: first + event["duration_days"].as_i64().unwrap() as i32 - 1,
                        stop: (event["interrupted"] == true)
                            .then(|| day(&event["interruption_date"])),
                    });
                    continue;
                }
            };
            let series = all.entry(text(&entry["indicator"]).into()).or_default();
            series.extend(
                entry["value"]
                    .as_f64()
                    .map(|value| (day(&entry["time"]), value)),
            );
            person.nulls += usize::from(entry["value"].is_null());
        }
        person
    }

    pub fn event(&self, id: &Value) -> &Event {
        self.events.iter().find(|event| *id == event.id).unwrap()
    }
}
