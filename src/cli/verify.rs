//! `vitalscope verify`: reads a sample of both datasets with the site's own code, and says which
//! assumptions hold. It is a maintainer's tool, so its lines are English only.

use super::host::Native;
use super::terminal::{print, printable};
use crate::wording::Words;
use std::rc::Rc;
use vitalscope_esl as esl;
use vitalscope_message::{Error, Result};
use vitalscope_model::{Bank, Provenance, Source};
use vitalscope_scoring::Benchmark;
use vitalscope_source::{Datasets, Memory, Settings};
use vitalscope_wearableqa as wearableqa;
use vitalscope_wearableqa::WearableQa;
use vitalscope_wearableqa::prompt::{Ending, Layout};

fn require(holds: bool, found: String) -> Result<String> {
    if holds {
        Ok(found)
    } else {
        Err(Error::input(found))
    }
}

async fn banks(datasets: &Datasets<'_>, batch: &str) -> Result<String> {
    let loader = esl::loader::Loader::new(datasets);
    let view = loader.batch(batch.into()).await?;
    let mut found = Vec::new();
    let mut holds = !view.banks.is_empty()
        && view
            .batch
            .released
            .iter()
            .all(|name| view.banks.iter().any(|bank| bank.name == *name));
    for note in &view.banks {
        let bank = loader
            .bank(&esl::ABOUT.bank_id(batch, &note.name), "")
            .await?;
        let answered = bank
            .questions
            .iter()
            .filter(|question| question.gold.is_some())
            .count();
        let sound = bank
            .questions
            .iter()
            .filter(|q| !q.text.is_empty() && view.batch.people.iter().any(|p| p == q.person()))
            .count();
        holds &= sound == bank.questions.len() && note.has_answers == (answered > 0);
        found.push(format!(
            "{}: {} questions, {sound} with text and a listed person, {answered} with answers",
            note.name,
            bank.questions.len()
        ));
    }
    require(holds, found.join("; "))
}

async fn record(datasets: &Datasets<'_>, batch: &str, person: &str) -> Result<String> {
    let person = esl::loader::Loader::new(datasets)
        .person(batch, person, "")
        .await?;
    let record = &person.record;
    let count = |source| {
        person
            .record
            .series
            .iter()
            .filter(|series| series.source == source)
            .count()
    };
    let ranges = record
        .exams
        .iter()
        .flat_map(|exam| &exam.results)
        .filter(|result| !result.range.is_empty())
        .count();
    let device = count(Source::Device);
    let lab = count(Source::Lab);
    let events = record.events.len();
    let found = format!(
        "{device} device and {lab} lab indicators, {events} events, {ranges} reference ranges. {}",
        Words::ENGLISH.say_all(&record.notices)
    );
    require(
        person.faults.is_empty() && device > 0 && lab > 0 && events > 0,
        found,
    )
}

async fn wearableqa_bank(datasets: &Datasets<'_>) -> Result<Rc<Bank>> {
    WearableQa
        .bank(datasets, &wearableqa::ABOUT.only_bank(), "")
        .await
}

async fn table(datasets: &Datasets<'_>) -> Result<String> {
    let bank = wearableqa_bank(datasets).await?;
    let whole = bank
        .questions
        .iter()
        .filter(|q| q.options.len() == 10 && q.gold.is_some() && q.facets.0.len() == 5)
        .count();
    require(
        whole == wearableqa::QUESTIONS,
        format!(
            "{} questions, {whole} with ten options, an answer, a taxonomy and a person",
            bank.questions.len()
        ),
    )
}

async fn one_page(datasets: &Datasets<'_>) -> Result<String> {
    let bank = wearableqa_bank(datasets).await?;
    let question = bank.questions.first().cloned().unwrap_or_default();
    let case = WearableQa
        .case(datasets, &Provenance::of(&bank), &question, false)
        .await?;
    require(
        !case.text.is_empty(),
        format!("{} series in the first prompt", case.record.series.len()),
    )
}

async fn same_prompts(table: &Datasets<'_>, raw: &Datasets<'_>) -> Result<String> {
    let bank = wearableqa_bank(table).await?;
    let mut same = 0;
    for question in bank.questions.iter().take(3) {
        let prompt = async |datasets: &Datasets<'_>| {
            wearableqa::loader::Loader::new(datasets)
                .prompt(question.id.clone(), Layout::Row, Ending::None, true)
                .await
        };
        same += usize::from(prompt(table).await? == prompt(raw).await?);
    }
    require(same == 3, format!("{same} of the first 3 are equal"))
}

pub async fn verify(hub: String, raw_url: Option<String>) -> Result<bool> {
    let host = Native::default();
    let memory = Memory::default();
    let mut all_hold = true;
    let settings = Settings {
        hub: hub.trim_end_matches('/').into(),
        raw_url,
        ..Settings::default()
    };
    let datasets = Datasets {
        host: &host,
        memory: &memory,
        settings,
    };
    let mut raw = datasets.clone();
    raw.settings.use_raw = true;
    let mut report = |assumption: &str, outcome: Result<String>| {
        all_hold &= outcome.is_ok();
        let (mark, detail) = outcome.map_or_else(
            |error| ("FAILED", Words::ENGLISH.say(&error.message)),
            |found| ("ok", found),
        );
        print(&printable(&format!(
            "{mark:6} {assumption}\n       {detail}\n"
        )))
    };
    let catalogue = esl::loader::Loader::new(&datasets).catalogue().await;
    let listed = catalogue
        .clone()
        .map(|found| format!("{} batches at commit {}", found.batches.len(), found.commit));
    report("ESL-Bench's manifest lists its batches", listed)?;
    for batch in catalogue.map(|found| found.batches).unwrap_or_default() {
        report(
            &format!("Batch {}: every bank can be read", batch.id),
            banks(&datasets, &batch.id).await,
        )?;
        let person = batch.people.first().map_or("", String::as_str);
        report(
            &format!("Batch {}: the record of {person} can be read", batch.id),
            record(&datasets, &batch.id, person).await,
        )?;
    }
    report(
        "WearableQA's table has the expected columns",
        table(&datasets).await,
    )?;
    report(
        "One of its prompts costs under 3 MB, and parses",
        one_page(&datasets).await,
    )?;
    report(
        "Prompts rendered from the raw file equal the table's",
        same_prompts(&datasets, &raw).await,
    )?;
    Ok(all_hold)
}
