//! A benchmark's questions and its rules of scoring.

use crate::about::About;
use crate::concern::Concern;
use crate::judge;
use crate::reading::{Grade, ReadBy, Reading, Rule, Status};
use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use vitalscope_message::{Error, Kind, Message, Result, messages};
use vitalscope_model::{BankId, Facets, LoggedQuestion, Question};
use vitalscope_source::{Damage, Input};

/// All that scoring needs of a benchmark. The first four methods are required.
#[async_trait(?Send)]
pub trait Benchmark: Sync {
    /// The plain facts about it.
    fn about(&self) -> &'static About;

    /// The questions in a file of the user's.
    async fn read_bank(&self, file: Input, opening: &Opening) -> Result<Vec<Question>>;

    /// Both readings of a reply to a question that has a gold answer.
    fn grade(&self, question: &Question, reply: &str) -> Grade;

    /// The gold answer and what comes with it. None where it is withheld.
    fn solution(&self, question: &Question) -> Option<Solution>;

    /// The score of each reply by one reading. Every baseline goes through this, so it is worth making
    /// quicker than `grade`.
    fn scores_of(
        &self,
        question: &Question,
        replies: &[String],
        reading: ReadBy,
    ) -> Vec<Option<f64>> {
        replies
            .iter()
            .map(|reply| self.grade(question, reply).score_by(reading))
            .collect()
    }

    /// The gold answer alone, on one line.
    fn gold(&self, question: &Question) -> Option<String> {
        Some(self.solution(question)?.answer.join("; "))
    }

    /// What a question has in common with others beyond its facets, by the names in
    /// `About::traits`. A trait may have several values.
    fn traits(&self, _question: &Question) -> Facets {
        Facets::default()
    }

    /// Whether a file that opens so is one of its banks.
    fn recognises(&self, _opening: &Opening) -> bool {
        false
    }

    /// The question that its own harness logged beside a reply.
    fn logged_question(&self, _logged: &LoggedQuestion) -> Option<Question> {
        None
    }

    /// Whether the rules can leave a reply to this question to a judge.
    fn may_need_judge(&self, _question: &Question) -> bool {
        false
    }

    /// Whether a reply's text is really the error of a request that failed.
    fn is_failure(&self, _reply: &str) -> bool {
        false
    }

    /// The grade of a request that failed.
    fn failed(&self) -> Grade {
        Grade::alike(Status::Error, Reading::unscored(Rule::Failed))
    }

    /// What would make the scorer misread this reply. Needs no gold.
    fn advise(&self, _question: &Question, _reply: &str) -> Vec<Concern> {
        Vec::new()
    }

    /// A line that makes the scorer see this reply's answer. It must never lower the score.
    fn added_line(&self, _question: &Question, _reply: &str) -> Option<String> {
        None
    }

    /// What to ask a judge about a reply that the rules leave to one.
    fn judge_case(&self, _question: &Question, _reply: &str) -> Option<judge::Case> {
        None
    }
}

/// How a file opens, which tells whose bank it is.
pub enum Opening {
    /// With Parquet's magic bytes.
    Parquet,
    /// With the keys of its first JSON value, or none if that is not an object.
    Text(Vec<String>),
}

impl Opening {
    /// Whether its first JSON value has this key.
    pub fn has_key(&self, wanted: &str) -> bool {
        matches!(self, Self::Text(keys) if keys.iter().any(|key| key == wanted))
    }
}

/// A gold answer, for display.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    /// A list answer has several.
    pub answer: Vec<String>,
    /// What a full answer must mention.
    pub key_points: Vec<String>,
    /// The name and the value of each intermediate result.
    pub steps: Vec<(String, String)>,
    /// How far from it a number may be.
    pub tolerance: Option<Message>,
    /// Indented JSON.
    pub source: Option<String>,
}

messages! {
    /// Why a bank, a question or a person cannot be had.
    pub enum BankError {
        NotABank { file: String, detail: Damage } = "not-a-bank",
        NoSuchQuestion { id: String, bank: String } = "no-such-question",
        NoSuchPerson { person: String } = "no-such-person",
    }
}

impl BankError {
    /// A file that is not a bank, and why.
    pub fn not_a_bank(file: &str, detail: Damage) -> Self {
        Self::NotABank {
            file: file.into(),
            detail,
        }
    }

    /// An id that a bank does not have.
    pub fn no_such_question(about: &About, bank: &BankId, id: &str) -> Self {
        Self::NoSuchQuestion {
            id: id.into(),
            bank: about.name_of(bank),
        }
    }
}

impl From<BankError> for Error {
    fn from(error: BankError) -> Self {
        let kind = match error {
            BankError::NotABank { .. } => Kind::Input,
            BankError::NoSuchQuestion { .. } | BankError::NoSuchPerson { .. } => Kind::Missing,
        };
        Self::new(kind, error)
    }
}
