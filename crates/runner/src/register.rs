//! Who is asked which questions, and so which rows belong to a run.

use crate::row::timestamp;
use crate::{Label, Row, RunError, questions_digest};
use std::collections::HashMap;
use vitalscope_model::{Bank, Question};

/// One run's identity.
#[derive(Clone)]
pub struct Register {
    /// What each of its rows says of the run.
    pub label: Label,
    /// The digest of each question of the bank, by its id.
    questions: HashMap<String, String>,
}

impl Register {
    /// For a run on this bank.
    pub fn new(label: Label, bank: &Bank) -> Self {
        let digest = |question: &Question| (question.id.clone(), questions_digest([question]));
        let questions = bank.questions.iter().map(digest).collect();
        Self { label, questions }
    }

    /// Refuses a row that this run could not have written. One of a smaller subset passes.
    pub fn continues(&self, row: &Row) -> Result<(), RunError> {
        self.label.continues(&row.label)?;
        let is_its_question = self.questions.get(&row.id) == Some(&row.question_digest);
        if is_its_question || self.label.has_bank_of(&row.label) {
            return Ok(());
        }
        Err(RunError::OtherQuestion { id: row.id.clone() })
    }

    /// A question's row, with no reply. `now` is when it ended, in milliseconds since 1970.
    pub fn row(&self, id: &str, now: f64) -> Row {
        Row {
            time: timestamp(now),
            question_digest: self.questions.get(id).cloned().unwrap_or_default(),
            ..Row::new(id, &self.label)
        }
    }
}
