//! `vitalscope score` and `vitalscope check`.

use super::judge;
use super::terminal::{note, print, print_with, printable};
use crate::benchmarks;
use crate::library::{inputs, local};
use crate::report::files::Dropped;
use crate::report::{document, tables};
use crate::wording::{WordedFinding, Words};
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use vitalscope_message::{Error, Result};
use vitalscope_model::Run;
use vitalscope_predictions::Fields;
use vitalscope_scoring::causes::{self, Cause, Subject};
use vitalscope_scoring::{Concern, Graded, Matched, Summary, preflight};
use vitalscope_text::figures;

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
        runs: None,
    };
    local::read_run(paths, &fields)
}

/// The error for a bank and a run that were given in each other's place, if they were.
fn swapped(files: &Files) -> Option<Error> {
    let run = files.questions.as_ref().filter(|path| path.is_file())?;
    let is_bank =
        |path: &&PathBuf| path.is_file() && inputs::open(path).and_then(local::read_bank).is_ok();
    let bank = files.predictions.iter().find(is_bank)?;
    read_run(files, std::slice::from_ref(run)).ok()?;
    Some(Error::input(
        Words::ENGLISH.swapped(bank.display(), run.display()),
    ))
}

fn load(files: &Files) -> Result<Run> {
    let read_bank = || {
        files
            .questions
            .as_deref()
            .map(|path| local::read_bank(inputs::open(path)?))
            .transpose()
    };
    let (bank, dropped) = rayon::join(read_bank, || read_run(files, &files.predictions));
    let bank = bank.map_err(|error| swapped(files).unwrap_or(error))?;
    let dropped = dropped?;
    if matches!(
        dropped,
        Dropped::Predictions {
            seem_several_runs: true,
            ..
        }
    ) {
        note(Words::ENGLISH.seem_several_runs());
    }
    local::run_on(bank, dropped)
}

fn recognised(run: &Run) -> String {
    run.predictions
        .files
        .iter()
        .map(|file| Words::ENGLISH.file_note(file) + "\n")
        .collect()
}

fn listed(findings: &[WordedFinding]) -> String {
    let finding = |finding: &WordedFinding| {
        let level = if finding.blocking {
            Words::ENGLISH.blocking()
        } else {
            Words::ENGLISH.warning()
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
    let benchmark = benchmarks::of(&run.bank.id);
    let matched = Matched::new(benchmark, &run.bank, &run.predictions);
    let findings = preflight::check(benchmark, &run, &matched);
    let readiness = preflight::readiness(benchmark.about(), &findings);
    print(&printable(&format!(
        "{}\n{}{}",
        Words::ENGLISH.say(&readiness.into()),
        recognised(&run),
        listed(&Words::ENGLISH.findings(&findings, benchmark.about(), &run, &matched))
    )))?;
    Ok(findings.iter().all(|finding| !finding.blocking))
}

/// The biggest causes of lost points, apart from slips, which need the records.
fn causes_of(run: &Run, graded: &Graded) -> String {
    let groups = causes::groups(graded.benchmark, &run.bank.questions);
    let subject = |(item, groups)| Subject {
        item,
        groups,
        slip: None,
    };
    let subjects: Vec<_> = graded.items.iter().zip(&groups).map(subject).collect();
    let line = |cause: &Cause| format!("{}\n", Words::ENGLISH.cause(cause));
    causes::find(&subjects).iter().map(line).collect()
}

fn plain_report(run: &Run, graded: &Graded, summary: &Summary) -> String {
    let rows = tables::score_rows(summary, Words::ENGLISH);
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
    let exact = Words::ENGLISH.rule_scored_only(
        figures::points_or_dash(summary.rule_scored.mean),
        summary.rule_scored.n,
    );
    let careful = Words::ENGLISH.careful_line(
        figures::points_or_dash(summary.careful.mean),
        figures::points(summary.lost.0),
        figures::points(summary.lucky.0),
        figures::count(summary.unsure),
    );
    let differ = Words::ENGLISH.harness_differs(summary.differ);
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
        "{table}\n{}\n{notes}{}{}",
        tables::caption(run, summary, Words::ENGLISH),
        causes_of(run, graded),
        recognised(run)
    )
}

/// Whether every reply that was sent to a judge got a verdict.
pub fn score(files: &Files, json: bool, judge: &judge::Options) -> Result<bool> {
    let mut run = load(files)?;
    if !run.bank.has_answers() {
        return Err(Error::input(
            Words::ENGLISH.withheld_cannot_score(benchmarks::name_of(&run.bank.id)),
        ));
    }
    let shortfall = judge.apply(&mut run)?;
    let graded = Graded::new(benchmarks::of(&run.bank.id), &run);
    let mut findings = Words::ENGLISH.check(&run, &graded);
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
            document::write_report(
                &mut *out,
                &run,
                &graded,
                &summary,
                &findings,
                Words::ENGLISH,
            )?;
            writeln!(out)
        })?;
    } else {
        print(&printable(&plain_report(&run, &graded, &summary)))?;
    }
    // What bears on the score's meaning goes to standard error. `check` has the advice on wording
    // too.
    findings.retain(|finding| finding.concern <= Concern::Failed);
    if !findings.is_empty() {
        note(&listed(&findings));
    }
    if shortfall.unjudged > 0 {
        note(&Words::ENGLISH.judge_fell_short(shortfall.unjudged));
    }
    shortfall.stopped.map_or(Ok(shortfall.unjudged == 0), Err)
}
