//! The working of a question, at the level that what is known of its category allows.
//!
//! The programs that made the answers are not published. One category can be recomputed and
//! ticked. Most get a statistic of our own choice, and the rest get their signals and labs. A made
//! question carries its rule, so it always gets a full working.

mod checked;
mod labs;
mod made;
mod measured;
mod options;
mod sentences;
mod signal;
#[cfg(test)]
mod tests;

use crate::evidence::named_in;
use crate::question::{gold_letter, rule_of};
pub use sentences::{Part, Said};
use signal::Signal;
use vitalscope_message::Message;
use vitalscope_model::working::{Outcome, Step, Working};
use vitalscope_model::{Question, Record, Span};

/// What a working may use: all that the prompt shows, which does not include the answer.
struct Asked<'a> {
    stem: &'a str,
    options: &'a [(char, String)],
    record: &'a Record,
    window: Span,
}

impl Asked<'_> {
    fn signal(&self, key: &str) -> Option<Signal> {
        Signal::new(self.record, key, self.window)
    }

    /// The signals in the stem or, if it has fewer than `wanted`, those in the options too.
    fn named(&self, wanted: usize) -> Vec<&'static str> {
        let mut keys = named_in(self.stem);
        if keys.len() < wanted {
            for key in self.options.iter().flat_map(|(_, option)| named_in(option)) {
                if !keys.contains(&key) {
                    keys.push(key);
                }
            }
        }
        keys
    }
}

fn default_signals(category: &str) -> &'static [&'static str] {
    match category {
        "health_recommendation" => &["steps", "sleep_duration", "bed_time_std", "rhr"],
        "fitness_prediction" => &["rhr", "steps", "vo2_max"],
        "signal_concordance" => &["rhr", "hrv", "steps", "sleep_duration"],
        "differential_diagnosis" => &["rhr", "hrv", "sleep_duration", "steps"],
        _ => &["rhr", "steps", "sleep_duration"],
    }
}

fn context(asked: &Asked, category: &str) -> Vec<Step> {
    let mut keys = asked.named(1);
    if keys.is_empty() {
        keys = default_signals(category).into();
    }
    let mut steps = Vec::new();
    for key in keys {
        steps.push(match asked.signal(key) {
            Some(signal) => signal.overview(),
            None => Step::saying(Said::NotShown {
                signal: Message::Indicators(vec![key.into()]),
            }),
        });
    }
    let place = if category == "prognostic_prediction" {
        0
    } else {
        steps.len()
    };
    steps.splice(place..place, labs::steps(asked.record));
    steps
}

pub(crate) fn can_recompute(question: &Question) -> bool {
    question.facets.get("category") == Some("signal_summary") || rule_of(question).is_some()
}

/// None where the answer is withheld. `window` is the days that the question asks about.
pub fn explain(
    question: &Question,
    stem: &str,
    window: Option<Span>,
    record: &Record,
) -> Option<Working> {
    let gold = gold_letter(question)?;
    let category = question.facets.get("category").unwrap_or_default();
    let asked = Asked {
        stem,
        options: &question.options,
        record,
        window: window.unwrap_or_default(),
    };
    if let Some(rule) = rule_of(question) {
        return Some(made::working(&asked, &rule, gold));
    }
    let unticked = |outcome, steps, note: Said| Working {
        outcome,
        steps,
        notes: vec![note.into()],
        ..Working::default()
    };
    let recomputed = can_recompute(question)
        .then(|| checked::recompute(&asked))
        .flatten();
    Some(match recomputed {
        Some(found) if found.option == Some(gold) => Working {
            outcome: Outcome::Agrees,
            steps: found.steps,
            answer: Some(gold.to_string()),
            published: Some(gold.to_string()),
            notes: Vec::new(),
        },
        // A prompt's readings are rounded, so a miss says nothing against the answer.
        Some(found) => unticked(Outcome::Measured, found.steps, Said::Unmatched),
        None => match measured::steps(&asked, category) {
            Some(steps) => unticked(Outcome::Measured, steps, Said::OurMeasure),
            None => unticked(
                Outcome::Context,
                context(&asked, category),
                Said::OnlyContext,
            ),
        },
    })
}
