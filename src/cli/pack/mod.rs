//! `vitalscope pack`: chooses what goes into a pack, and says what was left out.

mod packer;
pub mod store;

use super::hub::Hub;
use super::output::require_free;
use super::terminal::{bar, note, print};
use crate::wording::Words;
use packer::Packer;
use std::path::PathBuf;
use store::{LICENCE, NOTICE, Store};
use vitalscope_esl::loader::{Folder, Loader};
use vitalscope_esl::{ABOUT, EslError, RECORD_FILES, short_name};
use vitalscope_message::{Error, Kind, Result};
use vitalscope_model::Day;
use vitalscope_scoring::{About, BankError};
use vitalscope_source::pack::{FORMAT, INDEX, Index};
use vitalscope_source::{DEFAULT_HUB, Datasets, Entry, Repository};
use vitalscope_text::figures;
use vitalscope_wearableqa::loader::TABLE;

const WORDS: Words = Words::ENGLISH;
const WEARABLEQA: &About = &vitalscope_wearableqa::ABOUT;

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// The pack's folder. Given a built site, the pack goes where that site looks for it
    pub out: PathBuf,
    /// [default: HF_ENDPOINT, or else Hugging Face]
    #[arg(long, value_name = "URL")]
    pub hub: Option<String>,
    /// Add only this batch. May be repeated
    #[arg(long)]
    pub batch: Vec<String>,
    /// Add only this person's record, with the banks of their batch. May be repeated
    #[arg(long)]
    pub person: Vec<String>,
    /// Also add WearableQA, whose licence allows only non-commercial use
    #[arg(long)]
    pub with_wearableqa: bool,
    /// Leave out what would take the pack past this size. GitHub Pages allows a site 1,000 MB
    #[arg(long, value_name = "MB", default_value_t = 900)]
    pub max_size: u32,
}

fn is_named(person: &str, name: &str) -> bool {
    short_name(person) == short_name(name)
}

impl Arguments {
    fn people<'a>(&self, folder: &'a Folder) -> Vec<&'a String> {
        let is_wanted = |person: &&String| {
            self.person.is_empty() || self.person.iter().any(|name| is_named(person, name))
        };
        folder.batch.people.iter().filter(is_wanted).collect()
    }

    fn chosen<'a>(&self, folders: &'a [Folder]) -> Result<Vec<&'a Folder>> {
        let is_known = |batch: &&String| folders.iter().any(|folder| folder.batch.id == **batch);
        if let Some(batch) = self.batch.iter().find(|batch| !is_known(batch)) {
            return Err(EslError::NoSuchBatch {
                batch: batch.clone(),
            }
            .into());
        }
        let mut chosen: Vec<_> = folders.iter().collect();
        chosen.retain(|folder| self.batch.is_empty() || self.batch.contains(&folder.batch.id));
        for name in &self.person {
            let mut people = chosen.iter().flat_map(|folder| &folder.batch.people);
            if !people.any(|person| is_named(person, name)) {
                return Err(BankError::NoSuchPerson {
                    person: name.clone(),
                }
                .into());
            }
        }
        chosen.retain(|folder| self.person.is_empty() || !self.people(folder).is_empty());
        Ok(chosen)
    }

    /// Every bank comes before any record, in case the pack cannot hold all.
    fn files(&self, folders: &[Folder]) -> Result<Vec<Entry>> {
        let (mut banks, mut records) = (Vec::new(), Vec::new());
        for folder in self.chosen(folders)? {
            banks.extend(folder.banks().into_iter().flat_map(|bank| bank.files));
            for person in self.people(folder) {
                records.extend(
                    RECORD_FILES
                        .iter()
                        .filter_map(|name| folder.file(person, name).cloned()),
                );
            }
        }
        Ok([banks, records].concat())
    }

    fn store(&self) -> Result<Store> {
        let is_site = self.out.join("index.html").is_file();
        let store = Store(if is_site {
            self.out.join("pack")
        } else {
            self.out.clone()
        });
        let index = store.0.join(INDEX);
        // Another program's index, or a later release's, is not to be overwritten.
        let is_whole_json =
            |bytes: Vec<u8>| serde_json::from_slice::<serde_json::Value>(&bytes).is_ok();
        if store.index().is_none() && std::fs::read(&index).is_ok_and(is_whole_json) {
            return Err(Error::input(WORDS.not_a_pack_index(index.display())));
        }
        for name in [LICENCE, NOTICE] {
            require_free(&store.0.join(name), |_| index.exists())?;
        }
        Ok(store)
    }
}

