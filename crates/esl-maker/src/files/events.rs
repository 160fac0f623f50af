//! `events.json`, which holds the numbers that the other files keep back. A user may edit it.

use super::weekday;
use crate::catalogue::CATALOGUE;
use crate::error::{EventFault, MakeError};
use crate::event::{Effect, Event};
use crate::person::Person;
use serde_json::{Value, json};
use std::ops::RangeInclusive;
use vitalscope_esl::made::MadeId;
use vitalscope_model::Day;
use vitalscope_text::json;

/// The most events that a person can have.
const MAX_EVENTS: usize = 2000;
const TYPES: [&str; 4] = [
    "health_event",
    "diet_change",
    "exercise_change",
    "long_term_habit",
];
/// Ten years. It bounds a length, a rise, a fade, and how far a start lies outside the record.
const MAX_DAYS: i32 = 3660;
const MAX_CHANGE: f64 = 100_000.0;
const MAX_TEXT_CHARACTERS: usize = 200;

/// The part of an event that the timeline has too.
pub fn published(event: &Event) -> Value {
    json!({
        "event_id": event.id,
        "event_type": event.event_type,
        "event_name": event.name,
        "start_date": event.start.to_string(),
        "duration_days": event.days,
        "interrupted": event.stopped_after.is_some(),
        "interruption_date": event.interruption().map(|day| day.to_string()),
    })
}

pub fn events(person: &MadeId, events: &[Event]) -> Value {
    let effect = |effect: &Effect| {
        let indicator = &CATALOGUE.indicators[effect.indicator];
        json!({
            "indicator_name": indicator.key(person),
            "indicator_key": vitalscope_esl::evidence::source_key(&indicator.name),
            "expected_change": format!("{:+}", effect.change),
            "time_to_effect": effect.rise as i32,
            "fade_out_days": effect.fade as i32,
        })
    };
    let whole = |event: &Event| {
        let mut json = published(event);
        json["weekday"] = weekday(event.start).into();
        json["affected_indicators"] = event.effects.iter().map(effect).collect();
        json
    };
    events.iter().map(whole).collect()
}

fn unreadable(key: &str, example: &str) -> EventFault {
    EventFault::Unreadable {
        key: key.into(),
        example: example.into(),
    }
}

fn within<T: PartialOrd + ToString>(
    key: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, EventFault> {
    if range.contains(&value) {
        return Ok(value);
    }
    Err(EventFault::OutOfRange {
        key: key.into(),
        least: range.start().to_string().into(),
        most: range.end().to_string().into(),
    })
}

fn text<'a>(object: &'a Value, key: &str, example: &str) -> Result<&'a str, EventFault> {
    let text = json::string(&object[key]).trim();
    let fits = (1..=MAX_TEXT_CHARACTERS).contains(&text.chars().count());
    fits.then_some(text).ok_or_else(|| unreadable(key, example))
}

/// The real files give some numbers as strings.
fn number(object: &Value, key: &str) -> Option<f64> {
    object[key]
        .as_f64()
        .or_else(|| json::string(&object[key]).trim().parse().ok())
}

fn days(object: &Value, key: &str, least: i32) -> Result<i32, EventFault> {
    let days = number(object, key).filter(|days| days.fract() == 0.0);
    within(
        key,
        days.ok_or_else(|| unreadable(key, "14"))? as i32,
        least..=MAX_DAYS,
    )
}

