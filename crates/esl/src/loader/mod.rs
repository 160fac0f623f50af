//! ESL-Bench on the Hub: its batches and banks, each downloaded only when a view needs it.

mod arriving;
mod holdings;
mod made;
mod people;

pub use people::Person;

use crate::about::{ABOUT, person_of, short_name};
use crate::bank;
use crate::error::EslError;
use crate::manifest::{self, BankFiles, Batch};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::rc::Rc;
use vitalscope_message::{Kind, Result};
use vitalscope_model::{Bank, BankId, Predictions, bank_name};
use vitalscope_scoring::subset;
use vitalscope_source::Remote;
use vitalscope_source::pack::Packed;
use vitalscope_source::parquet::Ranges;
use vitalscope_source::{DEMO, Datasets, Download, Entry, Repository};

/// Enough of a bank to hold its first line's answer, if it has one.
const PEEK_BYTES: u64 = 16_384;

/// Links to these may still be about, and are told that they are out of date.
const OLD_DEMO_BATCHES: [&str; 2] = ["209901", "209902"];

/// The dataset's batches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    /// The commit that they were read at.
    pub commit: String,
    /// As the manifest lists them.
    pub batches: Vec<Batch>,
}

/// A bank as a listing shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BankNote {
    /// Without its file's ending.
    pub name: String,
    /// In bytes.
    pub size: u64,
    /// False where its answers are withheld.
    pub has_answers: bool,
}

/// A batch's banks and people.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BatchView {
    /// The commit that they were listed at.
    pub commit: String,
    /// What the manifest says of it.
    pub batch: Batch,
    /// The size of each person's files, and whether a timeline is among them.
    pub people: Vec<(String, u64, bool)>,
    /// The leaderboard's first.
    pub banks: Vec<BankNote>,
}

/// A batch's files.
pub struct Folder {
    /// The dataset at the commit that lists them.
    pub repository: Rc<Repository>,
    /// What the manifest says of it.
    pub batch: Batch,
    /// Every file below its folder.
    pub files: Rc<Vec<Entry>>,
}

impl Folder {
    /// Its banks, each with its files.
    pub fn banks(&self) -> Vec<BankFiles> {
        let mut banks = manifest::banks(&format!("data/{}", self.batch.id), &self.files);
        banks.sort_by_key(|bank| Some(&bank.name) != self.batch.leaderboard_bank.as_ref());
        banks
    }

    /// One file of a person's record.
    pub fn file(&self, person: &str, name: &str) -> Option<&Entry> {
        let path = format!("data/{}/{person}/{name}", self.batch.id);
        self.files.iter().find(|file| file.path == path)
    }

    /// The bank of this name.
    pub fn bank(&self, name: &str) -> Result<BankFiles, EslError> {
        let name = bank_name(name);
        let found = self.banks().into_iter().find(|bank| bank.name == name);
        found.ok_or_else(|| EslError::NoSuchBank {
            bank: name.into(),
            batch: self.batch.id.clone(),
        })
    }

    /// Those of a record's files that the person has, each with its name.
    pub fn record_files(&self, person: &str) -> Vec<(&'static str, Remote)> {
        let remote = |name| Some((name, self.repository.remote(self.file(person, name)?)));
        crate::RECORD_FILES.into_iter().filter_map(remote).collect()
    }

    /// A person's whole id, given that or their short name.
    pub(crate) fn person_named<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        let mut people = self.batch.people.iter().map(String::as_str);
        let listed = people.find(|known| *known == name || short_name(known) == name);
        listed.or(Some(name).filter(|name| self.person_size(name) > 0))
    }

    /// What a person's record takes to download.
    pub(crate) fn person_size(&self, person: &str) -> u64 {
        let size = |file: Remote| match file.copy.map(|copy| copy.packed) {
            Some(Packed::Columns { size, .. }) => Some(size),
            _ => file.size,
        };
        let files = self.record_files(person).into_iter();
        files.filter_map(|(_, file)| size(file)).sum()
    }
}

/// Reads ESL-Bench from whichever source is in use.
pub struct Loader<'a> {
    datasets: &'a Datasets<'a>,
}

impl<'a> Loader<'a> {
    /// Reads nothing yet.
    pub fn new(datasets: &'a Datasets<'a>) -> Self {
        Self { datasets }
    }

    async fn manifest(&self, repository: &Repository) -> Result<Rc<Vec<Batch>>> {
        if repository.lacks("manifest.json") {
            let files = repository.list(self.datasets.host, "data").await?;
            return Ok(manifest::of_listing(&files).into());
        }
        let key = format!("manifest {}", repository.commit);
        let file = repository.unlisted("manifest.json");
        let download = Download::new(self.datasets.host, &file);
        Ok(self
            .datasets
            .remembered(&key, download.read(manifest::read))
            .await?)
    }

    /// As the manifest lists them. An empty commit means the latest.
    pub async fn batches(&self, commit: &str) -> Result<Rc<Vec<Batch>>> {
        self.manifest(&*self.datasets.repository(&ABOUT.dataset, commit).await?)
            .await
    }

    /// Lists a batch. An empty commit means the latest.
    pub async fn folder(&self, batch: &str, commit: &str) -> Result<Folder> {
        if let Some(folder) = self.made_folder(batch, commit).await? {
            return Ok(folder);
        }

        let path = format!("data/{batch}");
        let repository = self
            .datasets
            .repository_of(&ABOUT.dataset, commit, &path)
            .await?;
        self.folder_in(repository, batch).await
    }

