//! `vitalscope compare`: the table of several runs of one bank.

use super::host::Native;
use super::judge;
use super::loading::{Reader, require_answers};
use super::terminal::note;
use super::terminal::{aligned, print, printable};
use crate::benchmarks;
use crate::report::run_table::{RunLine, RunTable};
use crate::wording::Words;
use std::path::PathBuf;
use vitalscope_message::{Error, Result};
use vitalscope_model::{Provenance, Run};
use vitalscope_scoring::standings::{Scorecard, Standings};
use vitalscope_scoring::{Graded, ReadBy, compare, subset};
use vitalscope_source::Host;
use vitalscope_text::figures::{count, points};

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

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Reading {
    /// What the publisher's scorer gives
    #[default]
    Official,
    /// What each reply means to an attentive reader
    Careful,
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
    /// Which reading of the replies to compare by
    #[arg(long, value_enum, default_value_t)]
    reading: Reading,
    /// For two runs: say how many questions it takes to detect a gap of this many points
    #[arg(long, value_name = "POINTS", default_value_t = 3.0)]
    gap: f64,
    #[command(flatten)]
    judge: judge::Options,
}

fn require_one_bank(runs: &[Run]) -> Result<()> {
    let first = &runs[0].bank;
    match runs
        .iter()
        .find(|run| subset::whole(&run.bank.id) != subset::whole(&first.id))
    {
        None => require_answers(first),
        Some(other) => {
            let [a, b] = [first, &other.bank].map(|bank| benchmarks::name_of(&bank.id));
            Err(Error::input(WORDS.different_banks(a, b)))
        }
    }
}

fn graded(run: &Run) -> Result<Graded> {
    let graded = Graded::new(benchmarks::of(&run.bank.id), run);
    if graded.matched.answered() == 0 {
        let reason = WORDS.nothing_matches(benchmarks::name_of(&run.bank.id));
        return Err(Error::input(format!("{}: {reason}", run.name)));
    }
    Ok(graded)
}

/// What two runs say of the gaps that their bank can detect.
fn sample_size(runs: &[Run], graded: &[Graded], reading: ReadBy, gap: f64) -> Option<String> {
    let [first, second] = runs else { return None };
    let comparison = compare::compare((first, &graded[0]), (second, &graded[1]), reading)?;
    let (noise, questions) = (comparison.noise?, comparison.total.paired.n);
    let smallest = WORDS.smallest_gap(count(questions), points(noise.smallest_gap(questions)));
    let needed = noise
        .questions_for(gap / 100.0)
        .map(|needed| WORDS.questions_needed(gap, count(needed)));
    Some(format!(
        "{smallest} {} {}\n",
        needed.unwrap_or_default(),
        WORDS.power_of_runs()
    ))
}

fn table_of(runs: &[Run], graded: &[Graded], reading: ReadBy) -> RunTable {
    // Runs on different subsets of a bank are set against each other on what they share.
    let bank = &runs[0].bank;
    let benchmark = benchmarks::of(&bank.id);
    let card = |(run, graded)| Scorecard::new(run, graded, reading);
    let cards: Vec<_> = runs.iter().zip(graded).map(card).collect();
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
    RunTable {
        reading,
        from: Provenance::of(bank),
        baseline: lines[0].id.clone(),
        lines,
        shows_published: false,
        words: WORDS,
        zone_offset: 0.0,
    }
}

/// Whether every reply that was sent to a judge got a verdict.
pub fn compare(arguments: &Arguments) -> Result<bool> {
    let mut runs = arguments.reader.separate_runs(&arguments.runs)?;
    require_one_bank(&runs)?;
    let shortfall = arguments.judge.apply(&mut runs)?;
    let reading = match arguments.reading {
        Reading::Official => ReadBy::Official,
        Reading::Careful => ReadBy::Careful,
    };
    let graded = runs.iter().map(graded).collect::<Result<Vec<_>>>()?;
    let table = table_of(&runs, &graded, reading);
    if runs.iter().any(|run| run.bank.id != runs[0].bank.id) {
        note(WORDS.different_subsets());
    }
    print(&match arguments.format {
        Output::Text => {
            let rows = aligned(&table.text_rows().concat());
            let size = sample_size(&runs, &graded, reading, arguments.gap).unwrap_or_default();
            printable(&format!("{rows}\n{}\n{size}", table.caption()))
        }
        Output::Csv => table.csv(),
        Output::Markdown => table.markdown(),
        Output::Latex => table.booktabs(),
    })?;
    shortfall.report()
}
