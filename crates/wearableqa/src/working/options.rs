//! Why each wrong option of a made question is wrong.

use super::sentences::{Part, Said};
use crate::made::{self, Asks, Category, Rule, View};
use serde_json::Value;
use vitalscope_message::Message;
use vitalscope_model::working::Step;
use vitalscope_text::json;

/// A number is the same however it is written.
pub fn same(a: &Value, b: &Value) -> bool {
    a == b || a.is_number() && a.as_f64() == b.as_f64()
}

/// What each part of an option's value is about.
fn parts(asks: &Asks) -> Vec<Part> {
    use Category::*;
    let names = || {
        asks.signals
            .iter()
            .map(|key| Message::Indicators(vec![key.clone()]))
    };
    let changes = || names().map(|signal| Part::Change { signal });
    let places = || names().map(|signal| Part::Place { signal });
    match asks.category {
        SignalSummary | StrongestPair | StrongestTriplet => Vec::new(),
        ExcursionCount => vec![Part::FirstHalf, Part::SecondHalf],
        AnomalyEpisodes => vec![Part::Side, Part::LongestRun, Part::RunCount],
        RecoveryTime => vec![Part::Side, Part::DaysToReturn],
        TrendShape => (2..=4).map(|week| Part::IntoWeek { week }).collect(),
        SignedCorrelation => vec![Part::Sign, Part::Strength, Part::Halves],
        CrossSignalPrediction => vec![Part::HighestWeek, Part::LowestWeek],
        CohortRelativeRisk => places().chain(changes()).collect(),
        FitnessPrediction => changes().chain(places()).collect(),
        SignalConcordance => changes().collect(),
        MultimodalPhenotype => places().chain([Part::Flags]).collect(),
    }
}

/// The first thing that a wrong option has wrong.
fn fault(parts: &[Part], said: &Value, right: &Value) -> Part {
    if let Some((said, right)) = said.as_f64().zip(right.as_f64()) {
        return if said < right {
            Part::TooLow
        } else {
            Part::TooHigh
        };
    }
    let mut compared = parts
        .iter()
        .zip(json::list(said).iter().zip(json::list(right)));
    let differing = compared.find(|(_, (said, right))| said != right);
    differing.map_or(Part::Weaker, |(part, _)| part.clone())
}

/// One sentence for the options that share a fault.
pub fn why_wrong(view: View, rule: &Rule, right: &Value) -> Step {
    let parts = parts(&rule.asks);
    let wrong = rule.values.iter().filter(|(_, value)| !same(value, right));
    let mut faults = Vec::<(Part, Vec<String>)>::new();
    for (letter, value) in wrong.clone() {
        let part = fault(&parts, value, right);
        match faults.iter_mut().find(|(known, _)| *known == part) {
            Some((_, letters)) => letters.push(letter.to_string()),
            None => faults.push((part, vec![letter.to_string()])),
        }
    }
    let sentence = |(part, letters): (Part, Vec<String>)| Said::RuledOut {
        letters: letters.join(", "),
        fault: part.into(),
    };
    let mut sentences: Vec<_> = faults.into_iter().map(sentence).collect();
    if let Some(neighbour) = made::answer(view.before(), &rule.asks)
        && let Some((letter, _)) = wrong
            .into_iter()
            .find(|(_, value)| same(value, &neighbour.value))
    {
        sentences.push(Said::OfNeighbour { letter: *letter });
    }
    Step {
        sentences: sentences.into_iter().map(Message::from).collect(),
        ..Step::default()
    }
}
