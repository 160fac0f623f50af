//! ESL-Bench on the Hub: its batches and banks, each downloaded only when a view needs it.

use super::Service;
use crate::benchmark::Benchmark;
use crate::error::{Error, Result};
use crate::esl::bank;
use crate::esl::manifest::{self, BankFiles, Batch};
use crate::model::{Bank, BankId};
use crate::source::parquet::Ranges;
use crate::source::{Download, Entry, Repository};
use crate::text;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Enough of a bank to hold its first line's answer, if it has one.
const PEEK_BYTES: u64 = 16_384;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catalogue {
    pub commit: String,
    pub batches: Vec<Batch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BankNote {
    pub name: String,
    pub size: u64,
    pub has_answers: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BatchView {
    pub commit: String,
    pub batch: Batch,
    /// The size of each person's files, and whether a timeline is among them.
    pub people: Vec<(String, u64, bool)>,
    /// The leaderboard's first.
    pub banks: Vec<BankNote>,
}

pub struct Folder {
    pub repository: Rc<Repository>,
    pub batch: Batch,
    files: Rc<Vec<Entry>>,
}

impl Folder {
    pub fn banks(&self) -> Vec<BankFiles> {
        let mut banks = manifest::banks(&format!("data/{}", self.batch.id), &self.files);
        banks.sort_by_key(|bank| Some(&bank.name) != self.batch.leaderboard_bank.as_ref());
        banks
    }

    pub fn file(&self, person: &str, name: &str) -> Option<&Entry> {
        let path = format!("data/{}/{person}/{name}", self.batch.id);
        self.files.iter().find(|file| file.path == path)
    }

    pub fn person_size(&self, person: &str) -> u64 {
        ["timeline.json", "exam_data.json", "profile.json"]
            .iter()
            .filter_map(|name| self.file(person, name))
            .map(|file| file.size)
            .sum()
    }
}

impl Service<'_> {
    async fn manifest(&self, repository: &Repository) -> Result<Rc<Vec<Batch>>> {
        let key = format!("manifest {}", repository.commit);
        let file = repository.unlisted("manifest.json");
        self.remembered(&key, Download::new(self.host, &file).read(manifest::read))
            .await
    }

    pub async fn batches(&self, commit: &str) -> Result<Rc<Vec<Batch>>> {
        self.manifest(&*self.repository(Benchmark::Esl, commit).await?)
            .await
    }

    pub async fn folder(&self, batch: &str, commit: &str) -> Result<Folder> {
        let path = format!("data/{batch}");
        let repository = self.repository_of(Benchmark::Esl, commit, &path).await?;
        let batches = self.manifest(&repository).await?;
        let batch = batches
            .iter()
            .find(|known| known.id == batch)
            .ok_or_else(|| Error::missing(text::no_such_batch(batch)))?;
        let key = format!("listing {} {}", repository.commit, batch.id);

        let files = self
            .remembered(&key, repository.list(self.host, &path))
            .await?;
        Ok(Folder {
            batch: batch.clone(),
            repository,
            files,
        })
    }

    pub async fn catalogue(&self) -> Result<Catalogue> {
        let repository = self.repository(Benchmark::Esl, "").await?;
        Ok(Catalogue {
            commit: repository.commit.clone(),
            batches: self.manifest(&repository).await?.to_vec(),
        })
    }

    pub async fn batch(&self, batch: String) -> Result<BatchView> {
        let folder = self.folder(&batch, "").await?;
        let mut banks = Vec::new();
        for bank in folder.banks() {
            let file = folder.repository.remote(&bank.files[0]);
            let peek = 0..bank.files[0].size.min(PEEK_BYTES);
            let download = Download::new(self.host, &file);
            let has_answers = bank.surely_answered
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

    pub(super) async fn esl_bank(&self, id: &BankId, commit: &str) -> Result<Rc<Bank>> {
        let folder = self.folder(&id.batch, commit).await?;
        let name = manifest::bank_name(&id.name);
        let files = folder.banks().into_iter().find(|bank| bank.name == name);
        let files = files
            .ok_or_else(|| Error::missing(text::no_such_bank(name, &id.batch)))?
            .files;
        let Repository { origin, commit, .. } = &*folder.repository;
        let read = async {
            let mut questions = Vec::new();
            for file in &files {
                let parse = |bytes: &[u8]| match name {
                    bank::PER_PERSON => bank::read_per_person(bytes, file.path.rsplit('/').nth(1)),
                    _ => bank::read_lines(bytes),
                };
                questions.extend(
                    Download::new(self.host, &folder.repository.remote(file))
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
        self.remembered(&format!("bank {commit} {} {name}", id.batch), read)
            .await
    }
}
