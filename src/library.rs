//! The library's public items. Each wraps its inside, which is free to change, so that these few
//! can stay fixed.

use crate::grading::preflight;
use crate::local::{self, inputs};
use crate::predictions::{self, Dropped, Fields};
use crate::report::{Graded, Summary, document};
use crate::{error, model, text};
use std::fmt;
use std::path::Path;

/// Why a file could not be read or scored. Its message names the file, the place and the cure.
#[derive(Debug)]
pub struct Error(error::Error);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for Error {}

/// A set of questions of either benchmark, with their gold answers.
pub struct Bank(model::Bank);

impl Bank {
    /// Reads an ESL-Bench bank, or WearableQA's raw JSON, JSONL or Parquet. The file is recognised
    /// by its content.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        inputs::open(path.as_ref())
            .and_then(local::bank::read)
            .map(Self)
            .map_err(Error)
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
        let files = inputs::open_all(&paths).map_err(Error)?;
        predictions::read_dropped(files, &Fields::default(), predictions::RARE)
            .map(Self)
            .map_err(Error)
    }
}

/// A run's scores on a bank.
pub struct Report {
    run: model::Run,
    graded: Graded,
    summary: Summary,
}

impl Report {
    /// The mean over the questions, from 0 to 1. It is `None` where no question has a score.
    pub fn total(&self) -> Option<f64> {
        self.summary.total.score
    }

    /// Whether the total is only an estimate, because some answers need a judge.
    pub fn is_estimate(&self) -> bool {
        self.summary.total.estimate
    }

    /// The total with failed requests counted as 0. It is `None` unless the total leaves some out.
    pub fn total_with_failures_as_zero(&self) -> Option<f64> {
        self.summary.failures_as_zero.mean
    }

    /// The whole report, with every item and slice, as `vitalscope score --json` prints it.
    pub fn to_json(&self) -> String {
        let findings = preflight::check(&self.run, &self.graded.matched);
        document::report(&self.run, &self.graded, &self.summary, &findings)
    }
}

/// Scores a run by the benchmark's official rules.
///
/// It fails if the bank's answers are withheld, or if no reply is to one of its questions.
pub fn score(bank: &Bank, run: &Run) -> Result<Report, Error> {
    let refuse = |message| Err(Error(error::Error::input(message)));
    if !bank.0.has_answers() {
        return refuse(text::withheld_cannot_score(&bank.0.id));
    }
    let run = local::run_on(Some(bank.0.clone()), run.0.clone()).map_err(Error)?;
    let graded = Graded::new(&run);
    if graded.matched.answered() == 0 {
        return refuse(text::nothing_matches(&run.bank.id));
    }
    Ok(Report {
        summary: Summary::new(&run, &graded),
        run,
        graded,
    })
}
