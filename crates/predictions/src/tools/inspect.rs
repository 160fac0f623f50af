//! Inspect AI's samples, from `.json` or `.eval`. `scores.*.value` is a grade and not an option, so
//! it is never read.

use super::{Tool, choices, failed, gold, has, said, to_question};
use crate::trace::Tracer;
use serde_json::Value;
use vitalscope_model::{Format, Reply};
use vitalscope_text::json;

pub(crate) const TOOL: Tool = Tool {
    format: Format::Inspect,
    id_field: "id",
    answer_field: "output.completion",
    matches: |record| {
        has(record, &["id", "epoch", "target"])
            && (record["output"].is_object() || record["error"].is_object())
    },
    read,
    trace,
};

fn read(sample: &Value) -> Vec<Reply> {
    let output = &sample["output"];
    let replies = match (
        json::first(&[&sample["error"], &output["error"]]),
        json::string(&output["completion"]),
    ) {
        (Value::Null, "") => choices(&output["choices"]).into_iter().take(1).collect(),
        (Value::Null, completion) => vec![said(
            completion.into(),
            &output["choices"][0]["stop_reason"],
        )],
        (error, _) => failed(error),
    };
    // A task that sets no ids gets numbers from 1.
    let row = sample["id"]
        .as_u64()
        .and_then(|id| usize::try_from(id).ok()?.checked_sub(1));
    let epoch = sample["epoch"]
        .as_u64()
        .and_then(|epoch| epoch.try_into().ok());
    let replies = to_question(
        replies,
        json::first(&[&sample["metadata"]["id"], &sample["id"]]),
        row,
        gold(&sample["target"]),
    );
    replies
        .into_iter()
        .map(|reply| Reply { epoch, ..reply })
        .collect()
}

fn trace(sample: &Value) -> Tracer {
    Tracer::default()
        .model(&sample["output"]["model"])
        .usage_by_model(&sample["model_usage"])
        .conversation(json::list(&sample["messages"]))
        .response(&sample["output"])
        .seconds(&sample["total_time"])
}
