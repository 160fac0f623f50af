//! Bytes by path and range, from the Hub, the bundled demo or the user's disk, with a cache in
//! between.

mod fetch;
mod host;
pub mod parquet;
mod repository;
#[cfg(test)]
mod tests;

use crate::error::{Error, Kind, Result};
pub use fetch::{Download, Remote, Sink};
pub use host::{Body, Host, Offline, Progress, Request, Response, Shelf};
pub use repository::{DEFAULT_HUB, DEMO, Entry, Listing, Origin, Repository};
use sha2::{Digest, Sha256};

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

pub fn status_kind(status: u16) -> Kind {
    match status {
        401 | 403 => Kind::Denied,
        404 | 410 => Kind::Missing,
        429 => Kind::RateLimited,
        _ => Kind::Server,
    }
}

/// The host of an address that is HTTPS or on this machine, as the page's security policy demands.
pub fn safe_host(url: &str) -> Option<&str> {
    let (scheme, rest) = url.split_once("://")?;
    let host = rest.split(['/', '?', '#']).next()?;
    let is_plain = !host.is_empty()
        && host
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || ".-:".contains(c));
    let is_local = matches!(host.split(':').next(), Some("localhost" | "127.0.0.1"));
    (is_plain && (scheme == "https" || scheme == "http" && is_local)).then_some(host)
}

/// A clone made without Git LFS has small text files in place of the data.
pub fn refuse_lfs_pointer(name: &str, start: &[u8]) -> Result<()> {
    if start.starts_with(b"version https://git-lfs") {
        Err(Error::input(crate::text::lfs_pointer(name)))
    } else {
        Ok(())
    }
}
