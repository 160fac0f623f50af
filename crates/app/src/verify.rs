//! Reads a sample of both datasets with the site's own code, and says which assumptions hold.

use crate::benchmarks;
use vitalscope_esl as esl;
use vitalscope_message::{Message, Result, messages};
use vitalscope_model::{Provenance, Question, Source};
use vitalscope_scoring::Workings;
use vitalscope_source::Datasets;
use vitalscope_wearableqa::prompt::{Ending, Layout};
use vitalscope_wearableqa::{self as wearableqa, WearableQa};

messages! {
    /// What the program takes to be true of a dataset.
    pub enum Assumption {
        Manifest = "verify-manifest",
        Banks { batch: String } = "verify-banks",
        Record { batch: String, person: String } = "verify-record",
        Table = "verify-table",
        Prompt = "verify-prompt",
        SamePrompts = "verify-same-prompts",
    }
}

messages! {
    /// What a check of an assumption saw.
    pub enum Seen {
        Batches { n: usize, commit: String } = "seen-batches",
        Bank { bank: String, n: usize, sound: usize, answered: usize } = "seen-bank",
        Record { device: usize, lab: usize, events: usize, ranges: usize } = "seen-record",
        Table { n: usize, whole: usize } = "seen-table",
        Series { n: usize } = "seen-series",
        Equal { n: usize } = "seen-equal",
    }
}

/// How the check of one assumption ended.
pub struct Check {
    /// Whether the assumption is true.
    pub holds: bool,
    /// What was seen, or what went wrong.
    pub details: Vec<Message>,
}

impl Check {
    fn new(holds: bool, seen: Seen) -> Self {
        Self {
            holds,
            details: vec![seen.into()],
        }
    }
}

async fn banks(datasets: &Datasets<'_>, batch: &str) -> Result<Check> {
    let loader = esl::loader::Loader::new(datasets);
    let view = loader.batch(batch.into()).await?;
    let is_there = |name: &String| view.banks.iter().any(|bank| bank.name == *name);
    let mut holds = !view.banks.is_empty() && view.batch.released.iter().all(is_there);
    let mut details = Vec::new();
    for note in &view.banks {
        let bank = loader
            .bank(&esl::ABOUT.bank_id(batch, &note.name), "")
            .await?;
        let questions = &bank.questions;
        let answered = questions
            .iter()
            .filter(|question| question.gold.is_some())
            .count();
        let is_sound = |question: &&Question| {
            !question.text.is_empty()
                && view.batch.people.iter().any(|own| own == question.person())
        };
        let (n, sound) = (questions.len(), questions.iter().filter(is_sound).count());
        holds &= sound == n && note.has_answers == (answered > 0);
        details.push(
            Seen::Bank {
                bank: note.name.clone(),
                n,
                sound,
                answered,
            }
            .into(),
        );
    }
    Ok(Check { holds, details })
}

async fn record(datasets: &Datasets<'_>, batch: &str, person: &str) -> Result<Check> {
    let person = esl::loader::Loader::new(datasets)
        .person(batch, person, "")
        .await?;
    let record = &person.record;
    let count = |source| {
        record
            .series
            .iter()
            .filter(|series| series.source == source)
            .count()
    };
    let results = record.exams.iter().flat_map(|exam| &exam.results);
    let ranges = results.filter(|result| !result.range.is_empty()).count();
    let (device, lab, events) = (
        count(Source::Device),
        count(Source::Lab),
        record.events.len(),
    );
    let holds = person.faults.is_empty() && device > 0 && lab > 0 && events > 0;
    let mut check = Check::new(
        holds,
        Seen::Record {
            device,
            lab,
            events,
            ranges,
        },
    );
    check.details.extend_from_slice(&record.notices);
    Ok(check)
}

async fn table(datasets: &Datasets<'_>) -> Result<Check> {
    let bank = benchmarks::bank(datasets, &wearableqa::ABOUT.only_bank(), "").await?;
    let is_whole = |question: &&Question| {
        question.options.len() == 10 && question.gold.is_some() && question.facets.0.len() == 5
    };
    let (n, whole) = (
        bank.questions.len(),
        bank.questions.iter().filter(is_whole).count(),
    );
    Ok(Check::new(
        whole == wearableqa::QUESTIONS,
        Seen::Table { n, whole },
    ))
}

async fn one_prompt(datasets: &Datasets<'_>) -> Result<Check> {
    let bank = benchmarks::bank(datasets, &wearableqa::ABOUT.only_bank(), "").await?;
    let Some(question) = bank.questions.first() else {
        return Ok(Check::new(false, Seen::Series { n: 0 }));
    };
    let case = WearableQa
        .case(datasets, &Provenance::of(&bank), question, false)
        .await?;
    Ok(Check::new(
        !case.text.is_empty(),
        Seen::Series {
            n: case.record.series.len(),
        },
    ))
}

async fn same_prompts(table: &Datasets<'_>) -> Result<Check> {
    let mut raw = table.clone();
    raw.settings.use_raw = true;
    let bank = benchmarks::bank(table, &wearableqa::ABOUT.only_bank(), "").await?;
    let mut n = 0;
    for question in bank.questions.iter().take(3) {
        let prompt = async |datasets: &Datasets<'_>| {
            let loader = wearableqa::loader::Loader::new(datasets);
            loader
                .prompt(question.id.clone(), Layout::Row, Ending::None, true)
                .await
        };
        n += usize::from(prompt(table).await? == prompt(&raw).await?);
    }
    Ok(Check::new(n == 3, Seen::Equal { n }))
}

/// Gives each check to `report` as it ends, and returns whether every assumption holds.
pub async fn verify(
    datasets: &Datasets<'_>,
    report: impl Fn(Assumption, &Check) -> Result<()>,
) -> Result<bool> {
    let mut all_hold = true;
    let mut tell = |assumption, outcome: Result<Check>| {
        let check = outcome.unwrap_or_else(|error| Check {
            holds: false,
            details: vec![error.message],
        });
        all_hold &= check.holds;
        report(assumption, &check)
    };
    let catalogue = esl::loader::Loader::new(datasets).catalogue().await;
    let listed = catalogue.clone().map(|found| {
        Check::new(
            true,
            Seen::Batches {
                n: found.batches.len(),
                commit: found.commit,
            },
        )
    });
    tell(Assumption::Manifest, listed)?;
    for batch in catalogue.into_iter().flat_map(|found| found.batches) {
        let check = banks(datasets, &batch.id).await;
        tell(
            Assumption::Banks {
                batch: batch.id.clone(),
            },
            check,
        )?;
        let person = batch.people.first().map_or("", String::as_str);
        let check = record(datasets, &batch.id, person).await;
        tell(
            Assumption::Record {
                batch: batch.id.clone(),
                person: person.into(),
            },
            check,
        )?;
    }
    tell(Assumption::Table, table(datasets).await)?;
    tell(Assumption::Prompt, one_prompt(datasets).await)?;
    tell(Assumption::SamePrompts, same_prompts(datasets).await)?;
    Ok(all_hold)
}
