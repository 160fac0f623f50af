//! `vitalscope explain`: the working of each of a bank's questions about one person.

use super::hub::Hub;
use super::names;
use super::terminal::{note, print, printable};
use crate::benchmarks;
use crate::library::{inputs, local};
use crate::report::document::FORMAT;
use crate::wording::Words;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;
use vitalscope_message::Error;
use vitalscope_message::Result;
use vitalscope_model::working::{Outcome, Step, Working};
use vitalscope_predictions::ReadError;
use vitalscope_scoring::{BankError, Explained, PersonFiles};
use vitalscope_source::Damage;
use vitalscope_source::Input;

const WORDS: Words = Words::ENGLISH;

fn bank_file(questions: &Path) -> Result<Input> {
    let Some(id) = names::parse(questions) else {
        return inputs::open(questions);
    };
    if id.batch.is_empty() || id.name == vitalscope_esl::bank::PER_PERSON {
        return Err(Error::input(WORDS.explain_needs_file(questions.display())));
    }
    let mut files = pollster::block_on(names::inputs(&Hub::from_environment(), &id))?;
    files
        .pop()
        .ok_or_else(|| Error::input(WORDS.explain_needs_file(questions.display())))
}

/// The files that lie directly in the folder, or those of the person that it names.
pub fn person_files(folder: &Path) -> Result<PersonFiles> {
    let path = folder.display().to_string();
    if let Some(id) = names::parse(folder) {
        let files = pollster::block_on(names::inputs(&Hub::from_environment(), &id))?;
        return Ok(PersonFiles {
            path,
            name: id.name,
            files,
        });
    }
    let unreadable = |error| ReadError::cannot_read(&path, error);
    let mut files = Vec::new();
    for entry in folder.read_dir().map_err(unreadable)? {
        let file = entry.map_err(unreadable)?.path();
        if file.is_file() {
            files.push(inputs::open(&file)?);
        }
    }
    // So that `.` has a name too.
    let whole = std::path::absolute(folder).map_err(unreadable)?;
    let name = whole
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    Ok(PersonFiles { path, name, files })
}

fn item_json(id: &str, working: &Working) -> Value {
    let step = |step: &Step| json!({"text": WORDS.say_all(&step.sentences), "value": step.value, "confirmed": step.is_confirmed});
    let notes: Vec<_> = working.notes.iter().map(|note| WORDS.say(note)).collect();
    json!({
        "id": id,
        "outcome": working.outcome.name(),
        "answer": working.answer,
        "published": working.published,
        "steps": working.steps.iter().map(step).collect::<Value>(),
        "notes": notes,
    })
}

fn item_text(id: &str, working: &Working) -> String {
    let mut text = format!("{id}\n");
    for line in WORDS
        .numbered(&working.steps)
        .into_iter()
        .chain([WORDS.verdict(working)])
    {
        text += &format!("  {line}\n");
    }
    printable(&text) + "\n"
}

fn tally(workings: &[(String, Working)]) -> String {
    let mut counts = BTreeMap::<Outcome, usize>::new();
    for (_, working) in workings {
        *counts.entry(working.outcome).or_default() += 1;
    }
    let counts: Vec<_> = counts
        .iter()
        .map(|(outcome, count)| format!("{}: {count}", outcome.name()))
        .collect();
    counts.join(", ") + "\n"
}

pub fn explain(questions: &Path, record: Option<&Path>, as_json: bool) -> Result<()> {
    let mut bank = bank_file(questions)?;
    let name = bank.name.clone();
    let (benchmark, opening) = local::recognise(&benchmarks::all(), &mut bank)?;
    let person = record.map(person_files).transpose()?;
    let explained = pollster::block_on(benchmark.explain(bank, &opening, person))?;
    if explained.is_empty() {
        return Err(BankError::not_a_bank(&name, Damage::other(WORDS.no_questions())).into());
    }
    if explained.iter().all(|item| item.working.is_none()) {
        note(&WORDS.nothing_to_explain(&name));
    }
    let filled = |item: Explained| (item.id, item.working.unwrap_or_default());
    let workings: Vec<_> = explained.into_iter().map(filled).collect();
    let output = if as_json {
        let items: Value = workings
            .iter()
            .map(|(id, working)| item_json(id, working))
            .collect();
        format!("{:#}\n", json!({"format": FORMAT, "items": items}))
    } else {
        let items: String = workings
            .iter()
            .map(|(id, working)| item_text(id, working))
            .collect();
        items + &tally(&workings)
    };
    print(&output).map(drop)
}
