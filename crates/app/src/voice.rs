//! The sentences that a report needs, which are passed in so that the use cases know no language.

use crate::Scored;
use serde::{Deserialize, Serialize};
use vitalscope_message::Say;
use vitalscope_scoring::Concern;
use vitalscope_scoring::preflight::Finding;

/// One language's words for a scored run.
pub trait Voice {
    /// What puts any one message into words.
    fn sayer(&self) -> Say;

    /// Each of a run's findings, in the same order.
    fn findings(&self, scored: &Scored, findings: &[Finding]) -> Vec<WordedFinding>;

    /// Where the run's score came from.
    fn citation(&self, scored: &Scored) -> Citation;

    /// The totals and the main slices, with their caption.
    fn table(&self, scored: &Scored, markup: Markup) -> String;
}

/// How a table is written for a paper.
#[derive(Clone, Copy)]
pub enum Markup {
    /// As GitHub shows it.
    Markdown,
    /// A `table` that needs no package.
    Latex,
}

/// A part of the JSON report: add fields, and rename none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WordedFinding {
    /// What kind of finding it is.
    pub concern: Concern,
    /// Whether it stands in the way of submitting.
    pub blocking: bool,
    /// How many replies or questions it is about.
    pub count: usize,
    /// What was found.
    pub message: String,
    /// What to do about it.
    pub cure: String,
    /// Lines, or the ids of missing questions.
    pub places: Vec<String>,
}

/// What a paper needs in order to say where a score came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Citation {
    /// The bank's name in full.
    pub bank: String,
    /// A digest of its questions and answers.
    pub bank_digest: String,
    /// None where the bank came from a file.
    pub commit: Option<String>,
    /// This program and its version.
    pub scorer: String,
    /// A paragraph on how the score was reached.
    pub method: String,
    /// The benchmark's own entry.
    pub bibtex: String,
}
