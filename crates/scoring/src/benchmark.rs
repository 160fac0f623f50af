//! What a benchmark must supply to be listed, scored and reported on.

use super::about::About;
use super::concern::Concern;
use super::judge;
use super::reading::{Grade, ReadBy, Reading, Rule, Status};
use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use vitalscope_message::{Error, Kind, Message, Result, messages};
use vitalscope_model::working::{Diagnosis, Working};
use vitalscope_model::{
    Bank, BankId, Evidence, LoggedQuestion, Predictions, Provenance, Question, Record,
};
use vitalscope_model::{Facets, Span, ToolCall};
use vitalscope_source::{Damage, Datasets, Input};

/// A benchmark's files and rules. The first five methods are all that a simple one needs.
#[async_trait(?Send)]
pub trait Benchmark: Sync {
    fn about(&self) -> &'static About;

    /// The questions in a file of the user's.
    async fn read_bank(&self, file: Input, opening: &Opening) -> Result<Vec<Question>>;

    /// A bank from the Hub, the demo or a folder. An empty commit means the latest.
    async fn bank(&self, datasets: &Datasets<'_>, id: &BankId, commit: &str) -> Result<Rc<Bank>>;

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

    /// The words of the questions that a bank has none for, by id. `consent` allows a large download.
    async fn wording(
        &self,
        _datasets: &Datasets<'_>,
        _bank: &Bank,
        _consent: bool,
    ) -> Result<BTreeMap<String, String>> {
        Ok(BTreeMap::new())
    }

    /// What of a record an agent's tool call names.
    fn looks(&self, _record: &Record, _call: &ToolCall) -> Vec<Look> {
        Vec::new()
    }

    /// Whether a file that opens so is one of its banks.
    fn recognises(&self, _opening: &Opening) -> bool {
        false
    }

    /// The banks that a run may be for, going by its ids.
    async fn likely_banks(
        &self,
        datasets: &Datasets<'_>,
        predictions: &Predictions,
    ) -> Result<Vec<Rc<Bank>>> {
        let about = self.about();
        let mut replies = predictions.replies.iter();
        if !replies.any(|reply| (about.person_of)(&reply.id).is_some()) {
            return Ok(Vec::new());
        }
        Ok(vec![self.bank(datasets, &about.only_bank(), "").await?])
    }

    /// The question that its own harness logged beside a reply.
    fn logged_question(&self, _logged: &LoggedQuestion) -> Option<Question> {
        None
    }

    /// The record that a question is about. `consent` allows a large download.
    async fn case(
        &self,
        _datasets: &Datasets<'_>,
        _from: &Provenance,
        question: &Question,
        _consent: bool,
    ) -> Result<Case> {
        Ok(Case {
            text: question.text.clone(),
            ..Case::default()
        })
    }

    /// As much of a case as shows the question and these further tracks, where that is quicker to get
    /// than the whole.
    async fn case_in_part(
        &self,
        _datasets: &Datasets<'_>,
        _from: &Provenance,
        _question: &Question,
        _tracks: &[String],
    ) -> Option<Case> {
        None
    }

    /// Starts to download what a question will need, while its bank is still on the way.
    async fn start_early(&self, _datasets: &Datasets<'_>, _bank: &BankId, _id: &str) -> Result<()> {
        Ok(())
    }

    /// The working of each question of a user's bank that is about the person whose files are given.
    /// A benchmark whose bank holds its records needs no such files.
    async fn explain(
        &self,
        bank: Input,
        opening: &Opening,
        _person: Option<PersonFiles>,
    ) -> Result<Vec<Explained>> {
        let questions = self.read_bank(bank, opening).await?;
        Ok(questions
            .iter()
            .map(|question| Explained::new(question, None))
            .collect())
    }

    /// One person's whole record.
    async fn record(
        &self,
        _datasets: &Datasets<'_>,
        _from: &Provenance,
        person: &str,
    ) -> Result<Record> {
        Err(BankError::NoSuchPerson {
            person: person.into(),
        }
        .into())
    }

    /// How many people have been published with a bank, whether it asks about them or not.
    async fn people_published(
        &self,
        _datasets: &Datasets<'_>,
        _from: &Provenance,
    ) -> Result<Option<usize>> {
        Ok(None)
    }

    /// Some of a bank's questions as a file that `read_bank` reads. None if it has no such form.
    async fn bank_file(&self, _datasets: &Datasets<'_>, _bank: &Bank) -> Result<Option<String>> {
        Ok(None)
    }

    /// Whether its answer can be recomputed, given a record that has what it needs.
    fn has_working(&self, _question: &Question) -> bool {
        false
    }

    /// Whether the rules can leave a reply to this question to a judge.
    fn may_need_judge(&self, _question: &Question) -> bool {
        false
    }

    /// Whether a slip could be found in a wrong reply to this question, given its record.
    fn can_diagnose(&self, _question: &Question) -> bool {
        false
    }

    /// The slip that reproduces each of these wrong replies, which are all about one person.
    async fn diagnose(
        &self,
        _datasets: &Datasets<'_>,
        _from: &Provenance,
        replies: &[(&Question, &str)],
    ) -> Result<Vec<Option<Diagnosis>>> {
        Ok(vec![None; replies.len()])
    }

    /// The most that these people's records take to download, in bytes.
    async fn record_bytes(
        &self,
        _datasets: &Datasets<'_>,
        _from: &Provenance,
        _people: &[String],
    ) -> Result<u64> {
        Ok(0)
    }

    /// The careful reading alone, which marks a quiz. It has no score where it is unsure.
    fn mark(&self, question: &Question, reply: &str) -> Reading {
        self.grade(question, reply).careful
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

    /// Made-up files, laid out as its repository is, and sample runs on them.
    #[cfg(not(target_arch = "wasm32"))]
    fn demo(&self, _seed: u64) -> Result<vitalscope_model::demo::Files> {
        Ok(Vec::new())
    }
}

/// How a file opens, which tells whose bank it is.
pub enum Opening {
    Parquet,
    /// With the keys of its first JSON value, or none if that is not an object.
    Text(Vec<String>),
}

impl Opening {
    pub fn has_key(&self, wanted: &str) -> bool {
        matches!(self, Self::Text(keys) if keys.iter().any(|key| key == wanted))
    }
}

/// A gold answer, for display.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    /// A list answer has several.
    pub answer: Vec<String>,
    pub key_points: Vec<String>,
    pub steps: Vec<(String, String)>,
    pub tolerance: Option<Message>,
    /// Indented JSON.
    pub source: Option<String>,
}

/// A question with the data that it is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Case {
    /// The text that the evidence's places refer to.
    pub text: String,
    pub record: Arc<Record>,
    /// What the question itself names, which is all that may be shown before its answer is.
    pub evidence: Evidence,
    /// The same with what the gold's source data adds, where that is more.
    pub with_gold: Option<Evidence>,
    /// None where the answer is withheld.
    pub working: Option<Working>,
    /// None where the record is whole.
    pub part: Option<Part>,
}

