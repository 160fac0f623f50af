//! `vitalscope verify`: reads a sample of both datasets with the site's own code, and says which
//! assumptions hold. It is a maintainer's tool, so its lines are English only.

use super::host::Native;
use super::{print, printable};
use crate::benchmark::Benchmark;
use crate::error::{Error, Result};
use crate::model::{BankId, Source};
use crate::service::{Provenance, Service, Settings, State};
use crate::wearableqa::prompt::{Ending, Layout};
use crate::wearableqa::{self};

fn require(holds: bool, found: String) -> Result<String> {
    if holds {
        Ok(found)
    } else {
        Err(Error::input(found))
    }
}

async fn banks(service: &Service<'_>, batch: &str) -> Result<String> {
    let view = service.batch(batch.into()).await?;
    let mut found = Vec::new();
    let mut holds = !view.banks.is_empty()
        && view
            .batch
            .released
            .iter()
            .all(|name| view.banks.iter().any(|bank| bank.name == *name));
    for note in &view.banks {
        let bank = service
            .bank(
                &BankId {
                    benchmark: Benchmark::Esl,
                    batch: batch.into(),
                    name: note.name.clone(),
                },
                "",
            )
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

async fn record(service: &Service<'_>, batch: &str, person: &str) -> Result<String> {
    let person = service.person(batch, person, "").await?;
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
        record.notices.join(" ")
    );
    require(
        person.faults.is_empty() && device > 0 && lab > 0 && events > 0,
        found,
    )
}

async fn table(service: &Service<'_>) -> Result<String> {
    let bank = service.bank(&wearableqa::bank_id(), "").await?;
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

async fn one_page(service: &Service<'_>) -> Result<String> {
    let bank = service.bank(&wearableqa::bank_id(), "").await?;
    let question = bank.questions.first().cloned().unwrap_or_default();
    let case = service.case(Provenance::of(&bank), question, false).await?;
    require(
        !case.text.is_empty(),
        format!("{} series in the first prompt", case.record.series.len()),
    )
}

async fn same_prompts(table: &Service<'_>, raw: &Service<'_>) -> Result<String> {
    let bank = table.bank(&wearableqa::bank_id(), "").await?;
    let mut same = 0;
    for question in bank.questions.iter().take(3) {
        let prompt = async |service: &Service<'_>| {
            service
                .prompt(question.id.clone(), Layout::Row, Ending::None, true)
                .await
        };
        same += usize::from(prompt(table).await? == prompt(raw).await?);
    }
    require(same == 3, format!("{same} of the first 3 are equal"))
}

pub async fn verify(hub: String, raw_url: Option<String>) -> Result<bool> {
    let host = Native::default();
    let state = State::default();
    let mut all_hold = true;
    let settings = Settings {
        hub: hub.trim_end_matches('/').into(),
        raw_url,
        ..Settings::default()
    };
    let service = Service::new(&host, &state, settings.clone());
    let raw = Service::new(
        &host,
        &state,
        Settings {
            use_raw: true,
            ..settings
        },
    );
    let mut report = |assumption: &str, outcome: Result<String>| {
        all_hold &= outcome.is_ok();
        let (mark, detail) =
            outcome.map_or_else(|error| ("FAILED", error.message), |found| ("ok", found));
        print(&printable(&format!(
            "{mark:6} {assumption}\n       {detail}\n"
        )))
    };
    let catalogue = service.catalogue().await;
    let listed = catalogue
        .clone()
        .map(|found| format!("{} batches at commit {}", found.batches.len(), found.commit));
    report("ESL-Bench's manifest lists its batches", listed)?;
    for batch in catalogue.map(|found| found.batches).unwrap_or_default() {
        report(
            &format!("Batch {}: every bank can be read", batch.id),
            banks(&service, &batch.id).await,
        )?;
        let person = batch.people.first().map_or("", String::as_str);
        report(
            &format!("Batch {}: the record of {person} can be read", batch.id),
            record(&service, &batch.id, person).await,
        )?;
    }
    report(
        "WearableQA's table has the expected columns",
        table(&service).await,
    )?;
    report(
        "One of its prompts costs under 3 MB, and parses",
        one_page(&service).await,
    )?;
    report(
        "Prompts rendered from the raw file equal the table's",
        same_prompts(&service, &raw).await,
    )?;
    Ok(all_hold)
}
