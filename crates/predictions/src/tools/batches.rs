//! The result files of batch services: OpenAI and vLLM, Anthropic, and Gemini.

use super::{Tool, choices, content, failed, has, said, to_question};
use crate::trace::Tracer;
use serde_json::Value;
use vitalscope_model::{Format, Reply};
use vitalscope_text::json;

pub(crate) const OPENAI: Tool = Tool {
    format: Format::OpenaiBatch,
    id_field: "custom_id",
    answer_field: "response.body",
    matches: |record| {
        let is_bare_failure = record["response"].is_null() && has(record, &["response", "error"]);
        has(record, &["custom_id"]) && (record["response"].is_object() || is_bare_failure)
    },
    read: openai,
    trace: |record| Tracer::default().response(&record["response"]["body"]),
};

pub(crate) const ANTHROPIC: Tool = Tool {
    format: Format::AnthropicBatch,
    id_field: "custom_id",
    answer_field: "result.message.content",
    matches: |record| has(record, &["custom_id"]) && record["result"]["type"].is_string(),
    read: anthropic,
    trace: |record| Tracer::default().response(&record["result"]["message"]),
};

pub(crate) const GEMINI: Tool = Tool {
    format: Format::GeminiBatch,
    id_field: "key, metadata.key, request.labels",
    answer_field: "response.candidates",
    matches: |record| {
        ["candidates", "promptFeedback"]
            .iter()
            .any(|key| has(&record["response"], &[key]))
            || (has(record, &["key"]) || has(&record["metadata"], &["key"]))
                && record["error"].is_object()
            || has(record, &["status"]) && record["request"].is_object()
    },
    read: gemini,
    trace: |record| Tracer::default().response(&record["response"]),
};

fn openai(record: &Value) -> Vec<Reply> {
    let status = &record["response"]["status_code"];
    let body = &record["response"]["body"];
    let replies = match json::first(&[&record["error"], &body["error"]]) {
        Value::Null if !body.is_object() || status.as_u64().is_some_and(|status| status != 200) => {
            failed(status)
        }
        Value::Null if body["output"].is_array() => {
            let messages = json::list(&body["output"])
                .iter()
                .filter(|item| item["type"] == "message");
            let texts: Vec<_> = messages
                .map(|message| content(&message["content"]))
                .collect();
            vec![said(
                texts.join("\n"),
                &body["incomplete_details"]["reason"],
            )]
        }
        Value::Null => choices(&body["choices"]),
        error => failed(error),
    };
    to_question(replies, &record["custom_id"], None, None)
}

fn claude(message: &Value) -> Vec<Reply> {
    vec![said(content(&message["content"]), &message["stop_reason"])]
}

fn anthropic(record: &Value) -> Vec<Reply> {
    let result = &record["result"];
    let succeeded = result["type"] == "succeeded";
    let replies = if succeeded {
        claude(&result["message"])
    } else {
        failed(json::first(&[&result["error"], &result["type"]]))
    };
    to_question(replies, &record["custom_id"], None, None)
}

fn gemini(record: &Value) -> Vec<Reply> {
    let response = &record["response"];
    let labels = &record["request"]["labels"];
    let status = Some(&record["status"])
        .filter(|status| *status != "")
        .unwrap_or(&Value::Null);
    let candidate = |candidate: &Value| {
        said(
            content(&candidate["content"]["parts"]),
            &candidate["finishReason"],
        )
    };
    let replies = match json::first(&[
        &record["error"],
        status,
        &response["promptFeedback"]["blockReason"],
    ]) {
        Value::Null if response["content"].is_array() => claude(response),
        Value::Null => json::list(&response["candidates"])
            .iter()
            .map(candidate)
            .collect(),
        error => failed(error),
    };
    let label = json::members(labels)
        .find(|(name, _)| super::super::plain::is_id_name(name))
        .or(json::members(labels).next());
    let label = label.map_or(&Value::Null, |(_, value)| value);
    to_question(
        replies,
        json::first(&[
            &record["key"],
            &record["metadata"]["key"],
            &record["custom_id"],
            label,
        ]),
        None,
        None,
    )
}
