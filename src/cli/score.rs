//! `vitalscope score` and `vitalscope check`.

use super::{bank, judge, note, print, print_with, printable};
use crate::error::{Error, Result};
use crate::grading::preflight::{self, Finding};
use crate::grading::{Concern, Matched};
use crate::model::Run;
use crate::predictions::{self, Dropped, Fields, Input};
use crate::report::{Graded, Summary, document, tables};
use crate::text;
use std::io::Write;
use std::path::{Path, PathBuf};

const PLACES_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Files {
    /// A questions file of either benchmark. A harness report, which carries its gold, needs none
    #[arg(long, value_name = "BANK")]
    questions: Option<PathBuf>,
    /// The files of one run, in any accepted format
    #[arg(required = true)]
    predictions: Vec<PathBuf>,
    /// The field or column that holds the question's id
    #[arg(long, value_name = "NAME")]
    id_field: Option<String>,
    /// The field or column that holds the reply
    #[arg(long, value_name = "NAME")]
    answer_field: Option<String>,
}

fn open(path: &Path) -> Result<Input> {
    let name = path.display().to_string();
    let opened = std::fs::File::open(path).and_then(|file| Ok((file.metadata()?, file)));
    match opened.map_err(|error| Error::input(text::cannot_read(&name, error)))? {
        (metadata, file) if metadata.is_file() => Ok(Input { name, size: metadata.len(), reader: Box::new(file) }),
        // A pipe cannot be rewound.
        _ => Ok(Input::bytes(&name, super::read_file(path)?)),
    }
}

fn load(files: &Files) -> Result<Run> {
    let read_bank = || files.questions.as_deref().map(|path| bank::read(open(path)?)).transpose();
    let read_run = || {
        let inputs = files.predictions.iter().map(|path| open(path)).collect::<Result<_>>()?;
        let fields = Fields { id: files.id_field.clone(), answer: files.answer_field.clone() };
        predictions::read_dropped(inputs, &fields, predictions::RARE)
    };
    let (bank, dropped) = rayon::join(read_bank, read_run);
    let bank = bank?;
    match dropped? {
        Dropped::Report(run) => Ok(Run { bank: bank.unwrap_or(run.bank), ..*run }),
        Dropped::Predictions(mut predictions) => {
            let bank = bank.or(predictions.carried_bank.take()).ok_or_else(|| Error::input(text::needs_questions()))?;
            Ok(Run::new(bank, *predictions))
        }
    }
}

fn recognised(run: &Run) -> String {
    run.predictions.files.iter().map(|file| text::file_note(file) + "\n").collect()
}

fn listed(findings: &[Finding]) -> String {
    let finding = |finding: &Finding| {
        let level = if finding.blocking { text::blocking() } else { text::warning() };
        let more = finding.count > PLACES_SHOWN;
        let places = finding.places[..finding.places.len().min(PLACES_SHOWN)].join("; ");
        format!("\n{level}: {}\n  {places}{}\n  {}\n", finding.message, if more { "; …" } else { "" }, finding.cure)
    };
    findings.iter().map(finding).collect()
}

pub fn check(files: &Files) -> Result<bool> {
    let run = load(files)?;
    let findings = preflight::check(&run, &Matched::new(&run.bank, &run.predictions));
    print(&printable(&format!("{}\n{}{}", preflight::verdict(&findings), recognised(&run), listed(&findings))))?;
    Ok(findings.iter().all(|finding| !finding.blocking))
}

fn plain_report(run: &Run, summary: &Summary) -> String {
    let rows = tables::score_rows(summary);
    let width = rows.iter().map(|row| row[0].chars().count()).max().unwrap_or_default();
    let table: String = rows
        .iter()
        .map(|[name, score, interval, n]| format!("{name:width$}  {score:>6}  {interval:>12}  {n:>5}\n"))
        .collect();
    let exact = text::rule_scored_only(text::points_or_dash(summary.rule_scored.mean), summary.rule_scored.n);
    let careful = text::careful_line(
        text::points_or_dash(summary.careful.mean),
        text::points(summary.lost.0),
        text::points(summary.lucky.0),
    );
    let differ = text::harness_differs(summary.differ);
    let notes = [summary.total.estimate.then_some(exact), Some(careful), (summary.differ > 0).then_some(differ)];
    let notes: String = notes.into_iter().flatten().map(|note| note + "\n").collect();
    format!("{table}\n{}\n{notes}{}", tables::caption(run, summary), recognised(run))
}

pub fn score(files: &Files, json: bool, judge: &judge::Options) -> Result<()> {
    let mut run = load(files)?;
    if !run.bank.has_answers() {
        return Err(Error::input(text::withheld_cannot_score(&run.bank.id)));
    }
    judge.apply(&mut run)?;
    let graded = Graded::new(&run);
    let mut findings = preflight::check(&run, &graded.matched);
    if graded.matched.answered() == 0 {
        return Err(Error::input(format!("{}{}", recognised(&run), listed(&findings))));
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
    // What bears on the score's meaning goes to standard error. `check` has the advice on wording too.
    findings.retain(|finding| finding.concern <= Concern::Failed);
    if !findings.is_empty() {
        note(&listed(&findings));
    }
    // The process is about to end, and freeing these piece by piece takes a tenth of its time.
    std::mem::forget((run, graded));
    Ok(())
}
