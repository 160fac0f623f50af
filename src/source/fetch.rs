//! Downloads one file or range: with progress, with retries where they can help, and never partly.

use super::parquet::Ranges;
use super::{Host, Progress, Request, Shelf, refuse_lfs_pointer, status_kind};
use crate::error::{Error, Kind, Result};
use crate::text;
use async_trait::async_trait;
use bytes::Bytes;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

const WAITS_MS: [u32; 2] = [400, 1500];
/// A page cannot read `Retry-After` from the Hub, so these are blind.
const RATE_LIMIT_WAITS_MS: [u32; 3] = [1000, 4000, 15_000];
/// The most that is held in memory of one file.
const MAX_BUFFERED: usize = 600_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Remote {
    /// For messages.
    pub name: String,
    pub url: String,
    pub size: Option<u64>,
    /// Holds the origin, and the content's digest or the commit. None for what is not cached.
    pub key: Option<String>,
}

/// Takes a body as it arrives. An error says what is wrong with the content.
pub trait Sink: Default {
    fn feed(&mut self, chunk: &[u8]) -> Result<(), String>;
}

impl Sink for Vec<u8> {
    fn feed(&mut self, chunk: &[u8]) -> Result<(), String> {
        if self.len() + chunk.len() > MAX_BUFFERED {
            return Err(text::larger_than(text::size(MAX_BUFFERED as u64)));
        }
        self.extend_from_slice(chunk);
        Ok(())
    }
}

pub struct Fetched<S> {
    pub sink: S,
    pub link: String,
    /// A server may answer a range with the whole file.
    is_whole: bool,
    /// The time spent inside the sink.
    pub busy_ms: f64,
}

pub struct Download<'a> {
    host: &'a dyn Host,
    remote: &'a Remote,
    /// The whole file, once a server has sent it in reply to a range.
    whole: Rc<OnceCell<Bytes>>,
}

impl<'a> Download<'a> {
    pub fn new(host: &'a dyn Host, remote: &'a Remote) -> Self {
        Self {
            host,
            remote,
            whole: Rc::default(),
        }
    }

    /// Shares a whole body with later downloads of the same file.
    pub fn sharing(self, whole: &Rc<OnceCell<Bytes>>) -> Self {
        Self {
            whole: Rc::clone(whole),
            ..self
        }
    }

    fn refusal(&self, status: u16) -> Error {
        let name = &self.remote.name;
        let kind = status_kind(status);
        let message = match kind {
            Kind::Denied => text::denied(name, status),
            Kind::Missing => text::not_found(name),
            Kind::RateLimited => text::rate_limited(name),
            _ => text::server_failed(name, status),
        };
        Error::new(kind, message)
    }

    pub async fn once<S: Sink>(&self, range: Option<Range<u64>>) -> Result<Fetched<S>> {
        let Remote {
            name, url, size, ..
        } = self.remote;
        let sent = self
            .host
            .send(Request {
                url: url.clone(),
                range: range.clone(),
                ..Request::default()
            })
            .await;
        let unreachable = |_| {
            Error::new(
                Kind::Network,
                text::unreachable(super::safe_host(url).unwrap_or(name), name),
            )
        };
        let mut response = sent.map_err(unreachable)?;
        if !matches!(response.status, 200 | 206) {
            return Err(self.refusal(response.status));
        }
        if response.content_type.starts_with("text/html") {
            return Err(Error::new(Kind::Denied, text::login_page(name)));
        }
        let is_whole = response.status == 200;
        let expected = range
            .filter(|_| !is_whole)
            .map(|range| range.end - range.start)
            .or(*size);
        let cut = || Error::new(Kind::Network, text::cut_short(name));
        let mut sink = S::default();
        let mut done = 0;
        let mut busy_ms = 0.0;
        while let Some(chunk) = response.body.next().await.map_err(|_| cut())? {
            if done == 0 {
                refuse_lfs_pointer(name, &chunk)?;
            }
            let started = self.host.now();
            sink.feed(&chunk)
                .map_err(|detail| Error::damaged(name, detail))?;
            busy_ms += self.host.now() - started;
            done += chunk.len() as u64;
            self.host.progress(Progress::bytes(name, done, expected));
        }
        match expected {
            Some(expected) if done < expected => Err(cut()),
            Some(expected) if done > expected => Err(Error::damaged(
                name,
                text::larger_than(text::size(expected)),
            )),
            _ => Ok(Fetched {
                sink,
                link: response.link,
                is_whole,
                busy_ms,
            }),
        }
    }

