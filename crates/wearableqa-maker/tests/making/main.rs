//! What a made bank must be, checked from its file alone.
// The helpers of tests may fail as tests do.
#![allow(clippy::unwrap_used, clippy::panic)]

mod gates;
mod golds;
mod plain;
mod shortcuts;
mod twins;

use serde_json::Value;
use std::sync::LazyLock;
use vitalscope_wearableqa::raw::Raw;
use vitalscope_wearableqa_maker::{Made, Request, demo, fresh};

fn raw(cohort: &Value) -> Raw {
    Raw::read(cohort.to_string().as_bytes()).unwrap()
}

fn make(cohort: &Value, seed: u64) -> Made {
    let request = Request {
        cohort: &raw(cohort),
        file: "cohort.json",
        seed,
        questions: 3000,
        prefix: None,
    };
    fresh(&request, &|_| ()).unwrap()
}

fn parsed(made: &Made) -> Value {
    serde_json::from_slice(&made.file).unwrap()
}

/// Of 60 made-up people.
static BANK: LazyLock<Value> = LazyLock::new(|| parsed(&make(&demo::cohort(3, 60, 500), 7)));

fn questions(bank: &Value) -> &[Value] {
    bank["mcqs"].as_array().unwrap()
}

fn text<'a>(question: &'a Value, key: &str) -> &'a str {
    question[key].as_str().unwrap()
}

fn gold_option(question: &Value) -> &str {
    text(&question["options"], text(question, "gt_letter"))
}

#[test]
fn a_seed_decides_every_byte() {
    let cohort = demo::cohort(1, 8, 150);
    let digest = |seed| vitalscope_source::sha256(&make(&cohort, seed).file)[..16].to_owned();
    // Whoever changes this must raise the maker's number.
    assert_eq!(
        (vitalscope_wearableqa::made::MAKER, digest(7).as_str()),
        (1, "d782aa7e700d9e2b")
    );
    assert_ne!(digest(7), digest(8));
}

#[test]
fn a_window_that_a_published_question_uses_is_left_out() {
    let mut cohort = demo::cohort(1, 8, 150);
    let window = |question: &Value| [question["user_id"].clone(), question["end_date"].clone()];
    let first = parsed(&make(&cohort, 7));
    let published: Vec<_> = questions(&first).iter().step_by(9).cloned().collect();
    cohort["mcqs"]
        .as_array_mut()
        .unwrap()
        .extend(published.clone());
    let second = parsed(&make(&cohort, 7));
    assert!(
        questions(&second)
            .iter()
            .all(|own| published.iter().all(|old| window(old) != window(own)))
    );
    assert!(text(&second, "license").contains("CC BY-NC 4.0"));
}
