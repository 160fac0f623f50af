//! Which bank a file is for. Ids repeat across banks, so a bank is chosen unasked only when no
//! other could be meant.

use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use vitalscope_model::{Bank, BankId, Predictions};

/// A bank that a run may be for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// Its name.
    pub bank: BankId,
    /// How many it has.
    pub questions: usize,
    /// How many of the file's distinct ids it holds, and of how many.
    pub held: usize,
    /// How many distinct ids the file has.
    pub ids: usize,
    /// False where its answers are withheld.
    pub has_answers: bool,
}

impl Candidate {
    /// Counts the run's ids that this bank holds.
    pub fn new(bank: &Bank, predictions: &Predictions) -> Self {
        let ids: HashSet<_> = predictions
            .replies
            .iter()
            .map(|reply| &reply.id)
            .filter(|id| !id.is_empty())
            .collect();
        let held = bank
            .questions
            .iter()
            .map(|question| &question.id)
            .collect::<HashSet<_>>()
            .intersection(&ids)
            .count();
        Self {
            bank: bank.id.clone(),
            questions: bank.questions.len(),
            held,
            ids: ids.len(),
            has_answers: bank.has_answers(),
        }
    }
}

/// The bank with exactly these ids, if there is one such; or else the only one that holds them.
pub fn choose(candidates: &[Candidate]) -> Option<&Candidate> {
    let only = |fits: fn(&Candidate) -> bool| {
        let mut fitting = candidates
            .iter()
            .filter(|candidate| candidate.held > 0 && fits(candidate));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    only(|bank| bank.held == bank.ids && bank.held == bank.questions)
        .or_else(|| only(|bank| bank.held == bank.ids))
        .or_else(|| only(|_| true))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(banks: &[(usize, usize)]) -> Option<usize> {
        let candidate = |(questions, held): &(usize, usize)| Candidate {
            bank: BankId::default(),
            questions: *questions,
            held: *held,
            ids: 50,
            has_answers: true,
        };
        choose(&banks.iter().map(candidate).collect::<Vec<_>>())
            .map(|candidate| candidate.questions)
    }

    #[test]
    fn asks_unless_only_one_bank_can_be_meant() {
        assert_eq!(chosen(&[(1800, 50), (50, 50)]), Some(50));
        assert_eq!(chosen(&[(1800, 50), (500, 9)]), Some(1800));
        assert_eq!(chosen(&[(1800, 49), (500, 0)]), Some(1800));
        assert_eq!(chosen(&[(1800, 50), (500, 50)]), None);
        assert_eq!(chosen(&[(50, 50), (50, 50), (1800, 50)]), None);
        assert_eq!(chosen(&[(1800, 0)]), None);
    }
}
