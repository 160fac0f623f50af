//! `vitalscope compare`: the table of several runs of one bank.

use super::judge;
use super::loading::Reader;
use std::path::PathBuf;
use vitalscope_app::Scored;
use vitalscope_app::field::Field;
use vitalscope_app::lineup::Lineup;
use vitalscope_machine::host::Native;
use vitalscope_machine::terminal::{aligned, note, print, printable};
use vitalscope_message::{Error, Result};
use vitalscope_scoring::ReadBy;
use vitalscope_source::Host;
use vitalscope_text::figures::{count, points};
use vitalscope_words::Words;
use vitalscope_words::compared::Compared;
use vitalscope_words::contrasts::Contrasts;

const WORDS: Words = Words::ENGLISH;

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Output {
    #[default]
    Text,
    Csv,
    Markdown,
    /// A booktabs table
    Latex,
    Json,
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
    /// Give the paired differences, on all questions and on each value of this facet, in place of the
    /// table of runs
    #[arg(long, value_name = "FACET")]
    by: Option<String>,
    /// Which reading of the replies to compare by
    #[arg(long, value_enum, default_value_t)]
    reading: Reading,
    /// For two runs: say how many questions it takes to detect a gap of this many points
    #[arg(long, value_name = "POINTS", default_value_t = 3.0)]
    gap: f64,
    #[command(flatten)]
    judge: judge::Options,
}

/// What two runs say of the gaps that their bank can detect.
fn sample_size(field: &Field, gap: f64) -> Option<String> {
    let (noise, questions) = field
        .standings()
        .noise([0, 1])
        .filter(|_| field.entrants.len() == 2)?;
    let mut sentences =
        vec![WORDS.smallest_gap(count(questions), points(noise.smallest_gap(questions)))];
    let needed = noise.questions_for(gap / 100.0);
    sentences.extend(needed.map(|needed| WORDS.questions_needed(gap, count(needed))));
    Some(format!(
        "{} {}\n",
        sentences.join(" "),
        WORDS.power_of_runs()
    ))
}

impl Arguments {
    fn lineup(&self, shortfall: &mut judge::Shortfall) -> Result<Lineup> {
        let mut lineup = Lineup::new(match self.reading {
            Reading::Official => ReadBy::Official,
            Reading::Careful => ReadBy::Careful,
        });
        for path in &self.runs {
            let (mut run, clues) = self.reader.separate_run(path)?;
            lineup.admit(&run.bank)?;
            self.judge.apply(&mut run, shortfall)?;
            let named = |error: Error| {
                Error::input(format!("{}: {}", path.display(), WORDS.say(&error.message)))
            };
            lineup
                .add(&Scored::new(run), clues, Native.now())
                .map_err(named)?;
        }
        if lineup.subsets_differ {
            note(WORDS.different_subsets());
        }
        Ok(lineup)
    }
}

fn differences(contrasts: &Contrasts, format: Output) -> String {
    match format {
        Output::Csv => contrasts.csv(),
        Output::Markdown => contrasts.markdown(),
        Output::Latex => contrasts.booktabs(),
        Output::Text | Output::Json => {
            let rows = aligned(&contrasts.text_rows().concat());
            printable(&format!("{rows}\n{}\n", contrasts.caption()))
        }
    }
}

/// Whether every reply that was sent to a judge got a verdict.
pub fn compare(arguments: &Arguments) -> Result<bool> {
    let (mut shortfall, by) = (judge::Shortfall::default(), arguments.by.as_deref());
    let Compared {
        field,
        table,
        differences: all,
        ablations,
    } = WORDS.compare(arguments.lineup(&mut shortfall)?, by)?;
    let mut text = match (arguments.format, by) {
        (Output::Json, _) => table.json(&all),
        (format, Some(_)) => differences(&all, format),
        (Output::Text, None) => {
            let rows = aligned(&table.text_rows().concat());
            let size = sample_size(&field, arguments.gap).unwrap_or_default();
            printable(&format!("{rows}\n{}\n{size}", table.caption()))
        }
        (Output::Csv, None) => table.csv(),
        (Output::Markdown, None) => table.markdown(),
        (Output::Latex, None) => table.booktabs(),
    };
    let has_one_table = by.is_some() || matches!(arguments.format, Output::Csv | Output::Json);
    if !has_one_table && !ablations.contrasts.is_empty() {
        text = format!("{text}\n{}", differences(&ablations, arguments.format));
    }
    print(&text)?;
    shortfall.report()
}
