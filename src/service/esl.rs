//! ESL-Bench on the Hub: batches, banks and records, each downloaded only when a view needs it.

use super::{Service, decode, encode};
use crate::benchmark::Benchmark;
use crate::error::{Error, Kind, Result};
use crate::esl::audit::{self, Fault, Finding};
use crate::esl::manifest::{self, BankFiles, Batch};
use crate::esl::timeline::{Parser, Timeline};
use crate::esl::{add_exams, bank};
use crate::json::{self, Json};
use crate::model::{Bank, BankId, Record};
use crate::source::parquet::Ranges;
use crate::source::{Download, Entry, Repository, Shelf, Sink};
use crate::text;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;

/// Enough of a bank to hold its first line's answer, if it has one.
const PEEK_BYTES: u64 = 16_384;
/// Part of the key of cached columns. Raise it whenever `Timeline`, or what the parser puts in it, changes.
const COLUMNS_FORMAT: u32 = 1;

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

/// A record, and what is wrong with its files.
pub struct Person {
    pub record: Record,
    pub faults: Vec<Fault>,
}

impl Sink for Parser {
    fn feed(&mut self, chunk: &[u8]) -> Result<(), String> {
        Parser::feed(self, chunk)
    }
}

pub struct Folder {
    repository: Rc<Repository>,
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
        self.remembered(&key, Download::new(self.host, &file).read(manifest::read)).await
    }

    pub async fn batches(&self, commit: &str) -> Result<Rc<Vec<Batch>>> {
        self.manifest(&*self.repository(Benchmark::Esl, commit).await?).await
    }

    pub async fn folder(&self, batch: &str, commit: &str) -> Result<Folder> {
        let path = format!("data/{batch}");
        let repository = self.repository_of(Benchmark::Esl, commit, &path).await?;
        let batches = self.manifest(&repository).await?;
        let batch =
            batches.iter().find(|known| known.id == batch).ok_or_else(|| Error::missing(text::no_such_batch(batch)))?;
        let key = format!("listing {} {}", repository.commit, batch.id);

        let files = self.remembered(&key, repository.list(self.host, &path)).await?;
        Ok(Folder { batch: batch.clone(), repository, files })
    }

    pub async fn catalogue(&self) -> Result<Catalogue> {
        let repository = self.repository(Benchmark::Esl, "").await?;
        Ok(Catalogue { commit: repository.commit.clone(), batches: self.manifest(&repository).await?.to_vec() })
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
                    && memchr::memmem::find(&download.range(peek).await?, b"\"expected_value\"").is_some();
            banks.push(BankNote { size: bank.files.iter().map(|file| file.size).sum(), name: bank.name, has_answers });
        }
        let person = |id: &String| (id.clone(), folder.person_size(id), folder.file(id, "timeline.json").is_some());
        let people = folder.batch.people.iter().map(person).collect();
        Ok(BatchView { commit: folder.repository.commit.clone(), batch: folder.batch, people, banks })
    }

    pub(super) async fn esl_bank(&self, id: &BankId, commit: &str) -> Result<Rc<Bank>> {
        let folder = self.folder(&id.batch, commit).await?;
        let name = manifest::bank_name(&id.name);
        let files = folder.banks().into_iter().find(|bank| bank.name == name);
        let files = files.ok_or_else(|| Error::missing(text::no_such_bank(name, &id.batch)))?.files;
        let Repository { origin, commit, .. } = &*folder.repository;
        let read = async {
            let mut questions = Vec::new();
            for file in &files {
                let parse = |bytes: &[u8]| match name {
                    bank::PER_PERSON => bank::read_per_person(bytes, file.path.rsplit('/').nth(1)),
                    _ => bank::read_lines(bytes),
                };
                questions.extend(Download::new(self.host, &folder.repository.remote(file)).read(parse).await?);
            }
            Ok(Bank {
                id: BankId { name: name.into(), ..id.clone() },
                origin: origin.clone(),
                commit: commit.clone(),
                questions,
            })
        };
        self.remembered(&format!("bank {commit} {} {name}", id.batch), read).await
    }

    /// Parses as it downloads, and caches the columns: a twentieth of the size, and nothing to parse next time.
    async fn timeline(&self, folder: &Folder, file: &Entry) -> Result<Timeline> {
        let file = folder.repository.remote(file);
        let started = self.host.now();
        let key = file.key.as_ref().map(|key| format!("{key} columns {COLUMNS_FORMAT}"));
        if let Some(key) = &key
            && let Some(Ok(timeline)) = self.host.get(Shelf::Cache, key).await.map(|bytes| decode(&bytes))
        {
            self.host.measure("timeline-parse", self.host.now() - started);
            return Ok(timeline);
        }
        let fetched = Download::new(self.host, &file).stream::<Parser>(None).await?;
        let downloaded = self.host.now();
        let timeline = fetched.sink.finish().map_err(|detail| Error::damaged(&file.name, detail))?;
        self.host.measure("timeline-parse", fetched.busy_ms + self.host.now() - downloaded);
        if let Some(key) = &key {
            self.host.put(Shelf::Cache, key, &encode(&timeline)?).await;
        }
        Ok(timeline)
    }

    /// Null for a file that is absent or has no bytes.
    async fn small_file(&self, folder: &Folder, person: &str, name: &str) -> Result<Value> {
        let Some(file) = folder.file(person, name).filter(|file| file.size > 0) else { return Ok(Value::Null) };
        let parse = |bytes: &[u8]| json::parse::<Value>(bytes).map_err(|error| error.to_string());
        Download::new(self.host, &folder.repository.remote(file)).read(parse).await
    }

    async fn read_person(&self, folder: &Folder, person: &str) -> Result<Person> {
        let timeline = async {
            match folder.file(person, "timeline.json") {
                Some(file) if file.size > 0 => self.timeline(folder, file).await.map(Some),
                empty => Ok(empty.map(|_| Timeline::default())),
            }
        };
        let exams = self.small_file(folder, person, "exam_data.json");
        let profile = self.small_file(folder, person, "profile.json");
        let (timeline, exams, profile) = futures_util::future::try_join3(timeline, exams, profile).await?;
        let mut faults =
            timeline.as_ref().map_or_else(|| vec![Fault::MissingFile("timeline.json".into())], audit::timeline_faults);
        for (name, content) in [("exam_data.json", &exams), ("profile.json", &profile)] {
            if folder.file(person, name).is_none() {
                faults.push(Fault::MissingFile(name.into()));
            } else if json::list(content).is_empty() && json::members(content).next().is_none() {
                faults.push(Fault::EmptyFile(name.into()));
            }
        }
        let Timeline { mut record, labs, .. } = timeline.unwrap_or_default();
        add_exams(&mut record, &exams, labs);
        record.person = person.into();
        record.profile = profile.is_object().then(|| Json::from(&profile));
        record.notices = faults.iter().map(Fault::describe).collect();
        Ok(Person { record, faults })
    }

    /// Takes `user5022` for `user5022_AT_demo`. With no batch, looks for the one that has the person.
    pub async fn person(&self, batch: &str, person: &str, commit: &str) -> Result<Rc<Person>> {
        let is_them = |known: &&String| *known == person || crate::esl::short_name(known) == person;
        let absent = || Error::missing(text::no_such_person(person));
        let folder = if batch.is_empty() {
            let batches = self.batches(commit).await?;
            let holding = batches.iter().find(|known| known.people.iter().any(|known| is_them(&known)));
            self.folder(&holding.ok_or_else(absent)?.id, commit).await?
        } else {
            self.folder(batch, commit).await?
        };
        let listed = folder.batch.people.iter().find(is_them).map(String::as_str);
        let person = listed.or(Some(person).filter(|person| folder.person_size(person) > 0)).ok_or_else(absent)?;
        let key = format!("person {} {} {person} {:?}", folder.repository.commit, folder.batch.id, text::language());
        self.remembered(&key, self.read_person(&folder, person)).await
    }

    pub(super) async fn record(&self, batch: String, person: String) -> Result<Record> {
        Ok(self.person(&batch, &person, "").await?.record.clone())
    }

    pub async fn audit(&self, batch: String, person: String) -> Result<Vec<Finding>> {
        let mut banks = Vec::new();
        for bank in self.folder(&batch, "").await?.banks() {
            banks
                .push(self.esl_bank(&BankId { batch: batch.clone(), name: bank.name, ..BankId::default() }, "").await?);
        }
        let found = match self.person(&batch, &person, "").await {
            Err(error) if error.kind == Kind::Damaged => {
                return Ok(vec![Finding { person, fault: Fault::Damaged(error.message), questions: Vec::new() }]);
            }
            found => found?,
        };
        let all = banks.iter().flat_map(|bank| bank.questions.iter().map(|question| (&*bank.id.name, question)));
        let questions: Vec<_> = all.filter(|(_, question)| question.person() == found.record.person).collect();
        Ok(audit::check(&found.record, &found.faults, &questions))
    }
}
