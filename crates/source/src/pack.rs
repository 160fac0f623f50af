//! A pack is a copy of a Hub's datasets as static files, which stands beside the site. Its index says
//! which of the Hub's files it holds, by their digests. Every other file in it is named after its
//! own content, so that a damaged one is noticed. `docs/packs.md` describes the format.

use crate::error::{Damage, Result};
use crate::host::{Area, Host};
use crate::listing::Entry;
use crate::sha256;
use crate::transfer::Transfer;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use futures_util::stream::{self, StreamExt, TryStreamExt};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, Read};
use std::ops::Range;
use vitalscope_text::json;

/// The version of packs. Version 1 had a file for each track, and is still read.
pub const FORMAT: u32 = 2;
/// The name of a pack's index.
pub const INDEX: &str = "index.json";
/// The folder of the files that are named after their content.
pub const FILES: &str = "files";
/// A file is kept in blocks of this size, so that a part of it can be had from a host without ranges.
pub const BLOCK_BYTES: usize = 1 << 20;
/// How many files are asked for at once.
pub const AT_ONCE: usize = 12;
/// How long a browser that has seen the index before waits for news of it.
const INDEX_PATIENCE_MS: u32 = 700;
/// Far more than any block, outline or search index unpacks to.
const MAX_UNPACKED_BYTES: u64 = 64 << 20;

/// What a pack holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Index {
    /// The version that it was written in.
    pub format: u32,
    /// The day on which it was last compared with the Hub.
    pub date: String,
    /// By the dataset's name on the Hub.
    pub datasets: BTreeMap<String, Contents>,
    /// The file that a search across people reads.
    pub search: Option<String>,
}

/// What a pack knows of one dataset.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    /// The commit that it was last compared with.
    pub commit: String,
    /// The Hub's listing of each folder at that commit.
    pub listings: BTreeMap<String, Vec<Entry>>,
    /// By the Hub's name for a file's content.
    pub files: BTreeMap<String, Packed>,
}

/// How a pack holds one of the Hub's files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Packed {
    /// Its own bytes.
    Blocks(Vec<String>),
    /// What its benchmark has made of it: an outline that names further files, and the size of all.
    Columns {
        /// The outline's name.
        outline: String,
        /// Of all its files, in bytes.
        size: u64,
    },
}

/// One of the Hub's files in a pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedCopy {
    /// Which pack.
    pub pack: Address,
    /// How it is held there.
    pub packed: Packed,
}

/// Where a pack is, ending in a slash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Address(pub String);

/// A pack that has been found.
#[derive(Debug)]
pub struct Pack {
    /// Where it is.
    pub address: Address,
    /// What it holds.
    pub index: Index,
    /// False where the index is only the last one seen.
    pub(crate) is_reachable: bool,
}

/// The name of a file with this content.
pub fn name_of(content: &[u8], extension: &str) -> String {
    format!("{}.{extension}", &sha256(content)[..24])
}

/// Whether a name has the form that [`name_of`] gives, and so cannot lead out of the pack.
pub fn is_name(name: &str) -> bool {
    name.split_once('.').is_some_and(|(digest, extension)| {
        digest.len() == 24
            && digest.bytes().all(|byte| byte.is_ascii_hexdigit())
            && extension.bytes().all(|byte| byte.is_ascii_lowercase())
    })
}

/// Whether a file is what its name says.
pub fn is_content_of(name: &str, content: &[u8]) -> bool {
    let extension = name.rsplit('.').next().unwrap_or_default();
    name_of(content, extension) == name
}

/// Compresses.
pub fn gzip(content: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    GzEncoder::new(content, Compression::default()).read_to_end(&mut packed)?;
    Ok(packed)
}

/// Unpacks no more than any file of a pack holds.
pub fn gunzip(packed: &[u8]) -> Result<Vec<u8>, Damage> {
    let mut content = Vec::new();
    let mut decoder = GzDecoder::new(packed).take(MAX_UNPACKED_BYTES);
    decoder.read_to_end(&mut content)?;
    Ok(content)
}

impl Index {
    /// None for anything but an index in a format that this release reads.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let index: Self = json::parse(bytes).ok()?;
        (1..=FORMAT).contains(&index.format).then_some(index)
    }
}

impl Pack {
    /// None if there is no pack there. Where its host is out of reach, the last index seen serves,
    /// since the cache may hold files that it names.
    pub async fn open(host: &dyn Host, address: &str) -> Option<Self> {
        let url = format!("{address}{INDEX}");
        let last_seen = host.get(Area::Cache, &url).await;
        let transfer = Transfer {
            host,
            name: INDEX,
            url: &url,
            size: None,
            reports_progress: true,
            timeout_ms: last_seen.is_some().then_some(INDEX_PATIENCE_MS),
        };
        let (bytes, is_reachable) = match transfer.once::<Vec<u8>>(None).await {
            Ok(fetched) => (fetched.sink, true),
            Err(error) if error.is_transient() => (last_seen?, false),
            // That there is none is kept too, so that a later visit does not wait to hear it again.
            Err(_) => (Vec::new(), true),
        };
        if is_reachable {
            host.put(Area::Cache, &url, &bytes).await;
        }
        Some(Self {
            address: Address(address.into()),
            index: Index::read(&bytes)?,
            is_reachable,
        })
    }
}

