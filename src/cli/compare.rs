//! `vitalscope compare`: the table of several runs of one bank.

use super::host::Native;
use super::judge;
use super::loading::{Reader, require_answers};
use super::terminal::{aligned, print, printable};
use crate::benchmarks;
use crate::report::run_table::{RunLine, RunTable};
use crate::wording::Words;
use std::path::PathBuf;
use vitalscope_message::{Error, Result};
use vitalscope_model::{Provenance, Run};
use vitalscope_scoring::standings::{Scorecard, Standings};
use vitalscope_scoring::{Graded, Summary};
use vitalscope_source::Host;

const WORDS: Words = Words::ENGLISH;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Output {
    #[default]
    Text,
    Csv,
    Markdown,
    /// A booktabs table
    Latex,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    reader: Reader,
    /// A file or a folder for each run. The first is the baseline
    #[arg(required = true, num_args = 2..)]
    runs: Vec<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Output,
    #[command(flatten)]
    judge: judge::Options,
}

fn require_one_bank(runs: &[Run]) -> Result<()> {
    let first = &runs[0].bank;
    match runs.iter().find(|run| run.bank.id != first.id) {
        None => require_answers(first),
        Some(other) => {
            let [a, b] = [first, &other.bank].map(|bank| benchmarks::name_of(&bank.id));
            Err(Error::input(WORDS.different_banks(a, b)))
        }
    }
}

fn scorecard(run: &Run) -> Result<Scorecard> {
    let graded = Graded::new(benchmarks::of(&run.bank.id), run);
    if graded.matched.answered() == 0 {
        let reason = WORDS.nothing_matches(benchmarks::name_of(&run.bank.id));
        return Err(Error::input(format!("{}: {reason}", run.name)));
    }
    Ok(Scorecard::new(run, &graded, &Summary::new(run, &graded)))
}

fn table_of(runs: &[Run]) -> Result<RunTable> {
    let bank = &runs[0].bank;
    let benchmark = benchmarks::of(&bank.id);
    let cards = runs.iter().map(scorecard).collect::<Result<Vec<_>>>()?;
    let gold = |question| benchmark.gold(question).unwrap_or_default();
    let golds: Vec<_> = bank.questions.iter().map(gold).collect();
    let differences = Standings::new(&bank.questions, &golds, &Vec::from_iter(&cards)).against(0);
    let added = Native::default().now();
    let mut lines = Vec::new();
    for (index, (card, difference)) in cards.into_iter().zip(differences).enumerate() {
        lines.push(RunLine {
            id: index.to_string(),
            name: runs[index].name.clone(),
            added,
            summary: card.summary,
            cost: card.cost,
            difference,
        });
    }
    Ok(RunTable {
        from: Provenance::of(bank),
        baseline: lines[0].id.clone(),
        lines,
        shows_published: false,
        words: WORDS,
        zone_offset: 0.0,
    })
}

/// Whether every reply that was sent to a judge got a verdict.
pub fn compare(arguments: &Arguments) -> Result<bool> {
    let mut runs = arguments.reader.separate_runs(&arguments.runs)?;
    require_one_bank(&runs)?;
    let shortfall = arguments.judge.apply(&mut runs)?;
    let table = table_of(&runs)?;
    print(&match arguments.format {
        Output::Text => {
            let rows = aligned(&table.text_rows().concat());
            printable(&format!("{rows}\n{}\n", table.caption()))
        }
        Output::Csv => table.csv(),
        Output::Markdown => table.markdown(),
        Output::Latex => table.booktabs(),
    })?;
    shortfall.report()
}
