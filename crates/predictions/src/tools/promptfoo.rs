//! promptfoo's export. Its top-level `error` is also set when an assertion fails, so it counts only
//! without a reply.

use super::{Tool, content, failed, has, row, said, to_question};
use crate::plain::is_id_name;
use crate::trace::Tracer;
use serde_json::Value;
use vitalscope_model::{Format, Reply};
use vitalscope_text::json;

pub(crate) const TOOL: Tool = Tool {
    format: Format::Promptfoo,
    id_field: "vars.id, testIdx",
    answer_field: "response.output",
    matches: |record| {
        record["vars"].is_object()
            && (has(record, &["testIdx"]) || has(record, &["response", "success"]))
    },
    read,
    trace,
};

fn read(record: &Value) -> Vec<Reply> {
    let response = &record["response"];
    let replies = match &response["output"] {
        Value::Null => failed(json::first(&[&response["error"], &record["error"]])),
        output @ (Value::String(_) | Value::Array(_)) => {
            vec![said(content(output), &response["finishReason"])]
        }
        output => vec![said(output.to_string(), &response["finishReason"])],
    };
    let named = json::members(&record["vars"])
        .find(|(name, _)| is_id_name(name))
        .map_or(&Value::Null, |(_, id)| id);
    let id = json::first(&[
        &record["vars"]["id"],
        named,
        &record["testCase"]["metadata"]["id"],
    ]);
    to_question(replies, id, row(&record["testIdx"]), None)
}

fn trace(record: &Value) -> Tracer {
    let tokens = &record["response"]["tokenUsage"];
    let usage =
        serde_json::json!({"tokens": tokens["total"], "output_tokens": tokens["completion"]});
    Tracer::default()
        .model(&record["provider"]["label"])
        .model(&record["provider"]["id"])
        .usage(&usage)
        .milliseconds(&record["latencyMs"])
}
