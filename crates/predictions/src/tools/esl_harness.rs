//! The cases of ESL-Bench's own harness, from a report or a checkpoint. Each carries its gold and
//! its score.

use super::{Tool, failed, has, said, to_question};
use crate::trace::Tracer;
use serde_json::Value;
use vitalscope_model::{Flaw, Format, LoggedQuestion, Reply};
use vitalscope_text::json::{self, Json};

pub(crate) const TOOL: Tool = Tool {
    format: Format::EslReport,
    id_field: "cases[].id",
    answer_field: "eval.trace.test_memory",
    matches: |record| has(record, &["id"]) && has(&record["eval"], &["result", "score"]),
    read,
    trace,
};

/// The last turn that was answered. Any before it are the question's planted history.
fn last_turn(case: &Value) -> Option<&Value> {
    json::list(&case["eval"]["trace"]["test_memory"])
        .iter()
        .rfind(|turn| turn["target_response"].is_object())
}

fn read(case: &Value) -> Vec<Reply> {
    let eval = &case["eval"];
    let replies = match last_turn(case) {
        None if eval["result"] == "error" => failed(&eval["feedback"]),
        None => vec![Reply {
            flaw: Some(Flaw::Absent),
            ..Reply::default()
        }],
        Some(turn) => {
            let messages = json::list(&turn["target_response"]["message_list"]).iter();
            let spoken =
                messages.filter(|message| message["type"].is_null() || message["type"] == "reply");
            let text = spoken
                .map(|message| json::string(&message["content"]))
                .collect::<Vec<_>>()
                .join("\n");
            // With a reply in hand, an error means that the harness's judge gave no verdict.
            let flaw = (eval["result"] == "error").then_some(Flaw::Unjudged);
            let recorded = eval["score"]
                .as_f64()
                .filter(|score| flaw.is_none() && (0.0..=1.0).contains(score));
            vec![Reply {
                recorded,
                flaw,
                ..said(text, &Value::Null)
            }]
        }
    };
    to_question(replies, &case["id"], None, None)
}

fn trace(case: &Value) -> Tracer {
    let turn = last_turn(case).unwrap_or(&Value::Null);
    Tracer::default()
        .model(&case["target_config"]["model"])
        .usage_by_model(&case["cost"]["target"])
        .usage_by_model(&turn["target_response"]["usage"])
        .message(&turn["target_response"])
        .between(&turn["test_reaction_time"], &turn["target_response_time"])
}

pub fn logged_question(case: &Value) -> Option<LoggedQuestion> {
    let gold =
        Some(&case["eval_config"]).filter(|gold| gold.is_object() && (TOOL.matches)(case))?;
    let asked = last_turn(case).map_or(
        &Value::Null,
        |turn| &turn["test_reaction"]["action"]["semantic_content"],
    );
    let text = json::plain(json::first(&[asked, &case["title"]]));
    Some(LoggedQuestion {
        id: crate::plain::id_text(&case["id"]),
        text,
        gold: Json::from(gold),
        tags: Json::from(&case["tags"]),
    })
}
