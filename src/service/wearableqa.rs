//! WearableQA from whichever source is in use: the Hub's Parquet, the authors' raw file, or a file
//! of the user's.

use super::{Provenance, Service};
use crate::benchmark::Benchmark;
use crate::error::{Error, Result};
use crate::model::{Bank, BankId, Question, Record};
use crate::source::parquet::{self, Parquet, Ranges};
use crate::source::{self, DEMO, Download, Remote, Sink};
use crate::text;
use crate::wearableqa::context::Context;
use crate::wearableqa::prompt::{self, Ending, Layout};
use crate::wearableqa::raw::{self, Raw};
use crate::wearableqa::{bank_id, parse, table};
use bytes::Bytes;
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// The folder of the `row` layout, the only one that is read.
/// More than the longest rendered prompt.
const FIRST_LINE_BYTES: u64 = 4 << 20;
const TABLE: &str = "data/row";

struct Shard {
    file: Remote,
    whole: Rc<OnceCell<Bytes>>,
    table: Parquet,
    rows: usize,
}

enum Store {
    Parquet(Vec<Shard>),
    Raw(String, Raw),
    Rendered(Remote, Vec<Range<u64>>),
}

pub struct Dataset {
    pub bank: Rc<Bank>,
    store: Store,
}

impl Sink for table::Lines {
    fn feed(&mut self, chunk: &[u8]) -> Result<(), String> {
        table::Lines::feed(self, chunk)
    }
}

impl Dataset {
    fn new(origin: &str, commit: &str, questions: Vec<Question>, store: Store) -> Self {
        Self {
            bank: Rc::new(Bank {
                id: bank_id(),
                origin: origin.into(),
                commit: commit.into(),
                questions,
            }),
            store,
        }
    }

    pub fn is_raw(&self) -> bool {
        matches!(self.store, Store::Raw(..))
    }
}

