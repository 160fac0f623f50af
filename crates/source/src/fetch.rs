//! Downloads one file or range: with progress, with retries where they can help, and never partly.

use super::error::refuse_lfs_pointer;
use super::host::{Area, Host, Progress, Request};
use super::parquet::Ranges;
use crate::error::{Damage, FetchError, Result};
use crate::host::Activity;
use crate::pack::PackedCopy;
use async_trait::async_trait;
use bytes::Bytes;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::io::{BufRead, BufReader, Read};
use std::ops::Range;
use std::rc::Rc;
use vitalscope_message::{Kind, Size};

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
    /// The same content in a pack, which is tried first.
    pub copy: Option<PackedCopy>,
}

/// The host and port of an address that is HTTPS or on this machine, as the page's security policy
/// demands.
pub fn safe_host(url: &str) -> Option<String> {
    let uri: http::Uri = url.parse().ok()?;
    let authority = uri.authority()?.as_str();
    let is_local = matches!(uri.host()?, "localhost" | "127.0.0.1");
    let is_allowed = uri.scheme_str()? == "https" || uri.scheme_str()? == "http" && is_local;
    // A user name before the host could pass for the host.
    (is_allowed && !authority.contains('@')).then(|| authority.to_owned())
}

/// Takes a body as it arrives. An error says what is wrong with the content.
pub trait Sink: Default {
    fn feed(&mut self, chunk: &[u8]) -> Result<(), Damage>;

    /// Takes all of a local file, a chunk at a time.
    fn fed_from(file: impl Read) -> Result<Self, Damage> {
        let mut reader = BufReader::with_capacity(1 << 20, file);
        let mut sink = Self::default();
        while !reader.fill_buf()?.is_empty() {
            sink.feed(reader.buffer())?;
            reader.consume(reader.buffer().len());
        }
        Ok(sink)
    }
}

impl Sink for Vec<u8> {
    fn feed(&mut self, chunk: &[u8]) -> Result<(), Damage> {
        if self.len() + chunk.len() > MAX_BUFFERED {
            return Err(Damage::LargerThan {
                size: Size(MAX_BUFFERED as u64),
            });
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
    reports_progress: bool,
}

impl<'a> Download<'a> {
    pub fn new(host: &'a dyn Host, remote: &'a Remote) -> Self {
        Self {
            host,
            remote,
            whole: Rc::default(),
            reports_progress: true,
        }
    }

    /// Shares a whole body with later downloads of the same file.
    pub fn sharing(self, whole: &Rc<OnceCell<Bytes>>) -> Self {
        Self {
            whole: Rc::clone(whole),
            ..self
        }
    }

    /// For a small file, whose progress would hide that of a larger job.
    pub fn quietly(self) -> Self {
        Self {
            reports_progress: false,
            ..self
        }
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
        let unreachable = |_| FetchError::Unreachable {
            host: safe_host(url).unwrap_or(name.clone()),
            file: name.into(),
        };
        let mut response = sent.map_err(unreachable)?;
        if !matches!(response.status, 200 | 206) {
            return Err(FetchError::of_status(name, response.status));
        }
        if response.content_type.starts_with("text/html") {
            return Err(FetchError::LoginPage { file: name.into() });
        }
        let is_whole = response.status == 200;
        let expected = range
            .filter(|_| !is_whole)
            .map(|range| range.end - range.start)
            .or(*size);
        let cut = || FetchError::CutShort { file: name.into() };
        let mut sink = S::default();
        let mut done = 0;
        let mut busy_ms = 0.0;
        let opened = self.host.now();
        while let Some(chunk) = response.body.next().await.map_err(|_| cut())? {
            if done == 0 {
                refuse_lfs_pointer(name, &chunk)?;
            }
            let started = self.host.now();
            sink.feed(&chunk).map_err(|detail| detail.in_file(name))?;
            busy_ms += self.host.now() - started;
            done += chunk.len() as u64;
            if self.reports_progress {
                let elapsed_ms = self.host.now() - opened;
                self.host
                    .progress(Progress::timed(name, done, expected, elapsed_ms));
            }
        }
        match expected {
            Some(expected) if done < expected => Err(cut()),
            Some(expected) if done > expected => Err(Damage::LargerThan {
                size: Size(expected),
            }
            .in_file(name)),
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
            let waits: &[u32] = if error.kind() == Kind::RateLimited {
                &RATE_LIMIT_WAITS_MS
            } else {
                &WAITS_MS
            };
            let wait = *waits.get(tries).ok_or(error)?;
            self.host.progress(Progress {
                label: Some(
                    Activity::Retrying {
                        file: self.remote.name.clone(),
                    }
                    .into(),
                ),
                ..Progress::default()
            });
            self.host.sleep(wait).await;
            tries += 1;
        }
    }

    /// The whole file, from the pack or else from its own address.
    pub async fn whole(&self) -> Result<Vec<u8>> {
        if let Some(copy) = &self.remote.copy
            && let Some(bytes) = copy.whole(self.host).await
        {
            return Ok(bytes);
        }
        Ok(self.stream(None).await?.sink)
    }

    /// None for an entry that was cut short, since a part of a bank still parses.
    async fn cached(&self, key: &str, size: Option<u64>) -> Option<Vec<u8>> {
        let bytes = self.host.get(Area::Cache, key).await?;
        size.is_none_or(|size| size == bytes.len() as u64)
            .then_some(bytes)
    }

    /// The whole file, parsed. It is cached only once it has parsed.
    pub async fn read<T>(&self, parse: impl Fn(&[u8]) -> Result<T, Damage>) -> Result<T> {
        if let Some(key) = &self.remote.key
            && let Some(bytes) = self.cached(key, self.remote.size).await
            && let Ok(value) = parse(&bytes)
        {
            return Ok(value);
        }
        let bytes = self.whole().await?;
        let value = parse(&bytes).map_err(|detail| detail.in_file(&self.remote.name))?;
        if let Some(key) = &self.remote.key {
            self.host.put(Area::Cache, key, &bytes).await;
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
            Some(key) if self.whole.get().is_none() => self.host.has(Area::Cache, &key).await,
            _ => true,
        }
    }

    async fn range(&self, range: Range<u64>) -> Result<Bytes> {
        if range.is_empty() || range.end > self.size() {
            return Err(Damage::EndsEarly.in_file(self.name()));
        }
        let key = self.range_key(&range);
        if let Some(key) = &key
            && let Some(bytes) = self.cached(key, Some(range.end - range.start)).await
        {
            return Ok(bytes.into());
        }
        if let Some(copy) = &self.remote.copy
            && let Some(bytes) = copy.range(self.host, &range).await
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
            self.host.put(Area::Cache, key, &bytes).await;
        }
        Ok(bytes)
    }
}
