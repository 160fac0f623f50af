//! The conditions on which `vitalscope score` fails, for continuous integration. Both count a
//! missing reply and a failed request as 0, so that a broken run cannot pass.

use super::loading::Reader;
use super::terminal::note;
use crate::wording::Words;
use std::path::{Path, PathBuf};
use vitalscope_message::{Error, Result};
use vitalscope_model::Run;
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::{Graded, Item, Status, Summary};
use vitalscope_text::figures::{points, signed_points};

const WORDS: Words = Words::ENGLISH;
/// A mean of many scores is not exact in its last digits.
const ROUNDING: f64 = 1e-9;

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

fn reaches(threshold: f64, summary: &Summary) -> bool {
    let score = summary.failures_as_zero.mean.or(summary.total.score);
    let score = score.unwrap_or_default();
    let passes = score * 100.0 + ROUNDING >= threshold;
    note(&match passes {
        true => WORDS.gate_reached(points(score), threshold),
        false => WORDS.gate_missed(points(score), threshold),
    });
    passes
}

/// The run less the baseline, on each question that the baseline has a score for.
fn difference(run: &Run, graded: &Graded, baseline: &Graded) -> Figure {
    let own_score = |item: &Item| item.score.or((item.status == Status::Error).then_some(0.0));
    let mut differences = Vec::new();
    for (index, question) in run.bank.questions.iter().enumerate() {
        let earlier = baseline.items[index].score_if_answered();
        if let Some((own, earlier)) = own_score(&graded.items[index]).zip(earlier) {
            differences.push((question.person(), own - earlier));
        }
    }
    Figure::of_differences(&differences, 1)
}

fn holds_up(run: &Run, graded: &Graded, baseline: &Run, path: &Path) -> Result<bool> {
    let paired = difference(run, graded, &Graded::new(graded.benchmark, baseline));
    let Some((mean, (low, high))) = paired.mean.zip(paired.interval) else {
        return Err(Error::input(
            WORDS.baseline_shares_too_little(path.display()),
        ));
    };
    let is_regression = paired.is_real() && mean < 0.0;
    let interval = WORDS.span_of(signed_points(low), signed_points(high));
    let verdict = match is_regression {
        true => WORDS.is_regression(),
        false => WORDS.is_no_regression(),
    };
    let figures = WORDS.gate_difference(path.display(), signed_points(mean), interval, paired.n);
    note(&format!("{figures} {verdict}"));
    Ok(!is_regression)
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
        let mut passes = self.fail_under.is_none_or(|least| reaches(least, summary));
        if let Some((baseline, path)) = baseline.zip(self.baseline.as_deref()) {
            passes &= holds_up(run, graded, baseline, path)?;
        }
        if summary.total.estimate && (self.fail_under.is_some() || baseline.is_some()) {
            note(WORDS.gate_on_estimate());
        }
        Ok(passes)
    }
}
