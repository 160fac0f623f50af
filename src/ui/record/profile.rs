//! A profile in readable form. Its deeper shapes are not documented, so any JSON is laid out.

use crate::json;
use crate::model::{LabResult, Record, glossary};
use crate::ui::prelude::*;
use serde_json::Value;

fn is_blank(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(is_blank),
        Value::Object(members) => members.values().all(is_blank),
        other => json::plain(other).is_empty(),
    }
}

fn laid_out(value: &Value) -> AnyView {
    let member = |(key, value): (&String, &Value)| {
        group("", [words("dt", "", text::field_name(key)), el("dd", "", laid_out(value))])
    };
    match value {
        Value::Object(members) => {
            el("dl", "facts", all(members.iter().filter(|(_, value)| !is_blank(value)).map(member)))
        }
        Value::Array(items) => el("ul", "bare", all(items.iter().map(|item| el("li", "", laid_out(item))))),
        other => json::plain(other).into_any(),
    }
}

fn blood_panel(panel: &[LabResult]) -> AnyView {
    let line = |result: &LabResult| {
        cells([glossary::label(&result.key), result.value.clone(), result.unit.clone(), result.key.clone()])
    };
    let head = owned([text::marker(), text::value(), text::assumed_unit(), text::in_prompt()]);
    all([
        words("h2", "", text::blood_panel()),
        muted(text::units_assumed()),
        table(text::blood_panel(), head, panel.iter().map(line)),
    ])
}

pub fn view(record: &Record) -> AnyView {
    let mut profile = record.profile.as_ref().map(json::Json::value).unwrap_or_default();
    // What is about the file, and not the person, goes last.
    if let Some((members, about)) =
        profile.as_object_mut().and_then(|members| members.shift_remove("metadata").map(|about| (members, about)))
    {
        members.insert("metadata".into(), about);
    }
    let profile = if is_blank(&profile) { empty(text::no_profile()) } else { laid_out(&profile) };
    all([profile, when(!record.panel.is_empty(), || blood_panel(&record.panel))])
}
