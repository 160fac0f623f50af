//! Banks and records by name, such as `esl/202604/full-20260324`, `esl/202604/user5022` and
//! `wearableqa`.

use crate::{AppError, benchmarks};
use vitalscope_message::Result;
use vitalscope_model::{BankId, Provenance, Record};
use vitalscope_scoring::Holding;
use vitalscope_source::{Datasets, Download, Input, Remote};

/// Every bank or, given a batch with or without its benchmark's slug, its banks and its records.
pub async fn list(datasets: &Datasets<'_>, batch: Option<&str>) -> Result<Vec<Holding>> {
    let batch = batch.map(|batch| batch.trim_matches('/'));
    let mut all = Vec::new();
    for dataset in benchmarks::all_published() {
        let prefix = format!("{}/", dataset.about().slug);
        let batch = batch.map(|batch| batch.trim_start_matches(&prefix));
        all.extend(dataset.holdings(datasets, batch).await?);
    }
    Ok(all)
}

/// The files of a bank or a record, and if asked those of the records that a bank is about.
pub async fn files(
    datasets: &Datasets<'_>,
    id: &BankId,
    with_records: bool,
) -> Result<Vec<Remote>> {
    let dataset = benchmarks::published(id);
    let mut files = dataset.files(datasets, id).await?;
    if with_records {
        files.extend(dataset.record_files(datasets, id).await?);
    }
    Ok(files)
}

/// One file's content, from the cache if that has it.
pub async fn fetch(datasets: &Datasets<'_>, file: &Remote) -> Result<Vec<u8>> {
    let download = Download::new(datasets.host, file);
    Ok(download.read(|bytes| Ok(bytes.to_vec())).await?)
}

/// A person's record, which unlike its files can be had from a pack.
pub async fn record(datasets: &Datasets<'_>, id: &BankId) -> Result<Record> {
    let from = Provenance {
        bank: id.clone(),
        ..Provenance::default()
    };
    benchmarks::published(id)
        .record(datasets, &from, &id.name)
        .await
}

/// A bank as its one file, for explaining. It refuses one that is published in any other way.
pub async fn bank_input(datasets: &Datasets<'_>, id: &BankId) -> Result<Input> {
    if benchmarks::about(id).has_batches
        && let [file] = &files(datasets, id, false).await?[..]
    {
        return Ok(Input::bytes(&file.name, fetch(datasets, file).await?));
    }
    Err(AppError::ExplainNeedsFile {
        name: benchmarks::path_of(id),
    }
    .into())
}
