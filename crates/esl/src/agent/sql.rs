//! A record as the tables that an agent queries.

use super::lookup::{self, Reading};
use rusqlite::types::Value as Cell;
use rusqlite::{Connection, params};
use serde_json::Value;
use vitalscope_text::json;

/// `value` has no type, so that numbers compare as numbers and a phrase stays a phrase.
const TABLES: &str = "
    CREATE TABLE device_indicators (user_id TEXT, time TEXT, indicator TEXT, device_type TEXT, value, unit TEXT);
    CREATE TABLE exam_indicators (user_id TEXT, time TEXT, indicator TEXT, exam_type TEXT, exam_location TEXT, value, unit TEXT, status TEXT);
    CREATE TABLE events (user_id TEXT, event_id TEXT, event_type TEXT, event_name TEXT, start_date TEXT, end_date TEXT, duration_days INTEGER, interrupted INTEGER, interruption_date TEXT);
    CREATE INDEX by_indicator ON device_indicators (indicator, time);";

/// Whole numbers become real ones too, or SQLite would divide them as integers.
fn cell(value: &Value) -> Cell {
    let text = json::plain(value);
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() => Cell::Real(number),
        _ if value.is_null() => Cell::Null,
        _ => Cell::Text(text),
    }
}

/// The files write a time in three ways, which would not compare as text.
fn timestamp(time: &str) -> String {
    match time.len() {
        10 => format!("{time} 00:00:00"),
        _ => time.replacen('T', " ", 1),
    }
}

fn insert(connection: &Connection, person: &str, reading: &Reading) -> rusqlite::Result<usize> {
    let Reading { name, fields, .. } = reading;
    let time = timestamp(reading.time);
    let (value, unit) = (cell(&fields["value"]), fields["unit"].as_str());
    match reading.exam {
        None => connection
            .prepare_cached("INSERT INTO device_indicators VALUES (?, ?, ?, ?, ?, ?)")?
            .execute(params![
                person,
                time,
                name,
                fields["device_type"].as_str(),
                value,
                unit
            ]),
        Some(exam) => {
            let [kind, place] = ["exam_type", "exam_location"].map(|key| exam[key].as_str());
            connection
                .prepare_cached("INSERT INTO exam_indicators VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?
                .execute(params![
                    person,
                    time,
                    name,
                    kind,
                    place,
                    value,
                    unit,
                    fields["status"].as_str()
                ])
        }
    }
}

fn insert_event(connection: &Connection, person: &str, entry: &Value) -> rusqlite::Result<usize> {
    const INSERT: &str = "INSERT INTO events VALUES \
        (?1, ?2, ?3, ?4, date(?5), coalesce(date(?5, (?6 - 1) || ' days'), date(?7)), ?6, ?8, date(?9))";
    let event = &entry["event"];
    let text = |key: &str| event[key].as_str();
    connection.prepare_cached(INSERT)?.execute(params![
        person,
        text("event_id"),
        text("event_type"),
        text("event_name"),
        text("start_date").or(entry["time"].as_str()),
        cell(&event["duration_days"]),
        entry["end_time"].as_str(),
        event["interrupted"] == true,
        text("interruption_date"),
    ])
}

pub fn fill(
    connection: &Connection,
    person: &str,
    timeline: &Value,
    exams: &Value,
) -> rusqlite::Result<()> {
    connection.execute_batch(TABLES)?;
    for reading in lookup::readings(timeline, exams) {
        insert(connection, person, &reading)?;
    }
    for entry in lookup::events(timeline) {
        insert_event(connection, person, entry)?;
    }
    Ok(())
}
