//! A dataset's files at one commit. The Hub, the demo and a local folder differ only in how they
//! are listed.

use super::fetch::{Download, Remote};
use super::host::{Area, Host};
use super::transfer::safe_host;
use crate::error::{Damage, FetchError, Result};
use crate::listing::{Dataset, Entry, Listing, Origin, files_in_page, files_of, next_query};
use crate::made;
use crate::pack::{Contents, Pack, PackedCopy};
use futures_util::FutureExt;
use futures_util::future::join;
use futures_util::future::{Either, select};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use std::pin::pin;
use std::rc::Rc;
use vitalscope_text::json;

/// Hugging Face.
pub const DEFAULT_HUB: &str = "https://huggingface.co";
const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'-')
    .remove(b'_')
    .remove(b'.');
/// At 1,000 entries a page, far more than either dataset has.
const MAX_PAGES: usize = 1000;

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

/// A dataset's files at one commit.
#[derive(Debug)]
pub struct Repository {
    /// As a bank gives it.
    pub origin: String,
    /// Empty for a folder.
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
        let Some(patience) = host.patience_ms() else {
            return asked.await.ok();
        };
        match select(asked, host.sleep(patience)).await {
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

async fn listing_at(host: &dyn Host, folder: &str) -> Result<Listing> {
    let remote = Remote {
        name: "index.json".into(),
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
            Origin::Demo(folder) => listing_at(host, folder).await?,
            Origin::Folder(listing) => listing.clone(),
            Origin::Made(order) => listing_at(host, &format!("{}{order}", made::SCHEME)).await?,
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
        let listing = format!("{hub}/api/datasets/{repository}/tree/{commit}/{path}");
        let mut next = Some(format!("{listing}?recursive=true&expand=false"));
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
            next = next_query(&page.link).map(|query| format!("{listing}?{query}"));
        }
        Err(Damage::EndlessListing.in_file(folder))
    }

    /// Where a listed file is downloaded from.
    pub fn remote(&self, entry: &Entry) -> Remote {
        let name = entry.path.clone();
        let size = (!entry.is_made()).then_some(entry.size);
        let Files::Hub { repository, .. } = self.files else {
            return Remote {
                name,
                size,
                url: entry.url.clone().unwrap_or_default(),
                // A maker gives a digest only to what is slow to make.
                key: entry.digest.clone().filter(|_| entry.is_made()),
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
