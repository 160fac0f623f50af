//! Banks and runs on this machine's disk, as the library and the command line both read them.

use super::inputs;
use crate::benchmarks;
use crate::report::files::{self, Dropped};
use crate::report::{joining, names};
use crate::wording::Words;
use serde::de::IgnoredAny;
use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::PathBuf;
use vitalscope_message::{Error, Result};
use vitalscope_model::{Bank, Run, bank_name};
use vitalscope_predictions::{Fields, ReadError};
use vitalscope_scoring::{BankError, Benchmark, Opening};
use vitalscope_source::{Damage, Input, parquet, refuse_lfs_pointer};
use vitalscope_text::json;

/// The keys of the first JSON value.
fn first_keys(start: &[u8]) -> Option<Vec<String>> {
    let start = json::without_bom(start);
    let members: HashMap<String, IgnoredAny> =
        json::parse(&start[..json::value_length(start)?]).ok()?;
    Some(members.into_keys().collect())
}

/// The first line or, where that holds no whole JSON value, all of the file.
fn start_of(file: &mut Input) -> io::Result<Vec<u8>> {
    let mut reader = BufReader::new(&mut file.reader);
    let mut start = Vec::new();
    reader.read_until(b'\n', &mut start)?;
    if !start.starts_with(parquet::MAGIC) && first_keys(&start).is_none() {
        reader.read_to_end(&mut start)?;
    }
    file.reader.rewind()?;
    Ok(start)
}

/// A bank that was saved as one JSON array, as the JSONL that it stands for. None for any other.
pub fn as_lines(file: &mut Input) -> Result<Option<Vec<u8>>> {
    let start = start_of(file).map_err(|error| ReadError::cannot_read(&file.name, error))?;
    Ok(json::array_as_lines(&start))
}

fn opening_of(file: &mut Input) -> Result<Opening> {
    if let Some(lines) = as_lines(file)? {
        *file = Input::bytes(&file.name, lines);
    }
    let start = start_of(file).map_err(|error| ReadError::cannot_read(&file.name, error))?;
    refuse_lfs_pointer(&file.name, &start)?;
    if start.starts_with(parquet::MAGIC) {
        return Ok(Opening::Parquet);
    }
    Ok(Opening::Text(first_keys(&start).unwrap_or_default()))
}

/// Whichever benchmark recognises the file as its bank. If none does, the first is left to say what
/// is wrong with it.
pub fn recognise(
    candidates: &[&'static dyn Benchmark],
    file: &mut Input,
) -> Result<(&'static dyn Benchmark, Opening)> {
    let opening = opening_of(file)?;
    let own = candidates
        .iter()
        .find(|benchmark| benchmark.recognises(&opening));
    Ok((*own.unwrap_or(&candidates[0]), opening))
}

pub fn read_bank_of(
    candidates: &[&'static dyn Benchmark],
    mut file: Input,
) -> Result<(&'static dyn Benchmark, Bank)> {
    let (benchmark, opening) = recognise(candidates, &mut file)?;
    let name = file.name.clone();
    let questions = pollster::block_on(benchmark.read_bank(file, &opening))?;
    if questions.is_empty() {
        return Err(
            BankError::not_a_bank(&name, Damage::other(Words::ENGLISH.no_questions())).into(),
        );
    }
    let id = benchmark.about().bank_id("", bank_name(&name));
    Ok((
        benchmark,
        Bank {
            id,
            questions,
            ..Bank::default()
        },
    ))
}

pub fn read_bank(file: Input) -> Result<Bank> {
    Ok(read_bank_of(&benchmarks::all(), file)?.1)
}

pub fn read_run(paths: &[PathBuf], fields: &Fields) -> Result<Dropped> {
    files::read_as_one(inputs::open_all(paths)?, fields, Words::ENGLISH)
}

/// Joins what was read to its bank: the one that was given, or else the one that the files carry.
pub fn run_on(bank: Option<Bank>, dropped: Dropped) -> Result<Run> {
    let words = Words::ENGLISH;
    match (dropped, bank) {
        (Dropped::Report(run), None) => Ok(*run),
        (Dropped::Report(run), Some(bank)) => joining::moved(*run, bank, words),
        (Dropped::Predictions { predictions, .. }, bank) => {
            let bank = bank
                .or_else(|| predictions.carried_bank.clone())
                .ok_or_else(|| Error::input(words.needs_questions()))?;
            let mut run = joining::run(bank, *predictions, words)?;
            // Runs are often told apart by their folders alone.
            if let Some(folder) = names::folder(&run.predictions) {
                run.name = format!("{folder}/{}", run.name);
            }
            Ok(run)
        }
    }
}
