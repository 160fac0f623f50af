//! The names and units of metrics and blood markers, and which of them a question mentions.

use super::context::Context;
use crate::model::glossary::{self, places};
use crate::model::{Evidence, Question, Record, Source, Target};
use std::cmp::Reverse;

/// Key, prompt label, and unit. Only the units of sleep and bedtime are published; the rest are
/// inferred.
const METRICS: [(&str, &str, &str); 19] = [
    ("active_burn", "Active Cal", "kcal"),
    ("avg_stress_level", "Stress", ""),
    ("bed_time_std", "Bedtime Std(min)", "min"),
    ("calories_bmr", "BMR Cal", "kcal"),
    ("deep_percentage", "Deep%", "%"),
    ("exercise_avg_hr", "Ex Avg HR", "bpm"),
    ("exercise_count", "Ex Count", ""),
    ("exercise_hours", "Ex Hours", "h"),
    ("exercise_mets", "Ex METs", "METs"),
    ("hrv", "HRV", "ms"),
    ("rem_percentage", "REM%", "%"),
    ("rhr", "RHR", "bpm"),
    ("sleep_duration", "Sleep(h)", "h"),
    ("sleep_efficiency", "Sleep Eff", "0–1"),
    ("steps", "Steps", ""),
    ("vo2_max", "VO2max", "mL/kg/min"),
    // Aliases come last, so that a label reads back as its usual key.
    ("resting_hr", "RHR", "bpm"),
    ("active_kcal", "Active Cal", "kcal"),
    ("vo2Max", "VO2max", "mL/kg/min"),
];

fn title_case(key: &str) -> String {
    let mut in_word = false;
    let case = |c: char| {
        let cased = if in_word {
            c.to_ascii_lowercase()
        } else {
            c.to_ascii_uppercase()
        };
        in_word = c.is_alphabetic();
        cased
    };
    key.replace('_', " ").chars().map(case).collect()
}

pub fn label(key: &str) -> String {
    METRICS
        .iter()
        .find(|metric| metric.0 == key)
        .map_or_else(|| title_case(key), |metric| metric.1.into())
}

pub fn key(label: &str) -> String {
    let known = METRICS.iter().find(|metric| metric.1 == label);
    known.map_or_else(
        || label.to_lowercase().replace(' ', "_"),
        |metric| metric.0.into(),
    )
}

pub fn unit(key: &str) -> &'static str {
    METRICS
        .iter()
        .find(|metric| metric.0 == key)
        .map_or("", |metric| metric.2)
}

/// Inferred from the published values, which are in US units.
pub fn blood_unit(key: &str) -> &'static str {
    match key {
        "hgba1c" | "hct" => "%",
        "glu" | "hdl" | "ldl" | "tg" | "chol" => "mg/dL",
        "ins" => "µIU/mL",
        "hscrp" => "mg/L",
        "alt" | "ast" => "U/L",
        "tsh" => "mIU/L",
        "hb" => "g/dL",
        "fer" | "d" => "ng/mL",
        "fe" | "cor" => "µg/dL",
        _ => "",
    }
}

/// Whether a device wrote this value to mean "no reading".
pub fn is_placeholder(key: &str, value: f64) -> bool {
    match key {
        "exercise_avg_hr" | "exercise_mets" | "exercise_hours" => value == 0.0,
        "avg_stress_level" => value <= 0.0,
        _ => false,
    }
}

fn mentioned(text: &str) -> Vec<(std::ops::Range<usize>, &'static str)> {
    let lower = text.to_ascii_lowercase();
    let mut found = Vec::new();
    for (key, ..) in &METRICS[..16] {
        let phrases = glossary::phrases(key)
            .into_iter()
            .chain((*key == "sleep_duration").then(|| "sleep".into()));
        found.extend(
            phrases
                .flat_map(|phrase| places(&lower, &phrase.to_ascii_lowercase()))
                .map(|place| (place, *key)),
        );
    }
    found.sort_by_key(|(place, _)| Reverse(place.len()));
    found
}

/// The metrics that the stem and the options name, and the window asked about.
pub fn evidence(question: &Question, context: &Context, record: &Record) -> Evidence {
    let target = |key: &str| match record.find(Source::Device, key) {
        Some(_) => Target::Indicator(Source::Device, key.into()),
        None => Target::Absent(glossary::label(key)),
    };
    let link = |text: &str| {
        let mut evidence = Evidence::default();
        for (place, key) in mentioned(text) {
            evidence.claim(place, target(key));
        }
        evidence
    };
    let mut evidence = link(&context.stem);
    if let Some(window) = context.window {
        let spelled = [
            format!("{}-day", window.days()),
            format!("{} days", window.days()),
        ];
        for place in spelled
            .iter()
            .flat_map(|words| places(&context.stem, words))
        {
            evidence.claim(place, Target::Days(window));
        }
        evidence.imply(Target::Days(window));
    }
    for option in question.options.iter().map(|(_, option)| link(option)) {
        option
            .targets()
            .filter(|target| !matches!(target, Target::Absent(_)))
            .for_each(|t| evidence.imply(t.clone()));
    }
    evidence
}
