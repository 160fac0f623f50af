//! Banks and records in the user's own files, which are recognised by their content.

use crate::AppError;
use crate::benchmarks;
use serde::de::IgnoredAny;
use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Seek};
use vitalscope_message::{Error, Result};
use vitalscope_model::{Bank, Record, bank_name};
use vitalscope_predictions::ReadError;
use vitalscope_scoring::{BankError, Benchmark, Explained, GivenRecord, Opening, PersonFiles};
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

fn has_no_questions(file: &str) -> Error {
    BankError::not_a_bank(file, Damage::other(AppError::NoQuestions)).into()
}

/// Reads a bank of whichever of these benchmarks recognises the file.
pub fn read_bank_of(
    candidates: &[&'static dyn Benchmark],
    mut file: Input,
) -> Result<(&'static dyn Benchmark, Bank)> {
    let (benchmark, opening) = recognise(candidates, &mut file)?;
    let name = file.name.clone();
    let questions = pollster::block_on(benchmark.read_bank(file, &opening))?;
    if questions.is_empty() {
        return Err(has_no_questions(&name));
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

/// Reads a bank of any registered benchmark.
pub fn read_bank(file: Input) -> Result<Bank> {
    Ok(read_bank_of(&benchmarks::all(), file)?.1)
}

/// The working of each of a bank's questions that is about this person.
pub fn explain(mut file: Input, person: Option<GivenRecord>) -> Result<Vec<Explained>> {
    let (benchmark, opening) = recognise(&benchmarks::all(), &mut file)?;
    let name = file.name.clone();
    let workings = benchmarks::workings(&benchmark.about().only_bank());
    let explained = pollster::block_on(workings.explain(file, &opening, person))?;
    if explained.is_empty() {
        return Err(has_no_questions(&name));
    }
    Ok(explained)
}

/// The record in a person's files, as the first benchmark that has such records reads it.
pub fn read_record(mut folder: PersonFiles) -> Result<Record> {
    let mut datasets = benchmarks::all_published().into_iter();
    let record = datasets.find_map(|dataset| dataset.read_record(&mut folder));
    record.ok_or(BankError::NoSuchPerson {
        person: folder.name,
    })?
}
