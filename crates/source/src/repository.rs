//! A dataset's files at one commit. The Hub, the demo and a local folder differ only in how they
//! are listed.

use super::fetch::{Download, Remote, safe_host};
use super::host::{Area, Host};
use crate::error::{Damage, FetchError, Result};
use crate::pack::{Contents, Pack, PackedCopy};
use futures_util::FutureExt;
use futures_util::future::join;
use futures_util::future::{Either, select};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::pin::pin;
use std::rc::Rc;
use vitalscope_text::json;

pub const DEFAULT_HUB: &str = "https://huggingface.co";
/// What a bank from the demo gives as its origin.
pub const DEMO: &str = "demo";
const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.');
/// At 1,000 entries a page, far more than either dataset has.
const MAX_PAGES: usize = 1000;
/// On a poor network, what is in the cache should not wait longer for news of a later commit.
const PATIENCE_MS: u32 = 4000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub path: String,
    pub size: u64,
    /// The Hub's name for its content: the SHA-256 of a large file, or else its Git id.
    #[serde(alias = "sha256")]
    pub digest: Option<String>,
    /// Of a file that is not on a Hub.
    pub url: Option<String>,
}

/// Where a benchmark's files are published.
#[derive(Debug)]
pub struct Dataset {
    pub title: &'static str,
    /// Its name on the Hub.
    pub repository: &'static str,
    /// A path by which it is recognised inside a folder.
    pub landmark: &'static str,
    /// For a folder without the landmark: those of its files that are a part of the dataset, each
    /// with the path that it would have there.
    pub loose_files: fn(&[Entry]) -> Vec<Entry>,
}

/// The demo's `index.json`, or the files of a folder.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub commit: String,
    pub files: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Hub(String),
    /// By the address of its folder.
    Demo(String),
    Folder(Listing),
}

impl Origin {
    pub fn name(&self) -> &str {
        match self {
            Self::Hub(url) => url,
            Self::Demo(_) => DEMO,
            Self::Folder(_) => "folder",
        }
    }
}

#[derive(Debug)]
enum Files {
    Hub {
        repository: &'static str,
        /// Whether the commit is only the last head seen, as the Hub did not answer.
        is_offline: bool,
        pack: Option<Rc<Pack>>,
    },
    Listed(Vec<Entry>),
}

#[derive(Debug)]
pub struct Repository {
    pub origin: String,
    pub commit: String,
    files: Files,
}