impl Service<'_> {
    async fn read_shards(&self, files: Vec<Remote>, origin: &str, commit: &str) -> Result<Dataset> {
        let mut shards = Vec::new();
        let mut questions = Vec::new();
        for file in files {
            let whole = Rc::default();
            let download = Download::new(self.host, &file).sharing(&whole);
            let table = Parquet::open(&download).await?;
            let mut found = table::questions(&table, &download).await?;
            shards.push(Shard {
                rows: found.len(),
                file,
                whole,
                table,
            });
            questions.append(&mut found);
        }
        Ok(Dataset::new(
            origin,
            commit,
            questions,
            Store::Parquet(shards),
        ))
    }

    async fn read_raw(&self, file: Remote, origin: &str) -> Result<Dataset> {
        let parse = |bytes: &[u8]| {
            let digest = source::sha256(bytes);
            if file.url == raw::URL && digest != raw::SHA256 {
                return Err(text::wrong_digest().into());
            }
            Ok((Raw::read(bytes)?, digest))
        };
        let (raw, digest) = Download::new(self.host, &file).read(parse).await?;
        Ok(Dataset::new(
            origin,
            &format!("sha256:{digest}"),
            raw.questions(),
            Store::Raw(file.name, raw),
        ))
    }

    async fn read_local(&self, file: &Remote) -> Result<Dataset> {
        let download = Download::new(self.host, file);
        let start = download
            .range(0..download.size().min(FIRST_LINE_BYTES))
            .await?;
        if start.starts_with(parquet::MAGIC) {
            return self.read_shards(vec![file.clone()], &file.name, "").await;
        }
        let first_line = start
            .split(|byte| *byte == b'\n')
            .next()
            .unwrap_or_default();
        if !crate::json::parse(first_line).is_ok_and(|row| table::is_question(&row)) {
            return self.read_raw(file.clone(), &file.name).await;
        }
        let mut lines = download.stream::<table::Lines>(None).await?.sink;
        lines
            .end_line()
            .map_err(|detail| Error::damaged(&file.name, detail))?;
        Ok(Dataset::new(
            &file.name,
            "",
            lines.questions,
            Store::Rendered(file.clone(), lines.places),
        ))
    }

    /// The raw file, and the origin that a bank from it gives.
    fn raw_file(&self) -> (Remote, &str) {
        let settings = &self.settings;
        let name = "WearableQA_raw.json".to_owned();
        match &settings.raw_url {
            _ if settings.demo => (
                Remote {
                    url: format!("{}github/{name}", settings.demo_url),
                    name,
                    ..Remote::default()
                },
                DEMO,
            ),
            // Nothing pins the content of another address, so it is cached under the address alone.
            Some(url) => (
                Remote {
                    name,
                    url: url.clone(),
                    size: None,
                    key: Some(format!("raw {url}")),
                },
                url,
            ),
            None => (
                Remote {
                    name,
                    url: raw::URL.into(),
                    size: Some(raw::SIZE),
                    key: Some(format!("raw {}", raw::SHA256)),
                },
                raw::URL,
            ),
        }
    }

    pub async fn wearableqa(&self, commit: &str) -> Result<Rc<Dataset>> {
        if let Some(file) = &self.settings.local {
            return self
                .remembered(&format!("local {}", file.url), self.read_local(file))
                .await;
        }
        if self.settings.use_raw {
            let (file, origin) = self.raw_file();
            if !self.settings.demo && source::safe_host(&file.url).is_none() {
                return Err(Error::input(text::bad_address(&file.url)));
            }
            return self
                .remembered(&format!("raw {}", file.url), self.read_raw(file, origin))
                .await;
        }
        let repository = self
            .repository_of(Benchmark::WearableQa, commit, TABLE)
            .await?;
        let read = async {
            let mut files = repository.list(self.host, TABLE).await?;
            files.retain(|file| file.path.ends_with(".parquet"));
            files.sort_by(|a, b| a.path.cmp(&b.path));
            if files.is_empty() {
                return Err(Error::missing(text::not_found("data/row/*.parquet")));
            }
            self.read_shards(
                files.iter().map(|file| repository.remote(file)).collect(),
                &repository.origin,
                &repository.commit,
            )
            .await
        };
        self.remembered(&format!("table {}", repository.commit), read)
            .await
    }

    /// The prompt as the table has it, or as `layout` from the raw file.
    async fn stored_prompt(
        &self,
        dataset: &Dataset,
        row: usize,
        layout: Layout,
        consent: bool,
    ) -> Result<String> {
        match &dataset.store {
            Store::Raw(name, raw) => raw
                .entry(row)
                .map(|entry| prompt::render(&entry, layout))
                .map_err(|e| Error::damaged(name, e)),
            Store::Rendered(file, places) => {
                let line = Download::new(self.host, file)
                    .range(places[row].clone())
                    .await?;
                table::prompt_in_line(&line).map_err(|detail| Error::damaged(&file.name, detail))
            }
            Store::Parquet(shards) => {
                let found = parquet::part_holding(shards.iter().map(|shard| shard.rows), row);
                let (shard, row) = found.ok_or_else(|| Error::missing(text::not_found(TABLE)))?;
                let Shard {
                    file, whole, table, ..
                } = &shards[shard];
                table::prompt(
                    table,
                    &Download::new(self.host, file).sharing(whole),
                    row,
                    consent,
                )
                .await
            }
        }
    }

    pub async fn context(&self, id: &str, commit: &str, consent: bool) -> Result<Context> {
        let dataset = self.wearableqa(commit).await?;
        let row = dataset.bank.position(id)?;
        if let Store::Raw(name, raw) = &dataset.store {
            return raw
                .entry(row)
                .map(|entry| entry.context())
                .map_err(|detail| Error::damaged(name, detail));
        }
        let prompt = self
            .stored_prompt(&dataset, row, Layout::Row, consent)
            .await?;
        parse::context(id, &prompt)
            .ok_or_else(|| Error::damaged(id, text::lacks_key(prompt::QUESTION)))
    }

    pub(super) async fn participant(&self, person: String) -> Result<Record> {
        let dataset = self.wearableqa("").await?;
        let Store::Raw(name, raw) = &dataset.store else {
            return Err(Error::input(text::needs_raw()));
        };
        let context = raw
            .person(&person)
            .map_err(|detail| Error::damaged(name, detail))?;
        Ok(context
            .ok_or_else(|| Error::missing(text::no_such_person(&person)))?
            .record(&person))
    }

    pub async fn prompt(
        &self,
        id: String,
        layout: Layout,
        ending: Ending,
        consent: bool,
    ) -> Result<String> {
        let dataset = self.wearableqa("").await?;
        let mut prompt = self
            .stored_prompt(&dataset, dataset.bank.position(&id)?, layout, consent)
            .await?;
        if parse::layout(&prompt).is_some_and(|stored| stored != layout) {
            return Err(Error::input(text::needs_raw()));
        }
        ending.add_to(&mut prompt);
        Ok(prompt)
    }

    /// A part of an export. The page asks for a few questions at a time, so the whole is never in
    /// memory.
    pub(super) async fn prompt_lines(
        &self,
        ids: Vec<String>,
        layout: Layout,
        ending: Ending,
    ) -> Result<String> {
        let dataset = self.wearableqa("").await?;
        let mut lines = String::new();
        for id in ids {
            let question = &dataset.bank.questions[dataset.bank.position(&id)?];
            lines += &prompt::line(
                question,
                &self.prompt(id, layout, ending, true).await?,
                layout,
            );
        }
        Ok(lines)
    }

    /// The same few days of a demo person in each layout.
    pub(super) async fn layout_samples(&self) -> Result<Vec<String>> {
        let mut demo = self.at(&Provenance {
            bank: BankId::default(),
            origin: DEMO.into(),
            commit: String::new(),
        })?;
        demo.settings.use_raw = true;
        let dataset = demo.wearableqa("").await?;
        let Store::Raw(name, raw) = &dataset.store else {
            return Err(Error::input(text::needs_raw()));
        };
        let entry = raw
            .entry(0)
            .map_err(|detail| Error::damaged(name, detail))?;
        let history =
            entry
                .history
                .excerpt(&["hrv", "rhr", "sleep_duration", "steps"], entry.shown(), 4);
        let sample = |layout| {
            let mut section = String::new();
            prompt::sensor_section(&mut section, &entry.with(&history), layout);
            section.trim().to_owned()
        };
        Ok(Layout::ALL.map(sample).into())
    }
}
