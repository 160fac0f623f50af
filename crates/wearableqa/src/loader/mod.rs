//! WearableQA from whichever source is in use: the Hub's Parquet, the authors' raw file, or a file
//! of the user's.

mod made;

use crate::about::ABOUT;
use crate::context::Context;
use crate::error::WearableQaError;
use crate::prompt::{self, Ending, Layout};
use crate::raw::{self, Raw};
use crate::{parse, table};
use bytes::Bytes;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_message::Size;
use vitalscope_model::{Bank, Question, Record};
use vitalscope_scoring::BankError;
use vitalscope_source as source;
use vitalscope_source::Area;
use vitalscope_source::Repository;
use vitalscope_source::parquet::{self, Parquet, Ranges};
use vitalscope_source::{DEMO, Damage, Datasets, Download, FetchError, Remote};

/// More than the longest rendered prompt.
const FIRST_LINE_BYTES: u64 = 4 << 20;
/// The folder of the `row` layout, the only one that is read.
pub const TABLE: &str = "data/row";

struct Shard {
    file: Remote,
    whole: Rc<OnceCell<Bytes>>,
    table: Parquet,
    rows: usize,
}

/// Where the prompts come from.
enum Prompts {
    Parquet(Vec<Shard>),
    Raw(String, Raw),
    Rendered(Remote, Vec<Range<u64>>),
}

/// The one bank, with the means to read its prompts.
pub struct Dataset {
    /// Its questions.
    pub bank: Rc<Bank>,
    prompts: Prompts,
}

impl Dataset {
    fn new(origin: &str, commit: &str, questions: Vec<Question>, prompts: Prompts) -> Self {
        Self {
            bank: Rc::new(Bank {
                id: ABOUT.only_bank(),
                origin: origin.into(),
                commit: commit.into(),
                questions,
            }),
            prompts,
        }
    }

    pub(crate) fn participant(&self, person: &str) -> Result<Record> {
        let Prompts::Raw(name, raw) = &self.prompts else {
            return Err(WearableQaError::NeedsRaw.into());
        };
        let context = raw.person(person).map_err(|detail| detail.in_file(name))?;
        let missing = || BankError::NoSuchPerson {
            person: person.into(),
        };
        Ok(context.ok_or_else(missing)?.record(person))
    }

    fn row_of(&self, id: &str) -> Result<usize, BankError> {
        self.bank
            .position(id)
            .ok_or_else(|| BankError::no_such_question(&ABOUT, &self.bank.id, id))
    }
}

/// It refuses a copy of the authors' raw file that is not the one that they published.
fn checked_digest(file: &Remote, bytes: &[u8]) -> Result<String, Damage> {
    let digest = source::sha256(bytes);
    match file.url == raw::URL && digest != raw::SHA256 {
        true => Err(Damage::WrongDigest),
        false => Ok(digest),
    }
}

/// Reads WearableQA from whichever source is in use.
pub struct Loader<'a> {
    datasets: &'a Datasets<'a>,
}

impl<'a> Loader<'a> {
    /// Reads nothing yet.
    pub fn new(datasets: &'a Datasets<'a>) -> Self {
        Self { datasets }
    }

