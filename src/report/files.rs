//! From the files that a user gives to a run's predictions, with what the benchmarks add to reading
//! them.

use super::document;
use crate::benchmarks;
use crate::wording::Words;
use std::collections::HashSet;
use std::io::{Read, Seek};
use vitalscope_message::{Error, Result};
use vitalscope_model::{Bank, LoggedQuestion, Predictions, Problem, Run};
use vitalscope_predictions::{
    BinaryReaders, Contents, Fields, MAX_REPLY_BYTES, ReadError, Setup, too_many_reply_bytes,
};
use vitalscope_scoring::statement::Visible;
use vitalscope_source::Input;

#[derive(Clone)]
pub enum Dropped {
    /// One of our own JSON reports, which holds a whole run.
    Report(Box<Run>),
    Predictions(Box<Predictions>),
}

pub fn setup(binary_readers: Option<&'static BinaryReaders>) -> Setup {
    Setup {
        is_question_id: benchmarks::is_question_id,
        states_answer: |text| Visible::of(text).marked_text().is_some(),
        binary_readers,
    }
}

/// The bank that a harness report carries, as the first benchmark that can read it has it.
fn carried_bank(logged: &[LoggedQuestion], batch: &str, name: &str) -> Option<Bank> {
    for benchmark in benchmarks::all() {
        let mut ids = HashSet::new();
        let mut questions: Vec<_> = logged
            .iter()
            .filter_map(|question| benchmark.logged_question(question))
            .collect();
        questions.retain(|question| ids.insert(question.id.clone()));
        if !questions.is_empty() {
            return Some(Bank {
                id: benchmark.about().bank_id(batch, name),
                questions,
                ..Bank::default()
            });
        }
    }
    None
}

/// A run keeps what was skipped as sentences, so that its report can be read by itself.
pub fn predictions_of(contents: Contents, words: Words) -> Predictions {
    let mut problems = Vec::new();
    for skipped in contents.skipped {
        problems.push(Problem {
            detail: words.say(&skipped.reason),
            file: skipped.file,
            line: skipped.line,
        });
    }
    Predictions {
        carried_bank: carried_bank(
            &contents.logged_questions,
            &contents.logged_batch,
            &contents.logged_bank,
        ),
        files: contents.files,
        replies: contents.replies,
        problems,
        named_bank: contents.named_bank,
    }
}

fn is_report(input: &mut Input) -> Result<bool, ReadError> {
    let is_report = document::is_report(&mut input.reader);
    input
        .reader
        .rewind()
        .map_err(|error| ReadError::of_io(&input.name, error))?;
    Ok(is_report)
}

fn read_report(input: &mut Input, words: Words) -> Result<Run> {
    // A report holds each reply, and what was read of it.
    if input.size > 2 * MAX_REPLY_BYTES as u64 {
        return Err(too_many_reply_bytes(&input.name).into());
    }
    let mut bytes = Vec::new();
    input
        .reader
        .read_to_end(&mut bytes)
        .map_err(|error| ReadError::of_io(&input.name, error))?;
    document::open(&input.name, &bytes, words)
}

/// The files together are one run, or else the one file is a report that was exported earlier.
pub fn read(
    mut inputs: Vec<Input>,
    fields: &Fields,
    binary_readers: Option<&'static BinaryReaders>,
    words: Words,
) -> Result<Dropped> {
    let is_alone = inputs.len() == 1;
    for input in &mut inputs {
        if !is_report(input)? {
            continue;
        }
        if !is_alone {
            return Err(Error::input(words.report_among_files(&input.name)));
        }
        return Ok(Dropped::Report(read_report(input, words)?.into()));
    }
    let contents = vitalscope_predictions::read(inputs, fields, setup(binary_readers))?;
    Ok(Dropped::Predictions(predictions_of(contents, words).into()))
}
