//! The demo's ten-option questions, on both axes. Every answer is computed from the readings in the
//! window.

use crate::about::LETTERS;
use crate::raw::WINDOW_DAYS;
use fastrand::Rng;
use serde_json::{Value, json};
use vitalscope_model::measure::{mean, spearman};
use vitalscope_model::{Day, Series, Span};

pub struct Subject<'a> {
    pub name: &'a str,
    pub series: &'a [Series],
    pub context: &'a Value,
    pub cohort: &'a Value,
}

/// A stem, ten options, and the index of the right one.
type Asked = (String, Vec<String>, usize);
type Maker = fn(&Subject, Span, &mut Rng) -> Option<Asked>;

/// Category, group, signal and grounding.
const KINDS: [([&str; 4], Maker); 7] = [
    (["signal_summary", "data", "single", "population"], summary),
    (
        ["excursion_count", "data", "single", "population"],
        excursions,
    ),
    (
        ["signed_correlation", "data", "cross", "population"],
        correlation,
    ),
    (
        ["strongest_pair", "data", "cross", "population"],
        strongest_pair,
    ),
    (
        ["cohort_relative_risk", "health", "single", "population"],
        risk,
    ),
    (
        ["multimodal_phenotype", "health", "cross", "literature"],
        phenotype,
    ),
    (
        ["health_recommendation", "health", "cross", "literature"],
        recommendation,
    ),
];

/// Ten consecutive numbers with the right one among them.
fn around(right: i64, rng: &mut Rng, option: impl Fn(i64) -> String) -> (Vec<String>, usize) {
    let below = rng.i64(0..10).min(right);
    (
        (0..10).map(|step| option(right - below + step)).collect(),
        below as usize,
    )
}

fn summary(subject: &Subject, window: Span, rng: &mut Rng) -> Option<Asked> {
    let (options, right) = around(subject.mean("rhr", window)?.round() as i64, rng, |bpm| {
        format!("the mean is {bpm} bpm")
    });
    Some((
        "What is the mean resting heart rate, to the nearest whole number?".into(),
        options,
        right,
    ))
}

fn excursions(subject: &Subject, window: Span, rng: &mut Rng) -> Option<Asked> {
    let nights = subject
        .find("sleep_duration")?
        .within(window)
        .iter()
        .filter(|hours| **hours < 6.5)
        .count();
    let (options, right) = around(nights as i64, rng, |nights| {
        format!("{nights} of the nights")
    });
    Some((
        "On how many nights was sleep duration below 6.5 hours?".into(),
        options,
        right,
    ))
}

fn correlation(subject: &Subject, window: Span, _: &mut Rng) -> Option<Asked> {
    let (rho, _) = spearman(subject.find("steps")?, subject.find("rhr")?, window)?;
    let options = (-5..5).map(|fifth| {
        format!(
            "from {:.1} to {:.1}",
            f64::from(fifth) / 5.0,
            f64::from(fifth + 1) / 5.0
        )
    });
    let stem =
        "In which range does the Spearman correlation between steps and resting heart rate lie?";
    Some((
        stem.into(),
        options.collect(),
        (((rho + 1.0) * 5.0) as usize).min(9),
    ))
}

fn strongest_pair(subject: &Subject, window: Span, _: &mut Rng) -> Option<Asked> {
    let names = [
        ("steps", "steps"),
        ("rhr", "resting heart rate"),
        ("hrv", "HRV"),
        ("sleep_duration", "sleep duration"),
        ("avg_stress_level", "stress"),
    ];
    let pairs: Vec<_> = (0..5)
        .flat_map(|a| (a + 1..5).map(move |b| (names[a], names[b])))
        .collect();
    let strength = |index: &usize| {
        let (a, b) = pairs[*index];
        subject
            .find(a.0)
            .zip(subject.find(b.0))
            .and_then(|(a, b)| spearman(a, b, window))
            .map_or(0.0, |(rho, _)| rho.abs())
    };
    let right = (0..10).max_by(|a, b| strength(a).total_cmp(&strength(b)))?;
    let options = pairs
        .iter()
        .map(|(a, b)| format!("{} and {}", a.1, b.1))
        .collect();
    Some((
        "Which two signals have the strongest Spearman correlation, of either sign?".into(),
        options,
        right,
    ))
}

