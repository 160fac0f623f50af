//! Ties a question to the metrics and the window that it mentions, so that the chart opens on them.

use super::context::Context;
use super::metrics;
use std::cmp::Reverse;
use vitalscope_model::glossary::{self, places};
use vitalscope_model::{Evidence, Question, Record, Source, Target};

fn mentioned(text: &str) -> Vec<(std::ops::Range<usize>, &'static str)> {
    let lower = text.to_ascii_lowercase();
    let mut found = Vec::new();
    for key in metrics::usual_keys() {
        let phrases = glossary::phrases(key)
            .into_iter()
            .chain((key == "sleep_duration").then(|| "sleep".into()));
        found.extend(
            phrases
                .flat_map(|phrase| places(&lower, &phrase.to_ascii_lowercase()))
                .map(|place| (place, key)),
        );
    }
    found.sort_by_cached_key(|(place, _)| Reverse(place.len()));
    found
}

/// The metrics that a text names, in its order.
pub(crate) fn named_in(text: &str) -> Vec<&'static str> {
    let mut taken: Vec<(std::ops::Range<usize>, &'static str)> = Vec::new();
    for (place, key) in mentioned(text) {
        if taken
            .iter()
            .all(|(other, _)| other.end <= place.start || place.end <= other.start)
        {
            taken.push((place, key));
        }
    }
    taken.sort_by_cached_key(|(place, _)| place.start);
    let mut keys = Vec::new();
    for (_, key) in taken {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    keys
}

/// The metrics that the stem and the options name, and the window asked about.
pub fn link(question: &Question, context: &Context, record: &Record) -> Evidence {
    let target = |key: &str| match record.find(Source::Device, key) {
        Some(_) => Target::Indicator(Source::Device, key.into()),
        None => Target::AbsentIndicator(key.into()),
    };
    let linked = |text: &str| {
        let mut evidence = Evidence::default();
        for (place, key) in mentioned(text) {
            evidence.claim(place, target(key));
        }
        evidence
    };
    let mut evidence = linked(&context.stem);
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
    for option in question.options.iter().map(|(_, option)| linked(option)) {
        for t in option
            .targets()
            .filter(|target| !matches!(target, Target::AbsentIndicator(_)))
        {
            evidence.imply(t.clone());
        }
    }
    evidence
}
