//! All that is written of a run, a bank or a record for use elsewhere.

pub mod report;
mod sheets;
pub mod tidy;

use crate::{Markup, Scored, Voice};
use serde::{Deserialize, Serialize};
use serde_json::json;
pub use sheets::csv;
use vitalscope_message::Result;
use vitalscope_text::json;

/// This program and its version, as every export names them.
pub const SCORER: &str = concat!("vitalscope ", env!("CARGO_PKG_VERSION"));

/// The dataset's commit. A raw file has a digest in that place, which is no commit.
pub fn commit_of(revision: &str) -> Option<&str> {
    Some(revision).filter(|revision| !revision.is_empty() && !revision.contains(':'))
}

/// What can be exported of a scored run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Export {
    /// The whole report, which opens again as the run.
    Json,
    /// A row for each question.
    Csv,
    /// Only these items, by their places in the bank.
    CsvOf(Vec<usize>),
    /// The table of scores.
    Markdown,
    /// The same for a paper.
    Latex,
    /// The clean file to submit.
    Submission {
        /// Whether to add an answer line where the scorer would miss the answer.
        restate: bool,
    },
    /// The id of each question that is still to be asked, a line each.
    MissingIds,
    /// A predictions file with every answer empty.
    Template,
}

impl Scored {
    /// The content of the exported file.
    pub fn export(&self, what: &Export, voice: &dyn Voice) -> Result<String> {
        let questions = &self.run.bank.questions;
        Ok(match what {
            Export::Json => report::write(self, voice)?,
            Export::Csv => sheets::items_csv(self, &Vec::from_iter(0..questions.len())),
            Export::CsvOf(shown) => sheets::items_csv(self, shown),
            Export::Markdown => voice.table(self, Markup::Markdown),
            Export::Latex => voice.table(self, Markup::Latex),
            Export::Submission { restate } => self.submission(*restate).0,
            Export::MissingIds => self
                .to_ask_again()
                .iter()
                .map(|question| question.id.clone() + "\n")
                .collect(),
            Export::Template => questions
                .iter()
                .map(|question| json::line(json!({"id": question.id, "answer": ""})))
                .collect(),
        })
    }
}