fn risk(subject: &Subject, window: Span, _: &mut Rng) -> Option<Asked> {
    let level = subject.mean("rhr", window)?;
    let band = ["p10", "p25", "p75", "p90"]
        .iter()
        .filter(|name| subject.cohort["rhr"][name].as_f64() < Some(level))
        .count();
    let halves = (
        Span::new(window.first, window.first + 13),
        Span::new(window.first + 14, window.last),
    );
    let is_rising = subject.mean("rhr", halves.1)? > subject.mean("rhr", halves.0)?;
    let bands = [
        "very favourable (below p10)",
        "favourable (p10 to p25)",
        "typical (p25 to p75)",
        "raised (p75 to p90)",
        "high (above p90)",
    ];
    let options = bands.iter().flat_map(|band| {
        ["lower", "higher"].map(|way| format!("{band}, and {way} in the second fortnight"))
    });
    Some((
        "How does the mean resting heart rate stand against the cohort?".into(),
        options.collect(),
        band * 2 + usize::from(is_rising),
    ))
}

fn phenotype(subject: &Subject, window: Span, _: &mut Rng) -> Option<Asked> {
    let steps = subject.mean("steps", window)?;
    let band = [5000.0, 7500.0, 10_000.0, 12_500.0]
        .iter()
        .filter(|limit| steps >= **limit)
        .count();
    let is_raised = subject.context["blood_panel"]["hgba1c"].as_f64()? >= 5.7;
    let bands = [
        "sedentary (under 5,000)",
        "low active (5,000 to 7,499)",
        "somewhat active (7,500 to 9,999)",
        "active (10,000 to 12,499)",
        "highly active (12,500 or more)",
    ];
    let options = bands.iter().flat_map(|band| {
        ["HbA1c below 5.7%", "HbA1c of 5.7% or more"].map(|blood| format!("{band}, with {blood}"))
    });
    Some((
        "Which description fits the mean daily steps and the blood panel?".into(),
        options.collect(),
        band * 2 + usize::from(is_raised),
    ))
}

fn recommendation(subject: &Subject, window: Span, _: &mut Rng) -> Option<Asked> {
    let goals = [
        ("steps", "steps", 1.0),
        ("sleep_duration", "sleep duration", 1.0),
        ("rhr", "resting heart rate", -1.0),
        ("hrv", "HRV", 1.0),
        ("avg_stress_level", "stress", -1.0),
    ];
    let gain = |(key, _, good): (&str, &str, f64)| {
        Some(good * (subject.mean(key, window)? / subject.mean(key, window.before(60))? - 1.0))
    };
    let gains: Vec<_> = goals.into_iter().map(gain).collect::<Option<_>>()?;
    let worst = (0..5).min_by(|a, b| gains[*a].total_cmp(&gains[*b]))?;
    let options = goals.iter().flat_map(|(_, name, _)| {
        ["by less than 10%, if at all", "by 10% or more"]
            .map(|size| format!("attend to {name}: it is worse {size}"))
    });
    let stem = "Against this person's own mean over the 60 days before, which signal fared worst, in percent?";
    Some((
        stem.into(),
        options.collect(),
        worst * 2 + usize::from(gains[worst] <= -0.1),
    ))
}

impl Subject<'_> {
    fn find(&self, key: &str) -> Option<&Series> {
        self.series.iter().find(|series| series.key == key)
    }

    fn mean(&self, key: &str, span: Span) -> Option<f64> {
        mean(self.find(key)?.within(span))
    }

    /// Entries of the raw file, each with a window that ends on its own day.
    pub fn ask(&self, last: Day, rng: &mut Rng) -> Vec<Value> {
        let entry = |(([category, group, signal, grounding], make), back): (
            ([&str; 4], Maker),
            i32,
        )| {
            let end = last - back * 2;
            let (stem, mut options, right) =
                make(self, Span::new(end - (WINDOW_DAYS - 1), end), rng)?;
            let answer = options[right].clone();
            rng.shuffle(&mut options);
            Some(json!({
                "id": format!("{}_{}_{end}", if grounding == "literature" { "Lit" } else { "Pop" }, self.name), "user_id": self.name,
                "stem": stem, "gt_letter": LETTERS[options.iter().position(|option| *option == answer)?],
                "options": LETTERS.iter().map(char::to_string).zip(options).collect::<Value>(),
                "question_type": category, "reasoning_group": group, "signal": signal, "grounding": grounding,
                "context": self.context, "end_date": end.to_string(), "window_size": WINDOW_DAYS,
                "full_dropped_metrics": if category == "multimodal_phenotype" { vec!["active_burn"] } else { Vec::new() },
                "no_cohort": group == "data" && signal == "cross",
            }))
        };
        KINDS.into_iter().zip(0..).filter_map(entry).collect()
    }
}
