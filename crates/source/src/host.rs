//! What the logic needs from its surroundings. The worker, the command line and the tests each
//! supply it.

use crate::error::FetchError;
use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use vitalscope_message::{Error, Message, Size, messages};

/// A GET, or with a body a JSON POST. Never sent with a referrer, nor with cookies to another
/// origin.
#[derive(Clone, Default)]
pub struct Request {
    /// Its address.
    pub url: String,
    /// The bytes that are wanted. None for all.
    pub range: Option<Range<u64>>,
    /// JSON, which makes it a POST.
    pub body: Option<String>,
    /// Besides those that the host adds.
    pub headers: Vec<(String, String)>,
    /// How long the server may be silent, in place of the host's own patience.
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

/// Why no response came, or its body stopped. A browser tells no more than this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Silence {
    /// No connection could be made or kept.
    Unreachable,
    /// The wait ran out.
    TimedOut,
}

messages! {
    /// What a download is doing.
    pub enum Activity {
        Reading { file: String, done: Size, total: Size } = "so-far",
        ReadingUnsized { file: String, done: Size } = "so-far-unsized",
        Timed { file: String, done: Size, total: Size, seconds: u32 } = "so-far-timed",
        Retrying { file: String } = "retrying",
        Making { percent: u32 } = "making-so-far",
    }
}

/// Dropping it cancels the download.
#[async_trait(?Send)]
pub trait Body {
    /// The next piece, or None at the end.
    async fn next(&mut self) -> Result<Option<Vec<u8>>, Silence>;
}

#[async_trait(?Send)]
impl Body for Option<Vec<u8>> {
    async fn next(&mut self) -> Result<Option<Vec<u8>>, Silence> {
        Ok(self.take())
    }
}

/// What a server answered. A header that it did not send is empty.
pub struct Response {
    /// Its HTTP status.
    pub status: u16,
    /// Its `Content-Type`.
    pub content_type: String,
    /// Its `Link`, which names a listing's next page.
    pub link: String,
    /// Its `Retry-After`.
    pub retry_after: String,
    /// Its `retry-after-ms`.
    pub retry_after_ms: String,
    /// The Hub's `RateLimit`, which a page cannot read.
    pub rate_limit: String,
    /// Its content, as it arrives.
    pub body: Box<dyn Body>,
}

impl Response {
    /// One that has no headers.
    pub fn plain(status: u16, body: impl Body + 'static) -> Self {
        Self {
            status,
            content_type: String::new(),
            link: String::new(),
            retry_after: String::new(),
            retry_after_ms: String::new(),
            rate_limit: String::new(),
            body: Box::new(body),
        }
    }
}

/// How far a job has come.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// What it is doing.
    pub label: Option<Message>,
    /// How much of the total is done.
    pub done: f64,
    /// 0 where it is unknown.
    pub total: f64,
}

fn last_part(path: &str) -> String {
    path.rsplit('/').next().unwrap_or(path).to_owned()
}

impl Progress {
    /// With the time that is left, once enough has passed to tell the speed.
    pub fn timed(name: &str, done: u64, total: Option<u64>, elapsed_ms: f64) -> Self {
        let mut progress = Self::bytes(name, done, total);
        if let Some(total) = total.filter(|total| elapsed_ms >= 500.0 && done > 0 && *total > done)
        {
            let left_ms = elapsed_ms * (total - done) as f64 / done as f64;
            let activity = Activity::Timed {
                file: last_part(name),
                done: Size(done),
                total: Size(total),
                seconds: (left_ms / 1000.0).ceil() as u32,
            };
            progress.label = Some(activity.into());
        }
        progress
    }

    /// Of making a bank, with the share that is done.
    pub fn making(share: f64) -> Self {
        let percent = (share * 100.0) as u32;
        Self {
            label: Some(Activity::Making { percent }.into()),
            done: f64::from(percent),
            total: 100.0,
        }
    }

