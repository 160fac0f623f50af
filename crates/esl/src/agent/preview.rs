//! A shortened view of a JSON value, which says what it leaves out.

use serde_json::{Map, Value, json};
use vitalscope_text::figures;

const LEVELS: usize = 3;
const MAX_TEXT_CHARACTERS: usize = 360;

fn down_to(levels: usize, value: &Value, width: usize) -> Value {
    let inner = |value| down_to(levels - 1, value, width);
    match value {
        Value::String(text) => figures::shortened(text, MAX_TEXT_CHARACTERS).into(),
        Value::Array(items) if levels == 0 => json!(format!("(a list of {} items)", items.len())),
        Value::Object(keys) if levels == 0 => {
            json!(format!("(an object with {} keys)", keys.len()))
        }
        Value::Array(items) => {
            let mut shown: Vec<_> = items.iter().take(width).map(inner).collect();
            if items.len() > width {
                shown.push(json!(format!("({} more items)", items.len() - width)));
            }
            shown.into()
        }
        Value::Object(members) => {
            let first = members.iter().take(width);
            let mut shown: Map<_, _> = first.map(|(key, own)| (key.clone(), inner(own))).collect();
            if members.len() > width {
                shown.insert("(more keys)".into(), json!(members.len() - width));
            }
            shown.into()
        }
        other => other.clone(),
    }
}

/// Keeps `width` items or keys at each level.
pub fn preview(value: &Value, width: usize) -> Value {
    down_to(LEVELS, value, width)
}