    async fn read_shards(&self, files: Vec<Remote>, origin: &str, commit: &str) -> Result<Dataset> {
        let mut shards = Vec::new();
        let mut questions = Vec::new();
        for file in files {
            let whole = Rc::default();
            let download = Download::new(self.datasets.host, &file).sharing(&whole);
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
            Prompts::Parquet(shards),
        ))
    }

    async fn read_raw(&self, file: Remote, origin: &str) -> Result<Dataset> {
        let parse = |bytes: &[u8]| {
            let digest = checked_digest(&file, bytes)?;
            Ok((Raw::read(bytes)?, digest))
        };
        let (raw, digest) = Download::new(self.datasets.host, &file).read(parse).await?;
        Ok(Dataset::new(
            origin,
            &format!("sha256:{digest}"),
            raw.questions(),
            Prompts::Raw(file.name, raw),
        ))
    }

    async fn read_local(&self, file: &Remote) -> Result<Dataset> {
        let download = Download::new(self.datasets.host, file);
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
        if !vitalscope_text::json::parse(first_line).is_ok_and(|row| table::is_question(&row)) {
            return self.read_raw(file.clone(), &file.name).await;
        }
        let mut lines = download.stream::<table::Lines>(None).await?.sink;
        lines
            .end_line()
            .map_err(|detail| detail.in_file(&file.name))?;
        Ok(Dataset::new(
            &file.name,
            "",
            lines.questions,
            Prompts::Rendered(file.clone(), lines.places),
        ))
    }

    /// The raw file, and the origin that a bank from it gives.
    fn raw_file(&self) -> (Remote, &str) {
        let settings = &self.datasets.settings;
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
                    copy: None,
                },
                url,
            ),
            None => (
                Remote {
                    name,
                    url: raw::URL.into(),
                    size: Some(raw::SIZE),
                    key: Some(format!("raw {}", raw::SHA256)),
                    copy: None,
                },
                raw::URL,
            ),
        }
    }

    fn require_safe(&self, file: &Remote) -> Result<(), FetchError> {
        match self.datasets.settings.demo || source::safe_host(&file.url).is_some() {
            true => Ok(()),
            false => Err(FetchError::BadAddress {
                url: file.url.clone(),
            }),
        }
    }

    async fn shards_in(&self, repository: &Repository) -> Result<Vec<Remote>> {
        let mut files = repository.list(self.datasets.host, TABLE).await?;
        files.retain(|file| file.path.ends_with(".parquet"));
        files.sort_by(|a, b| a.path.cmp(&b.path));
        if files.is_empty() {
            let file = format!("{TABLE}/*.parquet");
            return Err(FetchError::NotFound { file }.into());
        }
        Ok(files.iter().map(|file| repository.remote(file)).collect())
    }

    /// The latest Parquet files on the Hub.
    pub(crate) async fn table_files(&self) -> Result<Vec<Remote>> {
        let repository = self
            .datasets
            .repository_of(&ABOUT.dataset, "", TABLE)
            .await?;
        self.shards_in(&repository).await
    }

    /// An empty commit means the latest.
    pub async fn dataset(&self, commit: &str) -> Result<Rc<Dataset>> {
        if let Some(file) = &self.datasets.settings.local {
            return self
                .datasets
                .remembered(&format!("local {}", file.url), self.read_local(file))
                .await;
        }
        if self.datasets.settings.use_raw {
            let (file, origin) = self.raw_file();
            self.require_safe(&file)?;
            return self
                .datasets
                .remembered(&format!("raw {}", file.url), self.read_raw(file, origin))
                .await;
        }
        let repository = self
            .datasets
            .repository_of(&ABOUT.dataset, commit, TABLE)
            .await?;
        let read = async {
            let files = self.shards_in(&repository).await?;
            self.read_shards(files, &repository.origin, &repository.commit)
                .await
        };
        self.datasets
            .remembered(&format!("table {}", repository.commit), read)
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
        match &dataset.prompts {
            Prompts::Raw(name, raw) => Ok(prompt::render(
                &raw.entry(row).map_err(|detail| detail.in_file(name))?,
                layout,
            )),
            Prompts::Rendered(file, places) => {
                let line = Download::new(self.datasets.host, file)
                    .range(places[row].clone())
                    .await?;
                Ok(table::prompt_in_line(&line).map_err(|detail| detail.in_file(&file.name))?)
            }
            Prompts::Parquet(shards) => {
                let found = parquet::part_holding(shards.iter().map(|shard| shard.rows), row);
                let (shard, row) =
                    found.ok_or_else(|| FetchError::NotFound { file: TABLE.into() })?;
                let Shard {
                    file, whole, table, ..
                } = &shards[shard];
                table::prompt(
                    table,
                    &Download::new(self.datasets.host, file).sharing(whole),
                    row,
                    consent,
                )
                .await
            }
        }
    }

    /// What one question's prompt shows. `consent` allows a large download.
    pub async fn context(&self, id: &str, commit: &str, consent: bool) -> Result<Context> {
        let dataset = self.dataset_holding(id, commit).await?;
        let row = dataset.row_of(id)?;
        if let Prompts::Raw(name, raw) = &dataset.prompts {
            return Ok(raw
                .entry(row)
                .map_err(|detail| detail.in_file(name))?
                .context());
        }
        let prompt = self
            .stored_prompt(&dataset, row, Layout::Row, consent)
            .await?;
        let context = parse::context(id, &prompt);
        Ok(context.ok_or_else(|| Damage::lacks_key(prompt::QUESTION).in_file(id))?)
    }

    /// The datasets with the raw file as their source. Without `consent`, that must be at hand.
    pub(crate) async fn with_raw_file(&self, consent: bool) -> Result<Datasets<'a>> {
        let is_at_hand = match self.raw_file().0.key {
            Some(key) => self.datasets.host.has(Area::Cache, &key).await,
            None => true,
        };
        if !consent && !is_at_hand {
            return Err(WearableQaError::NeedsConsent {
                size: Size(raw::SIZE),
            }
            .into());
        }
        let mut of_raw = self.datasets.clone();
        of_raw.settings.use_raw = true;
        of_raw.settings.local = None;
        Ok(of_raw)
    }

    /// The table has each question's words only inside its prompt, so they come from the raw file.
    pub async fn wording(&self, bank: &Bank, consent: bool) -> Result<BTreeMap<String, String>> {
        let dataset = Loader::new(&self.with_raw_file(consent).await?)
            .dataset("")
            .await?;
        let options: BTreeMap<_, _> = bank
            .questions
            .iter()
            .map(|own| (&own.id, &own.options))
            .collect();
        let is_same = |raw: &&Question| options.get(&raw.id) == Some(&&raw.options);
        let same = dataset.bank.questions.iter().filter(is_same);
        Ok(same.map(|raw| (raw.id.clone(), raw.text.clone())).collect())
    }

    /// A person's whole history, which only the raw file has.
    pub async fn participant(&self, person: String) -> Result<Record> {
        self.dataset("").await?.participant(&person)
    }

    /// One question's prompt, in whichever layout its source has.
    pub(crate) async fn stored_text(&self, id: &str) -> Result<String> {
        let dataset = self.dataset_holding(id, "").await?;
        self.stored_prompt(&dataset, dataset.row_of(id)?, Layout::Row, true)
            .await
    }

    /// One question's prompt. `consent` allows a large download.
    pub async fn prompt(
        &self,
        id: String,
        layout: Layout,
        ending: Ending,
        consent: bool,
    ) -> Result<String> {
        let dataset = self.dataset_holding(&id, "").await?;
        let mut prompt = self
            .stored_prompt(&dataset, dataset.row_of(&id)?, layout, consent)
            .await?;
        if parse::layout(&prompt).is_some_and(|stored| stored != layout) {
            return Err(WearableQaError::NeedsRaw.into());
        }
        ending.add_to(&mut prompt);
        Ok(prompt)
    }

    /// A part of an export. The page asks for a few questions at a time, so the whole is never in
    /// memory.
    pub async fn prompt_lines(
        &self,
        ids: Vec<String>,
        layout: Layout,
        ending: Ending,
    ) -> Result<String> {
        let mut lines = String::new();
        for id in ids {
            let dataset = self.dataset_holding(&id, "").await?;
            let question = &dataset.bank.questions[dataset.row_of(&id)?];
            lines += &prompt::line(
                question,
                &self.prompt(id, layout, ending, true).await?,
                layout,
            );
        }
        Ok(lines)
    }

    /// The same few days of a demo person in each layout.
    pub async fn layout_samples(&self) -> Result<Vec<String>> {
        let mut demo = self.datasets.demo();
        demo.settings.use_raw = true;
        let dataset = Loader::new(&demo).dataset("").await?;
        let Prompts::Raw(name, raw) = &dataset.prompts else {
            return Err(WearableQaError::NeedsRaw.into());
        };
        let entry = raw.entry(0).map_err(|detail| detail.in_file(name))?;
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
