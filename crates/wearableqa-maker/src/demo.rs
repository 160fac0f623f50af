//! Made-up people, for the demo and for tests. The real ones are not ours to ship.

use serde_json::{Map, Value, json};
use vitalscope_dice::Dice;
use vitalscope_model::demo::{FIRST_DAY, round};

/// Key, decimals, then the level, its spread between people, daily noise, the pull of strain, the
/// pull of activity, and the share of days.
#[rustfmt::skip]
const METRICS: [(&str, i32, [f64; 6]); 8] = [
    ("active_burn", 0, [620.0, 0.2, 0.09, 0.0, 0.2, 0.9]),
    ("avg_stress_level", 0, [31.0, 0.2, 0.08, 0.2, 0.0, 0.9]),
    ("deep_percentage", 1, [18.0, 0.12, 0.14, -0.03, 0.0, 0.85]),
    ("hrv", 0, [49.0, 0.22, 0.06, -0.14, 0.0, 0.88]),
    ("rhr", 0, [61.0, 0.1, 0.02, 0.05, 0.0, 0.95]),
    ("sleep_duration", 2, [7.1, 0.07, 0.07, -0.02, 0.05, 0.92]),
    ("sleep_efficiency", 2, [0.86, 0.02, 0.025, -0.005, 0.0, 0.92]),
    ("steps", 0, [8600.0, 0.24, 0.09, -0.04, 0.2, 0.95]),
];
const MARKERS: [(&str, f64, f64); 6] = [
    ("hgba1c", 5.5, 0.06),
    ("glu", 96.0, 0.1),
    ("hdl", 57.0, 0.15),
    ("ldl", 112.0, 0.2),
    ("tg", 125.0, 0.25),
    ("hscrp", 1.1, 0.25),
];

fn around(level: f64, spread: f64, dice: &mut Dice) -> f64 {
    level * (1.0 + dice.normal().clamp(-2.0, 2.0) * spread)
}

/// Two hidden causes, strain and activity, move the metrics, so that they correlate.
fn history(days: i32, dice: &mut Dice) -> Value {
    let levels = METRICS.map(|(_, _, [level, spread, ..])| around(level, spread, dice));
    let (mut strain, mut activity) = (0.0, 0.0);
    let mut row = |day| {
        strain = 0.6 * strain + 0.8 * dice.normal();
        activity = 0.4 * activity + 0.9 * dice.normal();
        let mut row = json!({"date": (FIRST_DAY + day).to_string()});
        for ((key, decimals, [.., noise, strained, active, share]), level) in
            METRICS.iter().zip(levels)
        {
            let factor = 1.0 + strained * strain + active * activity + noise * dice.normal();
            if dice.chance(*share) {
                row[key] = json!(round(level * factor.max(0.1), *decimals));
            }
        }
        row
    };
    (0..days).map(&mut row).collect()
}

fn cohort_reference() -> Value {
    let quantiles = [
        ("p10", -1.28),
        ("p25", -0.67),
        ("p50", 0.0),
        ("p75", 0.67),
        ("p90", 1.28),
    ];
    let percentiles = |level: f64, spread: f64| {
        Value::from_iter(quantiles.map(|(name, z)| (name, round(level * (1.0 + z * spread), 1))))
    };
    METRICS
        .into_iter()
        .filter(|(key, ..)| ["rhr", "steps", "sleep_duration", "hrv"].contains(key))
        .map(|(key, _, [level, spread, ..])| (key, percentiles(level, spread)))
        .collect()
}

fn context(dice: &mut Dice) -> Value {
    let panel = MARKERS.map(|(key, level, spread)| (key, round(around(level, spread, dice), 1)));
    json!({
        "demographics": {
            "age": f64::from(dice.between(22, 69)),
            "sex": dice.pick(["f", "m"]),
            "bmi": round(around(25.0, 0.12, dice), 1),
        },
        "blood_panel": Value::from_iter(panel),
    })
}

/// A cohort in the raw file's shape. Its entries carry only each person's context.
pub fn cohort(seed: u64, people: u32, days: i32) -> Value {
    let (mut histories, mut entries) = (Map::new(), Vec::new());
    for name in (1..=people).map(|number| format!("user_{}", 9000 + number)) {
        let dice = &mut Dice::new(seed, &name);
        entries.push(json!({"user_id": name, "context": context(dice)}));
        histories.insert(name, history(days, dice));
    }
    json!({
        "description": "Made-up people, simulated by Vitalscope",
        "cohort_reference": cohort_reference(),
        "user_histories": histories,
        "mcqs": entries,
    })
}
