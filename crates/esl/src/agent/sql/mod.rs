//! SQL over a record's readings. The database is in memory, and a query can only read it.

mod functions;

use super::arguments::Outcome;
use super::lookup::{self, Reading};
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::{Value as Cell, ValueRef};
use rusqlite::{Connection, ErrorCode, params};
use serde_json::Value;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use vitalscope_text::{figures, json};

const TIME_LIMIT: Duration = Duration::from_millis(if cfg!(test) { 300 } else { 5000 });
const MAX_ROWS: usize = 200;
const MAX_CELL_CHARACTERS: usize = 300;
const MAX_VALUE_BYTES: i32 = 1 << 20;

/// `value` has no type, so that numbers compare as numbers and a phrase stays a phrase.
const TABLES: &str = "
    PRAGMA temp_store = MEMORY;
    CREATE TABLE device_indicators (user_id TEXT, time TEXT, indicator TEXT, device_type TEXT, value, unit TEXT);
    CREATE TABLE exam_indicators (user_id TEXT, time TEXT, indicator TEXT, exam_type TEXT, exam_location TEXT, value, unit TEXT, status TEXT);
    CREATE TABLE events (user_id TEXT, event_id TEXT, event_type TEXT, event_name TEXT, start_date TEXT, end_date TEXT, duration_days INTEGER, interrupted INTEGER, interruption_date TEXT);
    CREATE INDEX by_indicator ON device_indicators (indicator, time);";

/// It is filled when the first query comes.
pub struct Database {
    person: String,
    connection: Mutex<Option<Connection>>,
}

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

fn only_reads(context: AuthContext) -> Authorization {
    match context.action {
        AuthAction::Function {
            function_name: "load_extension",
        } => Authorization::Deny,
        AuthAction::Select
        | AuthAction::Read { .. }
        | AuthAction::Function { .. }
        | AuthAction::Recursive
        | AuthAction::Pragma {
            pragma_name: "table_info",
            ..
        } => Authorization::Allow,
        _ => Authorization::Deny,
    }
}

fn open(person: &str, timeline: &Value, exams: &Value) -> rusqlite::Result<Connection> {
    let mut connection = Connection::open_in_memory()?;
    connection.execute_batch(TABLES)?;
    let transaction = connection.transaction()?;
    for reading in lookup::readings(timeline, exams) {
        insert(&transaction, person, &reading)?;
    }
    for entry in lookup::events(timeline) {
        insert_event(&transaction, person, entry)?;
    }
    transaction.commit()?;
    functions::register(&connection)?;
    connection.set_limit(Limit::SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)?;
    connection.authorizer(Some(only_reads))?;
    Ok(connection)
}

fn shown(cell: ValueRef) -> String {
    match cell {
        ValueRef::Null => "NULL".into(),
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Real(number) => number.to_string(),
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
            figures::shortened(&String::from_utf8_lossy(bytes), MAX_CELL_CHARACTERS)
        }
    }
}

fn table(connection: &mut Connection, sql: &str) -> rusqlite::Result<String> {
    let deadline = Instant::now() + TIME_LIMIT;
    connection.progress_handler(100, Some(move || Instant::now() > deadline))?;
    let mut statement = connection.prepare(sql)?;
    let columns = statement.column_count();
    let mut lines = vec![Vec::from_iter(statement.column_names()).join(" | ")];
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        if lines.len() > MAX_ROWS {
            lines.push(format!("(Only the first {MAX_ROWS} rows are shown.)"));
            break;
        }
        let cells = (0..columns).map(|column| row.get_ref(column).map(shown));
        lines.push(cells.collect::<Result<Vec<_>, _>>()?.join(" | "));
    }
    if lines.len() == 1 {
        lines.push("(No rows.)".into());
    }
    Ok(lines.join("\n"))
}

fn explained(error: rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::OperationInterrupted) => "The query took too long.".into(),
        Some(ErrorCode::AuthorizationForStatementDenied) => "A query may only read.".into(),
        _ => format!("{error}. The dialect is SQLite's."),
    }
}

impl Database {
    pub fn new(person: &str) -> Self {
        Self {
            person: person.into(),
            connection: Mutex::default(),
        }
    }

    pub fn query(&self, timeline: &Value, exams: &Value, sql: &str) -> Outcome<String> {
        let mut kept = self
            .connection
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let connection = match &mut *kept {
            Some(connection) => connection,
            empty => empty.insert(open(&self.person, timeline, exams).map_err(explained)?),
        };
        table(connection, sql).map_err(explained)
    }
}
