//! One change to one event, as an address holds it.

use crate::MakeError;
use crate::catalogue::CATALOGUE;
use crate::event::Event;
use crate::person::Person;
use std::collections::BTreeMap;
use std::fmt;
use vitalscope_model::Day;

/// The most edits that an address holds.
pub const MAX_EDITS: usize = 200;
/// The longest that an event can be made.
pub const MAX_DAYS: i32 = 2000;
/// The strongest that an event can be made, in percent.
pub const MAX_STRENGTH: i32 = 300;

/// What is done to an event.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// It is added, with this id in the catalogue and this start.
    Add(String, Day),
    /// It never happens.
    Remove,
    /// It starts on this day.
    Start(Day),
    /// It is planned for so many days.
    Days(i32),
    /// Its effects are this many percent of what they were made as.
    Strength(i32),
    /// It is interrupted after so many days, or with 0 is not.
    Stop(i32),
}

/// Written as in `health_event_12:days:9`.
#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    /// The event's id.
    pub event: String,
    /// What is done to it.
    pub change: Change,
}

impl Edit {
    /// None for text that is no edit, or one past a limit.
    pub fn parse(text: &str) -> Option<Self> {
        let within =
            |text: &str, least, most| text.parse().ok().filter(|n| (least..=most).contains(n));
        let (event, change) = text.split_once(':')?;
        let change = match change.split(':').collect::<Vec<_>>()[..] {
            ["add", kind, day] => Change::Add(kind.into(), Day::parse(day)?),
            ["remove"] => Change::Remove,
            ["start", day] => Change::Start(Day::parse(day)?),
            ["days", days] => Change::Days(within(days, 1, MAX_DAYS)?),
            ["strength", percent] => Change::Strength(within(percent, 0, MAX_STRENGTH)?),
            ["stop", days] => Change::Stop(within(days, 0, MAX_DAYS)?),
            _ => return None,
        };
        Some(Self {
            event: event.into(),
            change,
        })
    }

    /// Adds it to a list. It replaces the last, if that set the same thing, so one undo takes back a
    /// whole drag or a run of key presses.
    pub fn add_to(&self, edits: &mut Vec<String>) {
        let is_same_change = |last: &Self| {
            std::mem::discriminant(&last.change) == std::mem::discriminant(&self.change)
        };
        edits.pop_if(|last| {
            Self::parse(last).is_some_and(|last| last.event == self.event && is_same_change(&last))
        });
        edits.push(self.to_string());
    }

    /// None if it names no event, or a day outside the record.
    fn apply(&self, person: &Person, events: &mut Vec<Event>) -> Option<()> {
        let place = events.iter().position(|event| event.id == self.event);
        match (&self.change, place) {
            (Change::Add(kind, day), None) => {
                let happening = CATALOGUE
                    .happening(kind)
                    .filter(|_| person.span.contains(*day))?;
                self.event
                    .strip_prefix(&happening.event_type)?
                    .strip_prefix('_')?
                    .parse::<u32>()
                    .ok()?;
                let event = Event::new(
                    happening,
                    &person.id,
                    *day,
                    happening.shortest.midpoint(happening.longest),
                );
                events.push(Event {
                    id: self.event.clone(),
                    ..event
                });
            }
            (Change::Remove, Some(place)) => _ = events.remove(place),
            (Change::Start(day), Some(place)) if person.span.contains(*day) => {
                events[place].start = *day
            }
            (Change::Days(days), Some(place)) => events[place].days = *days,
            (Change::Stop(days), Some(place)) => events[place].stopped_after = Some(*days),
            (Change::Strength(_), Some(_)) => {}
            _ => return None,
        }
        Some(())
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}:", self.event)?;
        match &self.change {
            Change::Add(kind, day) => write!(formatter, "add:{kind}:{day}"),
            Change::Remove => write!(formatter, "remove"),
            Change::Start(day) => write!(formatter, "start:{day}"),
            Change::Days(days) => write!(formatter, "days:{days}"),
            Change::Strength(percent) => write!(formatter, "strength:{percent}"),
            Change::Stop(days) => write!(formatter, "stop:{days}"),
        }
    }
}

/// The last strength that each event was given, by its id.
pub fn strengths(edits: &[String]) -> BTreeMap<String, i32> {
    let strength = |edit: Edit| match edit.change {
        Change::Strength(percent) => Some((edit.event, percent)),
        _ => None,
    };
    edits
        .iter()
        .filter_map(|edit| strength(Edit::parse(edit)?))
        .collect()
}

/// The events after each edit in turn, in order of their starts.
pub fn applied(
    person: &Person,
    original: &[Event],
    edits: &[String],
) -> Result<Vec<Event>, MakeError> {
    if edits.len() > MAX_EDITS {
        return Err(MakeError::TooManyEdits { most: MAX_EDITS });
    }
    let mut events = original.to_vec();
    for text in edits {
        let made = Edit::parse(text).and_then(|edit| edit.apply(person, &mut events));
        made.ok_or_else(|| MakeError::BadEdit {
            edit: vitalscope_text::figures::shortened(text, 80),
        })?;
    }
    let strengths = strengths(edits);
    for event in &mut events {
        event.stopped_after = event
            .stopped_after
            .filter(|days| (1..event.days).contains(days));
        if let Some(percent) = strengths.get(&event.id) {
            for effect in &mut event.effects {
                effect.scale(f64::from(*percent) / 100.0);
            }
        }
    }
    events.sort_by_key(|event| event.start);
    Ok(events)
}
