//! `vitalscope score`.

use super::check::{listed, recognised};
use super::gates::Gates;
use super::loading::{Files, require_answers};
use super::terminal::{aligned, note, print, print_with, printable};
use super::{eee, judge};
use crate::benchmarks;
use crate::report::citation::Citation;
use crate::report::{document, tables};
use crate::wording::{WordedFinding, Words};
use std::io::Write;
use vitalscope_message::{Error, Result};
use vitalscope_model::Run;
use vitalscope_scoring::causes::{self, Cause, Subject};
use vitalscope_scoring::{Concern, Graded, Summary};
use vitalscope_text::figures::{count, points, points_or_dash};

const WORDS: Words = Words::ENGLISH;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Output {
    #[default]
    Text,
    /// The whole report
    Json,
    /// A row for each question
    Csv,
    Markdown,
    Latex,
    /// A sentence of method, and the benchmark's BibTeX
    Citation,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    files: Files,
    #[arg(long, value_enum, default_value_t)]
    format: Output,
    /// The same as --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    gates: Gates,
    #[command(flatten)]
    judge: judge::Options,
    #[command(flatten)]
    eee: eee::Options,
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
    let line = |cause: &Cause| format!("{}\n", WORDS.cause(cause));
    causes::find(&subjects).iter().map(line).collect()
}

fn plain_report(run: &Run, graded: &Graded, summary: &Summary) -> String {
    let rows = tables::score_rows(summary, WORDS);
    let table = aligned(&Vec::from_iter(rows.into_iter().map(Vec::from)));
    let exact = WORDS.rule_scored_only(
        points_or_dash(summary.rule_scored.mean),
        summary.rule_scored.n,
    );
    let careful = WORDS.careful_line(
        points_or_dash(summary.careful.mean),
        points(summary.lost.0),
        points(summary.lucky.0),
        count(summary.unsure),
    );
    let notes = [
        summary.total.estimate.then_some(exact),
        Some(careful),
        Some(WORDS.citation_flag().into()),
        (summary.differ > 0).then(|| WORDS.harness_differs(summary.differ)),
    ];
    let notes: String = notes
        .into_iter()
        .flatten()
        .map(|note| note + "\n")
        .collect();
    format!(
        "{table}\n{}\n{notes}{}{}",
        tables::caption(run, summary, WORDS),
        causes_of(run, graded),
        recognised(run)
    )
}

fn print_report(
    output: Output,
    run: &Run,
    graded: &Graded,
    summary: &Summary,
    findings: &[WordedFinding],
) -> Result<bool> {
    match output {
        Output::Text => print(&printable(&plain_report(run, graded, summary))),
        Output::Json => print_with(|out| {
            document::write_report(&mut *out, run, graded, summary, findings, WORDS)?;
            writeln!(out)
        }),
        Output::Csv => {
            let all = Vec::from_iter(0..graded.items.len());
            print(&tables::items_csv(run, graded, &all))
        }
        Output::Markdown => print(&tables::markdown(run, summary, WORDS)),
        Output::Citation => {
            let Citation { method, bibtex, .. } =
                Citation::new(graded.benchmark.about(), run, summary, WORDS);
            print(&printable(&format!("{method}\n\n{bibtex}\n")))
        }
        Output::Latex => print(&tables::latex(run, summary, WORDS)),
    }
}

/// Whether the gates pass, and every reply that was sent to a judge got a verdict.
pub fn score(arguments: &Arguments) -> Result<bool> {
    let Arguments {
        files,
        gates,
        judge,
        ..
    } = arguments;
    let mut run = files.load()?;
    require_answers(&run.bank)?;
    let mut baseline = gates.baseline(&files.reader, &run)?;
    // A judged run against an estimated baseline would differ for that reason alone.
    let shortfall = judge.apply([&mut run].into_iter().chain(&mut baseline))?;
    let graded = Graded::new(benchmarks::of(&run.bank.id), &run);
    let mut findings = WORDS.check(&run, &graded);
    if graded.matched.answered() == 0 {
        return Err(Error::input(recognised(&run) + &listed(&findings)));
    }
    let summary = Summary::new(&run, &graded);
    let output = if arguments.json {
        Output::Json
    } else {
        arguments.format
    };
    print_report(output, &run, &graded, &summary, &findings)?;
    // What bears on the score's meaning goes to standard error. `check` has the advice on wording
    // too.
    findings.retain(|finding| finding.concern <= Concern::Failed);
    if !findings.is_empty() {
        note(&listed(&findings));
    }
    arguments.eee.write(&run, &summary)?;
    let passes = gates.pass(&run, &graded, &summary, baseline.as_ref())?;
    Ok(shortfall.report()? && passes)
}
