//! Finds the bank that predictions are for, among those that are published.

use super::joining;
use crate::benchmarks;
use std::cmp::Reverse;
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_model::{Bank, Predictions};
use vitalscope_scoring::choice::{Candidate, choose};
use vitalscope_source::Datasets;

/// The banks that the ids point at, in the first benchmark that knows them.
async fn likely_banks(datasets: &Datasets<'_>, predictions: &Predictions) -> Result<Vec<Rc<Bank>>> {
    for benchmark in benchmarks::all_published() {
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
    let mut banks = likely_banks(datasets, predictions).await?;
    // Where every one is ruled out, the joining says why.
    let is_possible = |bank: &Rc<Bank>| !joining::is_other_bank(bank, predictions);
    if banks.iter().any(is_possible) {
        banks.retain(is_possible);
    }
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
