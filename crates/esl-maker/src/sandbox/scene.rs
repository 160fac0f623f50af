//! All that the sandbox draws. Only the chosen event's indicators are simulated, so it is quick.

use super::edit;
use crate::catalogue::{CATALOGUE, worded};
use crate::course::{Course, pushes};
use crate::event::Event;
use crate::person::Person;
use crate::{MakeError, plan};
use serde::{Deserialize, Serialize};
use vitalscope_esl::made::MadeId;
use vitalscope_model::{Day, Span};

/// What the reader is looking at. What they have not chosen is chosen for them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    /// An event's id.
    pub event: Option<String>,
    /// The key of the indicator whose reading is taken apart.
    pub indicator: Option<String>,
    /// The day of that reading.
    pub day: Option<Day>,
}

/// What can be changed of an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    /// Its planned days.
    pub span: Span,
    /// How many of them it ran, if it was interrupted.
    pub stopped_after: Option<i32>,
    /// In percent of what it was made as.
    pub strength: i32,
}

/// An event of the person, as made or as edited.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// None if it was added.
    pub was: Option<Shape>,
    /// None if it has been removed.
    pub now: Option<Shape>,
}

/// One indicator that the chosen event moves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Curves {
    /// Its name in the files.
    pub key: String,
    /// Its unit.
    pub unit: String,
    /// Whether only exams measure it.
    pub is_lab: bool,
    /// With the edits.
    pub readings: Vec<(Day, f64)>,
    /// Without them.
    pub original: Vec<(Day, f64)>,
    /// The reading without its noise, for each day of the record.
    pub truth: Vec<f64>,
    /// The same without the chosen event.
    pub without: Vec<f64>,
}

/// One reading, as parts that sum to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Split {
    /// Its indicator's key.
    pub key: String,
    /// Its unit.
    pub unit: String,
    /// Its day.
    pub day: Day,
    /// The person's own level, with its rhythms and their conditions.
    pub baseline: f64,
    /// Each event's name and contribution, largest first.
    pub shares: Vec<(String, f64)>,
    /// What levelling off, the bounds and rounding take away.
    pub saturation: f64,
    /// The day's noise.
    pub noise: f64,
    /// Their sum.
    pub reading: f64,
    /// False where the files have a gap on that day.
    pub is_recorded: bool,
}

/// The sandbox at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// The record's days.
    pub span: Span,
    /// In order of the starts that they were made with. Added ones come last.
    pub events: Vec<Listed>,
    /// The one that is drawn.
    pub chosen: Listed,
    /// Its indicators.
    pub curves: Vec<Curves>,
    /// A reading of one of them.
    pub split: Split,
    /// What can be added: its id in the catalogue, its name, and the event id that it would get.
    pub additions: Vec<[String; 3]>,
}

fn listed(original: &[Event], events: &[Event], edits: &[String]) -> Vec<Listed> {
    let strengths = edit::strengths(edits);
    let shape = |among: &[Event], id: &str, strength: Option<&i32>| {
        among
            .iter()
            .find(|event| event.id == id)
            .map(|event| Shape {
                span: event.planned(),
                stopped_after: event.stopped_after,
                strength: strength.copied().unwrap_or(100),
            })
    };
    let added = events
        .iter()
        .filter(|event| original.iter().all(|own| own.id != event.id));
    let entry = |event: &Event| Listed {
        id: event.id.clone(),
        name: event.name.clone(),
        was: shape(original, &event.id, None),
        now: shape(events, &event.id, strengths.get(&event.id)),
    };
    original.iter().chain(added).map(entry).collect()
}

/// An event of a week or two that stands far out of the noise shows a whole curve best.
fn clearest<'a>(person: &Person, events: &'a [Event]) -> Option<&'a Event> {
    let clarity = |event: &Event| {
        let effects = event
            .effects
            .iter()
            .map(|effect| (effect, &CATALOGUE.indicators[effect.indicator]));
        let on_devices = effects.filter(|(_, indicator)| !indicator.is_lab);
        let size: f64 = on_devices
            .map(|(effect, indicator)| effect.change.abs() / indicator.noise)
            .sum();
        let has_room =
            person.span.contains(event.start - 30) && person.span.contains(event.start + 90);
        if has_room && (6..=45).contains(&event.days) {
            size
        } else {
            0.0
        }
    };
    events
        .iter()
        .max_by(|a, b| clarity(a).total_cmp(&clarity(b)))
}

