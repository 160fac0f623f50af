//! Finds the records in a whole JSON document: a list, a tool's wrapper, a map from ids, or one of
//! pandas' layouts.

use super::file::File;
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

pub(super) fn read(file: &mut File, mut root: Value) -> Result<()> {
    refuse_known(&file.name, &root)?;
    if root["columns"].is_array() && root["data"].is_array() {
        return each(file, Format::Pandas, split(&root));
    }
    let is_record = tools::recognise(&root).is_some()
        || json::members(&root).any(|(k, v)| is_id_name(k) && !v.is_object() && !v.is_array());
    let wrapped = LISTS
        .into_iter()
        .find(|key| root[key].get(0).is_some_and(Value::is_object));
    // A single row may hold a list of its own, such as its tool calls.
    let is_reply = |(name, value): (&String, &Value)| {
        file.is_id()(json::string(value))
            || is_answer_name(name) && !value.is_array() && !value.is_object()
    };
    let is_one_row =
        tools::recognise(&root).is_some() || is_record && json::members(&root).any(is_reply);
    if let Some(key) = wrapped.filter(|_| !is_one_row) {
        let named = json::first(&[&root["dataset_name"], &root["dataset"]]).as_str();
        file.intake.contents.named_bank = named.map(|name| bank_name(name).into());
        file.batch = json::plain(&root["dataset_provenance"]["batch"]);
        let format = if root.get("benchmark").is_some() && key == "results" {
            Format::EslRequest
        } else if root.get("schema").is_some() {
            Format::Pandas
        } else {
            Format::Json
        };
        return each(
            file,
            format,
            root[key]
                .as_array_mut()
                .map(std::mem::take)
                .unwrap_or_default(),
        );
    }
    match root {
        Value::Array(records) => each(file, Format::Json, records),
        Value::Object(columns) if !is_record => {
            let is_column = |(name, cells): (&String, &Value)| {
                (is_id_name(name) || is_answer_name(name))
                    && (cells.is_object() || cells.is_array())
            };
            let holds_rows = |cells: &Value| json::members(cells).any(|(_, cell)| cell.is_object());
            if let Some(inner) = columns
                .iter()
                .find(|(name, cells)| LISTS.contains(&name.as_str()) && holds_rows(cells))
            {
                return read(file, inner.1.clone());
            }
            if columns.iter().any(is_column) {
                return each(file, Format::Pandas, transposed(columns));
            }
            let row = |(key, value): (String, Value)| match value {
                Value::Object(fields) => [(KEY.to_owned(), key.into())]
                    .into_iter()
                    .chain(fields)
                    .collect(),
                answer => json!({KEY: key, "answer": answer}),
            };
            each(file, Format::Map, columns.into_iter().map(row))
        }
        record => file.record(record, file.next_number()),
    }
}