    async fn folder_in(&self, repository: Rc<Repository>, batch: &str) -> Result<Folder> {
        let path = format!("data/{batch}");
        let key = format!("listing {} {batch}", repository.commit);
        let listing = self
            .datasets
            .remembered(&key, repository.list(self.datasets.host, &path));
        let (batches, files) =
            futures_util::future::join(self.manifest(&repository), listing).await;
        let batches = batches?;
        let batch =
            batches
                .iter()
                .find(|known| known.id == batch)
                .ok_or_else(|| match repository.origin.as_str() {
                    DEMO if OLD_DEMO_BATCHES.contains(&batch) => EslError::OldDemo {
                        batch: batch.into(),
                    },
                    _ => EslError::NoSuchBatch {
                        batch: batch.into(),
                    },
                })?;
        Ok(Folder {
            batch: batch.clone(),
            repository,
            files: files?,
        })
    }

    /// The batches at the latest commit.
    pub async fn catalogue(&self) -> Result<Catalogue> {
        let repository = self.datasets.repository(&ABOUT.dataset, "").await?;
        Ok(Catalogue {
            commit: repository.commit.clone(),
            batches: self.manifest(&repository).await?.to_vec(),
        })
    }

    /// A batch's banks and people at the latest commit.
    pub async fn batch(&self, batch: String) -> Result<BatchView> {
        let folder = self.folder(&batch, "").await?;
        let mut banks = Vec::new();
        for bank in folder.banks() {
            let file = folder.repository.remote(&bank.files[0]);
            let peek = 0..bank.files[0].size.min(PEEK_BYTES);
            let download = Download::new(self.datasets.host, &file);
            let has_answers = bank.surely_answered
                || bank.files[0].is_made()
                || !peek.is_empty()
                    && memchr::memmem::find(&download.range(peek).await?, b"\"expected_value\"")
                        .is_some();
            banks.push(BankNote {
                size: bank.files.iter().map(|file| file.size).sum(),
                name: bank.name,
                has_answers,
            });
        }
        let person = |id: &String| {
            (
                id.clone(),
                folder.person_size(id),
                folder.file(id, "timeline.json").is_some(),
            )
        };
        let people = folder.batch.people.iter().map(person).collect();
        Ok(BatchView {
            commit: folder.repository.commit.clone(),
            batch: folder.batch,
            people,
            banks,
        })
    }

    /// The banks of the batches that the ids' people are in, or only the one that the files name.
    pub async fn likely_banks(&self, predictions: &Predictions) -> Result<Vec<Rc<Bank>>> {
        if let Some(bank) = self.made_bank(predictions).await? {
            return Ok(vec![bank]);
        }
        let replies = predictions.replies.iter();
        let people: HashSet<_> = replies.filter_map(|reply| person_of(&reply.id)).collect();
        let mut banks = Vec::new();
        if people.is_empty() {
            return Ok(banks);
        }
        for batch in self.batches("").await?.iter() {
            if !batch
                .people
                .iter()
                .any(|person| people.contains(person.as_str()))
            {
                continue;
            }
            let folder = match self.folder(&batch.id, "").await {
                // The manifest may name a batch before its folder is published.
                Err(error) if error.kind == Kind::Missing => continue,
                folder => folder?,
            };
            let mut names: Vec<_> = folder.banks().into_iter().map(|bank| bank.name).collect();
            if let Some(named) = predictions
                .named_bank
                .as_ref()
                .map(|named| subset::split(named).0.to_owned())
                .filter(|named| names.contains(named))
            {
                names = vec![named];
            }
            for name in names {
                banks.push(self.bank(&ABOUT.bank_id(&batch.id, &name), "").await?);
            }
        }
        Ok(banks)
    }

    /// The file that a bank, or the bank that it is a part of, was read from. Empty if it was several.
    pub(crate) async fn bank_bytes(&self, bank: &Bank) -> Result<Vec<u8>> {
        let file = match &self.datasets.settings.local {
            Some(file) if bank.id.batch.is_empty() => file.clone(),
            _ => {
                let folder = self.folder(&bank.id.batch, &bank.commit).await?;
                let [file] = &folder.bank(&subset::whole(&bank.id).name)?.files[..] else {
                    return Ok(Vec::new());
                };
                folder.repository.remote(file)
            }
        };
        Ok(Download::new(self.datasets.host, &file)
            .read(|bytes| Ok(bytes.to_vec()))
            .await?)
    }

    /// A whole bank. An empty commit means the latest.
    pub async fn bank(&self, id: &BankId, commit: &str) -> Result<Rc<Bank>> {
        let folder = self.folder(&id.batch, commit).await?;
        let name = bank_name(&id.name);
        let files = folder.bank(&id.name)?.files;
        let Repository { origin, commit, .. } = &*folder.repository;
        let read = async {
            let mut questions = Vec::new();
            for file in &files {
                let parse = |bytes: &[u8]| match name {
                    bank::PER_PERSON => bank::read_per_person(bytes, file.path.rsplit('/').nth(1)),
                    _ => bank::read_lines(bytes),
                };
                questions.extend(
                    Download::new(self.datasets.host, &folder.repository.remote(file))
                        .read(parse)
                        .await?,
                );
            }
            Ok(Bank {
                id: BankId {
                    name: name.into(),
                    ..id.clone()
                },
                origin: origin.clone(),
                commit: commit.clone(),
                questions,
            })
        };
        self.datasets
            .remembered(&format!("bank {commit} {} {name}", id.batch), read)
            .await
    }
}
