//! Small banks and runs, for the tests of this crate and of the program.

#![allow(clippy::unwrap_used, reason = "only tests use this")]

use super::about::ABOUT;
use super::bank;
use serde_json::{Value, json};
use vitalscope_model::testing::{predictions, reply};
use vitalscope_model::{Bank, Format, Question, Run};

/// A question with this gold, for tests.
pub fn esl_question(number: usize, answer_type: &str, expected: Value) -> Question {
    let eval = json!({"answer_type": answer_type, "expected_value": expected, "key_points": ["k"], "difficulty": "Trend"});
    bank::question(
        format!("user1_AT_demo_Q{number}"),
        "Asked?".into(),
        (&eval).into(),
        &Value::Null,
    )
    .unwrap()
}

/// From each question's answer type, gold and reply.
pub fn esl_run(items: &[(&str, Value, &str)]) -> Run {
    let questions: Vec<_> = items
        .iter()
        .enumerate()
        .map(|(n, (kind, gold, _))| esl_question(n, kind, gold.clone()))
        .collect();
    let replies = questions
        .iter()
        .zip(items)
        .map(|(question, (.., text))| reply(&question.id, text))
        .collect();
    Run::new(
        Bank {
            id: ABOUT.bank_id("", ""),
            questions,
            ..Bank::default()
        },
        predictions(Format::Jsonl, replies),
    )
}
