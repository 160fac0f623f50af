//! One ESL-Bench person's record, from their three files, and what is wrong with them.

use super::{Folder, Loader};
use crate::about::person_of;
use crate::about::{ABOUT, short_name};
use crate::audit::{self, Audit, Fault, Finding};
use crate::exams::add_exams;
use crate::made::MadeId;
use crate::pack::Outline;
use crate::timeline::Timeline;
use futures_util::future::join;
use serde_json::Value;
use std::rc::Rc;
use vitalscope_message::{Kind, Message, Result};
use vitalscope_model::BankId;
use vitalscope_model::Portrait;
use vitalscope_model::Record;
use vitalscope_scoring::BankError;
use vitalscope_scoring::subset;
use vitalscope_source::Remote;
use vitalscope_source::pack::{Address, Packed};
use vitalscope_source::{Area, Damage, Download, Entry};
use vitalscope_text::json::{self, Json};

/// Part of the key of cached columns. Raise it whenever `Timeline`, or what the parser puts in it,
/// changes.
const COLUMNS_FORMAT: u32 = 2;

/// A record, and what is wrong with its files.
pub struct Person {
    /// Their timeline, exams and profile.
    pub record: Record,
    /// What is wrong with their files.
    pub faults: Vec<Fault>,
}

fn person_key(folder: &Folder, person: &str) -> String {
    format!(
        "person {} {} {person}",
        folder.repository.commit, folder.batch.id
    )
}

