//! What every benchmark's demo is made with, so that the made-up data is alike in all of them.

use crate::Day;
use fastrand::Rng;
use serde_json::{Value, json};

/// The seed of the bundled demo.
pub const SEED: u64 = 1;
/// 2024-01-01.
pub const FIRST_DAY: Day = Day(19_723);

/// Paths and contents.
pub type Files = Vec<(String, Vec<u8>)>;

/// The answer that a run gives to a question, right or not.
type Answer = fn(&Value, bool, &mut Rng) -> String;

/// The values as JSONL.
pub fn lines<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<u8> {
    values
        .into_iter()
        .flat_map(|value| vitalscope_text::json::line(value).into_bytes())
        .collect()
}

/// To so many decimals.
pub fn round(value: f64, decimals: i32) -> f64 {
    (value * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}

/// Words an answer as a model would. A `slip` below 1 puts it in a form that a scorer may miss.
fn worded(answer: &str, slip: f64) -> String {
    match slip {
        ..0.5 => format!("I went through the readings for those days.\n\n**Answer:** {answer}"),
        ..0.8 => format!(
            "<think>\nAnswer: B, or perhaps 12? Let me check again.\n</think>\nSo the answer is {answer}"
        ),
        ..1.0 => format!("Some days have no data, so I left them out.\nAnswer：{answer}"),
        _ => format!(
            "I took the readings in the period asked about, and left out days without one.\nANSWER: {answer}"
        ),
    }
}

/// A strong run and a weak one, made from the gold with the mistakes and slips that models make.
pub fn sample_runs(slug: &str, questions: &[Value], rng: &mut Rng, answer: Answer) -> Files {
    let mut files = Files::new();
    for (name, skill, sloppiness) in [("strong", 0.8, 0.1), ("weak", 0.35, 0.3)] {
        let mut replies = Vec::new();
        for question in questions {
            let answer = answer(question, rng.f64() < skill, rng);
            let text = worded(&answer, rng.f64() / sloppiness);
            replies.push(json!({"id": question["id"], "answer": text}));
        }
        files.push((format!("predictions/{slug}-{name}.jsonl"), lines(&replies)));
    }
    files
}
