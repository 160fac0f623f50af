//! The three levels, on 28 made-up days whose figures were computed separately.

use super::checked::{Precision, round};
use super::*;
use crate::question::question;
use serde_json::{Value, json};
use vitalscope_model::testing::series;
use vitalscope_model::working::Inset;
use vitalscope_model::{Day, LabResult, Series};
use vitalscope_text::json::Json;

fn readings(key: &str, scale: f64, days: &str) -> Series {
    let points = days.split_whitespace().zip(1..);
    let points = points.filter_map(|(value, day)| Some((day, value.parse::<f64>().ok()? * scale)));
    series(key, &points.collect::<Vec<_>>())
}

fn record() -> Record {
    let rhr = "60 61 59 60 62 60 61 59 60 68 70 66 61 60 61 - 60 59 61 60 67 60 61 59 60 52 60 61";
    let steps = "9 8 10 9 7 9 8 11 9 4 3 5 8 9 8 9 10 12 8 - 6 9 7 10 9 13 8 9";
    let sleep = "7 7 8 7 6 7 8 7 7 6 5 6 7 8 7 7 7 8 7 7 6 8 7 7 - 8 7 7";
    let marker = |(key, value): (&str, &str)| LabResult {
        key: key.into(),
        value: value.into(),
        ..LabResult::default()
    };
    Record {
        series: vec![
            Series {
                percentiles: Some([52.0, 57.0, 62.0, 67.0, 72.0]),
                ..readings("rhr", 1.0, rhr)
            },
            readings("steps", 1000.0, steps),
            readings("sleep_duration", 1.0, sleep),
        ],
        panel: [("glu", "91"), ("ins", "8"), ("tg", "120"), ("hdl", "48")]
            .map(marker)
            .into(),
        profile: Some(Json::from(&json!({"Sex": "female"}))),
        ..Record::default()
    }
}

fn asked(category: &str, options: [&str; 2], answer: Value) -> Question {
    question(
        &json!({"id": "q", "category": category, "answer": answer, "choices": {"A": options[0], "B": options[1]}}),
    )
}

fn work_on(record: &Record, category: &str, stem: &str, options: [&str; 2]) -> Working {
    let window = Span::new(Day(1), Day(28));
    explain(
        &asked(category, options, json!("A")),
        stem,
        Some(window),
        record,
    )
    .unwrap()
}

/// Its outcome, and all that its steps say.
fn told(category: &str, stem: &str, options: [&str; 2]) -> (Outcome, String) {
    let working = work_on(&record(), category, stem, options);
    let sentences = working.steps.iter().flat_map(|step| &step.sentences);
    (
        working.outcome,
        sentences.map(|sentence| format!("{sentence}\n")).collect(),
    )
}

#[track_caller]
fn assert_says((outcome, said): (Outcome, String), wanted: Outcome, parts: &[&str]) {
    assert_eq!(outcome, wanted, "{said}");
    for part in parts {
        assert!(said.contains(part), "no {part} in\n{said}");
    }
}

#[test]
fn each_summary_is_recomputed_and_ticks_its_option() {
    for (stem, exact, option) in [
        ("The mean resting heart rate?", "61.04", "It is 61 bpm."),
        ("The mean daily step count?", "8407.4", "This is 8400"),
        ("The median daily step count?", "9000", "It is 9000."),
        (
            "The mean nightly sleep duration?",
            "value=(7)",
            "It is 7.0 h",
        ),
        (
            "Daily heart rate per step (DHRPS), from mean resting heart rate?",
            "7.2599",
            "It is 7.3",
        ),
    ] {
        assert_says(
            told("signal_summary", stem, [option, "It is 1"]),
            Outcome::Agrees,
            &[exact],
        );
        assert_says(
            told("signal_summary", stem, ["It is 1", option]),
            Outcome::Measured,
            &[exact],
        );
        assert_says(
            told("signal_summary", stem, [option, option]),
            Outcome::Measured,
            &[exact],
        );
    }
}