/// What the record of a case lacks so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// It has only exams and a profile, and the case has no working.
    WithoutTimeline,
    /// The device series with these keys are placeholders, which must not be shown.
    WithoutTracks(Vec<String>),
}

/// A part of a record that a tool call names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// An indicator's key. None for a call that names days and no indicator.
    pub key: Option<String>,
    /// None for a call that names no days.
    pub days: Option<Span>,
}

/// A folder that holds one person's record.
pub struct PersonFiles {
    /// As the user gave it, for messages.
    pub path: String,
    /// The folder's own name, which is usually the person's id.
    pub name: String,
    pub files: Vec<Input>,
}

pub struct Explained {
    pub id: String,
    /// None where the answer is withheld.
    pub working: Option<Working>,
}

impl Explained {
    pub fn new(question: &Question, working: Option<Working>) -> Self {
        Self {
            id: question.id.clone(),
            working,
        }
    }
}

/// A quiz whose questions are being picked.
pub struct Quiz<'a> {
    pub datasets: &'a Datasets<'a>,
    pub bank: &'a Bank,
    /// As its link gives it. Empty means the latest.
    pub commit: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fitness {
    Fit,
    /// The data check flags it.
    Flagged,
    /// Its working finds that the published files cannot answer it.
    Unworkable,
}

messages! {
    pub enum BankError {
        NotABank { file: String, detail: Damage } = "not-a-bank",
        NoSuchQuestion { id: String, bank: String } = "no-such-question",
        NoSuchPerson { person: String } = "no-such-person",
    }
}

impl BankError {
    pub fn not_a_bank(file: &str, detail: Damage) -> Self {
        Self::NotABank {
            file: file.into(),
            detail,
        }
    }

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
