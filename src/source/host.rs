//! What the logic needs from its surroundings. The worker, the command line and the tests each
//! supply it.

use crate::error::{Error, Kind, Result};
use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A GET, or with a body a JSON POST. Never sent with a referrer, nor with cookies to another
/// origin.
#[derive(Clone, Default)]
pub struct Request {
    pub url: String,
    pub range: Option<Range<u64>>,
    pub body: Option<String>,
    pub headers: Vec<(&'static str, String)>,
    /// Replaces the host's own patience. Running out of it is a `TimedOut` error.
    pub timeout_ms: Option<u32>,
}

impl Request {
    /// Always `START-END`, the one form that needs no preflight anywhere.
    pub fn range_header(&self) -> Option<String> {
        self.range
            .as_ref()
            .map(|range| format!("bytes={}-{}", range.start, range.end.saturating_sub(1)))
    }
}

/// Dropping it cancels the download.
#[async_trait(?Send)]
pub trait Body {
    async fn next(&mut self) -> Result<Option<Vec<u8>>>;
}

pub struct Response {
    pub status: u16,
    pub content_type: String,
    pub link: String,
    pub retry_after: String,
    pub retry_after_ms: String,
    pub body: Box<dyn Body>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub label: String,
    pub done: f64,
    /// 0 where it is unknown.
    pub total: f64,
}

/// The parts of storage. Clearing the cache leaves the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    Cache,
    Runs,
    Verdicts,
}

/// A host without storage keeps the defaults, and everything still works.
#[async_trait(?Send)]
pub trait Host {
    /// Follows redirects. Any status is a response; only silence is an error.
    async fn send(&self, request: Request) -> Result<Response>;

    async fn sleep(&self, milliseconds: u32);

    fn progress(&self, _progress: Progress) {}

    /// Milliseconds since 1970.
    fn now(&self) -> f64 {
        0.0
    }

    /// Records the time spent on something, as a User Timing measure.
    fn measure(&self, _name: &'static str, _milliseconds: f64) {}

    /// Every failure is a miss.
    async fn get(&self, _shelf: Shelf, _key: &str) -> Option<Vec<u8>> {
        None
    }

    async fn has(&self, shelf: Shelf, key: &str) -> bool {
        self.get(shelf, key).await.is_some()
    }

    /// Whether it was stored.
    async fn put(&self, _shelf: Shelf, _key: &str, _bytes: &[u8]) -> bool {
        false
    }

    async fn keys(&self, _shelf: Shelf) -> Vec<String> {
        Vec::new()
    }

    /// One key, or with None the whole shelf.
    async fn remove(&self, _shelf: Shelf, _key: Option<&str>) {}

    async fn cache_size(&self) -> u64 {
        0
    }
}

/// A host with its network taken away, to find out what would still work.
pub struct Offline<'a>(pub &'a dyn Host);

#[async_trait(?Send)]
impl Host for Offline<'_> {
    async fn send(&self, _request: Request) -> Result<Response> {
        Err(Error::new(Kind::Network, ""))
    }

    async fn sleep(&self, _milliseconds: u32) {}

    async fn get(&self, shelf: Shelf, key: &str) -> Option<Vec<u8>> {
        self.0.get(shelf, key).await
    }

    async fn keys(&self, shelf: Shelf) -> Vec<String> {
        self.0.keys(shelf).await
    }
}
