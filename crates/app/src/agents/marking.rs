//! The score of one reply at a time, for a trainer or another harness.

use super::parts::needing_judge;
use crate::{AppError, Scored, benchmarks};
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use vitalscope_message::Result;
use vitalscope_model::{Bank, Question};
use vitalscope_scoring::{BankError, Grade};

/// A bank whose questions are found by their ids.
pub struct Marking {
    /// With its answers, unless they are withheld.
    pub bank: Arc<Bank>,
    places: HashMap<String, usize>,
    can_reward: OnceLock<Result<()>>,
}

impl Marking {
    /// Of questions with one id, the first is marked.
    pub fn new(bank: Bank) -> Self {
        let questions = bank.questions.iter().enumerate().rev();
        Self {
            places: questions
                .map(|(place, question)| (question.id.clone(), place))
                .collect(),
            bank: bank.into(),
            can_reward: OnceLock::new(),
        }
    }

    /// The place of the question with this id.
    pub fn place(&self, id: &str) -> Result<usize> {
        let unknown =
            || BankError::no_such_question(benchmarks::about(&self.bank.id), &self.bank.id, id);
        Ok(*self.places.get(id).ok_or_else(unknown)?)
    }

    fn question(&self, id: &str) -> Result<&Question> {
        Ok(&self.bank.questions[self.place(id)?])
    }

    /// A question's gold answer on one line. None where it is withheld.
    pub fn gold(&self, id: &str) -> Result<Option<String>> {
        Ok(benchmarks::of(&self.bank.id).gold(self.question(id)?))
    }

    /// Both readings of a reply. None where the answer is withheld.
    pub fn grade(&self, id: &str, reply: &str) -> Result<Option<Grade>> {
        let (benchmark, question) = (benchmarks::of(&self.bank.id), self.question(id)?);
        Ok(question
            .gold
            .as_ref()
            .map(|_| benchmark.grade(question, reply)))
    }

    fn require_checkable(&self) -> Result<()> {
        Scored::require_answers(benchmarks::about(&self.bank.id), &self.bank)?;
        match needing_judge(&self.bank, true).len() {
            0 => Ok(()),
            n => Err(AppError::RewardNeedsJudge { n }.into()),
        }
    }

    /// The careful reading's score. Unlike a report, it never falls back on the official rule, which
    /// pays for hedging: a reply that is not surely read gets 0.
    pub fn reward(&self, id: &str, reply: &str) -> Result<f64> {
        self.can_reward
            .get_or_init(|| self.require_checkable())
            .clone()?;
        let question = self.question(id)?;
        if question.gold.is_none() || benchmarks::of(&self.bank.id).is_failure(reply) {
            return Ok(0.0);
        }
        let reading = benchmarks::quizzes(&self.bank.id).mark(question, reply);
        Ok(reading.score.filter(|_| !reading.unsure).unwrap_or(0.0))
    }
}
