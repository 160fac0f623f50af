//! A person in a few words, for lists and headings.

use crate::{Event, Record};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cmp::Reverse;
use vitalscope_text::json;

const MAIN_EVENTS: usize = 3;

/// What the record does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Portrait {
    /// As the profile gives it. Each part is empty where it is unknown.
    pub age: String,
    /// As the profile gives it.
    pub sex: String,
    /// Their work.
    pub occupation: String,
    /// Their chronic conditions.
    pub conditions: Vec<String>,
    /// The longest health events, or the longest of any type if it has too few of those.
    pub events: Vec<String>,
}

fn main_events(events: &[Event]) -> Vec<String> {
    let mut events: Vec<_> = events.iter().collect();
    events.sort_by_key(|event| (event.kind != "health_event", Reverse(event.span.days())));
    let mut names = Vec::new();
    for event in events {
        if names.len() < MAIN_EVENTS && !names.contains(&event.name) {
            names.push(event.name.clone());
        }
    }
    names
}

impl Portrait {
    /// From a profile and the events that are at hand.
    pub fn new(profile: &Value, events: &[Event]) -> Self {
        let demographics = json::first(&[&profile["demographics"], profile]);
        let fact = |names: &[&str]| {
            let mut facts = json::members(demographics);
            let found = facts.find(|(name, _)| names.contains(&name.to_lowercase().as_str()));
            found
                .map(|(_, value)| json::plain(value))
                .unwrap_or_default()
        };
        let conditions = json::list(&profile["health_profile"]["chronic_conditions"])
            .iter()
            .filter_map(|condition| json::first(&[&condition["diagnosis"], condition]).as_str());
        Self {
            age: fact(&["age"]).trim_end_matches(".0").into(),
            sex: fact(&["gender", "sex"]),
            occupation: fact(&["occupation"]),
            conditions: conditions.map(str::to_owned).collect(),
            events: main_events(events),
        }
    }

    /// From a whole record.
    pub fn of(record: &Record) -> Self {
        let profile = record.profile.as_ref().map(json::Json::value);
        Self::new(&profile.unwrap_or_default(), &record.events)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Day, Span};
    use serde_json::json;

    #[test]
    fn both_shapes_of_profile_are_read_and_long_illnesses_come_first() {
        let event = |name: &str, kind: &str, days| Event {
            name: name.into(),
            kind: kind.into(),
            span: Span::new(Day(0), Day(days)),
            ..Event::default()
        };
        let events = [
            event("Yoga", "long_term_habit", 900),
            event("Cold", "health_event", 4),
            event("Cold", "health_event", 5),
            event("Fracture", "health_event", 40),
            event("Diet", "diet_change", 30),
        ];
        let nested = json!({
            "demographics": {"age": 47, "gender": "Female"},
            "health_profile": {"chronic_conditions": [{"diagnosis": "Asthma"}, "Gout", {}]},
        });
        let portrait = Portrait::new(&nested, &events);
        assert_eq!([&portrait.age, &portrait.sex], ["47", "Female"]);
        assert_eq!(portrait.conditions, ["Asthma", "Gout"]);
        assert_eq!(portrait.events, ["Fracture", "Cold", "Yoga"]);

        let flat = Portrait::new(&json!({"Age": "40.0", "Sex": "m"}), &[]);
        assert_eq!([&flat.age, &flat.sex], ["40", "m"]);
    }
}
