//! Gets one of a dataset's files, or a range of it: from the cache, a pack or its own address.

use crate::error::{Damage, Result};
use crate::host::{Area, Host};
use crate::pack::PackedCopy;
use crate::parquet::Ranges;
use crate::transfer::{Feed, Fetched, Sink, Transfer};
use async_trait::async_trait;
use bytes::Bytes;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// A file that can be downloaded.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Remote {
    /// For messages.
    pub name: String,
    /// Its address.
    pub url: String,
    /// In bytes, where a listing gives it.
    pub size: Option<u64>,
    /// Holds the origin, and the content's digest or the commit. None for what is not cached.
    pub key: Option<String>,
    /// The same content in a pack, which is tried first.
    pub copy: Option<PackedCopy>,
}

/// Gets one file.
pub struct Download<'a> {
    host: &'a dyn Host,
    remote: &'a Remote,
    /// The whole file, once a server has sent it in reply to a range.
    whole: Rc<OnceCell<Bytes>>,
    reports_progress: bool,
}

impl<'a> Download<'a> {
    /// Sends nothing yet.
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

    fn transfer(&self) -> Transfer<'_> {
        Transfer {
            host: self.host,
            name: &self.remote.name,
            url: &self.remote.url,
            size: self.remote.size,
            reports_progress: self.reports_progress,
            timeout_ms: None,
        }
    }

    /// One try, at the file's own address.
    pub async fn once<S: Sink>(&self, range: Option<Range<u64>>) -> Result<Fetched<S>> {
        self.transfer().once(range).await
    }

    /// From the file's own address, with further tries where they can help.
    pub async fn stream<S: Sink>(&self, range: Option<Range<u64>>) -> Result<Fetched<S>> {
        self.transfer().stream(range).await
    }

    /// Gives each piece of a range as it arrives, and goes on after a dropped connection. A server
    /// that ignores ranges sends the whole file, and `feed` then gets all of that.
    pub async fn pour(&self, range: Range<u64>, feed: Feed<'_>) -> Result<()> {
        self.transfer().pour(range, feed).await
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
