//! Parts of a bank. Each is a subset with a name, so that a run on it is scored on it everywhere.

use crate::asking::filters_for;
use crate::{AppError, benchmarks};
use std::collections::{BTreeSet, HashSet};
use vitalscope_message::Result;
use vitalscope_model::filter::FilterError;
use vitalscope_model::{Bank, Question};
use vitalscope_scoring::subset::Cut;

/// The questions that have, for each facet, one of the values given for it.
pub fn with_facets(bank: &Bank, filters: &[(String, String)]) -> Result<Bank> {
    if filters.is_empty() {
        return Err(FilterError::NothingPasses.into());
    }
    Cut::Only(Vec::from_iter(BTreeSet::from_iter(filters_for(
        bank, filters,
    )?)))
    .draw(bank)
}

/// The questions at these places, in the bank's order.
pub fn picked(bank: &Bank, places: &[usize]) -> Result<Bank> {
    let chosen = places.iter().filter_map(|place| bank.questions.get(*place));
    let chosen: HashSet<_> = chosen.map(|question| question.id.as_str()).collect();
    let ids = bank.questions.iter().map(|question| question.id.as_str());
    if ids.clone().all(|id| chosen.contains(id)) {
        return Ok(bank.clone());
    }
    let cut = Cut::picked(ids, |id| chosen.contains(id));
    cut.ok_or(FilterError::NothingPasses)?.draw(bank)
}

/// The places of the questions that need a judge, or of those that need none.
pub fn needing_judge(bank: &Bank, is_needed: bool) -> Vec<usize> {
    let benchmark = benchmarks::of(&bank.id);
    let is_wanted = |place: &usize| benchmark.may_need_judge(&bank.questions[*place]) == is_needed;
    (0..bank.questions.len()).filter(is_wanted).collect()
}

/// So many at random, or all if it has no more.
pub fn sample(bank: &Bank, size: usize, seed: u64) -> Result<Bank> {
    match size {
        0 => Err(FilterError::NothingPasses.into()),
        _ if size >= bank.questions.len() => Ok(bank.clone()),
        _ => Cut::Sample {
            size,
            seed,
            facet: None,
        }
        .draw(bank),
    }
}

/// The questions about this share of the people, and those about the rest.
pub fn split(bank: &Bank, share: f64, seed: u64) -> Result<[Bank; 2]> {
    let people = BTreeSet::from_iter(bank.questions.iter().map(Question::person)).len();
    let first = (share * people as f64).round() as usize;
    if !(1..people).contains(&first) {
        return Err(AppError::TooFewToSplit { people }.into());
    }
    let half = |places| Cut::People { places, seed }.draw(bank);
    Ok([half(1..=first)?, half(first + 1..=people)?])
}
