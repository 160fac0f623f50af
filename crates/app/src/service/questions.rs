//! Lists of questions, and one question, for any benchmark.

use super::Service;
use crate::benchmarks;
use crate::service::listing::Rows;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;
use vitalscope_message::Result;
use vitalscope_model::working::Outcome;
use vitalscope_model::{Bank, BankId, Provenance, Question};
use vitalscope_scoring::{BankError, Grade, Reading, Solution};

/// How the workings of a bank's questions ended, by id, for those that a data check has reached.
pub type Outcomes = BTreeMap<String, Outcome>;
pub(crate) const OUTCOMES: &str = "outcomes";

/// A bank as a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BankView {
    /// Which bank, from where.
    pub from: Provenance,
    /// False where its answers are withheld.
    pub has_answers: bool,

    /// Its questions.
    pub rows: Arc<Rows>,
}

/// One question of a bank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuestionView {
    /// Which bank, from where.
    pub from: Provenance,
    /// The question.
    pub question: Question,
    /// None where its answer is withheld.
    pub solution: Option<Solution>,
}

impl QuestionView {
    /// The option that is the gold, for multiple choice.
    pub fn gold_option(&self) -> Option<&(char, String)> {
        let answer = &self.solution.as_ref()?.answer;
        self.question
            .options
            .iter()
            .find(|(letter, _)| *answer == [letter.to_string()])
    }

    /// The question at this place.
    pub fn new(bank: &Bank, index: usize) -> Self {
        let question = bank.questions[index].clone();
        Self {
            from: Provenance::of(bank),
            solution: benchmarks::of(&bank.id).solution(&question),
            question,
        }
    }
}

pub fn position(bank: &Bank, id: &str) -> Result<usize, BankError> {
    let about = benchmarks::about(&bank.id);
    bank.position(id)
        .ok_or_else(|| BankError::no_such_question(about, &bank.id, id))
}

impl Service<'_> {
    /// Those of the benchmark that this is a bank of.
    pub(super) async fn published_banks(&self, benchmark: BankId) -> Result<Vec<BankId>> {
        let holdings = benchmarks::published(&benchmark)
            .holdings(&self.datasets, None)
            .await?;
        Ok(holdings.into_iter().map(|holding| holding.id).collect())
    }

    pub(super) async fn rows(&self, bank: BankId) -> Result<BankView> {
        let bank = self.bank(&bank, "").await?;

        let (about, from) = (benchmarks::about(&bank.id), Provenance::of(&bank));
        let questions = &bank.questions;
        let mut rows = Rows::new(questions, &self.wording(&bank).await, about);
        let outcomes: Outcomes = self.recall(&from, OUTCOMES).await.unwrap_or_default();
        let outcome = |question: &Question| Some(outcomes.get(&question.id)?.name());
        rows.add_facet(about, "working", questions.iter().map(outcome));
        Ok(BankView {
            from,
            has_answers: bank.has_answers(),
            rows: rows.into(),
        })
    }

    pub(super) async fn question(
        &self,
        bank: BankId,
        commit: String,
        id: String,
    ) -> Result<QuestionView> {
        let bank = self.bank(&bank, &commit).await?;
        Ok(QuestionView::new(&bank, position(&bank, &id)?))
    }

    pub(super) async fn try_reply(
        &self,
        bank: BankId,
        question: Question,
        reply: String,
    ) -> Result<Grade> {
        Ok(benchmarks::of(&bank).grade(&question, &reply))
    }

    /// Marks what a person typed in a quiz.
    pub(super) async fn mark(
        &self,
        bank: BankId,
        question: Question,
        answer: String,
    ) -> Result<Reading> {
        Ok(benchmarks::quizzes(&bank).mark(&question, &format!("ANSWER: {answer}")))
    }
}
