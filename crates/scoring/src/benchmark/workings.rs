//! The record that a question is about, and how its answer follows from that.

use super::published::PersonFiles;
use super::rules::{Benchmark, Opening};
use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use vitalscope_message::Result;
use vitalscope_model::working::{Diagnosis, Working};
use vitalscope_model::{Evidence, Provenance, Question, Record, Span, ToolCall};
use vitalscope_source::{Datasets, Input};

/// Explains a benchmark's answers. By default a question has no record and no working.
#[async_trait(?Send)]
pub trait Workings: Benchmark {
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

    /// Says that a reader is about to wait for this record, beside a question with these words.
    async fn expect(
        &self,
        _datasets: &Datasets<'_>,
        _from: &Provenance,
        _person: &str,
        _question: &str,
    ) {
    }

    /// What has arrived so far of a record that is being downloaded.
    async fn so_far(
        &self,
        _datasets: &Datasets<'_>,
        _from: &Provenance,
        _person: &str,
        _question: &str,
    ) -> Option<Case> {
        None
    }

    /// The working of each question of a user's bank that is about the person whose record is given.
    /// A benchmark whose bank holds its records needs none.
    async fn explain(
        &self,
        bank: Input,
        opening: &Opening,
        _person: Option<GivenRecord>,
    ) -> Result<Vec<Explained>> {
        let questions = self.read_bank(bank, opening).await?;
        Ok(questions
            .iter()
            .map(|question| Explained::new(question, None))
            .collect())
    }

    /// Whether its answer can be recomputed, given a record that has what it needs.
    fn has_working(&self, _question: &Question) -> bool {
        false
    }

    /// Whether a slip could be found in a wrong reply to this question, given its record.
    fn can_diagnose(&self, _question: &Question) -> bool {
        false
    }

    /// The slip that reproduces each of these wrong replies, which are all about this record.
    fn diagnose(&self, _record: &Record, replies: &[(&Question, &str)]) -> Vec<Option<Diagnosis>> {
        vec![None; replies.len()]
    }

    /// What of a record an agent's tool call names.
    fn looks(&self, _record: &Record, _call: &ToolCall) -> Vec<Look> {
        Vec::new()
    }
}

/// A question with the data that it is about.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Case {
    /// The text that the evidence's places refer to.
    pub text: String,
    /// Its person's record.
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

/// A record that the user has named.
pub enum GivenRecord {
    /// As a folder of theirs.
    Files(PersonFiles),
    /// By its name in the dataset, from which it has been read.
    Published(Box<Record>),
}

/// What the record of a case lacks so far.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// It has only exams and a profile, and the case has no working.
    WithoutTimeline,
    /// The device series with these keys are placeholders, which must not be shown.
    WithoutTracks(Vec<String>),
    /// The readings and events of these days are still on their way. The rest may be drawn, and
    /// nothing may be computed from it.
    Arriving(Vec<Span>),
}

/// A part of a record that a tool call names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// An indicator's key. None for a call that names days and no indicator.
    pub key: Option<String>,
    /// None for a call that names no days.
    pub days: Option<Span>,
}

/// A question of a user's bank, with its working.
pub struct Explained {
    /// The question's id.
    pub id: String,
    /// None where the answer is withheld.
    pub working: Option<Working>,
}

impl Explained {
    /// Keeps only the question's id.
    pub fn new(question: &Question, working: Option<Working>) -> Self {
        Self {
            id: question.id.clone(),
            working,
        }
    }
}
