//! What asking each question several times shows. A question still counts once in every interval.

use crate::item::Item;
use crate::reading::{Grade, Status};
use crate::statistics::Figure;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vitalscope_model::Question;
use vitalscope_model::measure::mean;

/// The figures of a run that has repeats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Repeats {
    /// The most replies that a question has.
    pub most: usize,
    /// The share of questions whose replies all give one answer, of those with several that a rule
    /// scores.
    pub agreement: Figure,
    /// The score if each question had the answer that most of its replies give.
    pub majority: Figure,
}

/// A reply's answer, the same however its numbers are written. None if it gives none.
fn answer(grade: &Grade) -> Option<Vec<String>> {
    let reading = if grade.careful.unsure {
        &grade.official
    } else {
        &grade.careful
    };
    let plain = |part: &str| match part.trim().parse::<f64>() {
        Ok(number) => number.to_string(),
        Err(_) => part.trim().to_lowercase(),
    };
    let mut parts: Vec<_> = reading.read.as_ref()?.split(';').map(plain).collect();
    parts.sort();
    Some(parts)
}

/// The scores of an item's replies, by the answer that they give.
fn votes(item: &Item) -> BTreeMap<Option<Vec<String>>, Vec<f64>> {
    let mut votes = BTreeMap::<_, Vec<_>>::new();
    for grade in item.attempts.iter().map(|attempt| &attempt.grade) {
        if let Some(score) = grade.official.score {
            votes.entry(answer(grade)).or_default().push(score);
        }
    }
    votes
}

/// A tie gets the mean of its sides, as a toss would in the long run.
fn majority(item: &Item) -> Option<f64> {
    let mut votes = votes(item);
    votes.remove(&None);
    let Some(most) = votes.values().map(Vec::len).max() else {
        return item.score;
    };
    let winners = votes.into_values().filter(|scores| scores.len() == most);
    mean(&Vec::from_iter(winners.flatten()))
}

fn agreement(item: &Item) -> Option<f64> {
    let votes = votes(item);
    let replies: usize = votes.values().map(Vec::len).sum();
    let agrees = votes.len() == 1 && !votes.contains_key(&None);
    (item.status == Status::Scored && replies > 1).then(|| f64::from(u8::from(agrees)))
}

impl Repeats {
    /// None for a run that asked each question once.
    pub(crate) fn of(pairs: &[(&Question, &Item)]) -> Option<Self> {
        let most = pairs.iter().map(|(_, item)| item.attempts.len()).max()?;
        let figure = |score: fn(&Item) -> Option<f64>| {
            let scores = pairs
                .iter()
                .filter_map(|(question, item)| Some((question.person(), score(item)?)));
            Figure::of(&Vec::from_iter(scores))
        };
        (most > 1).then(|| Self {
            most,
            agreement: figure(agreement),
            majority: figure(majority),
        })
    }
}
