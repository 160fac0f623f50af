//! Banks and records by name, such as `esl/202604/full-20260324`, `esl/202604/user5022` and
//! `wearableqa`, and the commands that list and download them.

use super::hub::Hub;
use super::output::write_file;
use super::terminal::{print, printable};
use crate::benchmarks;
use crate::wording::Words;
use std::collections::BTreeSet;
use std::path::{Component, Path};
use vitalscope_esl::loader::{Folder, Loader};
use vitalscope_esl::short_name;
use vitalscope_message::{Error, Kind, Result};
use vitalscope_model::{Bank, BankId};
use vitalscope_source::{Datasets, Download, Input, Remote};
use vitalscope_text::figures;

const WORDS: Words = Words::ENGLISH;

/// What an argument names on the Hub. A file or a folder of that name comes first.
pub fn parse(argument: &Path) -> Option<BankId> {
    let name = argument.to_str().filter(|_| !argument.exists())?;
    benchmarks::bank_at(name)
}

pub fn parse_name(name: &str) -> Result<BankId, &'static str> {
    benchmarks::bank_at(name).ok_or(WORDS.not_a_name())
}

pub async fn bank(hub: &Hub, id: &BankId) -> Result<Bank> {
    let bank = benchmarks::bank(&hub.datasets(), id, "").await?;
    Ok(Bank::clone(&bank))
}

fn record_files(folder: &Folder, person: &str) -> Vec<Remote> {
    let files = folder.record_files(person).into_iter();
    files.map(|(_, file)| file).collect()
}

/// The files of a bank, or of the person whose id stands in a bank's place.
async fn files(datasets: &Datasets<'_>, id: &BankId) -> Result<Vec<Remote>> {
    if !benchmarks::about(id).has_batches {
        let loader = vitalscope_wearableqa::loader::Loader::new(datasets);
        return loader.table_files().await;
    }
    let folder = Loader::new(datasets).folder(&id.batch, "").await?;
    let is_them = |person: &&String| short_name(person) == short_name(&id.name);
    if let Some(person) = folder.batch.people.iter().find(is_them) {
        return Ok(record_files(&folder, person));
    }
    let bank = folder.bank(&id.name)?;
    let files = bank.files.iter();
    Ok(files.map(|file| folder.repository.remote(file)).collect())
}

async fn fetch(hub: &Hub, file: &Remote) -> Result<Vec<u8>> {
    let download = Download::new(hub, file);
    Ok(download.read(|bytes| Ok(bytes.to_vec())).await?)
}

pub async fn inputs(hub: &Hub, id: &BankId) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for file in files(&hub.datasets(), id).await? {
        inputs.push(Input::bytes(&file.name, fetch(hub, &file).await?));
    }
    Ok(inputs)
}

async fn batch_lines(loader: &Loader<'_>, batch: &str, with_people: bool) -> Result<Vec<String>> {
    let listing = loader.batch(batch.into()).await?;
    let line = |name: &str, size: u64, what: &str| {
        let name = benchmarks::path_of(&vitalscope_esl::ABOUT.bank_id(batch, name));
        format!("{name:48} {:>8}  {what}", figures::size(size))
    };
    let mut lines = Vec::new();
    for bank in &listing.banks {
        let what = match bank.has_answers {
            true => WORDS.bank_with_answers(),
            false => WORDS.bank_withheld(),
        };
        lines.push(line(&bank.name, bank.size, what));
    }
    for (person, size, _) in listing.people.iter().filter(|_| with_people) {
        lines.push(line(short_name(person), *size, WORDS.a_record()));
    }
    Ok(lines)
}

/// Every bank or, of one batch, its banks and its records.
pub async fn list(batch: Option<&str>) -> Result<()> {
    let hub = Hub::from_environment();
    let datasets = hub.datasets();
    let loader = Loader::new(&datasets);
    let mut lines = Vec::new();
    if let Some(batch) = batch {
        let batch = batch.trim_matches('/').trim_start_matches("esl/");
        lines = batch_lines(&loader, batch, true).await?;
    } else {
        for batch in loader.batches("").await?.iter() {
            match batch_lines(&loader, &batch.id, false).await {
                // The manifest may name a batch before its folder is published.
                Err(error) if error.kind == Kind::Missing => {}
                own => lines.extend(own?),
            }
        }
        let unbatched = benchmarks::abouts()
            .into_iter()
            .filter(|about| !about.has_batches);
        let what = WORDS.bank_with_answers();
        lines.extend(unbatched.map(|about| format!("{:57}  {what}", about.slug)));
    }
    print(&printable(&(lines.join("\n") + "\n"))).map(drop)
}

/// The records of the people that a bank asks about, where they are files of their own.
async fn records_of(hub: &Hub, id: &BankId) -> Result<Vec<Remote>> {
    if !benchmarks::about(id).has_batches {
        return Ok(Vec::new());
    }
    let bank = bank(hub, id).await?;
    let folder = Loader::new(&hub.datasets()).folder(&id.batch, "").await?;
    let people: BTreeSet<_> = bank.questions.iter().map(|asked| asked.person()).collect();
    let files = people
        .iter()
        .flat_map(|person| record_files(&folder, person));
    Ok(files.collect())
}

/// Writes the files under their paths in the dataset, and prints each path.
pub async fn download(id: &BankId, with_records: bool, folder: &Path) -> Result<()> {
    let hub = Hub::from_environment();
    let mut files = files(&hub.datasets(), id).await?;
    if with_records {
        files.extend(records_of(&hub, id).await?);
    }
    for file in files {
        let stays_inside = |part| matches!(part, Component::Normal(_));
        if !Path::new(&file.name).components().all(stays_inside) {
            return Err(Error::input(WORDS.unsafe_path(&file.name)));
        }
        let path = folder.join(&file.name);
        write_file(&path, &fetch(&hub, &file).await?)?;
        print(&printable(&format!("{}\n", path.display())))?;
    }
    Ok(())
}