#[test]
fn rounds_as_python_does() {
    use Precision::*;
    let cases = [
        (8250.0, Hundred),
        (8350.0, Hundred),
        (60.5, One),
        (7.25, Tenth),
        (7.35, Tenth),
    ];
    assert_eq!(
        cases.map(|(value, to)| round(value, to)),
        [8200.0, 8400.0, 60.0, 7.2, 7.3]
    );
}

#[test]
fn correlations_are_measured_for_the_window_its_halves_and_each_option() {
    assert_says(
        told(
            "signed_correlation",
            "Resting heart rate and steps?",
            ["", ""],
        ),
        Outcome::Measured,
        &[
            "rho=(-0.9416) n=(26)",
            "rho=(-0.9988) n=(14)",
            "rho=(-0.8784) n=(12)",
        ],
    );
    let pairs = work_on(
        &record(),
        "strongest_pair",
        "",
        ["steps and sleep", "RHR and sleep"],
    );
    let strengths: Vec<_> = pairs
        .steps
        .iter()
        .map(|step| format!("{:.4}", step.value.unwrap()))
        .collect();
    assert_eq!(strengths, ["0.7121", "0.6963"]);
    assert!(
        matches!(&pairs.steps[0].inset, Some(Inset::Scatter { points, .. }) if points.len() == 26)
    );
    let triplet = "resting heart rate, steps and sleep";
    assert_says(
        told("strongest_triplet", "", [triplet; 2]),
        Outcome::Measured,
        &["mean=(0.7833)"],
    );
}

#[test]
fn one_signal_is_measured_against_its_band_its_weeks_and_the_cohort() {
    for (category, parts) in [
        (
            "excursion_count",
            &[
                "low=(55.95) high=(66.12) sd=(3.391)",
                "above=(2) below=(0)",
                "above=(1) below=(1)",
            ][..],
        ),
        ("anomaly_episodes", &["wqa-runs n=(3)"]),
        (
            "recovery_time",
            &[
                "span=(1970-01-11 – 1970-01-12) day=(1970-01-12)",
                "day=(1970-01-13) n=(1)",
            ],
        ),
        (
            "trend_shape",
            &[
                "60.43 (n = 7), 63.43 (n = 7), 61.33 (n = 6), 59 (n = 7)",
                "value=(-0.535)",
            ],
        ),
        ("cohort_relative_risk", &["low=(p25) high=(p50)"]),
    ] {
        assert_says(
            told(category, "My resting heart rate?", ["", ""]),
            Outcome::Measured,
            parts,
        );
    }
}

#[test]
fn context_has_the_derived_labs_and_their_flags() {
    assert_says(
        told("prognostic_prediction", "What next?", ["", ""]),
        Outcome::Context,
        &[
            "405 = 1.798",
            "120 ÷ 48 = 2.5",
            "flags=(HDL 48 < 50)",
            "signal=(sleep_duration)",
        ],
    );
}

#[test]
fn a_withheld_signal_is_not_used_and_drops_the_level() {
    let mut record = record();
    record.series[0].withheld = Some(Span::new(Day(1), Day(28)));
    let working = work_on(
        &record,
        "signal_summary",
        "Mean resting heart rate?",
        ["It is 61", ""],
    );
    assert_eq!(working.outcome, Outcome::Context);
    assert_eq!(
        working.steps[0].sentences[0].to_string(),
        "wqa-not-shown signal=(rhr)"
    );
    assert!(working.steps[0].marks.is_empty());
}

#[test]
fn a_question_without_its_answer_has_no_working() {
    let question = asked("signal_summary", ["It is 61", ""], Value::Null);
    assert_eq!(
        explain(
            &question,
            "Mean resting heart rate?",
            Some(Span::new(Day(1), Day(28))),
            &record()
        ),
        None
    );
}