fn notice(index: &Index) -> String {
    let mut lines = vec![WORDS.pack_notice(&index.date)];
    for about in [&ABOUT, WEARABLEQA] {
        let name = about.dataset.repository;
        if let Some(contents) = index.datasets.get(name) {
            let address = format!("{DEFAULT_HUB}/datasets/{name}");
            lines.push(WORDS.pack_credit(WORDS.credit(about), address, &contents.commit));
        }
    }
    lines.join("\n\n") + "\n"
}

async fn add_all(
    packer: &mut Packer<'_>,
    about: &About,
    repository: &Repository,
    files: &[Entry],
) -> Result<()> {
    let progress = bar("{pos}/{len} {wide_bar}", files.len() as u64);
    for entry in files {
        let file = repository.remote(entry);
        packer
            .add(about.dataset.repository, repository, entry, &file)
            .await?;
        progress.inc(1);
    }
    Ok(())
}

/// Writes the pack, and gives a line that sums it up.
pub async fn write(datasets: &Datasets<'_>, arguments: &Arguments) -> Result<String> {
    let store = arguments.store()?;
    let loader = Loader::new(datasets);
    let repository = datasets.repository(&ABOUT.dataset, "").await?;
    let mut folders = Vec::new();
    for batch in loader.batches("").await?.iter() {
        match loader.folder(&batch.id, "").await {
            Ok(folder) => folders.push(folder),
            // The manifest may name a batch before its folder is published.
            Err(error) if error.kind == Kind::Missing && !arguments.batch.contains(&batch.id) => {
                if arguments.batch.is_empty() {
                    note(&WORDS.left_on_hub(WORDS.say(&error.message)));
                }
            }
            Err(error) => return Err(error),
        }
    }
    let files = arguments.files(&folders)?;
    let today = Day((datasets.host.now() / 86_400_000.0) as i32);
    let mut packer = Packer {
        datasets,
        store: &store,
        // The search index is made anew at the end, when it is known who is in the pack.
        index: Index {
            format: FORMAT,
            date: today.to_string(),
            search: None,
            ..store.index().unwrap_or_default()
        },
        max_bytes: u64::from(arguments.max_size) * 1_000_000,
        bytes: 0,
        written: 0,
        too_large: Vec::new(),
    };

    let name = ABOUT.dataset.repository;
    let manifest = Entry {
        path: "manifest.json".into(),
        ..Entry::default()
    };
    let listing = |folder: &Folder| (format!("data/{}", folder.batch.id), folder.files.to_vec());
    packer.begin(
        name,
        &repository,
        folders.iter().map(listing).collect(),
        std::slice::from_ref(&manifest),
    );
    let mut table = None;
    if arguments.with_wearableqa {
        let repository = datasets.repository(&WEARABLEQA.dataset, "").await?;
        let mut shards = repository.list(datasets.host, TABLE).await?;
        packer.begin(
            WEARABLEQA.dataset.repository,
            &repository,
            vec![(TABLE.into(), shards.clone())],
            &[],
        );
        shards.retain(|shard| shard.path.ends_with(".parquet"));
        table = Some((repository, shards));
    }
    packer.check();

    // The index comes first, since it is what marks the other two as the pack's.
    store.write_index(&packer.index)?;
    store.write(LICENCE, include_bytes!("Apache-2.0.txt"))?;
    store.write(NOTICE, notice(&packer.index).as_bytes())?;
    packer
        .add(
            name,
            &repository,
            &manifest,
            &repository.unlisted(&manifest.path),
        )
        .await?;
    add_all(&mut packer, &ABOUT, &repository, &files).await?;
    if let Some((repository, shards)) = table {
        add_all(&mut packer, WEARABLEQA, &repository, &shards).await?;
    }

    let mut people = Vec::new();
    for folder in &folders {
        people.extend(
            folder
                .batch
                .people
                .iter()
                .filter_map(|person| packer.listed(folder, person)),
        );
    }
    packer.index.search = Some(store.add_json(&people)?);
    store.write_index(&packer.index)?;
    store.prune(&packer.index)?;
    for path in &packer.too_large {
        note(&WORDS.too_large_for_pack(path, arguments.max_size));
    }
    Ok(WORDS.packed(
        store.0.display(),
        figures::size(packer.bytes),
        people.len(),
        packer.written,
    ))
}

pub async fn pack(arguments: &Arguments) -> Result<()> {
    let mut hub = Hub::from_environment().without_cache();
    if let Some(address) = &arguments.hub {
        hub.use_address(address);
    }
    print(&format!("{}\n", write(&hub.datasets(), arguments).await?)).map(drop)
}