fn curves(
    person: &Person,
    place: usize,
    chosen: &str,
    original: &[Event],
    events: &[Event],
) -> Curves {
    let indicator = &CATALOGUE.indicators[place];
    let course = Course::new(person, place, events, &[]);
    let curve = |events: &[Event]| {
        let days = course.baseline.iter().zip(pushes(person, place, events));
        days.map(|(baseline, push)| (baseline + push).clamp(indicator.low, indicator.high))
            .collect()
    };
    let others: Vec<_> = events
        .iter()
        .filter(|event| event.id != chosen)
        .cloned()
        .collect();
    Curves {
        key: indicator.key(&person.id).into(),
        unit: indicator.unit.clone(),
        is_lab: indicator.is_lab,
        readings: course.readings(person).collect(),
        original: Course::new(person, place, original, &[])
            .readings(person)
            .collect(),
        truth: curve(events),
        without: curve(&others),
    }
}

fn split(person: &Person, place: usize, day: Day, events: &[Event]) -> Option<Split> {
    let indicator = &CATALOGUE.indicators[place];
    let (course, at) = (Course::new(person, place, events, &[]), person.place(day)?);
    // What is left of an event that has all but faded goes with the rounding.
    let least = 0.05 / indicator.steps_in_a_unit();
    let shares = events
        .iter()
        .map(|event| (event.name.clone(), event.contribution(place, day)));
    let mut shares: Vec<_> = shares.filter(|(_, share)| share.abs() >= least).collect();
    shares.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let (baseline, noise, reading) = (course.baseline[at], course.noise[at], course.values[at]);
    Some(Split {
        key: indicator.key(&person.id).into(),
        unit: indicator.unit.clone(),
        day,
        baseline,
        saturation: reading - baseline - noise - shares.iter().map(|(_, share)| share).sum::<f64>(),
        shares,
        noise,
        reading,
        is_recorded: course.is_recorded[at],
    })
}

fn additions(person: &Person, made: usize, edits: &[String]) -> Vec<[String; 3]> {
    // No earlier edit can have used this number.
    let number = made + edits.len() + 1;
    let mut all = Vec::new();
    for happening in &CATALOGUE.happenings {
        let name = worded(&person.id, &happening.name, &happening.name_zh);
        all.push([
            happening.id.clone(),
            name.into(),
            format!("{}_{number}", happening.event_type),
        ]);
    }
    all.sort_by(|a, b| a[1].cmp(&b[1]));
    all
}

fn build(
    person: &Person,
    original: &[Event],
    events: &[Event],
    edits: &[String],
    focus: &Focus,
) -> Option<Scene> {
    let named = |id: &String| events.iter().chain(original).find(|event| event.id == *id);
    let event = focus
        .event
        .as_ref()
        .and_then(named)
        .or(clearest(person, original))?;
    let event = named(&event.id)?;
    let places = event.effects.iter().map(|effect| effect.indicator);
    let places: Vec<_> = places
        .filter(|place| CATALOGUE.indicators[*place].words.is_empty())
        .collect();

    let is_named = |place: &&usize| {
        Some(CATALOGUE.indicators[**place].key(&person.id)) == focus.indicator.as_deref()
    };
    let place = *places.iter().find(is_named).or(places.first())?;
    let strongest = event
        .running()
        .last
        .min(event.start + 60)
        .min(person.span.last);
    let day = focus
        .day
        .filter(|day| person.span.contains(*day))
        .unwrap_or(strongest);

    let listed = listed(original, events, edits);
    Some(Scene {
        span: person.span,
        chosen: listed.iter().find(|listed| listed.id == event.id)?.clone(),
        events: listed,
        curves: places
            .iter()
            .map(|place| curves(person, *place, &event.id, original, events))
            .collect(),
        split: split(person, place, day, events)?,
        additions: additions(person, original.len(), edits),
    })
}

/// A person's sandbox after these edits.
pub fn scene(id: MadeId, edits: &[String], focus: &Focus) -> Result<Scene, MakeError> {
    let person = Person::new(id);
    let original = plan::events(&person);
    let events = edit::applied(&person, &original, edits)?;
    let scene = build(&person, &original, &events, edits, focus);
    scene.ok_or_else(|| MakeError::CannotBeMade {
        person: person.id.to_string(),
    })
}
