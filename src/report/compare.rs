//! Two runs on the same questions, compared item by item.

use super::Graded;
use super::item::SAME;
use super::statistics::{Figure, mcnemar};
use super::summary::grouped;
use crate::error::{Error, Result};
use crate::grading::Status;
use crate::model::measure::mean;
use crate::model::{Question, Run};
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// Empty for the total.
    pub filter: Vec<(String, String)>,
    pub first: Option<f64>,
    pub second: Option<f64>,
    /// The first less the second.
    pub paired: Figure,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub names: [String; 2],
    /// Which bank, from where.
    pub source: String,
    pub total: Difference,
    pub slices: Vec<Difference>,
    /// Questions that only one run, or neither, has a score for.
    pub left_out: usize,
    pub estimate: bool,
    /// Only where every score is 0 or 1.
    pub mcnemar: Option<f64>,
    /// The id and both scores of each item on which they differ.
    pub flips: Vec<(String, f64, f64)>,
}

type Shared<'a> = (&'a Question, f64, f64);

fn difference(filter: Vec<(String, String)>, shared: &[Shared]) -> Difference {
    let (first, second): (Vec<_>, Vec<_>) = shared.iter().map(|(_, a, b)| (*a, *b)).unzip();
    let differences: Vec<_> = shared
        .iter()
        .map(|(question, a, b)| (question.person(), a - b))
        .collect();
    Difference {
        filter,
        first: mean(&first),
        second: mean(&second),
        paired: Figure::of_differences(&differences),
    }
}

/// Only questions that both answered count, so a partial run is not marked down for being partial.
pub fn compare(
    (first, first_graded): (&Run, &Graded),
    (second, second_graded): (&Run, &Graded),
) -> Result<Comparison> {
    let others: HashMap<_, _> = second
        .bank
        .questions
        .iter()
        .zip(&second_graded.items)
        .map(|pair| (&pair.0.id, pair))
        .collect();
    let rules = first.bank.id.benchmark.rules();
    let gold = |question| rules.solution(question).map(|solution| solution.answer);
    let mut shared = Vec::<Shared>::new();
    let mut estimate = false;
    for (question, a) in first.bank.questions.iter().zip(&first_graded.items) {
        let Some((other, b)) = others.get(&question.id) else {
            continue;
        };
        // One id names different questions in different banks.
        if question.gold != other.gold && gold(question) != gold(other) {
            return Err(Error::input(text::different_banks(
                &first.bank.id,
                &second.bank.id,
            )));
        }
        if let Some(scores) = a
            .score
            .zip(b.score)
            .filter(|_| a.status.min(b.status) != Status::Missing)
        {
            shared.push((question, scores.0, scores.1));
            estimate |= a.status.max(b.status) == Status::Estimated;
        }
    }
    if shared.is_empty() {
        return Err(Error::input(text::different_banks(
            &first.bank.id,
            &second.bank.id,
        )));
    }
    let facets = first
        .bank
        .id
        .benchmark
        .about()
        .facets
        .iter()
        .filter(|facet| !["person", "kind"].contains(facet));
    let groups = facets.flat_map(|facet| grouped(&shared, |row| row.0, &[facet]));
    let flips: Vec<_> = shared
        .iter()
        .filter(|(_, a, b)| (a - b).abs() > SAME)
        .map(|(q, a, b)| (q.id.clone(), *a, *b))
        .collect();
    let wins = flips.iter().filter(|(_, a, b)| a > b).count();
    let is_binary = shared
        .iter()
        .all(|(_, a, b)| a.fract() == 0.0 && b.fract() == 0.0);
    Ok(Comparison {
        names: [first.name.clone(), second.name.clone()],
        source: text::provenance(&first.bank.id, &first.bank.origin, &first.bank.commit),
        total: difference(Vec::new(), &shared),
        slices: groups
            .map(|(filter, rows)| difference(filter, &rows))
            .collect(),
        left_out: first
            .bank
            .questions
            .len()
            .max(second.bank.questions.len())
            .saturating_sub(shared.len()),
        estimate,
        mcnemar: is_binary.then(|| mcnemar(wins as u64, (flips.len() - wins) as u64)),
        flips,
    })
}

impl Comparison {
    /// Whether the difference is real, in a plain sentence.
    pub fn sentence(&self) -> String {
        let paired = &self.total.paired;
        let difference = paired.mean.unwrap_or_default();
        let ahead = &self.names[usize::from(difference < 0.0)];
        let by = text::points(difference.abs());
        match paired.interval {
            _ if self.flips.is_empty() => text::compare_same().into(),
            Some((low, high)) if paired.people > 1 && (low > 0.0 || high < 0.0) => {
                text::compare_real(ahead, by)
            }
            Some(_) if paired.people > 1 => text::compare_chance(ahead, by),
            _ => text::compare_one_person(ahead, by),
        }
    }
}
