//! `vitalscope score`.

use super::check::{listed, recognised};
use super::gates::Gates;
use super::loading::Files;
use super::{eee, judge};
use vitalscope_app::agents::Desk;
use vitalscope_app::export::Export;
use vitalscope_app::{Citation, Scored, Voice, benchmarks};
use vitalscope_machine::hub::Hub;
use vitalscope_machine::terminal::{aligned, note, print, printable};
use vitalscope_message::{Error, Result};
use vitalscope_model::Provenance;
use vitalscope_scoring::Concern;
use vitalscope_scoring::account::{self, Loss};
use vitalscope_text::figures::{count, fixed, points, points_or_dash};
use vitalscope_words::{Words, tables};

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
    /// Name the slips among the lost points. It reads the records beside the bank's file, or else
    /// downloads them
    #[arg(long)]
    slips: bool,
    #[command(flatten)]
    gates: Gates,
    #[command(flatten)]
    judge: judge::Options,
    #[command(flatten)]
    eee: eee::Options,
}

fn plain_report(scored: &Scored) -> String {
    let summary = &scored.summary;
    let table = aligned(&tables::score_rows(summary, WORDS));
    let losses = scored.account();
    let line = |(loss, points): (&Loss, f64)| {
        vec![
            WORDS.facet_value("cause", &loss.cause),
            fixed(points, 1),
            count(loss.ids.len()),
        ]
    };
    let header = [WORDS.causes_title(), WORDS.slips_lost(), WORDS.questions()].map(String::from);
    let lines = losses.iter().zip(account::rounded(&losses)).map(line);
    let account = match losses.is_empty() {
        true => String::new(),
        false => aligned(&Vec::from_iter([header.into()].into_iter().chain(lines))) + "\n",
    };
    let causes: String = scored
        .causes()
        .iter()
        .map(|cause| WORDS.cause(cause) + "\n")
        .collect();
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
        "{table}\n{account}{}\n{notes}{causes}{}",
        tables::caption(scored, WORDS),
        recognised(&scored.run)
    )
}

fn report(output: Output, scored: &Scored) -> Result<String> {
    Ok(match output {
        Output::Text => printable(&plain_report(scored)),
        Output::Json => scored.export(&Export::Json, &WORDS)? + "\n",
        Output::Csv => scored.export(&Export::Csv, &WORDS)?,
        Output::Markdown => scored.export(&Export::Markdown, &WORDS)?,
        Output::Latex => scored.export(&Export::Latex, &WORDS)?,
        Output::Citation => {
            let Citation { method, bibtex, .. } = WORDS.citation(scored);
            printable(&format!("{method}\n\n{bibtex}\n"))
        }
    })
}

fn with_slips(scored: &Scored, files: &Files) -> Result<Scored> {
    let (bank, hub) = (&scored.run.bank, Hub::from_environment());
    let records = files.reader.records_beside(bank);
    let mut desk = Desk::new(hub.datasets(), Provenance::of(bank), records.as_deref());
    pollster::block_on(scored.with_all_slips(async |question| desk.case(question).await))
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
    Scored::require_answers(benchmarks::about(&run.bank.id), &run.bank)?;
    let mut baseline = gates.baseline(&files.reader, &run)?;
    let mut shortfall = judge::Shortfall::default();
    // A judged run against an estimated baseline would differ for that reason alone.
    for run in [&mut run].into_iter().chain(&mut baseline) {
        judge.apply(run, &mut shortfall)?;
    }
    let mut scored = Scored::new(run);
    let mut findings = WORDS.findings(&scored, &scored.findings());
    if scored.require_score().is_err() {
        return Err(Error::input(recognised(&scored.run) + &listed(&findings)));
    }
    if arguments.slips {
        scored = with_slips(&scored, files)?;
    }
    let output = if arguments.json {
        Output::Json
    } else {
        arguments.format
    };
    print(&report(output, &scored)?)?;
    // What bears on the score's meaning goes to standard error. `check` has the advice on wording
    // too.
    findings.retain(|finding| finding.concern <= Concern::CutOff);
    if !findings.is_empty() {
        note(&listed(&findings));
    }
    arguments.eee.write(&scored)?;
    let passes = gates.pass(&scored, baseline.map(Scored::new).as_ref())?;
    Ok(shortfall.report()? && passes)
}
