//! `vitalscope score` and `vitalscope check`.

use super::{judge, note, print, print_with, printable};
use crate::error::{Error, Result};
use crate::grading::preflight::{self, Finding};
use crate::grading::{Concern, Matched};
use crate::local::{self, bank, inputs};
use crate::model::Run;
use crate::predictions::{self, Dropped, Fields};
use crate::report::{Graded, Summary, document, tables};
use crate::text;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

const PLACES_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Files {
    /// A questions file of either benchmark. A harness report, which carries its gold, needs none
    #[arg(long, value_name = "BANK")]
    questions: Option<PathBuf>,
    /// The files or folders of one run, in any accepted format. `-` is standard input
    #[arg(required = true)]
    predictions: Vec<PathBuf>,
    /// The field or column that holds the question's id
    #[arg(long, value_name = "NAME")]
    id_field: Option<String>,
    /// The field or column that holds the reply
    #[arg(long, value_name = "NAME")]
    answer_field: Option<String>,
    /// How many times each question was asked, for evalscope's predictions without their reviews
    #[arg(long, value_name = "N")]
    repeats: Option<NonZeroUsize>,
}

fn read_run(files: &Files, paths: &[PathBuf]) -> Result<Dropped> {
    let repeats = files.repeats.map(NonZeroUsize::get);
    let fields = Fields {
        id: files.id_field.clone(),
        answer: files.answer_field.clone(),
        repeats,
    };
    predictions::read_dropped(inputs::open_all(paths)?, &fields, predictions::RARE)
}

/// The error for a bank and a run that were given in each other's place, if they were.
fn swapped(files: &Files) -> Option<Error> {
    let run = files.questions.as_ref().filter(|path| path.is_file())?;
    let is_bank =
        |path: &&PathBuf| path.is_file() && inputs::open(path).and_then(bank::read).is_ok();
    let bank = files.predictions.iter().find(is_bank)?;
    read_run(files, std::slice::from_ref(run)).ok()?;
    Some(Error::input(text::swapped(bank.display(), run.display())))
}

fn load(files: &Files) -> Result<Run> {
    let read_bank = || {
        files
            .questions
            .as_deref()
            .map(|path| bank::read(inputs::open(path)?))
            .transpose()
    };
    let (bank, dropped) = rayon::join(read_bank, || read_run(files, &files.predictions));
    let bank = bank.map_err(|error| swapped(files).unwrap_or(error))?;
    local::run_on(bank, dropped?)
}

fn recognised(run: &Run) -> String {
    run.predictions
        .files
        .iter()
        .map(|file| text::file_note(file) + "\n")
        .collect()
}

fn listed(findings: &[Finding]) -> String {
    let finding = |finding: &Finding| {
        let level = if finding.blocking {
            text::blocking()
        } else {
            text::warning()
        };
        let more = finding.count > PLACES_SHOWN;
        let places = finding.places[..finding.places.len().min(PLACES_SHOWN)].join("; ");
        format!(
            "\n{level}: {}\n  {places}{}\n  {}\n",
            finding.message,
            if more { "; …" } else { "" },
            finding.cure
        )
    };
    findings.iter().map(finding).collect()
}

pub fn check(files: &Files) -> Result<bool> {
    let run = load(files)?;
    let findings = preflight::check(&run, &Matched::new(&run.bank, &run.predictions));
    print(&printable(&format!(
        "{}\n{}{}",
        preflight::verdict(run.bank.id.benchmark, &findings),
        recognised(&run),
        listed(&findings)
    )))?;
    Ok(findings.iter().all(|finding| !finding.blocking))
}

fn plain_report(run: &Run, summary: &Summary) -> String {
    let rows = tables::score_rows(summary);
    let width = rows
        .iter()
        .map(|row| row[0].chars().count())
        .max()
        .unwrap_or_default();
    let table: String = rows
        .iter()
        .map(|[name, score, interval, n]| {
            format!("{name:width$}  {score:>6}  {interval:>12}  {n:>5}\n")
        })
        .collect();
    let exact = text::rule_scored_only(
        text::points_or_dash(summary.rule_scored.mean),
        summary.rule_scored.n,
    );
    let careful = text::careful_line(
        text::points_or_dash(summary.careful.mean),
        text::points(summary.lost.0),
        text::points(summary.lucky.0),
        text::count(summary.unsure),
    );
    let differ = text::harness_differs(summary.differ);
    let notes = [
        summary.total.estimate.then_some(exact),
        Some(careful),
        (summary.differ > 0).then_some(differ),
    ];
    let notes: String = notes
        .into_iter()
        .flatten()
        .map(|note| note + "\n")
        .collect();
    format!(
        "{table}\n{}\n{notes}{}",
        tables::caption(run, summary),
        recognised(run)
    )
}

/// Whether every reply that was sent to a judge got a verdict.
pub fn score(files: &Files, json: bool, judge: &judge::Options) -> Result<bool> {
    let mut run = load(files)?;
    if !run.bank.has_answers() {
        return Err(Error::input(text::withheld_cannot_score(&run.bank.id)));
    }
    let shortfall = judge.apply(&mut run)?;
    let graded = Graded::new(&run);
    let mut findings = preflight::check(&run, &graded.matched);
    if graded.matched.answered() == 0 {
        return Err(Error::input(format!(
            "{}{}",
            recognised(&run),
            listed(&findings)
        )));
    }
    let summary = Summary::new(&run, &graded);
    if json {
        print_with(|out| {
            document::write_report(&mut *out, &run, &graded, &summary, &findings)?;
            writeln!(out)
        })?;
    } else {
        print(&printable(&plain_report(&run, &summary)))?;
    }
    // What bears on the score's meaning goes to standard error. `check` has the advice on wording
    // too.
    findings.retain(|finding| finding.concern <= Concern::Failed);
    if !findings.is_empty() {
        note(&listed(&findings));
    }
    if shortfall.unjudged > 0 {
        note(&text::judge_fell_short(shortfall.unjudged));
    }
    shortfall.stopped.map_or(Ok(shortfall.unjudged == 0), Err)
}
