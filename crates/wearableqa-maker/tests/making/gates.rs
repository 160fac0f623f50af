//! That the gates keep a relation that is there, and none that is not.

use super::{gold_option, make, parsed, questions, raw};
use serde_json::{Value, json};
use vitalscope_dice::Dice;
use vitalscope_model::Day;
use vitalscope_wearableqa::made::Category;
use vitalscope_wearableqa_maker::{MakeError, Request, fresh};

/// Five signals of noise with a lag-1 autocorrelation of 0.9, of which HRV also follows resting
/// heart rate by `pull`.
fn cohort(people: u32, pull: f64) -> Value {
    let history = |number: u32| {
        let (mut dice, mut levels) = (Dice::new(number.into(), "noise"), [0.0; 5]);
        let mut row = |day| {
            levels = levels.map(|level| 0.9 * level + 0.436 * dice.normal());
            let [heart, own, steps, sleep, stress] = levels;
            json!({
                "date": Day(19_000 + day).to_string(),
                "rhr": 60.0 + 4.0 * heart,
                "hrv": 90.0 + 6.0 * (own + pull * heart),
                "steps": 9000.0 + 1500.0 * steps,
                "sleep_duration": 7.0 + 0.6 * sleep,
                "avg_stress_level": 40.0 + 6.0 * stress,
            })
        };
        (
            format!("user_{number}"),
            Value::from_iter((0..500).map(&mut row)),
        )
    };
    json!({"user_histories": Value::from_iter((1..=people).map(history))})
}

fn of_correlations(bank: &Value) -> Vec<&Value> {
    questions(bank)
        .iter()
        .filter(|question| question["rule"].get("gates").is_some())
        .collect()
}

#[test]
fn noise_passes_the_first_two_gates_and_never_the_third() {
    let made = make(&cohort(40, 0.0), 1);
    assert!(made.funnels[&Category::SignedCorrelation].reality > 400);
    assert_eq!(made.shortfall, Some(MakeError::NothingIsReal));
    let bank = parsed(&made);
    assert!(questions(&bank).iter().all(|question| question["signal"] == "single" || question["grounding"] == "literature"));
}

#[test]
fn a_planted_relation_is_found_with_its_sign() {
    for (pull, sign) in [(-1.5, "negative"), (4.0, "positive")] {
        let bank = parsed(&make(&cohort(20, pull), 1));
        let mut found = of_correlations(&bank);
        found.retain(|question| question["question_type"] == "signed_correlation");
        assert!(found.len() >= 3);
        for question in found {
            assert_eq!(question["rule"]["signals"], json!(["hrv", "rhr"]));
            assert!(gold_option(question).contains(sign));
        }
    }
}

#[test]
fn a_cohort_too_small_for_the_third_gate_is_told_so() {
    let made = make(&cohort(5, 4.0), 1);
    assert_eq!(
        made.shortfall,
        Some(MakeError::TooFewForReality {
            people: 6,
            windows: 20
        })
    );
    assert!(made.questions > 0 && of_correlations(&parsed(&made)).is_empty());
}

#[test]
fn a_cohort_with_no_usable_window_is_refused() {
    let extreme = |day| json!({"date": Day(day).to_string(), "rhr": f64::MAX * f64::from(day % 2), "steps": 5});
    let twice = |day| json!({"date": Day(day / 2).to_string(), "rhr": day});
    for history in [
        json!([]),
        Value::from_iter((0..90).map(extreme)),
        Value::from_iter((0..200).map(twice)),
    ] {
        let cohort = &raw(&json!({"user_histories": {"user_1": history}}));
        let request = Request {
            cohort,
            file: "cohort.json",
            seed: 1,
            questions: 10,
            prefix: None,
        };
        assert_eq!(
            fresh(&request, &|_| ()).err().unwrap().message,
            MakeError::NoWindows.into()
        );
    }
}
