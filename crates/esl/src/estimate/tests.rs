//! What the estimate credits and what it does not, and its measured error.

use super::*;
use serde_json::json;

fn gold(text: &str) -> Gold {
    Gold::new(json!({"expected_value": text}))
}

fn estimated(gold_text: &str, reply: &str) -> f64 {
    score("", &gold(gold_text), reply).score.unwrap()
}

#[test]
fn wording_costs_nothing() {
    for (gold, reply) in [
        (
            "date=2025-07-13, max_divergence=5.7988",
            "It peaked at 5.8 on July 13, 2025.",
        ),
        ("2024-11, -36.0808", "It fell by 36.1 in November 2024"),
        (
            "DailyStepCount, -6000.0",
            "ANSWER: daily step count (-6,000)",
        ),
        ("ThyroidPeroxidaseAntibody-Anti-TPO", "ANSWER: anti-TPO"),
        (
            "Yes, 2022-03-04",
            "It was first flagged on 4 March 2022; there is no earlier exam.",
        ),
        ("normal", "It was not abnormal."),
        (
            "Q3",
            "The means are Q1 5.4, Q2 5.5, Q3 5.1 and Q4 5.3. Q3 is the worst.",
        ),
        (
            "Rest rather than run after the race",
            "ANSWER: Rest rather than run after the race",
        ),
    ] {
        assert_eq!(estimated(gold, reply), 1.0, "{reply}");
    }
}

#[test]
fn to_mention_the_gold_is_not_to_give_it() {
    for (gold, reply) in [
        ("decrease, 6.0", "an increase of 6"),
        ("normal", "abnormal"),
        ("A", "A close call: B"),
        ("A", "**Answer: B** (A changed it less)"),
        ("Q1", "Q1 looks low, but it has few days.\nFinal answer: Q2"),
        ("Q1", "Q1 Q2 Q3 Q4"),
        ("2024-05-07", "It was 2024-10-24, not 2024-05-07."),
        ("2024-05-07", "ANSWER: 2024-05-07 or 2024-10-24"),
        (
            "BodyBattery",
            "DailyStressScore is hit most, followed by BodyBattery.",
        ),
        ("StressScore", "DailyStressScore"),
        ("diet_change_169", "diet_change_16"),
        (
            "PhysicalExamination-SystolicBloodPressure",
            "PhysicalExamination-DiastolicBloodPressure",
        ),
    ] {
        assert_eq!(estimated(gold, reply), 0.0, "{reply}");
    }
    assert_eq!(estimated("2023-07-01, 4", "2023-07-02, 4"), 0.5);
}

#[test]
fn only_a_plain_answer_is_marked_for_sure() {
    for (gold_text, reply, wanted) in [
        ("2025-04", "2025年4月", Some(1.0)),
        ("2024-05-07, 3", "May 7, 2024: 3", Some(1.0)),
        ("Software Developer", "software developer", Some(1.0)),
        ("Q1", "Q1 Q2 Q3 Q4", Some(0.0)),
        ("2025-04", "2025-05", Some(0.0)),
        ("Software Developer", "programmer", None),
        ("2024-05-07, 3", "2024-05-07", None),
        ("Q1", "anything except Q1", None),
        (
            "PhysicalExamination-SystolicBloodPressure",
            "Diastolic blood pressure",
            None,
        ),
    ] {
        assert_eq!(
            sure_score("", &gold(gold_text), &Visible::of(reply)).score,
            wanted,
            "{reply}"
        );
    }
}

/// On made-up replies that mention a rival or paraphrase the gold, each model-labelled with the
/// score that it deserves.
fn mean_error(cases: &str) -> f64 {
    let mut errors = Vec::new();
    for case in cases
        .lines()
        .map(|line| line.parse::<serde_json::Value>().unwrap())
    {
        let [question, gold_text, reply] =
            ["question", "gold", "reply"].map(|key| case[key].as_str().unwrap());
        let label = case["label"].as_f64().unwrap();
        errors.push((score(question, &gold(gold_text), reply).score.unwrap() - label).abs());
        let sure = sure_score(question, &gold(gold_text), &Visible::of(reply)).score;
        assert!(sure.is_none_or(|sure| sure == label), "{reply}");
    }
    vitalscope_model::measure::mean(&errors).unwrap()
}

/// The rules were fitted to the first set. Fit none to the second, or `docs/scoring.md` will
/// overstate their worth.
#[test]
fn the_error_on_hard_replies_is_as_documented() {
    let errors = [include_str!("tuned.jsonl"), include_str!("held_out.jsonl")].map(mean_error);
    assert_eq!(errors.map(|error| format!("{error:.2}")), ["0.07", "0.26"]);
}