fn date(object: &Value, key: &str, range: RangeInclusive<Day>) -> Result<Day, EventFault> {
    let day = Day::parse(json::string(&object[key]));
    within(
        key,
        day.ok_or_else(|| unreadable(key, r#""2023-05-02""#))?,
        range,
    )
}

/// The place of an indicator that can be moved, by its name in either language.
fn indicator(name: &str) -> Result<usize, EventFault> {
    let all = &CATALOGUE.indicators;
    let Some(place) = all
        .iter()
        .position(|own| own.name == name || own.name_zh == name)
    else {
        let movable = all.iter().filter(|own| own.can_be_moved());
        let names = movable.flat_map(|own| [own.name.as_str(), &own.name_zh]);
        let likeness = |own: &&str| strsim::jaro_winkler(&own.to_lowercase(), &name.to_lowercase());
        let nearest = names.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        return Err(EventFault::UnknownIndicator {
            name: name.into(),
            nearest: nearest.into_iter().collect(),
        });
    };
    let mut inputs: Vec<_> = all[place]
        .computed
        .inputs()
        .iter()
        .map(|input| all[*input].name.as_str())
        .collect();
    inputs.dedup();
    if !inputs.is_empty() {
        return Err(EventFault::ComputedIndicator {
            name: name.into(),
            inputs: inputs.join(", "),
        });
    }
    Ok(place)
}

fn effects(event: &Value) -> Result<Vec<Effect>, EventFault> {
    let listed = event["affected_indicators"].as_array();
    let mut effects = Vec::<Effect>::new();
    for effect in listed.ok_or_else(|| unreadable("affected_indicators", "[]"))? {
        let name = text(effect, "indicator_name", r#""BodyWeight""#)?;
        let indicator = indicator(name)?;
        if effects.iter().any(|earlier| earlier.indicator == indicator) {
            return Err(EventFault::RepeatedIndicator { name: name.into() });
        }
        let change = number(effect, "expected_change");
        let change = change.ok_or_else(|| unreadable("expected_change", r#""-1.5""#))?;
        effects.push(Effect {
            indicator,
            change: within("expected_change", change, -MAX_CHANGE..=MAX_CHANGE)?,
            rise: days(effect, "time_to_effect", 0)?.into(),
            fade: days(effect, "fade_out_days", 0)?.into(),
        });
    }
    Ok(effects)
}

fn event(json: &Value, person: &Person, earlier: &[Event]) -> Result<Event, EventFault> {
    let id = text(json, "event_id", r#""health_event_1""#)?;
    if earlier.iter().any(|event| event.id == id) {
        return Err(EventFault::RepeatedId { id: id.into() });
    }
    let event_type = json::string(&json["event_type"]);
    if !TYPES.contains(&event_type) {
        return Err(EventFault::UnknownType {
            types: TYPES.join(", "),
        });
    }
    let start = date(
        json,
        "start_date",
        person.span.first - MAX_DAYS..=person.span.last + MAX_DAYS,
    )?;
    let days = days(json, "duration_days", 1)?;
    let is_interrupted = json["interrupted"]
        .as_bool()
        .unwrap_or(!json["interruption_date"].is_null());
    let stop =
        is_interrupted.then(|| date(json, "interruption_date", start + 1..=start + (days - 1)));
    Ok(Event {
        id: id.into(),
        event_type: event_type.into(),
        name: text(json, "event_name", r#""Common cold""#)?.into(),
        start,
        days,
        stopped_after: stop.transpose()?.map(|stop| stop.0 - start.0),
        effects: effects(json)?,
    })
}

/// Keys that the simulation has no use for are ignored.
pub fn read_events(file: &str, content: &str, person: &Person) -> Result<Vec<Event>, MakeError> {
    let listed: Vec<Value> =
        serde_json::from_str(content).map_err(|error| MakeError::EventsNotJson {
            file: file.into(),
            detail: error.to_string(),
        })?;
    if listed.len() > MAX_EVENTS {
        return Err(MakeError::TooManyEvents {
            file: file.into(),
            most: MAX_EVENTS,
        });
    }
    let mut events = Vec::new();
    for (json, nth) in listed.iter().zip(1..) {
        let read = event(json, person, &events);
        events.push(read.map_err(|fault| MakeError::BadEvent {
            file: file.into(),
            nth,
            fault: fault.into(),
        })?);
    }
    Ok(events)
}
