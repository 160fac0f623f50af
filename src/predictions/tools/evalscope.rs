//! evalscope's predictions, and its reviews, which repeat each reply beside the gold.

use super::{Tool, choices, failed, gold, has, row, said, to_question};
use crate::json;
use crate::model::{Format, Predictions, Reply};
use serde_json::Value;
use std::collections::{HashMap, HashSet};

pub const PREDICTIONS: Tool = Tool {
    format: Format::Evalscope,
    id_field: "metadata.id, index",
    answer_field: "model_output.choices",
    matches: |record| {
        has(record, &["index"]) && (record["model_output"].is_object() || record["choices"][0]["message"].is_object())
    },
    read: prediction,
};

pub const REVIEWS: Tool = Tool {
    answer_field: "sample_score.score.prediction",
    matches: |record| has(record, &["index", "sample_score"]),
    read: review,
    ..PREDICTIONS
};

/// Repeats of a question share its id and differ in their index, which is what tells them from duplicates.
fn placed(replies: Vec<Reply>, id: &Value, record: &Value) -> Vec<Reply> {
    let index = row(&record["index"]).filter(|_| !id.is_null()).map(|index| index as u32);
    let replies = to_question(replies, id, row(&record["index"]), gold(&record["target"]));
    replies.into_iter().map(|reply| Reply { epoch: index.or(reply.epoch), ..reply }).collect()
}

fn prediction(record: &Value) -> Vec<Reply> {
    let output = json::first(&[&record["model_output"], record]);
    let replies = if output["error"].is_null() { choices(&output["choices"]) } else { failed(&output["error"]) };
    placed(replies, &record["metadata"]["id"], record)
}

fn review(record: &Value) -> Vec<Reply> {
    let sample = &record["sample_score"];
    let reply = said(json::plain(&sample["score"]["prediction"]), &Value::Null);
    placed(vec![reply], &sample["sample_metadata"]["id"], record)
}

/// Given both files, each reply would count twice. The review stays, as it has the gold, and takes on any flaw.
pub fn drop_reviewed(predictions: &mut Predictions) {
    let Predictions { files, replies, .. } = predictions;
    let from = |reply: &Reply, tool: &Tool| files[reply.file].answer_field == tool.answer_field;
    let place = |reply: &Reply| (reply.id.clone(), reply.row);
    let reviewed: HashSet<_> = replies.iter().filter(|reply| from(reply, &REVIEWS)).map(place).collect();
    let doubles = replies.extract_if(.., |reply| from(reply, &PREDICTIONS) && reviewed.contains(&place(reply)));
    let flaws: HashMap<_, _> = doubles.map(|reply| (place(&reply), reply.flaw)).collect();
    for reply in replies.iter_mut().filter(|reply| from(reply, &REVIEWS)) {
        reply.flaw = flaws.get(&place(reply)).copied().flatten();
    }
}
