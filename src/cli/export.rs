//! `vitalscope export`: questions and records as tidy tables, and a subset as a bank's file.

use super::names;
use pollster::block_on;
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use vitalscope_app::benchmarks;
use vitalscope_app::disk::banks;
use vitalscope_app::disk::output::{self, require_free, write_file};
use vitalscope_app::export::tidy::{self, Format, RecordTable};
use vitalscope_machine::hub::Hub;
use vitalscope_machine::loading;
use vitalscope_machine::terminal::{note, print_with};
use vitalscope_message::{Error, Kind, Result};
use vitalscope_model::{Bank, Record};
use vitalscope_scoring::GivenRecord;
use vitalscope_source::parquet::Table;
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

#[derive(Clone, Copy, clap::ValueEnum)]
enum What {
    /// A row for each question
    Questions,
    /// A row for each reading of a device
    Readings,
    /// A row for each event
    Events,
    /// A row for each result of an exam or a blood panel
    Exams,
    /// The questions in the benchmark's own JSONL
    Bank,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_enum)]
    what: What,
    /// A bank or a subset, as a file or by its name. Records are then those of its people
    #[arg(long, value_name = "BANK", required_unless_present = "record")]
    questions: Option<PathBuf>,
    /// The folder or the name of one ESL-Bench person. May be repeated
    #[arg(long, value_name = "DIR")]
    record: Vec<PathBuf>,
    /// [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// [default: parquet if FILE ends so, and otherwise csv]
    #[arg(long, value_enum)]
    format: Option<Format>,
}

impl Arguments {
    fn bank(&self) -> Result<(Bank, Hub)> {
        let argument = self
            .questions
            .as_ref()
            .ok_or_else(|| Error::input(WORDS.export_needs_bank()))?;
        loading::bank_with_hub(argument)
    }

    fn records(&self) -> Result<Vec<Record>> {
        if !self.record.is_empty() {
            let read = |argument: &PathBuf| match names::given_record(argument)? {
                GivenRecord::Files(folder) => banks::read_record(folder),
                GivenRecord::Published(record) => Ok(*record),
            };
            return self.record.iter().map(read).collect();
        }
        let (bank, hub) = self.bank()?;
        block_on(benchmarks::records(&hub.datasets(), &bank))
    }

    fn questions(&self) -> Result<Table> {
        let (bank, hub) = self.bank()?;
        // The words may lie on another host, which someone who uses a mirror has not agreed to.
        let wording = block_on(benchmarks::wording(
            &hub.datasets(),
            &bank,
            !hub.is_mirror(),
        ));
        let wording = wording.unwrap_or_else(|error| {
            note(&match error.kind {
                Kind::Consent(_) => WORDS.export_lacks_words(WORDS.words_are_elsewhere()),
                _ => WORDS.export_lacks_words(WORDS.say(&error.message)),
            });
            BTreeMap::new()
        });
        let texts = bank
            .questions
            .iter()
            .map(|question| wording.get(&question.id).unwrap_or(&question.text).as_str());
        let details = block_on(benchmarks::details(&hub.datasets(), &bank));
        Ok(tidy::questions(&bank, &Vec::from_iter(texts), details))
    }

    fn require_free(&self, is_same_kind: impl FnOnce(&Path) -> bool) -> Result<()> {
        match &self.out {
            Some(out) => require_free(out, is_same_kind),
            None => Ok(()),
        }
    }

    fn content(&self) -> Result<Vec<u8>> {
        let extension = self.out.as_ref().and_then(|out| out.extension());
        let usual =
            match extension.is_some_and(|extension| extension.eq_ignore_ascii_case("parquet")) {
                true => Format::Parquet,
                false => Format::Csv,
            };
        let table = match self.what {
            What::Questions => self.questions()?,
            What::Readings => RecordTable::Readings.of(&self.records()?),
            What::Events => RecordTable::Events.of(&self.records()?),
            What::Exams => RecordTable::Exams.of(&self.records()?),
            What::Bank => {
                self.require_free(output::is_bank)?;
                let (bank, hub) = self.bank()?;
                return Ok(block_on(benchmarks::bank_file(&hub.datasets(), &bank))?.into_bytes());
            }
        };
        // A table's first and last columns are the same for every benchmark.
        let ends = |names: Vec<String>| (names.first().cloned(), names.last().cloned());
        let own = ends(table.0.iter().map(|(name, _)| name.clone()).collect());
        self.require_free(|path| output::columns(path).map(ends) == Some(own))?;
        self.format.unwrap_or(usual).write(&table)
    }
}

pub fn export(arguments: &Arguments) -> Result<()> {
    let read = arguments
        .questions
        .as_deref()
        .map(|bank| loading::bank_file(bank).0.canonicalize());
    if let (Some(Ok(read)), Some(out)) = (read, &arguments.out)
        && out.canonicalize().is_ok_and(|out| out == read)
    {
        return Err(Error::input(WORDS.export_over_input(out.display())));
    }
    let content = arguments.content()?;
    match &arguments.out {
        Some(out) => write_file(out, &content),
        None => print_with(|out| out.write_all(&content)).map(drop),
    }
}
