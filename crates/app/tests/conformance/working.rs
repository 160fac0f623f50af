//! The working, on the one real record and on a constructed one, and how often a slip is named by
//! chance.

use super::{data, lines, under};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use vitalscope_app::disk::inputs;
use vitalscope_esl::working::{Explainer, can_diagnose};
use vitalscope_esl::{bank, local};
use vitalscope_model::working::Outcome;
use vitalscope_model::{Question, Record};
use vitalscope_scoring::PersonFiles;
use vitalscope_text::json::{self, Json};

/// A record, and its questions, each with what recomputing it should give.
fn cases(folder: &str, person: &str) -> (Record, Vec<(Question, String)>) {
    let bytes = data(&format!("esl-bench/working/{folder}/questions.jsonl"));
    let questions = bank::read_lines(&bytes).unwrap();
    let path = under(
        "VITALSCOPE_DATA",
        &format!("esl-bench/working/{folder}/{person}"),
    );
    let mut files = PersonFiles {
        path: String::new(),
        name: person.into(),
        files: inputs::open_all(&[path]).unwrap(),
    };
    let record = local::read_record(&mut files, &questions).unwrap();
    let expected = lines(&bytes)
        .into_iter()
        .map(|line| json::plain(&line["working"]));
    (record, questions.into_iter().zip(expected).collect())
}

fn both() -> [(Record, Vec<(Question, String)>); 2] {
    [
        cases("real", "user5086_AT_demo"),
        cases("constructed", "user7901_AT_demo"),
    ]
}

fn gold(question: &Question) -> Value {
    question.gold.as_ref().unwrap().value()["expected_value"].take()
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn every_answer_that_the_record_allows_agrees_and_no_other_does() {
    let mut agreeing = Vec::new();
    for (record, questions) in both() {
        let explainer = Explainer::new(&record);
        let mut count = 0;
        for (question, expected) in &questions {
            let outcome = explainer.explain(question).unwrap().outcome;
            let allowed: &[Outcome] = match expected.as_str() {
                "match" => &[Outcome::Agrees],
                "thinned" => &[Outcome::Differs, Outcome::LacksData],
                _ => &[Outcome::NeedsUnpublished],
            };
            assert!(allowed.contains(&outcome), "{}: {outcome:?}", question.id);
            count += usize::from(outcome == Outcome::Agrees);
        }
        agreeing.push(count);
    }
    assert_eq!(agreeing, [15, 524]);
}

/// Ways of making an answer false. A number moves by 2, since some rules allow a run to be counted
/// in steps or in days.
fn falsified(gold: &Value) -> Vec<Value> {
    match gold {
        Value::Number(number) => [2.0, -2.0]
            .map(|by| json!(number.as_f64().unwrap() + by))
            .into(),
        Value::Array(items) => {
            let mut lists = vec![json!([&items[..], &[json!("Another")]].concat())];
            if let [first, rest @ ..] = &items[..] {
                lists.push(json!(rest));
                lists.push(json!([&items[..], std::slice::from_ref(first)].concat()));
                lists.extend(
                    falsified(first)
                        .into_iter()
                        .map(|first| json!([&[first], rest].concat())),
                );
            }
            lists
        }
        _ => {
            let text = json::plain(gold);
            let mut texts = vec![
                format!("{text} again"),
                format!("{text}, 3"),
                format!("Not {text}"),
            ];
            for (at, digit) in text.match_indices(|c: char| c.is_ascii_digit()) {
                texts.push(format!(
                    "{}{}{}",
                    &text[..at],
                    (digit.parse::<u8>().unwrap() + 5) % 10,
                    &text[at + 1..]
                ));
            }
            texts.into_iter().map(Value::from).collect()
        }
    }
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn a_falsified_answer_is_never_ticked() {
    let mut tried = 0;
    for (record, questions) in both() {
        let explainer = Explainer::new(&record);
        for (question, _) in questions.iter().filter(|(_, expected)| expected == "match") {
            for false_gold in falsified(&gold(question)) {
                let mut eval = question.gold.as_ref().unwrap().value();
                eval["expected_value"] = false_gold.clone();
                let question = Question {
                    gold: Some(Json::from(&eval)),
                    ..question.clone()
                };
                let outcome = explainer.explain(&question).unwrap().outcome;
                assert_eq!(outcome, Outcome::Differs, "{}: {false_gold}", question.id);
                tried += 1;
            }
        }
    }
    println!("{tried} falsified answers");
    assert!(tried > 2000);
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn a_random_wrong_number_is_rarely_put_down_to_a_slip() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut rates = BTreeMap::<String, (u32, u32)>::new();
    for (record, questions) in both() {
        let explainer = Explainer::new(&record);
        for (question, _) in questions
            .iter()
            .filter(|(question, expected)| expected == "match" && can_diagnose(question))
        {
            let Some(right) = gold(question).as_f64() else {
                continue;
            };
            let is_count = right.fract() == 0.0;
            for (reach, decimals) in [
                (0.1, 0),
                (0.1, 1),
                (0.1, 2),
                (0.5, 0),
                (0.5, 1),
                (0.5, 2),
                (1.5, 0),
                (1.5, 2),
            ] {
                for _ in 0..3 {
                    let off = (rng.f64() * 2.0 - 1.0)
                        * (right.abs() * reach).max(if is_count { 5.0 } else { 0.0 });
                    let reply = format!("{:.*}", if is_count { 0 } else { decimals }, right + off);
                    if (reply.parse::<f64>().unwrap() - right).abs() <= right.abs() * 0.01 {
                        continue;
                    }
                    let sort = if is_count {
                        "counts".into()
                    } else {
                        format!("measures to {decimals} decimals")
                    };
                    let (named, all) = rates.entry(sort).or_default();
                    *named += u32::from(
                        explainer
                            .diagnose(question, &format!("ANSWER: {reply}"))
                            .is_some(),
                    );
                    *all += 1;
                }
            }
        }
    }
    println!("{rates:?}");
    assert_eq!(rates.len(), 4);
    assert!(rates.values().all(|(named, all)| named * 50 < *all));
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn two_thirds_of_the_march_banks_have_a_recipe() {
    let nothing = Record::default();
    let explainer = Explainer::new(&nothing);
    let mut counts = BTreeMap::<&str, usize>::new();
    for name in ["full-20260324", "sample500-20260331"] {
        for question in bank::read_lines(&data(&format!("esl-bench/banks/{name}.jsonl"))).unwrap() {
            let sort = match explainer.explain(&question).unwrap().outcome {
                Outcome::Agrees | Outcome::Differs | Outcome::LacksData => "recipe",
                other => other.name(),
            };
            *counts.entry(sort).or_default() += 1;
        }
    }
    assert_eq!(
        Vec::from_iter(counts),
        [("needs-unpublished", 764), ("none", 10), ("recipe", 1526)]
    );
}
