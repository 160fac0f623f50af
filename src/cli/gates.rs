//! The flags by which `vitalscope score` fails a build.

use super::loading::Reader;
use super::terminal::note;
use crate::wording::Words;
use std::path::{Path, PathBuf};
use vitalscope_message::{Error, Result};
use vitalscope_model::Run;
use vitalscope_scoring::gate::{self, Change};
use vitalscope_scoring::{Graded, Summary};
use vitalscope_text::figures::signed_points;

const WORDS: Words = Words::ENGLISH;

#[derive(clap::Args)]
#[command(next_help_heading = "For continuous integration (a failure exits with 1)")]
pub struct Gates {
    /// Fail if the score by question is under this, out of 100
    #[arg(long, value_name = "POINTS", value_parser = parse_points)]
    fail_under: Option<f64>,
    /// Fail if the run is worse than this earlier one by more than chance would explain
    #[arg(long, value_name = "PREDICTIONS")]
    baseline: Option<PathBuf>,
}

/// 0.6 probably means 60 points, and taken at its word it would pass every run.
fn parse_points(text: &str) -> Result<f64, &'static str> {
    let is_clear = |points: &f64| *points == 0.0 || *points > 1.0 && *points <= 100.0;
    let points = text.trim_end_matches('%').parse().ok().filter(is_clear);
    points.ok_or(WORDS.not_points())
}

fn reaches(least: f64, graded: &Graded) -> bool {
    let ruling = gate::threshold(graded, least);
    note(&WORDS.say(&ruling.clone().into()));
    ruling.passes()
}

fn holds_up(run: &Run, graded: &Graded, baseline: &Run, path: &Path) -> Result<bool> {
    let baseline_graded = Graded::new(graded.benchmark, baseline);
    let change = Change::new((run, graded), (baseline, &baseline_graded))
        .ok_or_else(|| Error::input(WORDS.baseline_shares_too_little(path.display())))?;
    let difference = &change.difference;
    let (low, high) = difference.interval.unwrap_or_default();
    let figures = WORDS.gate_difference(
        path.display(),
        signed_points(difference.mean.unwrap_or_default()),
        WORDS.span_of(signed_points(low), signed_points(high)),
        difference.n,
    );
    note(&format!(
        "{figures} {}",
        WORDS.say(&change.ruling.clone().into())
    ));
    if change.is_by_question {
        note(WORDS.gate_by_question());
    }
    Ok(change.ruling.passes())
}

impl Gates {
    pub fn baseline(&self, reader: &Reader, run: &Run) -> Result<Option<Run>> {
        let read = |path| reader.run_on(&run.bank, path);
        self.baseline.as_deref().map(read).transpose()
    }

    pub fn pass(
        &self,
        run: &Run,
        graded: &Graded,
        summary: &Summary,
        baseline: Option<&Run>,
    ) -> Result<bool> {
        let mut passes = self.fail_under.is_none_or(|least| reaches(least, graded));
        if let Some((baseline, path)) = baseline.zip(self.baseline.as_deref()) {
            passes &= holds_up(run, graded, baseline, path)?;
        }
        if summary.total.estimate && (self.fail_under.is_some() || baseline.is_some()) {
            note(WORDS.gate_on_estimate());
        }
        Ok(passes)
    }
}
