//! Made-up cases for the official rules, which need no data and so always run. Each score was worked
//! out from a description of the publishers' rules, and is model-labelled.

use serde_json::{Value, json};
use vitalscope_esl::Esl;
use vitalscope_esl::testing::esl_run;
use vitalscope_scoring::{Benchmark, Graded};
use vitalscope_wearableqa::WearableQa;
use vitalscope_wearableqa::testing::letter_bank;

fn assert_scores(answer_type: &str, gold: Value, cases: &[(&str, f64)]) {
    for (reply, wanted) in cases {
        let run = esl_run(&[(answer_type, gold.clone(), reply)]);
        let score = Graded::new(&Esl, &run).items[0].score.unwrap();
        assert!(
            (score - wanted).abs() < 1e-9,
            "{gold}: {reply:?} got {score}"
        );
    }
}

#[test]
fn numbers() {
    let cases = [
        ("ANSWER: 2,000", 1.0),
        ("ANSWER: 1980", 1.0),
        ("ANSWER: 1960", 0.25),
        ("ANSWER: 1940", 0.125),
        ("ANSWER: 7", 0.1),
        ("ANSWER: 7 or 2000", 1.0),
        ("It is 2000.\nANSWER: 7", 0.1),
        ("It is 2000.\nANSWER: see above", 1.0),
        ("ANSWER: 2000\nanswer : 7", 0.1),
        ("ANSWER: ２０００", 1.0),
        ("ANSWER: 2e3", 0.1),
        ("There is no data for week 7.", 0.0),
        ("Two thousand.", 0.0),
        ("", 0.0),
    ];
    assert_scores("numeric_value", json!(2000), &cases);
    assert_scores(
        "numeric_value",
        json!(3.4),
        &[("ANSWER: 3", 1.0), ("ANSWER: -3.4", 0.1)],
    );
}

#[test]
fn truths() {
    let cases = [
        ("ANSWER: yes", 1.0),
        ("ANSWER: 是的", 1.0),
        ("ANSWER: yes and no", 0.0),
        ("ANSWER: incorrect", 0.0),
        ("No.\nANSWER: true", 1.0),
        ("Yesterday it was.", 0.0),
    ];
    assert_scores("boolean", json!("true"), &cases);
    assert_scores(
        "boolean",
        json!("false"),
        &[("ANSWER: yes and no", 1.0), ("ANSWER: maybe", 0.0)],
    );
}

#[test]
fn lists() {
    let cases = [
        ("ANSWER: quartz dust; willow bark", 1.0),
        // With no separator there are no given items, and precision is taken to equal recall.
        ("ANSWER: quartz dust", 0.5),
        ("ANSWER: quartz dust; milk", 0.5),
        ("ANSWER: quartz; willow; milk; eggs", 2.0 / 3.0),
        ("- Quartz dust\n- Willow bark\n- Milk", 0.8),
        ("ANSWER: milk", 0.0),
    ];
    assert_scores("list", json!(["Quartz dust", "Willow bark"]), &cases);
}

#[test]
fn letters() {
    let bank = letter_bank("C");
    for (reply, wanted) in [
        ("So it is.\nAnswer: C", Some("C")),
        ("Answer: B\nAnswer: C", Some("B")),
        ("Thinking.\nC", Some("C")),
        ("Answer: **C**", None),
        ("I think so", Some("I")),
    ] {
        let grade = WearableQa.grade(&bank.questions[0], reply);
        assert_eq!(grade.official.read.as_deref(), wanted, "{reply}");
    }
}
