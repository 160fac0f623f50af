//! Which files a dataset has, as the Hub, the demo or a folder lists them.

use crate::error::{Damage, Result};
use crate::made;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use vitalscope_text::json;

/// What a bank from the demo gives as its origin.
pub const DEMO: &str = "demo";

/// One file of a listing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// From the dataset's top.
    pub path: String,
    /// In bytes.
    pub size: u64,
    /// The Hub's name for its content: the SHA-256 of a large file, or else its Git id.
    #[serde(alias = "sha256")]
    pub digest: Option<String>,
    /// Of a file that is not on a Hub.
    pub url: Option<String>,
}

impl Entry {
    /// Whether it is made on demand. Its size is then unknown.
    pub fn is_made(&self) -> bool {
        self.url
            .as_ref()
            .is_some_and(|url| url.starts_with(made::SCHEME))
    }

    /// Whether it is known to have no bytes.
    pub fn is_empty(&self) -> bool {
        self.size == 0 && !self.is_made()
    }
}

/// Where a benchmark's files are published.
#[derive(Debug)]
pub struct Dataset {
    /// Its name for a reader.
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
    /// Empty for a folder.
    pub commit: String,
    /// Every file.
    pub files: Vec<Entry>,
}

/// Where a dataset is read from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// By its address.
    Hub(String),
    /// By the address of its folder.
    Demo(String),
    /// One that the user opened.
    Folder(Listing),
    /// A maker, by the order that names its folder.
    Made(String),
}

impl Origin {
    /// As a bank gives its origin.
    pub fn name(&self) -> &str {
        match self {
            Self::Hub(url) => url,
            Self::Demo(_) => DEMO,
            Self::Folder(_) => "folder",
            Self::Made(_) => made::ORIGIN,
        }
    }
}

/// The files in one page of the Hub's listing.
pub(crate) fn files_in_page(page: &[u8]) -> Result<Vec<Entry>, Damage> {
    let mut files = Vec::new();
    for entry in json::parse::<Vec<Value>>(page)? {
        if entry["type"] == "file" {
            let digest = entry["lfs"]["oid"].as_str().or(entry["oid"].as_str());
            files.push(Entry {
                path: json::plain(&entry["path"]),
                size: entry["size"]
                    .as_u64()
                    .ok_or_else(|| Damage::lacks_key("size"))?,
                digest: digest.map(str::to_owned),
                url: None,
            });
        }
    }
    Ok(files)
}

/// The query of the page that a `Link` header gives as the next. The rest of its address is not
/// used, since a mirror's can still name huggingface.co.
pub(crate) fn next_query(header: &str) -> Option<&str> {
    let link = header
        .split('<')
        .find(|link| link.contains("rel=\"next\""))?;
    let (address, _) = link.split_once('>')?;
    Some(address.split_once('?').map_or("", |(_, query)| query))
}

/// The dataset's files in a folder, which may be the dataset itself, or hold it at any depth.
pub(crate) fn files_of(dataset: &Dataset, files: &[Entry]) -> Vec<Entry> {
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
