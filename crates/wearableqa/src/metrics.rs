//! The names and units of metrics and blood markers, as prompts write them.

use vitalscope_model::{Series, Source};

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
pub(crate) fn blood_unit(key: &str) -> &'static str {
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
pub(crate) fn is_placeholder(key: &str, value: f64) -> bool {
    match key {
        "exercise_avg_hr" | "exercise_mets" | "exercise_hours" => value == 0.0,
        "avg_stress_level" => value <= 0.0,
        _ => false,
    }
}

pub(crate) fn new_series(key: &str) -> Series {
    Series::new(key, Source::Device, unit(key))
}

/// Every metric's key, without the aliases.
pub(crate) fn usual_keys() -> impl Iterator<Item = &'static str> {
    METRICS[..16].iter().map(|metric| metric.0)
}