impl Loader<'_> {
    async fn cached_timeline(&self, file_key: Option<&str>) -> Option<Timeline> {
        let key = format!("{} columns {COLUMNS_FORMAT}", file_key?);
        postcard::from_bytes(&self.datasets.host.get(Area::Cache, &key).await?).ok()
    }

    /// Caches the columns: a twentieth of the size, and nothing to parse next time.
    async fn timeline(&self, folder: &Folder, file: &Entry) -> Result<Timeline> {
        let file = folder.repository.remote(file);
        let started = self.datasets.host.now();
        let key = file
            .key
            .as_ref()
            .map(|key| format!("{key} columns {COLUMNS_FORMAT}"));
        if let Some(timeline) = self.cached_timeline(file.key.as_deref()).await {
            self.datasets
                .host
                .measure("timeline-parse", self.datasets.host.now() - started);
            return Ok(timeline);
        }
        let timeline = match self.packed_timeline(&file, &|_| true).await {
            Some(timeline) => timeline,
            None => self.download_timeline(&file).await?,
        };
        if let (Some(key), Ok(columns)) = (&key, postcard::to_stdvec(&timeline)) {
            self.datasets.host.put(Area::Cache, key, &columns).await;
        }
        Ok(timeline)
    }

    /// None if no pack holds this timeline whole.
    pub async fn outline(&self, file: &Remote) -> Option<(Address, Outline)> {
        let copy = file.copy.as_ref()?;
        let Packed::Columns { outline, .. } = &copy.packed else {
            return None;
        };
        let bytes = copy.pack.unpacked(self.datasets.host, outline).await.ok()?;
        Some((copy.pack.clone(), json::parse(&bytes).ok()?))
    }

    async fn packed_timeline(
        &self,
        file: &Remote,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Option<Timeline> {
        let (pack, outline) = self.outline(file).await?;
        outline
            .timeline(self.datasets.host, &pack, is_wanted)
            .await
            .ok()
    }

    /// A person's timeline, if it would have to be downloaded.
    pub(crate) async fn awaited_timeline(&self, folder: &Folder, person: &str) -> Option<Remote> {
        let file = folder
            .repository
            .remote(folder.file(person, "timeline.json")?);
        let columns = format!("{} columns {COLUMNS_FORMAT}", file.key.as_ref()?);
        let is_at_hand = self.datasets.remembers(&person_key(folder, person))
            || self.datasets.host.has(Area::Cache, &columns).await;
        (!is_at_hand).then_some(file)
    }

    /// A record from the pack, whose tracks are placeholders unless they are wanted.
    pub(crate) async fn person_in_part(
        &self,
        folder: &Folder,
        person: &str,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Option<Person> {
        let file = folder
            .repository
            .remote(folder.file(person, "timeline.json")?);
        let Packed::Columns { .. } = file.copy.as_ref()?.packed else {
            return None;
        };
        let timeline = async {
            let timeline = self.packed_timeline(&file, is_wanted).await;
            Ok(Some(
                timeline.ok_or(Damage::NotAsNamed.in_file(&file.name))?,
            ))
        };
        self.person_with(folder, person, timeline).await.ok()
    }

    /// A person's exams and profile alone.
    pub(crate) async fn person_without_timeline(
        &self,
        folder: &Folder,
        person: &str,
    ) -> Result<Record> {
        let mut record = self
            .person_with(folder, person, async { Ok(None) })
            .await?
            .record;
        record.notices.clear();
        Ok(record)
    }

    /// Null for a file that is absent or has no bytes.
    async fn small_file(&self, folder: &Folder, person: &str, name: &str) -> Result<Value> {
        let Some(file) = folder.file(person, name).filter(|file| !file.is_empty()) else {
            return Ok(Value::Null);
        };
        let parse = |bytes: &[u8]| json::parse::<Value>(bytes).map_err(Damage::from);
        let file = folder.repository.remote(file);
        // Its progress would only hide that of the timeline.
        Ok(Download::new(self.datasets.host, &file)
            .quietly()
            .read(parse)
            .await?)
    }

    async fn read_person(&self, folder: &Folder, person: &str) -> Result<Person> {
        let timeline = async {
            match folder.file(person, "timeline.json") {
                Some(file) if !file.is_empty() => self.timeline(folder, file).await.map(Some),
                empty => Ok(empty.map(|_| Timeline::default())),
            }
        };
        self.person_with(folder, person, timeline).await
    }

    pub(super) async fn person_with(
        &self,
        folder: &Folder,
        person: &str,
        timeline: impl Future<Output = Result<Option<Timeline>>>,
    ) -> Result<Person> {
        let exams = self.small_file(folder, person, "exam_data.json");
        let profile = self.small_file(folder, person, "profile.json");
        let (timeline, exams, profile) =
            futures_util::future::try_join3(timeline, exams, profile).await?;
        let mut faults = timeline.as_ref().map_or_else(
            || {
                vec![Fault::MissingFile {
                    file: "timeline.json".into(),
                }]
            },
            audit::timeline_faults,
        );
        for (name, content) in [("exam_data.json", &exams), ("profile.json", &profile)] {
            if folder.file(person, name).is_none() {
                faults.push(Fault::MissingFile { file: name.into() });
            } else if json::list(content).is_empty() && json::members(content).next().is_none() {
                faults.push(Fault::EmptyFile { file: name.into() });
            }
        }
        let Timeline {
            mut record, labs, ..
        } = timeline.unwrap_or_default();
        add_exams(&mut record, &exams, labs);
        record.person = person.into();
        record.profile = profile.is_object().then(|| Json::from(&profile));
        record.notices = faults.iter().cloned().map(Message::from).collect();
        Ok(Person { record, faults })
    }

    /// A person's events are in their timeline, so they are told only if that has been downloaded.
    pub async fn portrait(&self, batch: &str, person: &str) -> Result<Portrait> {
        let folder = self.folder(batch, "").await?;
        let profile = self.small_file(&folder, person, "profile.json").await?;
        let file = folder.file(person, "timeline.json");
        let key = file.and_then(|file| folder.repository.remote(file).key);
        let timeline = match file {
            Some(file) if self.datasets.settings.demo => self.timeline(&folder, file).await.ok(),
            _ => self.cached_timeline(key.as_deref()).await,
        };
        Ok(Portrait::new(
            &profile,
            &timeline.unwrap_or_default().record.events,
        ))
    }

    /// With no batch, looks for the one that has the person.
    pub(crate) async fn folder_of(
        &self,
        batch: &str,
        person: &str,
        commit: &str,
    ) -> Result<Folder> {
        if !batch.is_empty() {
            return self.folder(batch, commit).await;
        }
        if let Some(folder) = self.made_person(person).await? {
            return Ok(folder);
        }
        let batches = self.batches(commit).await?;
        let is_them = |known: &String| known == person || short_name(known) == person;
        let holding = batches
            .iter()
            .find(|batch| batch.people.iter().any(is_them));
        let holding = holding.ok_or_else(|| BankError::NoSuchPerson {
            person: person.into(),
        })?;
        self.folder(&holding.id, commit).await
    }

    /// Takes `user5022` for `user5022_AT_demo`.
    pub async fn person(&self, batch: &str, person: &str, commit: &str) -> Result<Rc<Person>> {
        let absent = || BankError::NoSuchPerson {
            person: person.into(),
        };
        let folder = self.folder_of(batch, person, commit).await?;
        let person = folder.person_named(person).ok_or_else(absent)?;
        let key = person_key(&folder, person);
        self.datasets
            .remembered(&key, self.read_person(&folder, person))
            .await
    }

    /// Starts on the bank that a link leads to. A timeline from the Hub waits, so that the question's
    /// words do not share the link with it, but a pack's outline is small enough to come along.
    pub async fn start_early(&self, bank: &BankId, id: &str) -> Result<()> {
        let Some(person) = person_of(id).filter(|person| MadeId::parse(person).is_none()) else {
            return Ok(());
        };
        let (folder, whole) = (self.folder(&bank.batch, "").await?, subset::whole(bank));
        let outline = self.person_in_part(&folder, person, &|_| false);
        join(outline, self.bank(&whole, "")).await.1.map(drop)
    }

    /// Checks a person's files, and works every answer about them again.
    pub async fn audit(&self, batch: String, person: String) -> Result<Audit> {
        let mut banks = Vec::new();
        for bank in self.folder(&batch, "").await?.banks() {
            banks.push(self.bank(&ABOUT.bank_id(&batch, &bank.name), "").await?);
        }
        let found = match self.person(&batch, &person, "").await {
            Err(error) if error.kind == Kind::Damaged => {
                let fault = Fault::Damaged {
                    detail: error.message,
                };
                return Ok(Audit {
                    findings: vec![Finding {
                        person,
                        fault,
                        questions: Vec::new(),
                    }],
                    answers: Vec::new(),
                });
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
        Ok(Audit {
            findings: audit::check(&found.record, &found.faults, &questions),
            answers: audit::recompute(&found.record, &questions),
        })
    }
}