    /// Each try starts with a new sink.
    pub async fn stream<S: Sink>(&self, range: Option<Range<u64>>) -> Result<Fetched<S>> {
        let mut tries = 0;
        loop {
            let error = match self.once(range.clone()).await {
                Err(error) if error.is_transient() => error,
                settled => return settled,
            };
            let waits: &[u32] = if error.kind == Kind::RateLimited {
                &RATE_LIMIT_WAITS_MS
            } else {
                &WAITS_MS
            };
            let wait = *waits.get(tries).ok_or(error)?;
            self.host.progress(Progress {
                label: text::retrying(&self.remote.name),
                ..Progress::default()
            });
            self.host.sleep(wait).await;
            tries += 1;
        }
    }

    /// The whole file, parsed. It is cached only once it has parsed.
    pub async fn read<T>(&self, parse: impl Fn(&[u8]) -> Result<T, String>) -> Result<T> {
        if let Some(key) = &self.remote.key
            && let Some(Ok(value)) = self
                .host
                .get(Shelf::Cache, key)
                .await
                .map(|bytes| parse(&bytes))
        {
            return Ok(value);
        }
        let bytes: Vec<u8> = self.stream(None).await?.sink;
        let value = parse(&bytes).map_err(|detail| Error::damaged(&self.remote.name, detail))?;
        if let Some(key) = &self.remote.key {
            self.host.put(Shelf::Cache, key, &bytes).await;
        }
        Ok(value)
    }

    fn range_key(&self, range: &Range<u64>) -> Option<String> {
        self.remote
            .key
            .as_ref()
            .map(|key| format!("{key} {}-{}", range.start, range.end))
    }
}

impl Progress {
    pub fn bytes(name: &str, done: u64, total: Option<u64>) -> Self {
        let file = name.rsplit('/').next().unwrap_or(name);
        let so_far = text::size(done);
        let label = total.map_or_else(
            || format!("{file}: {so_far}"),
            |total| text::so_far(file, &so_far, text::size(total)),
        );
        Self {
            label,
            done: done as f64,
            total: total.unwrap_or_default() as f64,
        }
    }
}

#[async_trait(?Send)]
impl Ranges for Download<'_> {
    fn name(&self) -> &str {
        &self.remote.name
    }

    fn size(&self) -> u64 {
        self.remote.size.unwrap_or_default()
    }

    async fn is_at_hand(&self, range: &Range<u64>) -> bool {
        match self.range_key(range) {
            Some(key) if self.whole.get().is_none() => self.host.has(Shelf::Cache, &key).await,
            _ => true,
        }
    }

    async fn range(&self, range: Range<u64>) -> Result<Bytes> {
        if range.is_empty() || range.end > self.size() {
            return Err(Error::damaged(self.name(), text::ends_early()));
        }
        let key = self.range_key(&range);
        if let Some(key) = &key
            && let Some(bytes) = self.host.get(Shelf::Cache, key).await
        {
            return Ok(bytes.into());
        }
        let part = |whole: &Bytes| whole.slice(range.start as usize..range.end as usize);
        let bytes = match self.whole.get() {
            Some(whole) => part(whole),
            None => match self.stream::<Vec<u8>>(Some(range.clone())).await? {
                Fetched {
                    sink,
                    is_whole: true,
                    ..
                } => part(self.whole.get_or_init(|| sink.into())),
                Fetched { sink, .. } => sink.into(),
            },
        };
        if let Some(key) = &key {
            self.host.put(Shelf::Cache, key, &bytes).await;
        }
        Ok(bytes)
    }
}
