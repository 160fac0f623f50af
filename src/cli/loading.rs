//! From the paths on a command line to runs, each with its bank.

use super::hub::Hub;
use super::names;
use super::terminal::note;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use vitalscope_app::AppError;
use vitalscope_app::benchmarks;
use vitalscope_app::disk::{banks, inputs};
use vitalscope_app::intake::files::{self, Dropped};
use vitalscope_app::intake::names::Clues;
use vitalscope_app::intake::place;
use vitalscope_message::{Error, Result};
use vitalscope_model::{Bank, Predictions, Run};
use vitalscope_predictions::Fields;
use vitalscope_scoring::choice::Candidate;
use vitalscope_scoring::subset::{self, Subset};
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

/// How to read predictions.
#[derive(clap::Args)]
pub struct Reader {
    /// A questions file, or a name such as esl/202604/full-20260324 or wearableqa. For a subset, add
    /// ~SIZE-SEED or ~SIZE-SEED-FACET [default: the bank that the ids are from]
    #[arg(long, value_name = "BANK")]
    questions: Option<PathBuf>,
    /// The field or column that holds the question's id
    #[arg(long, value_name = "NAME")]
    id_field: Option<String>,
    /// The field or column that holds the reply
    #[arg(long, value_name = "NAME")]
    answer_field: Option<String>,
    /// How many times each question was asked, for evalscope's predictions without their reviews
    #[arg(long, value_name = "N")]
    repeats: Option<NonZeroUsize>,
    /// The bank that was given is read once, since it may be a pipe.
    #[arg(skip)]
    given_bank: OnceLock<Result<Option<Bank>>>,
}

#[derive(clap::Args)]
pub struct Files {
    #[command(flatten)]
    pub reader: Reader,
    /// The files or folders of one run, in any accepted format. `-` is standard input
    #[arg(required = true)]
    predictions: Vec<PathBuf>,
}

impl Files {
    pub fn load(&self) -> Result<Run> {
        self.reader.one_run(&self.predictions)
    }

    /// Whether a file is among those that are read.
    pub fn includes(&self, file: &Path) -> bool {
        let given = self.predictions.iter().chain(&self.reader.questions);
        let mut given = given.filter_map(|path| path.canonicalize().ok());
        let file = file.canonicalize();
        file.is_ok_and(|file| given.any(|path| file.starts_with(path)))
    }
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
    if let Some(id) = names::parse(argument) {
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
fn joined(bank: Option<Bank>, dropped: Dropped) -> Result<Run> {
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

impl Reader {
    fn read(&self, paths: &[PathBuf]) -> Result<Dropped> {
        let fields = Fields {
            id: self.id_field.clone(),
            answer: self.answer_field.clone(),
            repeats: self.repeats.map(NonZeroUsize::get),
            runs: None,
        };
        files::read_as_one(inputs::open_all(paths)?, &fields, WORDS.sayer())
    }

    fn bank(&self) -> Result<Option<Bank>> {
        let read = || self.questions.as_deref().map(read_bank).transpose();
        self.given_bank.get_or_init(read).clone()
    }

    /// The error for a bank and a run that were given in each other's place, if they were.
    fn swapped(&self, paths: &[PathBuf]) -> Option<Error> {
        let run = self.questions.as_ref().filter(|path| path.is_file())?;
        let is_bank = |path: &&PathBuf| path.is_file() && read_bank(path).is_ok();
        let bank = paths.iter().find(is_bank)?;
        self.read(std::slice::from_ref(run)).ok()?;
        Some(Error::input(WORDS.swapped(bank.display(), run.display())))
    }

    fn one_run(&self, paths: &[PathBuf]) -> Result<Run> {
        let (bank, dropped) = rayon::join(|| self.bank(), || self.read(paths));
        let bank = bank.map_err(|error| self.swapped(paths).unwrap_or(error))?;
        joined(bank, dropped?)
    }

    /// One file or folder, on a bank that is already known.
    pub fn run_on(&self, bank: &Bank, path: &Path) -> Result<Run> {
        // The bank may be a subset that was drawn for another run, so the one given comes first.
        let bank = self.bank()?.unwrap_or_else(|| bank.clone());
        joined(Some(bank), self.read(&[path.into()])?)
    }

    /// A file or a folder as a run of its own, with what it can be named by.
    pub fn separate_run(&self, path: &Path) -> Result<(Run, Clues)> {
        let (bank, dropped) = (self.bank()?, self.read(&[path.into()])?);
        let clues = match dropped {
            Dropped::Report(_) => Clues::named,
            Dropped::Predictions { .. } => Clues::of,
        };
        let run = joined(bank, dropped)?;
        let clues = clues(&run);
        Ok((run, clues))
    }
}
