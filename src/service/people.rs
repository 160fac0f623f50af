//! One ESL-Bench person's record, from their three files, and what is wrong with them.

use super::esl::Folder;
use super::{Service, decode, encode};
use crate::error::{Error, Kind, Result};
use crate::esl::add_exams;
use crate::esl::audit::{self, Fault, Finding};
use crate::esl::timeline::{Parser, Timeline};
use crate::json::{self, Json};
use crate::model::{BankId, Record};
use crate::source::{Download, Entry, Shelf, Sink};
use crate::text;
use serde_json::Value;
use std::rc::Rc;

/// Part of the key of cached columns. Raise it whenever `Timeline`, or what the parser puts in it,
/// changes.
const COLUMNS_FORMAT: u32 = 2;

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

impl Service<'_> {
    async fn cached_timeline(&self, file_key: Option<&str>) -> Option<Timeline> {
        let cached = async |format: u32| {
            decode::<Timeline>(
                &self
                    .host
                    .get(Shelf::Cache, &format!("{} columns {format}", file_key?))
                    .await?,
            )
            .ok()
        };
        match cached(COLUMNS_FORMAT).await {
            None => cached(1).await.map(Timeline::upgraded_from_format_1),
            current => current,
        }
    }

    /// Parses as it downloads, and caches the columns: a twentieth of the size, and nothing to
    /// parse next time.
    async fn timeline(&self, folder: &Folder, file: &Entry) -> Result<Timeline> {
        let file = folder.repository.remote(file);
        let started = self.host.now();
        let key = file
            .key
            .as_ref()
            .map(|key| format!("{key} columns {COLUMNS_FORMAT}"));
        if let Some(timeline) = self.cached_timeline(file.key.as_deref()).await {
            self.host
                .measure("timeline-parse", self.host.now() - started);
            return Ok(timeline);
        }
        let fetched = Download::new(self.host, &file)
            .stream::<Parser>(None)
            .await?;
        let downloaded = self.host.now();
        let timeline = fetched
            .sink
            .finish()
            .map_err(|detail| Error::damaged(&file.name, detail))?;
        self.host.measure(
            "timeline-parse",
            fetched.busy_ms + self.host.now() - downloaded,
        );
        if let Some(key) = &key {
            self.host.put(Shelf::Cache, key, &encode(&timeline)?).await;
        }
        Ok(timeline)
    }

    /// Null for a file that is absent or has no bytes.
    async fn small_file(&self, folder: &Folder, person: &str, name: &str) -> Result<Value> {
        let Some(file) = folder.file(person, name).filter(|file| file.size > 0) else {
            return Ok(Value::Null);
        };
        let parse = |bytes: &[u8]| json::parse::<Value>(bytes).map_err(|error| error.to_string());
        Download::new(self.host, &folder.repository.remote(file))
            .read(parse)
            .await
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
        let (timeline, exams, profile) =
            futures_util::future::try_join3(timeline, exams, profile).await?;
        let mut faults = timeline.as_ref().map_or_else(
            || vec![Fault::MissingFile("timeline.json".into())],
            audit::timeline_faults,
        );
        for (name, content) in [("exam_data.json", &exams), ("profile.json", &profile)] {
            if folder.file(person, name).is_none() {
                faults.push(Fault::MissingFile(name.into()));
            } else if json::list(content).is_empty() && json::members(content).next().is_none() {
                faults.push(Fault::EmptyFile(name.into()));
            }
        }
        let Timeline {
            mut record, labs, ..
        } = timeline.unwrap_or_default();
        add_exams(&mut record, &exams, labs);
        record.person = person.into();
        record.profile = profile.is_object().then(|| Json::from(&profile));
        record.notices = faults.iter().map(Fault::describe).collect();
        Ok(Person { record, faults })
    }

    /// Takes `user5022` for `user5022_AT_demo`. With no batch, looks for the one that has the
    /// person.
    pub async fn person(&self, batch: &str, person: &str, commit: &str) -> Result<Rc<Person>> {
        let is_them = |known: &&String| *known == person || crate::esl::short_name(known) == person;
        let absent = || Error::missing(text::no_such_person(person));
        let folder = if batch.is_empty() {
            let batches = self.batches(commit).await?;
            let holding = batches
                .iter()
                .find(|known| known.people.iter().any(|known| is_them(&known)));
            self.folder(&holding.ok_or_else(absent)?.id, commit).await?
        } else {
            self.folder(batch, commit).await?
        };
        let listed = folder.batch.people.iter().find(is_them).map(String::as_str);
        let person = listed
            .or(Some(person).filter(|person| folder.person_size(person) > 0))
            .ok_or_else(absent)?;
        let key = format!(
            "person {} {} {person} {:?}",
            folder.repository.commit,
            folder.batch.id,
            text::language()
        );
        self.remembered(&key, self.read_person(&folder, person))
            .await
    }

    pub(super) async fn record(&self, batch: String, person: String) -> Result<Record> {
        Ok(self.person(&batch, &person, "").await?.record.clone())
    }

    pub async fn audit(&self, batch: String, person: String) -> Result<Vec<Finding>> {
        let mut banks = Vec::new();
        for bank in self.folder(&batch, "").await?.banks() {
            banks.push(
                self.esl_bank(
                    &BankId {
                        batch: batch.clone(),
                        name: bank.name,
                        ..BankId::default()
                    },
                    "",
                )
                .await?,
            );
        }
        let found = match self.person(&batch, &person, "").await {
            Err(error) if error.kind == Kind::Damaged => {
                return Ok(vec![Finding {
                    person,
                    fault: Fault::Damaged(error.message),
                    questions: Vec::new(),
                }]);
            }
            found => found?,
        };
        let all = banks.iter().flat_map(|bank| {
            bank.questions
                .iter()
                .map(|question| (&*bank.id.name, question))
        });
        let questions: Vec<_> = all
            .filter(|(_, question)| question.person() == found.record.person)
            .collect();
        Ok(audit::check(&found.record, &found.faults, &questions))
    }
}
