//! A benchmark's dataset: its banks and records, wherever they are published.

use super::rules::{BankError, Benchmark, Opening};
use async_trait::async_trait;
use std::collections::BTreeMap;
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_model::{Bank, BankId, Predictions, Provenance, Record};
use vitalscope_source::parquet::Table;
use vitalscope_source::{Datasets, Download, Input, Remote};

/// Reads a benchmark's dataset. By default that is one bank, in the file that its landmark names.
#[async_trait(?Send)]
pub trait Published: Benchmark {
    /// A bank from the Hub, the demo or a folder. An empty commit means the latest.
    async fn bank(&self, datasets: &Datasets<'_>, id: &BankId, commit: &str) -> Result<Rc<Bank>> {
        let dataset = &self.about().dataset;
        let repository = datasets.repository(dataset, commit).await?;
        let file = repository.unlisted(dataset.landmark);
        let bytes = Download::new(datasets.host, &file).whole().await?;
        let opening = Opening::Text(Vec::new());
        Ok(Rc::new(Bank {
            id: id.clone(),
            origin: repository.origin.clone(),
            commit: repository.commit.clone(),
            questions: self
                .read_bank(Input::bytes(&file.name, bytes), &opening)
                .await?,
        }))
    }

    /// Every bank or, given a batch, that batch's banks and records.
    async fn holdings(
        &self,
        _datasets: &Datasets<'_>,
        batch: Option<&str>,
    ) -> Result<Vec<Holding>> {
        let only = Holding {
            id: self.about().only_bank(),
            size: None,
            kind: HoldingKind::Bank,
        };
        Ok(Vec::from_iter(batch.is_none().then_some(only)))
    }

    /// The files of one of its holdings.
    async fn files(&self, datasets: &Datasets<'_>, _id: &BankId) -> Result<Vec<Remote>> {
        let dataset = &self.about().dataset;
        Ok(vec![
            datasets
                .repository(dataset, "")
                .await?
                .unlisted(dataset.landmark),
        ])
    }

    /// The records of the people that a bank asks about, where those are files of their own.
    async fn record_files(&self, _datasets: &Datasets<'_>, _id: &BankId) -> Result<Vec<Remote>> {
        Ok(Vec::new())
    }

    /// The record in a folder of the user's. None if its records do not come as folders.
    fn read_record(&self, _folder: &mut PersonFiles) -> Option<Result<Record>> {
        None
    }

    /// The banks that a run may be for, going by its ids.
    async fn likely_banks(
        &self,
        datasets: &Datasets<'_>,
        predictions: &Predictions,
    ) -> Result<Vec<Rc<Bank>>> {
        let about = self.about();
        let mut replies = predictions.replies.iter();
        if !replies.any(|reply| (about.person_of)(&reply.id).is_some()) {
            return Ok(Vec::new());
        }
        Ok(vec![self.bank(datasets, &about.only_bank(), "").await?])
    }

    /// The words of the questions that a bank has none for, by id. `consent` allows a large download.
    async fn wording(
        &self,
        _datasets: &Datasets<'_>,
        _bank: &Bank,
        _consent: bool,
    ) -> Result<BTreeMap<String, String>> {
        Ok(BTreeMap::new())
    }

    /// One person's whole record.
    async fn record(
        &self,
        _datasets: &Datasets<'_>,
        _from: &Provenance,
        person: &str,
    ) -> Result<Record> {
        Err(BankError::NoSuchPerson {
            person: person.into(),
        }
        .into())
    }

    /// The most that these people's records take to download, in bytes.
    async fn record_bytes(
        &self,
        _datasets: &Datasets<'_>,
        _from: &Provenance,
        _people: &[String],
    ) -> Result<u64> {
        Ok(0)
    }

    /// How many people have been published with a bank, whether it asks about them or not.
    async fn people_published(
        &self,
        _datasets: &Datasets<'_>,
        _from: &Provenance,
    ) -> Result<Option<usize>> {
        Ok(None)
    }

    /// Some of a bank's questions as a file that `read_bank` reads. None if it has no such form.
    async fn bank_file(&self, _datasets: &Datasets<'_>, _bank: &Bank) -> Result<Option<String>> {
        Ok(None)
    }

    /// Starts to download what a question will need, while its bank is still on the way.
    async fn start_early(&self, _datasets: &Datasets<'_>, _bank: &BankId, _id: &str) -> Result<()> {
        Ok(())
    }

    /// Further columns for the table of a bank's questions. What is not at hand stays empty.
    async fn details(&self, _datasets: &Datasets<'_>, _bank: &Bank) -> Table {
        Table::default()
    }
}

/// A bank or a record that can be downloaded by its name.
pub struct Holding {
    /// For a record, the person's id stands in the bank's place.
    pub id: BankId,
    /// In bytes, where a listing gives it.
    pub size: Option<u64>,
    /// What it is.
    pub kind: HoldingKind,
}

/// What a [`Holding`] is.
pub enum HoldingKind {
    /// A bank with its answers.
    Bank,
    /// A bank whose answers are withheld.
    WithheldBank,
    /// One person's files.
    Record,
}

/// A folder that holds one person's record.
pub struct PersonFiles {
    /// As the user gave it, for messages.
    pub path: String,
    /// The folder's own name, which is usually the person's id.
    pub name: String,
    /// Those that lie directly in it.
    pub files: Vec<Input>,
}
