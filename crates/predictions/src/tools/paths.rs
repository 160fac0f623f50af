//! A tool's record as dotted paths, so that the user can have another part of it read as the id or
//! the reply.

use crate::{Fields, plain};
use serde_json::Value;
use vitalscope_model::{Flaw, Reply};
use vitalscope_text::json;

const MAX_PATHS: usize = 200;

fn collect(value: &Value, path: &str, paths: &mut Vec<String>) {
    let below = |name: &str| {
        if path.is_empty() {
            name.to_owned()
        } else {
            format!("{path}.{name}")
        }
    };
    match value {
        Value::Object(_) => {
            json::members(value).for_each(|(name, inner)| collect(inner, &below(name), paths))
        }
        Value::Array(items) => items
            .iter()
            .take(1)
            .for_each(|first| collect(first, &below("0"), paths)),
        Value::String(_) | Value::Number(_) if paths.len() < MAX_PATHS => paths.push(path.into()),
        _ => {}
    }
}

/// The paths of the record's strings and numbers, through the first item of each list.
pub fn of(record: &Value) -> Vec<String> {
    let mut paths = Vec::new();
    collect(record, "", &mut paths);
    paths
}

pub fn at<'a>(record: &'a Value, path: Option<&String>) -> Option<&'a Value> {
    record.pointer(&format!("/{}", path?.replace('.', "/")))
}

/// The tool's own replies, with whatever the user's chosen fields hold in this record.
pub fn with_fields(mut replies: Vec<Reply>, record: &Value, fields: &Fields) -> Vec<Reply> {
    if let Some(answer) = at(record, fields.answer.as_ref()) {
        replies.truncate(1);
        for reply in replies
            .iter_mut()
            .filter(|reply| reply.flaw != Some(Flaw::Failed))
        {
            reply.text = plain::reply(answer).text;
            reply.recorded = None;
        }
    }
    if let Some(id) = at(record, fields.id.as_ref()) {
        for reply in &mut replies {
            reply.id = plain::id_text(id);
        }
    }
    replies
}