fn is_commit(text: &str) -> bool {
    text.len() == 40 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

async fn fetch_head(host: &dyn Host, hub: &str, repository: &str, retries: bool) -> Result<String> {
    let url = format!("{hub}/api/datasets/{repository}/revision/main");
    let remote = Remote {
        name: repository.into(),
        url,
        ..Remote::default()
    };
    let download = Download::new(host, &remote);
    let fetched = if retries {
        download.stream::<Vec<u8>>(None).await
    } else {
        download.once(None).await
    };
    let info: Value = json::parse(&fetched?.sink).unwrap_or_default();
    let commit = Some(json::string(&info["sha"])).filter(|sha| is_commit(sha));
    commit
        .map(str::to_owned)
        .ok_or_else(|| Damage::lacks_key("sha").in_file(repository))
}

/// The head commit or, when the Hub does not say promptly, that of the pack or the last one seen,
/// with true for that case. The pack is looked for while the Hub is being asked.
async fn head(
    host: &dyn Host,
    hub: &str,
    repository: &str,
    pack: impl Future<Output = Option<Rc<Pack>>>,
) -> Result<(String, bool)> {
    let key = format!("{hub} {repository} head");
    let promptly = async {
        let asked = pin!(fetch_head(host, hub, repository, false));
        match select(asked, host.sleep(PATIENCE_MS)).await {
            Either::Left((answer, _)) => answer.ok(),
            Either::Right(_) => None,
        }
    };
    let (known, pack) = match join(promptly, pack).await {
        (Some(commit), _) => {
            host.put(Area::Cache, &key, commit.as_bytes()).await;
            return Ok((commit, false));
        }
        (None, pack) => (cached_commit(host, &key).await, pack),
    };
    if let Some(pack) = pack
        && let Some(contents) = pack.index.datasets.get(repository)
        && (pack.is_reachable || known.as_ref().is_none_or(|known| *known == contents.commit))
    {
        host.put(Area::Cache, &key, contents.commit.as_bytes())
            .await;
        host.pack_stands_in(&pack.index.date);
        return Ok((contents.commit.clone(), true));
    }
    if let Some(commit) = known {
        return Ok((commit, true));
    }
    let commit = fetch_head(host, hub, repository, true).await?;
    host.put(Area::Cache, &key, commit.as_bytes()).await;
    Ok((commit, false))
}

async fn cached_commit(host: &dyn Host, key: &str) -> Option<String> {
    let commit = String::from_utf8(host.get(Area::Cache, key).await?).ok()?;
    is_commit(&commit).then_some(commit)
}

/// The files in one page of the Hub's listing.
fn files_in_page(page: &[u8]) -> Result<Vec<Entry>, Damage> {
    let mut files = Vec::new();
    for entry in json::parse::<Vec<Value>>(page)? {
        if entry["type"] == "file" {
            let digest = entry["lfs"]["oid"].as_str().or(entry["oid"].as_str());
            files.push(Entry {
                path: json::plain(&entry["path"]),
                size: entry["size"].as_u64().unwrap_or_default(),
                digest: digest.map(str::to_owned),
                url: None,
            });
        }
    }
    Ok(files)
}

/// The address that a `Link` header gives as the next.
fn next_page(header: &str) -> Option<&str> {
    let link = header
        .split('<')
        .find(|link| link.contains("rel=\"next\""))?;
    Some(link.split_once('>')?.0)
}

async fn demo_listing(host: &dyn Host, folder: &str) -> Result<Listing> {
    let remote = Remote {
        name: "demo/index.json".into(),
        url: format!("{folder}index.json"),
        ..Remote::default()
    };
    let mut listing: Listing = Download::new(host, &remote)
        .read(|bytes| Ok(json::parse(bytes)?))
        .await?;
    for file in &mut listing.files {
        file.url = Some(format!("{folder}{}", file.path));
    }
    Ok(listing)
}

/// The dataset's files in a folder, which may be the dataset itself, or hold it at any depth.
fn files_of(dataset: &Dataset, files: &[Entry]) -> Vec<Entry> {
    let root_of = |file: &Entry| Some(file.path[..file.path.find(dataset.landmark)?].to_owned());
    let Some(root) = files.iter().filter_map(root_of).min_by_key(String::len) else {
        return (dataset.loose_files)(files);
    };
    let inside = |file: &Entry| {
        Some(Entry {
            path: file.path.strip_prefix(&root)?.into(),
            ..file.clone()
        })
    };
    files.iter().filter_map(inside).collect()
}

impl Repository {
    /// Pins `commit`, or with the empty string the head.
    pub async fn open(
        host: &dyn Host,
        origin: &Origin,
        dataset: &Dataset,
        commit: &str,
        pack: impl Future<Output = Option<Rc<Pack>>>,
    ) -> Result<Self> {
        let repository = dataset.repository;
        let listing = match origin {
            Origin::Hub(hub) => {
                if safe_host(hub).is_none() {
                    return Err(FetchError::BadAddress { url: hub.into() });
                }
                let pack = pack.shared();
                let (commit, is_offline) = if is_commit(commit) {
                    (commit.into(), false)
                } else {
                    head(host, hub, repository, pack.clone()).await?
                };
                return Ok(Self {
                    origin: hub.clone(),
                    commit,
                    files: Files::Hub {
                        repository,
                        is_offline,
                        pack: pack.await,
                    },
                });
            }
            Origin::Demo(folder) => demo_listing(host, folder).await?,
            Origin::Folder(listing) => listing.clone(),
        };
        let files = files_of(dataset, &listing.files);
        if files.is_empty() {
            return Err(FetchError::NotInFolder {
                dataset: dataset.title.into(),
                path: dataset.landmark.into(),
            });
        }
        Ok(Self {
            origin: origin.name().into(),
            commit: listing.commit.clone(),
            files: Files::Listed(files),
        })
    }

    /// With the Hub out of reach, the commit at which a folder was last listed, if it never was at
    /// this one. What was opened of that folder is in the cache under that commit.
    pub async fn fallback(&self, host: &dyn Host, folder: &str) -> Option<String> {
        let Files::Hub {
            repository,
            is_offline: true,
            ..
        } = self.files
        else {
            return None;
        };
        if self.packed_listing(folder).is_some() {
            return None;
        }
        let Self {
            origin: hub,
            commit,
            ..
        } = self;
        if host
            .has(
                Area::Cache,
                &format!("{hub} {repository} {commit} list {folder}"),
            )
            .await
        {
            return None;
        }
        cached_commit(host, &format!("{hub} {repository} listed {folder}")).await
    }

    fn pack(&self) -> Option<(&Pack, &Contents)> {
        let Files::Hub {
            repository,
            pack: Some(pack),
            ..
        } = &self.files
        else {
            return None;
        };
        Some((pack, pack.index.datasets.get(*repository)?))
    }

    /// A pack of this very commit saves asking the Hub.
    fn packed_listing(&self, folder: &str) -> Option<Vec<Entry>> {
        let (_, contents) = self
            .pack()
            .filter(|(_, contents)| contents.commit == self.commit)?;
        let inside = format!("{folder}/");
        let (_, entries) = contents
            .listings
            .iter()
            .find(|(listed, _)| inside.starts_with(&format!("{listed}/")))?;
        Some(
            entries
                .iter()
                .filter(|entry| entry.path.starts_with(&inside))
                .cloned()
                .collect(),
        )
    }

    /// The Hub's name for a file's content, by which the cache and a pack hold it.
    pub fn content_of(&self, entry: &Entry) -> String {
        let path = utf8_percent_encode(&entry.path, IN_PATH);
        entry
            .digest
            .clone()
            .unwrap_or_else(|| format!("{} {path}", self.commit))
    }

    fn copy_of(&self, content: &str) -> Option<PackedCopy> {
        let (pack, contents) = self.pack()?;
        Some(PackedCopy {
            pack: pack.address.clone(),
            packed: contents.files.get(content)?.clone(),
        })
    }

    /// Every file at any depth under a folder.
    pub async fn list(&self, host: &dyn Host, folder: &str) -> Result<Vec<Entry>> {
        let (hub, commit) = (&self.origin, &self.commit);
        let repository = match &self.files {
            Files::Hub { repository, .. } => repository,
            Files::Listed(files) => {
                return Ok(files
                    .iter()
                    .filter(|file| file.path.starts_with(&format!("{folder}/")))
                    .cloned()
                    .collect());
            }
        };
        if let Some(entries) = self.packed_listing(folder) {
            return Ok(entries);
        }
        let key = format!("{hub} {repository} {commit} list {folder}");
        if let Some(Ok(entries)) = host
            .get(Area::Cache, &key)
            .await
            .map(|bytes| json::parse(&bytes))
        {
            return Ok(entries);
        }
        let path = utf8_percent_encode(folder, IN_PATH);
        let mut next = Some(format!(
            "{hub}/api/datasets/{repository}/tree/{commit}/{path}?recursive=true&expand=false"
        ));
        let mut entries = Vec::new();
        for _ in 0..MAX_PAGES {
            let Some(url) = next else {
                host.put(
                    Area::Cache,
                    &key,
                    &serde_json::to_vec(&entries).unwrap_or_default(),
                )
                .await;
                host.put(
                    Area::Cache,
                    &format!("{hub} {repository} listed {folder}"),
                    commit.as_bytes(),
                )
                .await;
                return Ok(entries);
            };
            let remote = Remote {
                name: folder.into(),
                url,
                ..Remote::default()
            };
            let page = Download::new(host, &remote).stream::<Vec<u8>>(None).await?;
            entries.extend(files_in_page(&page.sink).map_err(|damage| damage.in_file(folder))?);
            next = next_page(&page.link).map(str::to_owned);
        }
        Err(Damage::EndlessListing.in_file(folder))
    }

    pub fn remote(&self, entry: &Entry) -> Remote {
        let name = entry.path.clone();
        let size = Some(entry.size);
        let Files::Hub { repository, .. } = self.files else {
            return Remote {
                name,
                size,
                url: entry.url.clone().unwrap_or_default(),
                ..Remote::default()
            };
        };
        let hub = &self.origin;
        let commit = &self.commit;
        let path = utf8_percent_encode(&entry.path, IN_PATH);
        let content = self.content_of(entry);
        let url = format!("{hub}/datasets/{repository}/resolve/{commit}/{path}");
        Remote {
            name,
            size,
            url,
            key: Some(format!("{hub} {repository} {content}")),
            copy: self.copy_of(&content),
        }
    }

    /// Whether it is known, without asking any host, that there is no such file.
    pub fn lacks(&self, path: &str) -> bool {
        matches!(&self.files, Files::Listed(files) if files.iter().all(|file| file.path != path))
    }

    /// A file whose path is known, without the cost of a listing.
    pub fn unlisted(&self, path: &str) -> Remote {
        let listed = if let Files::Listed(files) = &self.files {
            files.iter().find(|file| file.path == path)
        } else {
            None
        };
        Remote {
            size: None,
            ..self.remote(listed.unwrap_or(&Entry {
                path: path.into(),
                ..Entry::default()
            }))
        }
    }
}
