//! The library's public items. Each wraps its inside, which is free to change, so that these few
//! can stay fixed.

use std::fmt;
use std::path::Path;
use vitalscope_app::disk::{banks, inputs};
use vitalscope_app::export::Export;
use vitalscope_app::intake::files::{self, Dropped};
use vitalscope_app::{Scored, benchmarks};
use vitalscope_predictions::Fields;
use vitalscope_scoring::Benchmark;
use vitalscope_words::Words;

/// Why a file could not be read or scored. Its message names the file, the place and the cure.
#[derive(Debug)]
pub struct Error(vitalscope_message::Error);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&Words::ENGLISH.say(&self.0.message))
    }
}

impl std::error::Error for Error {}

/// A set of questions of one benchmark, with their gold answers.
pub struct Bank {
    benchmark: &'static dyn Benchmark,
    bank: vitalscope_model::Bank,
}

impl Bank {
    /// Reads a bank in any form in which it is published. The file is recognised by its content.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_among(&benchmarks::all(), path.as_ref())
    }

    /// Reads a bank of a benchmark of your own, which implements `vitalscope_scoring::Benchmark`.
    pub fn open_as(
        benchmark: &'static dyn Benchmark,
        path: impl AsRef<Path>,
    ) -> Result<Self, Error> {
        Self::open_among(&[benchmark], path.as_ref())
    }

    fn open_among(candidates: &[&'static dyn Benchmark], path: &Path) -> Result<Self, Error> {
        let file = inputs::open(path).map_err(Error)?;
        let (benchmark, bank) = banks::read_bank_of(candidates, file).map_err(Error)?;
        Ok(Self { benchmark, bank })
    }

    /// Each question's id and text, in the bank's order.
    pub fn questions(&self) -> impl Iterator<Item = (&str, &str)> {
        self.bank
            .questions
            .iter()
            .map(|question| (question.id.as_str(), question.text.as_str()))
    }
}

/// One model's replies.
pub struct Run(Dropped);

impl Run {
    /// Reads files or folders, in any accepted format, as one run.
    pub fn open(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let paths: Vec<_> = paths
            .into_iter()
            .map(|path| path.as_ref().to_owned())
            .collect();
        let inputs = inputs::open_all(&paths).map_err(Error)?;
        let read = files::read_as_one(inputs, &Fields::default(), Words::ENGLISH.sayer());
        read.map(Self).map_err(Error)
    }
}

/// A run's scores on a bank.
pub struct Report(Scored);

impl Report {
    /// The mean over the questions, from 0 to 1. It is `None` where no question has a score.
    pub fn total(&self) -> Option<f64> {
        self.0.summary.total.score
    }

    /// Whether the total is only an estimate, because some answers need a judge.
    pub fn is_estimate(&self) -> bool {
        self.0.summary.total.estimate
    }

    /// The total with failed requests counted as 0. It is `None` unless the total leaves some out.
    pub fn total_with_failures_as_zero(&self) -> Option<f64> {
        self.0.summary.failures_as_zero.mean
    }

    /// The whole report, with every item and slice, as `vitalscope score --json` prints it.
    pub fn to_json(&self) -> String {
        // It fails only for a map whose keys are not text, and a report has none.
        self.0
            .export(&Export::Json, &Words::ENGLISH)
            .unwrap_or_default()
    }
}

/// Scores a run by the benchmark's official rules.
///
/// It fails if the bank's answers are withheld, or if no reply is to one of its questions.
pub fn score(bank: &Bank, run: &Run) -> Result<Report, Error> {
    let run = files::join(run.0.clone(), Some(bank.bank.clone())).map_err(Error)?;
    let scored = Scored::by(bank.benchmark, run);
    scored.require_score().map_err(Error)?;
    Ok(Report(scored))
}
