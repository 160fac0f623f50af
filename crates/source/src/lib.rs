//! Bytes by path and range, from the Hub, the bundled demo, a maker or the user's disk, with a cache
//! in between. A benchmark reads its files through here, and so works from all four.

mod datasets;
mod error;
mod fetch;
mod host;
mod input;
mod listing;
pub mod made;
pub mod pack;
pub mod parquet;
mod repository;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod transfer;
pub mod unpack;

pub use datasets::{Datasets, Memory, Settings};
pub use error::{Damage, FetchError, refuse_lfs_pointer};
pub use fetch::{Download, Remote};
pub use host::{Activity, Area, Body, Host, Offline, Progress, Request, Response, Silence};
pub use input::{Input, MAX_LINE_BYTES, Seekable};
pub use listing::{DEMO, Dataset, Entry, Listing, Origin};
pub use repository::{DEFAULT_HUB, Repository};
use sha2::{Digest, Sha256};
pub use transfer::{Feed, Fetched, Sink, is_loopback, safe_host};

/// The digest in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
