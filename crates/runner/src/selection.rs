//! Which of a bank's questions a run asks.

use serde::{Deserialize, Serialize};
use vitalscope_model::filter::{self, FilterError};
use vitalscope_model::{Bank, Question};
use vitalscope_source::sha256;

/// Which of a bank's questions a run asks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    /// A question must have one of the values that are given for each facet.
    pub filters: Vec<(String, String)>,
    /// How many to draw at random. None for all.
    pub sample: Option<usize>,
    /// The same seed draws the same sample.
    pub seed: u64,
}

impl Selection {
    /// Each person's questions come together, so that a record is read once. A larger sample holds
    /// every smaller one of its seed, so a run can be extended.
    pub fn of<'b>(&self, bank: &'b Bank) -> Result<Vec<&'b Question>, FilterError> {
        let places = filter::places(&bank.questions, &self.filters)?;
        let mut questions: Vec<_> = places.iter().map(|at| &bank.questions[*at]).collect();
        if let Some(size) = self.sample {
            questions.sort_by_cached_key(|q| {
                sha256(format!("{} {}", self.seed, q.original_id()).as_bytes())
            });
            questions.truncate(size);
        }
        questions.sort_by_key(|question| question.person());
        Ok(questions)
    }
}
