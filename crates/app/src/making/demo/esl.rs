//! The demo's ESL-Bench: a small made batch, and two sample runs on it.

use crate::making::Batch;
use crate::showcase::{DEMO_BATCH, demo_person};
use fastrand::Rng;
use serde_json::Value;
use vitalscope_esl::ABOUT;
use vitalscope_esl::made::MadeId;
use vitalscope_esl_maker::{Life, questions};
use vitalscope_model::demo::{Files, round, sample_runs};
use vitalscope_text::json;

const PEOPLE: u32 = 3;

fn sample_answer(question: &Value, is_right: bool, rng: &mut Rng) -> String {
    let gold = &question["eval"]["expected_value"];
    match (gold, gold.as_f64()) {
        (Value::Array(items), _) => {
            let kept = if is_right {
                items.len()
            } else {
                items.len() / 2
            };
            let wrong = (!is_right).then(|| "I could not tell from the record".into());
            Vec::from_iter(items[..kept].iter().map(json::plain).chain(wrong)).join("; ")
        }
        _ if is_right => json::plain(gold),
        (_, Some(number)) => round(number * (1.05 + rng.f64() * 0.6) + 1.0, 1).to_string(),
        _ => (gold != "true").to_string(),
    }
}

pub fn files(seed: u64) -> Files {
    let person = |number| MadeId {
        seed,
        ..demo_person(number)
    };
    let batch = Batch {
        name: DEMO_BATCH.into(),
        people: (1..=PEOPLE).map(person).collect(),
    };
    let mut own = vec![(Batch::MANIFEST.into(), batch.manifest())];
    let mut bank = String::new();
    for person in &batch.people {
        let life = Life::new(person.clone());
        own.extend(batch.files_of(&life));
        bank += &questions::lines(&life, false);
    }
    let questions: Vec<Value> = bank.lines().flat_map(str::parse).collect();
    own.push((batch.bank_path(), bank));

    let placed = |(path, content): (String, String)| {
        (
            format!("{}/{path}", ABOUT.dataset.repository),
            content.into(),
        )
    };
    let runs = sample_runs(
        ABOUT.slug,
        &questions,
        &mut Rng::with_seed(seed),
        sample_answer,
    );
    own.into_iter().map(placed).chain(runs).collect()
}
