//! Sample runs: replies made from the gold, with the mistakes and the formatting slips that models
//! make.

use super::{Files, lines, round};
use crate::json;
use crate::wearableqa::LETTERS;
use fastrand::Rng;
use serde_json::{Value, json};

/// The answer that a run gives to a question, right or not.
type Answer = fn(&Value, bool, &mut Rng) -> String;

pub fn esl_reply(question: &Value, is_right: bool, rng: &mut Rng) -> String {
    match &question["eval"]["expected_value"] {
        Value::Array(items) => {
            let kept = items
                .iter()
                .take(if is_right {
                    items.len()
                } else {
                    items.len() / 2
                })
                .map(json::plain);
            kept.chain((!is_right).then(|| "MeanSpO2".into()))
                .collect::<Vec<_>>()
                .join("; ")
        }
        gold if is_right => json::plain(gold),
        Value::Number(gold) => round(
            gold.as_f64().unwrap_or_default() * (1.05 + rng.f64() * 0.6) + 1.0,
            1,
        )
        .to_string(),
        gold if question["eval"]["answer_type"] == "boolean" => (gold != "true").to_string(),
        _ => "I could not tell from the record".into(),
    }
}

pub fn letter_reply(question: &Value, is_right: bool, rng: &mut Rng) -> String {
    // A guess leans towards the first option, so that the report has a position bias to show.
    if is_right {
        json::plain(&question["gt_letter"])
    } else {
        LETTERS[rng.usize(..14).saturating_sub(4)].into()
    }
}

pub fn both(benchmark: &str, questions: &[Value], rng: &mut Rng, answer: Answer) -> Files {
    let run = |(name, skill, sloppiness): (&str, f64, f64)| {
        let mut reply = |question: &Value| {
            let answer = answer(question, rng.f64() < skill, rng);
            let slip = rng.f64() / sloppiness;
            let text = match slip {
                ..0.5 => {
                    format!("I went through the readings for those days.\n\n**Answer:** {answer}")
                }
                ..0.8 => format!(
                    "<think>\nAnswer: B, or perhaps 12? Let me check again.\n</think>\nSo the answer is {answer}"
                ),
                ..1.0 => format!("Some days have no data, so I left them out.\nAnswer：{answer}"),
                _ => format!(
                    "I took the readings in the period asked about, and left out days without one.\nANSWER: {answer}"
                ),
            };
            json!({"id": question["id"], "answer": text})
        };
        (
            format!("predictions/{benchmark}-{name}.jsonl"),
            lines(&questions.iter().map(&mut reply).collect::<Vec<_>>()),
        )
    };
    [("strong", 0.8, 0.1), ("weak", 0.35, 0.3)].map(run).into()
}
