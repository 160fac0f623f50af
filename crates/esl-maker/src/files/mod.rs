//! The third stage: a person's files and a batch's manifest, in the shapes that ESL-Bench's have.

mod events;
mod exams;
mod profile;
mod timeline;

pub(crate) use events::{events, read_events};
pub(crate) use exams::exams;
pub(crate) use profile::profile;

use crate::Life;
use crate::catalogue::Indicator;
use crate::person::Person;
use serde_json::{Value, json};
use vitalscope_esl::made::MadeId;
use vitalscope_model::Day;
use vitalscope_source::{made, sha256};

/// The files in a person's folder.
pub const NAMES: [&str; 4] = [
    "timeline.json",
    "exam_data.json",
    "profile.json",
    "events.json",
];
/// What every file says of itself, where its shape has room.
pub const NOTICE: &str = "Practice data made by Vitalscope in ESL-Bench's manner. It is no part of the \
                          benchmark, and scores on it cannot be compared with the leaderboard's.";

const WEEKDAYS: [&str; 7] = [
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

fn weekday(day: Day) -> &'static str {
    WEEKDAYS[day.weekday() as usize]
}

fn number(indicator: &Indicator, value: f64) -> Value {
    if indicator.decimals == 0 {
        json!(value as i64)
    } else {
        json!(value)
    }
}

/// The content of `events.json`.
pub fn events_json(life: &Life) -> String {
    format!("{:#}\n", events(life.id(), &life.events))
}

/// The content of one of [`NAMES`]. None for any other name.
pub fn content(life: &Life, name: &str) -> Option<String> {
    let json = match name {
        "timeline.json" => return Some(timeline::timeline(life)),
        "exam_data.json" => exams(life),
        "profile.json" => profile(&life.person),
        "events.json" => return Some(events_json(life)),
        _ => return None,
    };
    Some(format!("{json:#}\n"))
}

/// The same for a person who has yet to be made. A profile needs no simulation, and gets none.
pub fn content_for(id: MadeId, name: &str) -> Option<String> {
    match name {
        "profile.json" => Some(format!("{:#}\n", profile(&Person::new(id)))),
        _ => content(&Life::new(id), name),
    }
}

/// The content of `manifest.json`, for a batch of these people.
pub fn manifest(batch: &str, people: &[MadeId]) -> String {
    let users: Vec<_> = people.iter().map(MadeId::to_string).collect();
    let entry = json!({
        "users": users,
        "user_count": users.len(),
        // The ids decide the files, and a harness uses this only to notice a change.
        "checksum": format!("sha256:{}", sha256(users.concat().as_bytes())),
        "eval_dataset": made::BANK,
        "released_answers": [format!("{}.jsonl", made::BANK)],
    });
    format!(
        "{:#}\n",
        json!({"version": 1, "notice": NOTICE, "batches": {batch: entry}})
    )
}
