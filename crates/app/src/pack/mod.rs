//! Writes a pack: chooses what goes into it, and says what was left out.

mod limits;
mod packer;
pub mod store;

use crate::AppError;
use crate::Notice;
use crate::disk::output::require_free;
use limits::Room;
use packer::Packer;
use std::path::PathBuf;
use store::{LICENCE, NOTICE, Store};
use vitalscope_esl::loader::{Folder, Loader};
use vitalscope_esl::{ABOUT, EslError, RECORD_FILES, short_name};
use vitalscope_message::{Kind, Result};
use vitalscope_model::Day;
use vitalscope_scoring::{About, BankError};
use vitalscope_source::pack::{FORMAT, INDEX, Index};
use vitalscope_source::{Datasets, Entry, Repository};
use vitalscope_wearableqa::loader::TABLE;

const WEARABLEQA: &About = &vitalscope_wearableqa::ABOUT;

/// What goes into a pack, and where.
#[derive(Default)]
pub struct Order {
    /// The pack's folder, or a built site that is to have it.
    pub out: PathBuf,
    /// Only these batches, if any are named.
    pub batch: Vec<String>,
    /// Only these people's records, if any are named.
    pub person: Vec<String>,
    /// Whether to add WearableQA, whose licence allows only non-commercial use.
    pub with_wearableqa: bool,
    /// The most that the pack may take, in MB.
    pub max_size: u32,
    /// The most files that it may have.
    pub max_files: usize,
}

/// The caller's part in writing a pack.
pub trait Helper {
    /// The text that credits the pack's datasets.
    fn credits(&self, index: &Index) -> String;

    /// So many of so many files are done.
    fn progress(&self, _done: usize, _all: usize) {}

    /// Something was left out.
    fn tell(&self, _notice: Notice) {}
}

/// What a pack came to.
#[derive(Debug)]
pub struct Written {
    /// Where it is.
    pub folder: PathBuf,
    /// Its size.
    pub bytes: u64,
    /// How many records it has.
    pub people: usize,
    /// How many of the Hub's files were added this time.
    pub added: usize,
}

fn is_named(person: &str, name: &str) -> bool {
    short_name(person) == short_name(name)
}

impl Order {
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
            return Err(AppError::NotAPackIndex {
                file: index.display().to_string(),
            }
            .into());
        }
        for name in [LICENCE, NOTICE] {
            require_free(&store.0.join(name), |_| index.exists())?;
        }
        Ok(store)
    }
}

async fn add_all(
    packer: &mut Packer<'_>,
    about: &About,
    repository: &Repository,
    files: &[Entry],
) -> Result<()> {
    for (entry, done) in files.iter().zip(1..) {
        let file = repository.remote(entry);
        packer
            .add(about.dataset.repository, repository, entry, &file)
            .await?;
        packer.helper.progress(done, files.len());
    }
    Ok(())
}

/// Which batches did not fit, and the flags that make a pack of only those that did.
fn overflow(left_out: &[String], chosen: &[&Folder]) -> Option<Notice> {
    let fits = |batch: &&str| {
        let folder = format!("data/{batch}/");
        !left_out.iter().any(|path| path.starts_with(&folder))
    };
    let batches = chosen.iter().map(|folder| folder.batch.id.as_str());
    let (whole, mut cut): (Vec<_>, Vec<_>) = batches.partition(fits);
    cut.extend(
        left_out
            .iter()
            .any(|path| path.starts_with(TABLE))
            .then_some(WEARABLEQA.dataset.title),
    );
    let (n, batches) = (left_out.len(), cut.join(", "));
    match whole.is_empty() {
        _ if n == 0 => None,
        true => Some(Notice::NoBatchFits { n, batches }),
        false => Some(Notice::PackIsFull {
            n,
            batches,
            flags: format!("--batch {}", whole.join(" --batch ")),
        }),
    }
}

/// Writes the pack, or brings it up to date.
pub async fn write(datasets: &Datasets<'_>, order: &Order, helper: &dyn Helper) -> Result<Written> {
    let store = order.store()?;
    let loader = Loader::new(datasets);
    let repository = datasets.repository(&ABOUT.dataset, "").await?;
    let mut folders = Vec::new();
    for batch in loader.batches("").await?.iter() {
        match loader.folder(&batch.id, "").await {
            Ok(folder) => folders.push(folder),
            // The manifest may name a batch before its folder is published.
            Err(error) if error.kind == Kind::Missing && !order.batch.contains(&batch.id) => {
                if order.batch.is_empty() {
                    helper.tell(Notice::LeftOnHub {
                        reason: error.message,
                    });
                }
            }
            Err(error) => return Err(error),
        }
    }
    let files = order.files(&folders)?;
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
        limit: Room {
            files: order.max_files,
            bytes: u64::from(order.max_size) * 1_000_000,
        },
        used: Room::default(),
        left_out: Vec::new(),
        written: 0,
        helper,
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
    if order.with_wearableqa {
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
    store.write(NOTICE, helper.credits(&packer.index).as_bytes())?;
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
    let notices = [
        overflow(&packer.left_out, &order.chosen(&folders)?),
        limits::check(&order.out),
    ];
    for notice in notices.into_iter().flatten() {
        helper.tell(notice);
    }
    Ok(Written {
        folder: store.0.clone(),
        bytes: packer.used.bytes,
        people: people.len(),
        added: packer.written,
    })
}
