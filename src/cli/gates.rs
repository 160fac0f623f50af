//! The flags by which `vitalscope score` fails a build.

use super::loading::Reader;
use std::path::{Path, PathBuf};
use vitalscope_app::Scored;
use vitalscope_machine::terminal::note;
use vitalscope_message::{Error, Result};
use vitalscope_model::Run;
use vitalscope_text::figures::signed_points;
use vitalscope_words::Words;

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

fn reaches(least: f64, scored: &Scored) -> bool {
    let ruling = scored.reaches(least);
    note(&WORDS.tell(ruling.clone()));
    ruling.passes()
}

fn holds_up(scored: &Scored, baseline: &Scored, path: &Path) -> Result<bool> {
    let change = scored
        .change_from(baseline)
        .ok_or_else(|| Error::input(WORDS.baseline_shares_too_little(path.display())))?;
    let (low, high) = change.interval;
    let figures = WORDS.gate_difference(
        path.display(),
        signed_points(change.difference),
        WORDS.span_of(signed_points(low), signed_points(high)),
        change.questions,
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

    pub fn pass(&self, scored: &Scored, baseline: Option<&Scored>) -> Result<bool> {
        let mut passes = self.fail_under.is_none_or(|least| reaches(least, scored));
        if let Some((baseline, path)) = baseline.zip(self.baseline.as_deref()) {
            passes &= holds_up(scored, baseline, path)?;
        }
        if scored.summary.total.estimate && (self.fail_under.is_some() || baseline.is_some()) {
            note(WORDS.gate_on_estimate());
        }
        Ok(passes)
    }
}
