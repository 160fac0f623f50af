//! What the readers share while they work through a run's files: what they were told, and what they
//! have found so far.

use super::error::{ReadError, Result};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::rc::Rc;
use vitalscope_message::{Kind, Message};
use vitalscope_model::{FileNote, LoggedQuestion, Reply};
use vitalscope_source::Input;

/// What the user has said about the files, where they do not settle it themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fields {
    /// The field that holds the id.
    pub id: Option<String>,
    /// The field that holds the reply.
    pub answer: Option<String>,
    /// How many times each question was asked, for a log that only counts its replies.
    pub repeats: Option<usize>,
    /// For each file that holds replies, a number that the files of one run share.
    pub runs: Option<Vec<usize>>,
}

/// Tells whether a text is a question's id in some benchmark.
pub type IsId = fn(&str) -> bool;

/// What the readers need from the rest of the program, since they know no benchmark themselves.
#[derive(Clone, Copy)]
pub struct Setup {
    /// Whether a text has the form of a question's id.
    pub is_question_id: IsId,
    /// The benchmark that has a question with this id.
    pub benchmark_of: fn(&str) -> Option<&'static str>,
    /// Tells whether a reply is one that would be asked for again, as a failed request is.
    pub needs_retry: fn(&Reply) -> bool,
    /// Tells whether a text announces its answer, as a model's reply does and a gold never does.
    pub states_answer: fn(&str) -> bool,
    /// Without them, a file that needs them gives [`ReadError::NeedsBinaryReaders`].
    pub binary_readers: Option<&'static BinaryReaders>,
}

/// The readers of zip, xlsx and Parquet. Few files need them and they weigh the most, so they are
/// passed in, and the page's first worker need not link them.
pub struct BinaryReaders {
    pub(crate) archive: fn(&mut Intake, Input, usize) -> Result<()>,
    pub(crate) columns: fn(&mut Intake, Input) -> Result<()>,
}

/// A part of a file that was passed over. Line 0 stands for the whole file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    /// Its file's name.
    pub file: String,
    /// From 1, or 0 for the whole file.
    pub line: usize,
    /// Why it was skipped.
    pub reason: Message,
}

/// All that a run's files hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    /// What each was read as.
    pub files: Vec<FileNote>,
    /// In the files' order.
    pub replies: Vec<Reply>,
    /// What could not be read.
    pub skipped: Vec<Skipped>,
    /// The bank that the files say they answer.
    pub named_bank: Option<String>,
    /// The questions that a harness report carries, and the batch and name of their bank.
    pub logged_questions: Vec<LoggedQuestion>,
    /// The batch that a harness report names.
    pub logged_batch: String,
    /// The bank that it names.
    pub logged_bank: String,
}

/// What one file holds.
#[derive(Default)]
pub(crate) struct Part {
    pub note: FileNote,
    pub replies: Vec<Reply>,
    pub skipped: Vec<Skipped>,
    pub named_bank: Option<String>,
    pub logged_questions: Vec<LoggedQuestion>,
    pub logged_batch: String,
}

impl Contents {
    pub(crate) fn add(&mut self, mut part: Part) {
        if self.logged_questions.is_empty() && !part.logged_questions.is_empty() {
            self.logged_batch = part.logged_batch;
            self.logged_bank = part.named_bank.clone().unwrap_or(part.note.name.clone());
        }
        self.logged_questions.append(&mut part.logged_questions);
        self.named_bank = part.named_bank.or(self.named_bank.take());
        let file = self.files.len();
        self.files.push(part.note);
        self.replies.extend(
            part.replies
                .into_iter()
                .map(|reply| Reply { file, ..reply }),
        );
        self.skipped.append(&mut part.skipped);
    }
}

pub(crate) struct Intake<'a> {
    pub fields: &'a Fields,
    pub setup: Setup,
    pub parts: Vec<Part>,
    /// The files that hold no replies.
    pub passed_over: Vec<Skipped>,
    pub replies: usize,
    pub trace_bytes: usize,
    /// The bytes that have been unpacked so far.
    pub unpacked: Rc<Cell<u64>>,
    /// What to ask the user if no file turns out to hold replies.
    pub question: Option<ReadError>,
}

impl Intake<'_> {
    pub fn binary_readers(&self) -> Result<&'static BinaryReaders> {
        self.setup
            .binary_readers
            .ok_or(ReadError::NeedsBinaryReaders)
    }

    /// A file without replies, such as a tool's summary, is passed over if others have some.
    pub(crate) fn tolerate(
        &mut self,
        file: &str,
        result: Result<()>,
        first_error: &mut Option<ReadError>,
    ) -> Result<()> {
        match result {
            Err(error) if error.kind() == Kind::Input => {
                self.passed_over.push(Skipped {
                    file: file.into(),
                    line: 0,
                    reason: error.clone().into(),
                });
                first_error.get_or_insert(error);
                Ok(())
            }
            other => other,
        }
    }
}
