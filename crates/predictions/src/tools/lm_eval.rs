//! lm-evaluation-harness, run with `--log_samples`.

use super::{Tool, gold, has, likeliest, row, said, to_question};
use crate::trace::Tracer;
use serde_json::Value;
use vitalscope_model::{Format, Reply};
use vitalscope_text::json;

pub(crate) const TOOL: Tool = Tool {
    format: Format::LmEval,
    id_field: "doc.id, doc_id",
    answer_field: "resps",
    matches: |record| has(record, &["doc_id", "resps"]),
    read,
    trace: |_| Tracer::default(),
};

fn read(record: &Value) -> Vec<Reply> {
    let requests = &record["resps"];
    let replies = if requests[0][0].is_array() {
        likeliest(
            json::list(requests)
                .iter()
                .map(|option| json::plain(&option[0][0]).parse().ok()),
        )
    } else {
        json::list(&requests[0])
            .iter()
            .map(|text| said(json::plain(text), &Value::Null))
            .collect()
    };
    to_question(
        replies,
        &record["doc"]["id"],
        row(&record["doc_id"]),
        gold(&record["target"]),
    )
}

/// Equal for the lines that one document has under different filters.
pub fn document_key(record: &Value) -> (Option<usize>, String, String) {
    (
        row(&record["doc_id"]),
        json::plain(&record["doc"]["id"]),
        vitalscope_source::sha256(record["resps"].to_string().as_bytes()),
    )
}
