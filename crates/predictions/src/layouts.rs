//! Finds the records in a whole JSON document: a list, a tool's wrapper, a map from ids, or one of
//! pandas' layouts.

use super::file::File;
use super::intake::IsId;
use super::plain::{KEY, is_answer_name, is_id_name};
use super::tools;
use crate::error::{ReadError, Result};
use serde_json::{Map, Value, json};
use vitalscope_model::{Format, bank_name};
use vitalscope_text::json;

/// Where a list of records stands inside an object.
const LISTS: [&str; 9] = [
    "cases",
    "samples",
    "results",
    "details",
    "data",
    "predictions",
    "answers",
    "responses",
    "rows",
];

fn each(file: &mut File, format: Format, records: impl IntoIterator<Item = Value>) -> Result<()> {
    file.format = format;
    records
        .into_iter()
        .try_for_each(|record| file.record(record, file.next_number()))
}

/// Tells what a file without replies is, so that the user knows which one to look for.
fn refuse_known(name: &str, root: &Value) -> Result<()> {
    let has = |keys: [&str; 2]| keys.iter().all(|key| root.get(key).is_some());
    let error = if has(["results", "configs"]) || has(["results", "n-shot"]) {
        ReadError::LmEvalResults { file: name.into() }
    } else if has(["eval", "plan"]) && json::list(&root["samples"]).is_empty() {
        ReadError::InspectWithoutSamples { file: name.into() }
    } else if has(["case_ids", "dataset"]) {
        ReadError::CheckpointMeta { file: name.into() }
    } else if has(["mcqs", "user_histories"]) || root.get("evaluation_queries").is_some() {
        ReadError::IsABank { file: name.into() }
    } else {
        return Ok(());
    };
    Err(error)
}

/// pandas' `columns` layout: each column is a map from the index to a value.
fn transposed(columns: Map<String, Value>) -> Vec<Value> {
    let mut rows = Map::new();
    for (column, cells) in columns {
        let cells: Vec<_> = match cells {
            Value::Object(cells) => cells.into_iter().collect(),
            cells => (0..)
                .map(|row: usize| row.to_string())
                .zip(json::list(&cells).iter().cloned())
                .collect(),
        };
        for (key, cell) in cells {
            rows.entry(&key).or_insert_with(|| json!({KEY: key}))[&column] = cell;
        }
    }
    rows.into_iter().map(|(_, row)| row).collect()
}

/// pandas' `split` layout.
fn split(root: &Value) -> impl Iterator<Item = Value> {
    json::list(&root["data"])
        .iter()
        .enumerate()
        .map(|(index, cells)| {
            let names = json::list(&root["columns"]).iter().map(json::plain);
            let key = root["index"]
                .get(index)
                .map(|key| (KEY.to_owned(), key.clone()));
            key.into_iter()
                .chain(names.zip(json::list(cells).iter().cloned()))
                .collect()
        })
}

fn is_scalar(value: &Value) -> bool {
    !value.is_object() && !value.is_array()
}

fn has_id_field(root: &Value) -> bool {
    json::members(root).any(|(name, value)| is_id_name(name) && is_scalar(value))
}

/// The key of the list of records that an object wraps. A single row may hold a list of its own,
/// such as its tool calls, and that is none.
fn wrapped_list(root: &Value, is_id: IsId) -> Option<&'static str> {
    let has_reply = json::members(root).any(|(name, value)| {
        is_id(json::string(value)) || is_answer_name(name) && is_scalar(value)
    });
    if has_id_field(root) && has_reply {
        return None;
    }
    LISTS
        .into_iter()
        .find(|key| root[key].get(0).is_some_and(Value::is_object))
}

fn read_wrapped(file: &mut File, mut root: Value, key: &str) -> Result<()> {
    let named = json::first(&[&root["dataset_name"], &root["dataset"]]).as_str();
    file.named_bank = named.map(|name| bank_name(name).into());
    file.batch = json::plain(&root["dataset_provenance"]["batch"]);
    let format = if root.get("benchmark").is_some() && key == "results" {
        Format::EslRequest
    } else if root.get("schema").is_some() {
        Format::Pandas
    } else {
        Format::Json
    };
    let records = root[key].as_array_mut().map(std::mem::take);
    each(file, format, records.unwrap_or_default())
}

/// One entry of a map from ids, as a row.
fn keyed_row((key, value): (String, Value)) -> Value {
    match value {
        Value::Object(fields) => [(KEY.to_owned(), key.into())]
            .into_iter()
            .chain(fields)
            .collect(),
        answer => json!({KEY: key, "answer": answer}),
    }
}

/// An object that is no record itself: it holds a map of rows, pandas' columns, or rows by id.
fn read_map(file: &mut File, members: Map<String, Value>) -> Result<()> {
    for (name, inner) in &members {
        if LISTS.contains(&name.as_str()) && json::members(inner).any(|(_, row)| row.is_object()) {
            return read(file, inner.clone());
        }
    }
    let has_columns = members
        .iter()
        .any(|(name, cells)| (is_id_name(name) || is_answer_name(name)) && !is_scalar(cells));
    if has_columns {
        return each(file, Format::Pandas, transposed(members));
    }
    each(file, Format::Map, members.into_iter().map(keyed_row))
}

pub(super) fn read(file: &mut File, root: Value) -> Result<()> {
    refuse_known(&file.name, &root)?;
    if root["columns"].is_array() && root["data"].is_array() {
        return each(file, Format::Pandas, split(&root));
    }
    if tools::recognise(&root).is_some() {
        return file.record(root, file.next_number());
    }
    if let Some(key) = wrapped_list(&root, file.is_id()) {
        return read_wrapped(file, root, key);
    }
    let is_record = has_id_field(&root);
    match root {
        Value::Array(records) => each(file, Format::Json, records),
        Value::Object(members) if !is_record => read_map(file, members),
        record => file.record(record, file.next_number()),
    }
}
