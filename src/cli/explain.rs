//! `vitalscope explain`: the working of each of a bank's questions about one person.

use super::names;
use pollster::block_on;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;
use vitalscope_app::disk::{banks, inputs};
use vitalscope_app::export::report::FORMAT;
use vitalscope_app::holdings;
use vitalscope_machine::hub::Hub;
use vitalscope_machine::loading::name_in;
use vitalscope_machine::terminal::{note, print, printable};
use vitalscope_message::Result;
use vitalscope_model::working::{Outcome, Step, Working};
use vitalscope_scoring::Explained;
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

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
    let bank = match name_in(questions) {
        Some(id) => block_on(holdings::bank_input(
            &Hub::from_environment().datasets(),
            &id,
        ))?,
        None => inputs::open(questions)?,
    };
    let name = bank.name.clone();
    let explained = banks::explain(bank, record.map(names::given_record).transpose()?)?;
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