    /// Of reading a file.
    pub fn bytes(name: &str, done: u64, total: Option<u64>) -> Self {
        let file = last_part(name);
        let activity = match total {
            Some(total) => Activity::Reading {
                file,
                done: Size(done),
                total: Size(total),
            },
            None => Activity::ReadingUnsized {
                file,
                done: Size(done),
            },
        };
        Self {
            label: Some(activity.into()),
            done: done as f64,
            total: total.unwrap_or_default() as f64,
        }
    }
}

/// An area of storage. Clearing the cache leaves the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Area {
    /// What can be downloaded or worked out again.
    Cache,
    /// The user's runs, and a model's replies.
    Runs,
    /// What a judge has said.
    Verdicts,
}

/// A host without storage keeps the defaults, and everything still works.
#[async_trait(?Send)]
pub trait Host {
    /// Follows the redirects of a GET, and never those of a POST. Any status is a response; only silence is an error.
    async fn send(&self, request: Request) -> Result<Response, Silence>;

    /// What the makers give for an order. A browser loads their code only for this.
    async fn make(&self, order: &str) -> Result<Vec<u8>, Error> {
        Err(FetchError::NotFound { file: order.into() }.into())
    }

    /// The same for a long order that needs a file. It tells of its progress, and a browser ends it
    /// when the future is dropped.
    async fn make_from(&self, order: &str, _file: Vec<u8>) -> Result<Vec<u8>, Error> {
        Err(FetchError::NotFound { file: order.into() }.into())
    }

    /// Waits.
    async fn sleep(&self, milliseconds: u32);

    /// How long what is in the cache waits for news of a later commit. None waits for the Hub to
    /// answer or fail.
    fn patience_ms(&self) -> Option<u32> {
        None
    }

    /// Whether the user has asked for no more paid calls. Those under way are let finish.
    fn is_stopping(&self) -> bool {
        false
    }

    /// Tells the user how far a job has come.
    fn progress(&self, _progress: Progress) {}

    /// Tells the user that the Hub is out of reach, and that a pack of this date is shown.
    fn pack_stands_in(&self, _date: &str) {}

    /// Milliseconds since 1970.
    fn now(&self) -> f64 {
        0.0
    }

    /// Records the time spent on something, as a User Timing measure.
    fn measure(&self, _name: &'static str, _milliseconds: f64) {}

    /// Every failure is a miss.
    async fn get(&self, _area: Area, _key: &str) -> Option<Vec<u8>> {
        None
    }

    /// Whether `get` would give something.
    async fn has(&self, area: Area, key: &str) -> bool {
        self.get(area, key).await.is_some()
    }

    /// Whether it was stored. A host may answer before a write to the cache has ended.
    async fn put(&self, _area: Area, _key: &str, _bytes: &[u8]) -> bool {
        false
    }

    /// Every key of an area.
    async fn keys(&self, _area: Area) -> Vec<String> {
        Vec::new()
    }

    /// One key, or with None the whole area.
    async fn remove(&self, _area: Area, _key: Option<&str>) {}

    /// In bytes.
    async fn cache_size(&self) -> u64 {
        0
    }
}

/// A host with its network taken away, to find out what would still work.
pub struct Offline<'a>(pub &'a dyn Host);

#[async_trait(?Send)]
impl Host for Offline<'_> {
    async fn send(&self, _request: Request) -> Result<Response, Silence> {
        Err(Silence::Unreachable)
    }

    async fn make(&self, order: &str) -> Result<Vec<u8>, Error> {
        self.0.make(order).await
    }

    async fn make_from(&self, order: &str, file: Vec<u8>) -> Result<Vec<u8>, Error> {
        self.0.make_from(order, file).await
    }

    async fn sleep(&self, _milliseconds: u32) {}

    async fn get(&self, area: Area, key: &str) -> Option<Vec<u8>> {
        self.0.get(area, key).await
    }

    async fn keys(&self, area: Area) -> Vec<String> {
        self.0.keys(area).await
    }
}
