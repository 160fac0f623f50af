//! OpenCompass contents, which have row numbers and no ids.

use super::{Tool, gold, has, row, said, to_question};
use crate::intake::Contents;
use crate::plain::KEY;
use crate::trace::Tracer;
use serde_json::Value;
use vitalscope_model::FileNote;
use vitalscope_model::{Format, Reply};
use vitalscope_text::json;

pub(crate) const TOOL: Tool = Tool {
    format: Format::Opencompass,
    id_field: "0, 1, …",
    answer_field: "prediction",
    matches: |record| {
        has(record, &["origin_prompt", "prediction"])
            || has(record, &["prediction", "gold"])
                && !has(record, &["id"])
                && row_of(record).is_some()
    },
    read,
    trace: |_| Tracer::default(),
};

fn row_of(record: &Value) -> Option<usize> {
    row(json::first(&[&record["idx"], &record[KEY]]))
}

fn read(record: &Value) -> Vec<Reply> {
    let prediction = &record["prediction"];
    let texts = prediction
        .as_array()
        .map_or(std::slice::from_ref(prediction), Vec::as_slice);
    let replies = texts
        .iter()
        .map(|text| said(json::plain(text), &Value::Null))
        .collect();
    to_question(replies, &Value::Null, row_of(record), gold(&record["gold"]))
}

/// The name that a split run's parts share, and this part's number.
fn part_of(name: &str) -> Option<(&str, u32)> {
    let (shared, ending) = name.rsplit_once('_')?;
    Some((shared, ending.split('.').next()?.parse().ok()?))
}

pub(crate) fn are_parts(a: &FileNote, b: &FileNote) -> bool {
    let parts = part_of(&a.name).zip(part_of(&b.name));
    a.format == Format::Opencompass
        && b.format == Format::Opencompass
        && parts.is_some_and(|(a, b)| a.0 == b.0 && a.1 != b.1)
}

/// A split run's parts, `name_0.json`, `name_1.json` and so on, each count from 0 and are laid end
/// to end.
pub(crate) fn join_parts(contents: &mut Contents) {
    let files = contents
        .files
        .iter()
        .enumerate()
        .filter(|(_, file)| file.format == Format::Opencompass);
    let number = |name| Some(part_of(name)?.1);
    let mut parts: Vec<_> = files
        .map(|(index, file)| (number(&file.name), index))
        .collect();
    parts.sort_unstable();
    let mut offset = 0usize;
    for (_, file) in parts {
        let mut end = offset;
        for row in contents
            .replies
            .iter_mut()
            .filter(|reply| reply.file == file)
            .filter_map(|reply| reply.row.as_mut())
        {
            *row = row.saturating_add(offset);
            end = end.max(row.saturating_add(1));
        }
        offset = end;
    }
}
