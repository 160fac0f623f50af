//! Which of a benchmark's questions a person can be asked, and how their answers are marked.

use super::rules::Benchmark;
use crate::reading::Reading;
use async_trait::async_trait;
use vitalscope_message::Result;
use vitalscope_model::{Bank, Question};
use vitalscope_source::Datasets;

/// Sets a benchmark's questions in a quiz. By default every one is fit for that.
#[async_trait(?Send)]
pub trait Quizzes: Benchmark {
    /// The careful reading alone, which marks a quiz. It has no score where it is unsure.
    fn mark(&self, question: &Question, reply: &str) -> Reading {
        self.grade(question, reply).careful
    }

    /// Whether a quiz could mark an answer to this question.
    fn can_be_marked(&self, _question: &Question) -> bool {
        true
    }

    /// Whether the record can answer this question, as it must for a quiz to set it.
    async fn fitness(&self, _quiz: &Quiz<'_>, _question: &Question) -> Result<Fitness> {
        Ok(Fitness::Fit)
    }

    /// Whether a quiz leaves this question out, whatever its record holds.
    fn quiz_surely_skips(&self, _question: &Question) -> bool {
        false
    }

    /// The most that a quiz of these questions downloads, in bytes.
    async fn quiz_bytes(&self, _quiz: &Quiz<'_>, _questions: &[&Question]) -> Result<u64> {
        Ok(0)
    }
}

/// A quiz whose questions are being picked.
pub struct Quiz<'a> {
    /// The source in use.
    pub datasets: &'a Datasets<'a>,
    /// The bank that it draws from.
    pub bank: &'a Bank,
    /// As its link gives it. Empty means the latest.
    pub commit: &'a str,
}

/// Whether a quiz may set a question.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fitness {
    /// It may.
    Fit,
    /// The data check flags it.
    Flagged,
    /// Its working finds that the published files cannot answer it.
    Unworkable,
}
