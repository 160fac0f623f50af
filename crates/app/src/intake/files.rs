//! From the files that a user gives to a run's predictions, with what the benchmarks add to reading
//! them.

use super::joining;
use super::names;
use crate::AppError;
use crate::benchmarks;
use crate::export::report as document;
use std::collections::HashSet;
use std::io::{Read, Seek};
use vitalscope_message::{Result, Say};
use vitalscope_model::{Bank, LoggedQuestion, Predictions, Problem, Run};
use vitalscope_predictions::Files;
use vitalscope_predictions::{
    BinaryReaders, Contents, Fields, MAX_REPLY_BYTES, ReadError, Setup, too_many_reply_bytes,
};
use vitalscope_scoring::Worth;
use vitalscope_scoring::statement::Visible;
use vitalscope_source::Input;

/// What the files of one run turned out to be.
#[derive(Clone)]
pub enum Dropped {
    /// One of our own JSON reports, which holds a whole run.
    Report(Box<Run>),
    /// Replies in any other format.
    Predictions {
        /// The replies, with what their files say of their bank.
        predictions: Box<Predictions>,
        /// Whether the files look like several runs, though they have been made one.
        seem_several_runs: bool,
    },
}

/// What the readers of predictions need to know of the benchmarks.
pub fn setup(binary_readers: Option<&'static BinaryReaders>) -> Setup {
    Setup {
        is_question_id: benchmarks::is_question_id,
        benchmark_of: |id| Some(benchmarks::of_question(id)?.id),
        needs_retry: |reply| {
            let is_final = |benchmark| Worth::of(benchmark, reply).is_final();
            !benchmarks::all().into_iter().all(is_final)
        },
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
pub fn predictions_of(contents: Contents, say: Say) -> Predictions {
    let mut problems = Vec::new();
    for skipped in contents.skipped {
        problems.push(Problem {
            detail: say(&skipped.reason),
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

fn read_report(input: &mut Input) -> Result<Run> {
    // A report holds each reply, and what was read of it.
    if input.size > 2 * MAX_REPLY_BYTES as u64 {
        return Err(too_many_reply_bytes(&input.name).into());
    }
    let mut bytes = Vec::new();
    input
        .reader
        .read_to_end(&mut bytes)
        .map_err(|error| ReadError::of_io(&input.name, error))?;
    document::open(&input.name, &bytes)
}

/// Takes our own reports out of the files.
fn take_reports(inputs: &mut Vec<Input>) -> Result<Vec<Input>, ReadError> {
    let mut reports = Vec::new();
    for mut input in std::mem::take(inputs) {
        match is_report(&mut input)? {
            true => reports.push(input),
            false => inputs.push(input),
        }
    }
    Ok(reports)
}

/// The runs of the files that are reports.
pub(crate) fn read_reports(inputs: &mut Vec<Input>) -> Result<Vec<Run>> {
    take_reports(inputs)?.iter_mut().map(read_report).collect()
}

/// What the files that are not reports hold, run by run.
pub(crate) fn read_runs(
    mut inputs: Vec<Input>,
    fields: &Fields,
    binary_readers: Option<&'static BinaryReaders>,
) -> Result<Vec<Contents>, ReadError> {
    let reports = take_reports(&mut inputs)?;
    if inputs.is_empty() && !reports.is_empty() {
        return Ok(Vec::new());
    }
    Files::read(inputs, fields, setup(binary_readers))?.into_runs()
}

/// Runs that were read together, each with its bank.
pub(crate) fn named_runs(placed: Vec<(Bank, Predictions)>) -> Result<Vec<Run>> {
    let run = |(bank, predictions)| joining::run(bank, predictions);
    let mut runs = placed.into_iter().map(run).collect::<Result<Vec<_>>>()?;
    names::give(&mut runs);
    Ok(runs)
}

/// The files together are one run, or else the one file is a report that was exported earlier.
pub fn read_as_one(mut inputs: Vec<Input>, fields: &Fields, say: Say) -> Result<Dropped> {
    match &mut take_reports(&mut inputs)?[..] {
        [] => {}
        [report] if inputs.is_empty() => {
            return Ok(Dropped::Report(read_report(report)?.into()));
        }
        [report, ..] => {
            return Err(AppError::ReportAmongFiles {
                file: report.name.to_string(),
            }
            .into());
        }
    }
    let files = Files::read(
        inputs,
        fields,
        setup(Some(&vitalscope_predictions::BINARY_READERS)),
    )?;
    Ok(Dropped::Predictions {
        seem_several_runs: files.seem_several_runs(),
        predictions: predictions_of(files.into_one_run()?, say).into(),
    })
}

/// Joins what was read to its bank: the one that was given, or else the one that the files carry.
pub fn join(dropped: Dropped, bank: Option<Bank>) -> Result<Run> {
    match (dropped, bank) {
        (Dropped::Report(run), None) => Ok(*run),
        (Dropped::Report(run), Some(bank)) => joining::moved(*run, bank),
        (Dropped::Predictions { predictions, .. }, bank) => {
            let bank = bank.or_else(|| predictions.carried_bank.clone());
            let mut run = joining::run(bank.ok_or(AppError::NeedsQuestions)?, *predictions)?;
            // Runs are often told apart by their folders alone.
            if let Some(folder) = names::folder(&run.predictions) {
                run.name = format!("{folder}/{}", run.name);
            }
            Ok(run)
        }
    }
}
