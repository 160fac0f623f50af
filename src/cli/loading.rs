//! From the paths on a command line to runs, each with its bank.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use vitalscope_app::agents::Desk;
use vitalscope_app::disk::inputs;
use vitalscope_app::intake::files::{self, Dropped};
use vitalscope_app::intake::names::Clues;
use vitalscope_machine::loading::{bank_file, joined, joined_with_clues, read_bank};
use vitalscope_message::{Error, Result};
use vitalscope_model::{Bank, Run};
use vitalscope_predictions::Fields;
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

    /// The files and folders that are read.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.predictions
            .iter()
            .chain(&self.reader.questions)
            .cloned()
            .collect()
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

    /// The folder of the bank's file, if its people's records stand there.
    pub fn records_beside(&self, bank: &Bank) -> Option<PathBuf> {
        Desk::records_beside(bank_file(self.questions.as_ref()?).0, bank)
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
        joined_with_clues(self.bank()?, self.read(&[path.into()])?)
    }
}
