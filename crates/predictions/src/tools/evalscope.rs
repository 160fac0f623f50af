//! evalscope's predictions, and its reviews, which repeat each reply beside the gold.
//!
//! `index` counts replies and not questions, so with repeats it is no row number. Only a review
//! says which question a reply belongs to, in `group_id`. Each reply keeps its index as its epoch,
//! which tells repeats from duplicates.

use super::{Tool, choices, failed, gold, has, row, said, to_question};
use crate::error::{ReadError, Result};
use crate::intake::Contents;
use crate::trace::Tracer;
use serde_json::Value;
use std::collections::{HashMap, HashSet};
use vitalscope_model::FileNote;
use vitalscope_model::{Format, Reply};
use vitalscope_text::json;

pub const PREDICTIONS: Tool = Tool {
    format: Format::Evalscope,
    id_field: "metadata.id, index",
    answer_field: "model_output.choices",
    matches: |record| {
        has(record, &["index"])
            && (record["model_output"].is_object() || record["choices"][0]["message"].is_object())
    },
    read: prediction,
    trace,
};

pub(crate) const REVIEWS: Tool = Tool {
    id_field: "sample_score.sample_metadata.id, sample_score.group_id",
    answer_field: "sample_score.score.prediction",
    matches: |record| has(record, &["index", "sample_score"]),
    read: review,
    ..PREDICTIONS
};

fn placed(replies: Vec<Reply>, id: &Value, record: &Value) -> Vec<Reply> {
    let epoch = row(&record["index"]).and_then(|index| index.try_into().ok());
    let replies = to_question(
        replies,
        id,
        row(&record["sample_score"]["group_id"]),
        gold(&record["target"]),
    );
    replies
        .into_iter()
        .map(|reply| Reply { epoch, ..reply })
        .collect()
}

fn prediction(record: &Value) -> Vec<Reply> {
    let output = json::first(&[&record["model_output"], record]);
    let replies = if output["error"].is_null() {
        choices(&output["choices"])
    } else {
        failed(&output["error"])
    };
    placed(replies, &record["metadata"]["id"], record)
}

fn trace(record: &Value) -> Tracer {
    let output = json::first(&[&record["model_output"], record]);
    Tracer::default()
        .model(&record["model"])
        .response(output)
        .conversation(json::list(&record["messages"]))
        .seconds(&output["time"])
}

/// Whether one holds the reviews of the other's predictions. Both are in a folder named after the
/// model.
pub(crate) fn are_twins(a: &FileNote, b: &FileNote) -> bool {
    a.format == Format::Evalscope
        && b.format == Format::Evalscope
        && (a.id_field == REVIEWS.id_field) != (b.id_field == REVIEWS.id_field)
        && a.name.rsplit('/').nth(1) == b.name.rsplit('/').nth(1)
}

fn review(record: &Value) -> Vec<Reply> {
    let sample = &record["sample_score"];
    let reply = said(json::plain(&sample["score"]["prediction"]), &Value::Null);
    placed(vec![reply], &sample["sample_metadata"]["id"], record)
}

/// Given both files, each reply would count twice. The review stays, as it has the gold, and takes
/// on any flaw and trace.
pub(crate) fn drop_reviewed(contents: &mut Contents) {
    let Contents { files, replies, .. } = contents;
    let is_review = |reply: &Reply| files[reply.file].id_field == REVIEWS.id_field;
    let is_prediction =
        |reply: &Reply| files[reply.file].format == Format::Evalscope && !is_review(reply);
    let place = |reply: &Reply| (reply.id.clone(), reply.epoch);
    let reviewed: HashSet<_> = replies
        .iter()
        .filter(|reply| is_review(reply))
        .map(place)
        .collect();
    let doubles = replies.extract_if(.., |reply| {
        is_prediction(reply) && reviewed.contains(&place(reply))
    });
    let mut doubles: HashMap<_, _> = doubles.map(|reply| (place(&reply), reply)).collect();
    for reply in replies.iter_mut().filter(|reply| is_review(reply)) {
        let prediction = doubles.remove(&place(reply)).unwrap_or_default();
        reply.flaw = prediction.flaw;
        reply.trace = prediction.trace;
    }
}

/// Gives a row to each reply that has neither an id nor a group. That needs the number of repeats,
/// which is asked for.
pub(crate) fn place_ungrouped(contents: &mut Contents, repeats: Option<usize>) -> Result<()> {
    for reply in &mut contents.replies {
        let file = &contents.files[reply.file];
        if file.format == Format::Evalscope && reply.id.is_empty() && reply.row.is_none() {
            let repeats = repeats.ok_or_else(|| ReadError::NeedsRepeats {
                file: file.name.clone(),
            })?;
            reply.row = reply.epoch.map(|index| index as usize / repeats.max(1));
        }
    }
    Ok(())
}