impl Address {
    /// One of the pack's files, checked against its name.
    pub async fn file(&self, host: &dyn Host, name: &str) -> Result<Vec<u8>> {
        let transfer = Transfer {
            host,
            name: &format!("pack/{FILES}/{name}"),
            url: &format!("{}{FILES}/{name}", self.0),
            size: None,
            reports_progress: false,
            timeout_ms: None,
        };
        if !is_name(name) {
            return Err(Damage::NotAsNamed.in_file(transfer.name));
        }
        let key = format!("pack {name}");
        if let Some(content) = host.get(Area::Cache, &key).await
            && is_content_of(name, &content)
        {
            return Ok(content);
        }
        let content: Vec<u8> = transfer.stream(None).await?.sink;
        if !is_content_of(name, &content) {
            return Err(Damage::NotAsNamed.in_file(transfer.name));
        }
        host.put(Area::Cache, &key, &content).await;
        Ok(content)
    }

    /// One of the pack's gzipped files, unpacked.
    pub async fn unpacked(&self, host: &dyn Host, name: &str) -> Result<Vec<u8>> {
        gunzip(&self.file(host, name).await?).map_err(|damage| damage.in_file(name))
    }

    async fn joined(&self, host: &dyn Host, blocks: &[String]) -> Option<Vec<u8>> {
        let blocks = stream::iter(blocks).map(|name| self.unpacked(host, name));
        blocks.buffered(AT_ONCE).try_concat().await.ok()
    }
}

impl PackedCopy {
    fn blocks(&self) -> Option<&[String]> {
        match &self.packed {
            Packed::Blocks(blocks) => Some(blocks),
            Packed::Columns { .. } => None,
        }
    }

    /// None wherever the pack cannot give it, and the Hub must.
    pub async fn whole(&self, host: &dyn Host) -> Option<Vec<u8>> {
        self.pack.joined(host, self.blocks()?).await
    }

    /// As [`Self::whole`], for a range that is not empty.
    pub async fn range(&self, host: &dyn Host, range: &Range<u64>) -> Option<Vec<u8>> {
        let (start, end) = (range.start as usize, range.end as usize);
        let first = start / BLOCK_BYTES;
        let blocks = self.blocks()?.get(first..end.div_ceil(BLOCK_BYTES))?;
        let bytes = self.pack.joined(host, blocks).await?;
        let offset = first * BLOCK_BYTES;
        Some(bytes.get(start - offset..end - offset)?.to_vec())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{DEMO_URL, FakeHost};
    use pollster::block_on;

    #[test]
    fn a_range_across_blocks_is_whole_and_a_damaged_block_gives_nothing() {
        let content: Vec<u8> = (0..2 * BLOCK_BYTES + 5).map(|n| (n % 251) as u8).collect();
        let mut files = BTreeMap::new();
        let mut names = Vec::new();
        for block in content.chunks(BLOCK_BYTES) {
            let packed = gzip(block).unwrap();
            names.push(name_of(&packed, "gzip"));
            files.insert(format!("{FILES}/{}", name_of(&packed, "gzip")), packed);
        }
        files.insert(format!("{FILES}/{}", names[2]), gzip(b"other").unwrap());
        let host = FakeHost::with_demo(Box::leak(Box::new(files)));
        let copy = PackedCopy {
            pack: Address(DEMO_URL.into()),
            packed: Packed::Blocks(names),
        };
        let edge = BLOCK_BYTES as u64;
        assert_eq!(
            block_on(copy.range(&host, &(edge - 2..edge + 2))).unwrap(),
            content[BLOCK_BYTES - 2..BLOCK_BYTES + 2]
        );
        assert_eq!(block_on(copy.range(&host, &(2 * edge..2 * edge + 1))), None);
        assert_eq!(block_on(copy.whole(&host)), None);
    }

    #[test]
    fn no_name_leads_out_of_the_pack() {
        assert!(is_name(&name_of(b"", "parquet")));
        for name in ["../index.json", "", "0123456789abcdef01234567./../x"] {
            assert!(!is_name(name), "{name}");
        }
    }

    #[test]
    fn the_first_format_is_read_and_a_later_one_is_passed_over() {
        let index = r#"{"format": 1, "date": "2026-01-02", "search": null, "datasets": {"a/b": {
            "commit": "c", "listings": {"data": [{"path": "data/x", "size": 1, "digest": "d"}]},
            "files": {"d": {"blocks": ["b"]}, "e": {"columns": {"outline": "o", "size": 2}}}}}}"#;
        let read = Index::read(index.as_bytes()).unwrap();
        assert_eq!(
            read.datasets["a/b"].files["d"],
            Packed::Blocks(vec!["b".into()])
        );
        assert_eq!(Index::read(index.replacen('1', "3", 1).as_bytes()), None);
    }
}
