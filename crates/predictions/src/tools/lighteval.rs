//! lighteval's details, a Parquet file of three struct columns.

use super::{Tool, likeliest, row, said, to_question};
use crate::trace::Tracer;
use serde_json::Value;
use vitalscope_model::{Format, Reply};
use vitalscope_text::json;

pub(crate) const TOOL: Tool = Tool {
    format: Format::Lighteval,
    id_field: "doc.specific.id, doc.id",
    answer_field: "model_response.text_post_processed, model_response.text",
    matches: |record| record["doc"].is_object() && record["model_response"].is_object(),
    read,
    trace: |record| {
        Tracer::default().reasoning(json::string(&record["model_response"]["reasonings"][0]))
    },
};

/// Leaves out the columns that hold prompts and tokens, in lighteval's files and in plain tables.
pub fn wants_column(path: &[String]) -> bool {
    match path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["doc", "id" | "choices" | "gold_index", ..] | ["doc", "specific", "id"] => true,
        [
            "model_response",
            "text" | "text_post_processed" | "logprobs" | "reasonings",
            ..,
        ] => true,
        ["doc", ..]
        | ["model_response", _, ..]
        | ["question" | "prompt" | "input" | "sensor_history", ..] => false,
        _ => true,
    }
}

fn read(record: &Value) -> Vec<Reply> {
    let doc = &record["doc"];
    let response = &record["model_response"];
    // lighteval itself scores the text with its reasoning taken out.
    let processed = json::list(&response["text_post_processed"]);
    let replies = match if processed.is_empty() {
        json::list(&response["text"])
    } else {
        processed
    } {
        [] => likeliest(json::list(&response["logprobs"]).iter().map(Value::as_f64)),
        texts => texts
            .iter()
            .map(|text| said(json::plain(text), &Value::Null))
            .collect(),
    };
    let gold_index = row(json::first(&[&doc["gold_index"][0], &doc["gold_index"]]));
    let gold = gold_index.map(|index| {
        doc["choices"][index]
            .as_str()
            .map_or_else(|| index.to_string(), str::to_owned)
    });
    to_question(replies, &doc["specific"]["id"], row(&doc["id"]), gold)
}
