//! Finds the bank that predictions are for, among those that are published.

use crate::benchmarks;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_model::{Bank, Predictions};
use vitalscope_scoring::choice::{Candidate, choose};
use vitalscope_scoring::subset;
use vitalscope_source::Datasets;

/// The banks that the ids point at, in the first benchmark that knows them.
async fn likely_banks(datasets: &Datasets<'_>, predictions: &Predictions) -> Result<Vec<Rc<Bank>>> {
    for benchmark in benchmarks::all() {
        let banks = benchmark.likely_banks(datasets, predictions).await?;
        if !banks.is_empty() {
            return Ok(banks);
        }
    }
    Ok(Vec::new())
}

/// The bank that the predictions settle on, or else the banks to choose from, likeliest first.
pub async fn place(
    datasets: &Datasets<'_>,
    predictions: &Predictions,
) -> Result<Result<Bank, Vec<Candidate>>> {
    if let Some(carried) = &predictions.carried_bank
        && carried.has_answers()
    {
        return Ok(Ok(carried.clone()));
    }
    let banks = likely_banks(datasets, predictions).await?;
    let candidate = |bank: &Rc<Bank>| Candidate::new(bank, predictions);
    let mut candidates: Vec<_> = banks.iter().map(candidate).collect();
    if let Some(chosen) = choose(&candidates)
        && let Some(bank) = banks.iter().find(|bank| bank.id == chosen.bank)
    {
        return Ok(Ok(Bank::clone(bank)));
    }
    candidates.sort_by_key(|candidate| (Reverse(candidate.held), candidate.questions));
    Ok(Err(candidates))
}

/// The subset that our own runner says it asked, if the bank has answers and that subset holds every
/// reply. Otherwise the bank as it is.
pub fn narrowed(bank: Bank, predictions: &Predictions) -> Bank {
    let named = predictions
        .named_bank
        .as_deref()
        .and_then(|name| subset::split(name).1);
    let applies = |_: &_| bank.has_answers() && subset::of(&bank.id).is_none();
    let Some(Ok(part)) = named.filter(applies).map(|named| named.draw(&bank)) else {
        return bank;
    };
    let ids: HashSet<_> = part.questions.iter().map(|question| &question.id).collect();
    let holds_all = predictions
        .replies
        .iter()
        .all(|reply| ids.contains(&reply.id));
    if holds_all { part } else { bank }
}
