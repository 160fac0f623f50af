//! The tools that read, query and search one JSON file.

use super::arguments::{Arguments, Outcome};
use super::expression;
use super::path::follow;
use super::preview::preview;
use serde_json::{Value, json};
use std::borrow::Cow;
use vitalscope_text::{figures, json};

const DEFAULT_WIDTH: usize = 5;
const QUERY_WIDTH: usize = 6;
/// Wide enough for every field of a timeline's entry or an exam.
const MATCH_WIDTH: usize = 12;
const MAX_WIDTH: usize = 50;
const DATE_FIELDS: [&str; 5] = ["date", "time", "exam_date", "start_date", "timestamp"];

pub fn read(file: &Value, arguments: Arguments) -> Outcome {
    let path = arguments.text("path");
    Ok(match file {
        Value::Array(items) if path.is_empty() => json!({"type": "list", "length": items.len()}),
        Value::Object(members) if path.is_empty() => {
            json!({"type": "object", "keys": Vec::from_iter(members.keys())})
        }
        _ => {
            let width = arguments.number("max_items", DEFAULT_WIDTH);
            preview(&*follow(file, &path)?, width.clamp(1, MAX_WIDTH))
        }
    })
}

/// A list of more than one page comes in pages, as a filter's matches do.
fn by_expression(file: &Value, expression: &str, arguments: Arguments) -> Outcome {
    let show = |item: &Value| preview(item, MATCH_WIDTH);
    Ok(match expression::search(file, expression)? {
        Value::Array(items) if items.len() > QUERY_WIDTH || arguments.number("offset", 0) > 0 => {
            arguments.page(&items, 20, show)
        }
        Value::Array(items) => items.iter().map(show).collect(),
        found => show(&found),
    })
}

/// An item's field by its name, by a path such as `event.event_name`, or by its name one level down.
fn field<'v>(item: &'v Value, name: &str) -> Option<Cow<'v, Value>> {
    let inside = || json::members(item).find_map(|(_, member)| member.get(name));
    let by_name = item.get(name).or_else(inside).map(Cow::Borrowed);
    by_name.or_else(|| follow(item, name).ok())
}

fn by_filter(file: &Value, key: &str, arguments: Arguments) -> Outcome {
    let mut lists = [file]
        .into_iter()
        .chain(json::members(file).map(|(_, own)| own));
    let list = lists.find_map(Value::as_array);
    let list = list.ok_or("This file has no main list. Use a path.")?;
    let fields = if key == "date" {
        &DATE_FIELDS[..]
    } else {
        &[key]
    };
    let wanted = arguments.text("where_value").to_lowercase();
    let holds = |value: Cow<Value>| json::plain(&value).to_lowercase().contains(&wanted);
    let is_match = |item: &&Value| {
        fields
            .iter()
            .filter_map(|name| field(item, name))
            .any(holds)
    };
    let matches: Vec<_> = list.iter().filter(is_match).collect();

    let select = arguments.text("select");
    let show = |item: &&Value| {
        if select.is_empty() {
            return preview(item, MATCH_WIDTH);
        }
        let fields = select.split(',').map(str::trim);
        let shown = |name| field(item, name).map(|value| preview(&value, MATCH_WIDTH));
        fields.map(|name| (name, shown(name))).collect()
    };
    Ok(arguments.page(&matches, 20, show))
}

pub fn query(file: &Value, arguments: Arguments) -> Outcome {
    let [expression, key, path] = ["jmes", "where_key", "path"].map(|name| arguments.text(name));
    if !expression.is_empty() {
        by_expression(file, &expression, arguments)
    } else if !key.is_empty() {
        by_filter(file, &key, arguments)
    } else if !path.is_empty() {
        Ok(preview(&*follow(file, &path)?, QUERY_WIDTH))
    } else {
        Err("Give `jmes`, `where_key` or `path`.".into())
    }
}

struct Search {
    keyword: String,
    limit: usize,
    hits: Vec<Value>,
}

impl Search {
    fn consider(&mut self, text: &str, kind: &str, path: &str, value: &Value) {
        if self.hits.len() < self.limit && text.to_lowercase().contains(&self.keyword) {
            let shown = figures::shortened(&json::plain(&preview(value, 3)), 200);
            self.hits
                .push(json!({"path": path, "match": kind, "value_preview": shown}));
        }
    }

    fn visit(&mut self, path: &str, value: &Value) {
        match value {
            _ if self.hits.len() >= self.limit => {}
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    self.visit(&format!("{path}[{index}]"), item);
                }
            }
            Value::Object(members) => {
                for (key, member) in members {
                    let path = format!("{path}[\"{key}\"]");
                    self.consider(key, "key", &path, member);
                    self.visit(&path, member);
                }
            }
            _ => self.consider(&json::plain(value), "value", path, value),
        }
    }
}

pub fn search(file: &Value, arguments: Arguments) -> Outcome {
    let mut search = Search {
        keyword: arguments.required("keyword")?.to_lowercase(),
        limit: arguments.number("max_hits", 10).clamp(1, MAX_WIDTH),
        hits: Vec::new(),
    };
    let path = arguments.text("path");
    search.visit(&path, &*follow(file, &path)?);
    Ok(json!({"hits": search.hits}))
}
