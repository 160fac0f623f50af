//! From a name or a path to a bank, and from predictions to a run on its bank.

use crate::hub::Hub;
use crate::terminal::note;
use std::path::Path;
use vitalscope_app::disk::{banks, inputs};
use vitalscope_app::intake::files::{self, Dropped};
use vitalscope_app::intake::names::Clues;
use vitalscope_app::intake::place;
use vitalscope_app::{AppError, benchmarks};
use vitalscope_message::{Error, Result};
use vitalscope_model::{Bank, BankId, Predictions, Run};
use vitalscope_scoring::choice::Candidate;
use vitalscope_scoring::subset::{self, Subset};
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

/// What an argument names on the Hub. A file or a folder of that name comes first.
pub fn name_in(argument: &Path) -> Option<BankId> {
    let name = argument.to_str().filter(|_| !argument.exists())?;
    benchmarks::bank_at(name)
}

/// The file that an argument names, and the subset of it if its name ends in one.
pub fn bank_file(argument: &Path) -> (&Path, Option<Subset>) {
    match argument
        .to_str()
        .filter(|_| !argument.exists())
        .map(subset::split)
    {
        Some((file, subset)) => (Path::new(file), subset),
        None => (argument, None),
    }
}

/// From a file or by its name, with the Hub through which its prompts and records are read.
pub fn bank_with_hub(argument: &Path) -> Result<(Bank, Hub)> {
    let mut hub = Hub::from_environment();
    if let Some(id) = name_in(argument) {
        let bank = pollster::block_on(benchmarks::bank(&hub.datasets(), &id, ""))?;
        return Ok((Bank::clone(&bank), hub));
    }
    let (file, subset) = bank_file(argument);
    hub.local = Some(file.into());
    let mut input = inputs::open(file)?;
    hub.local_lines = banks::as_lines(&mut input)?.map(Into::into);
    let bank = banks::read_bank(input)?;
    Ok((
        match subset {
            Some(subset) => subset.draw(&bank)?,
            None => bank,
        },
        hub,
    ))
}

/// The bank alone.
pub fn read_bank(argument: &Path) -> Result<Bank> {
    Ok(bank_with_hub(argument)?.0)
}

fn unclear_bank(candidates: &[Candidate]) -> Error {
    let line = |bank: &Candidate| {
        let name = benchmarks::path_of(&bank.bank);
        format!(
            "\n  {}",
            WORDS.bank_holds(name, bank.held, bank.ids, bank.questions)
        )
    };
    let holding = candidates.iter().filter(|bank| bank.held > 0);
    match holding.map(line).collect::<String>() {
        lines if lines.is_empty() => Error::from(AppError::NeedsQuestions),
        lines => Error::input(WORDS.bank_is_unclear().to_owned() + &lines),
    }
}

fn find_bank(predictions: &Predictions) -> Result<Bank> {
    let hub = Hub::from_environment();
    let placed = pollster::block_on(place(&hub.datasets(), predictions));
    let placed = placed
        .map_err(|error| Error::new(error.kind, WORDS.bank_not_found(WORDS.say(&error.message))))?;
    let bank = placed.map_err(|candidates| unclear_bank(&candidates))?;
    note(&WORDS.found_bank(benchmarks::path_of(&bank.id)));
    Ok(bank)
}

/// Joins what was read to the bank that was given, or that it carries, or else that its ids are from.
pub fn joined(bank: Option<Bank>, dropped: Dropped) -> Result<Run> {
    let Dropped::Predictions {
        predictions,
        seem_several_runs,
    } = &dropped
    else {
        return files::join(dropped, bank);
    };
    if *seem_several_runs {
        note(WORDS.seem_several_runs());
    }
    match bank {
        None if predictions.carried_bank.is_none() => {
            let bank = find_bank(predictions)?;
            files::join(dropped, Some(bank))
        }
        bank => files::join(dropped, bank),
    }
}

/// The same, with what the run can be named by among others.
pub fn joined_with_clues(bank: Option<Bank>, dropped: Dropped) -> Result<(Run, Clues)> {
    let clues = match dropped {
        Dropped::Report(_) => Clues::named,
        Dropped::Predictions { .. } => Clues::of,
    };
    let run = joined(bank, dropped)?;
    let clues = clues(&run);
    Ok((run, clues))
}
