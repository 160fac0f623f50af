//! Moves one file or range over the network: with progress, with retries where they can help, and
//! never partly.

use crate::error::{Damage, FetchError, Result, refuse_lfs_pointer};
use crate::host::{Activity, Host, Progress, Request, Response};
use crate::made;
use std::io::{BufRead, BufReader, Read};
use std::net::IpAddr;
use std::ops::Range;
use vitalscope_message::{Kind, Size};

const WAITS_MS: [u32; 2] = [400, 1500];
/// For a page, which cannot read how long the Hub wants it to wait.
const RATE_LIMIT_WAITS_MS: [u32; 3] = [1000, 4000, 15_000];
/// The length of the Hub's window for requests.
const MAX_WAIT_SECONDS: u32 = 300;
/// The most that is held in memory of one file.
const MAX_BUFFERED: usize = 600_000_000;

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

/// Whether an address is on this machine.
pub fn is_loopback(url: &str) -> bool {
    let uri = url.parse::<http::Uri>().ok();
    uri.as_ref().and_then(http::Uri::host).is_some_and(|host| {
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(ip) => ip.is_loopback() || ip.is_unspecified(),
            Err(_) => host.eq_ignore_ascii_case("localhost"),
        }
    })
}

/// The wait that a 429 asks for. The Hub's header reads `"resolvers";r=0;t=120`.
fn asked_wait_ms(response: &Response) -> Option<u32> {
    let mut parts = response.rate_limit.split([';', ',']);
    let until_reset = parts.find_map(|part| part.trim().strip_prefix("t="));
    let seconds: u32 = until_reset.unwrap_or(&response.retry_after).parse().ok()?;
    // The seconds are rounded down.
    (response.status == 429).then(|| (seconds.min(MAX_WAIT_SECONDS) + 1) * 1000)
}

/// Takes a body as it arrives. An error says what is wrong with the content.
pub trait Sink: Default {
    /// Takes the next piece.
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

/// A body that arrived whole.
pub struct Fetched<S> {
    /// What took it.
    pub sink: S,
    pub(crate) link: String,
    /// A server may answer a range with the whole file.
    pub(crate) is_whole: bool,
    /// The time spent inside the sink.
    pub busy_ms: f64,
}

/// Takes a piece of a file, and the place in the file where that begins.
pub type Feed<'a> = &'a mut dyn FnMut(u64, &[u8]) -> Result<(), Damage>;

pub(crate) struct Transfer<'a> {
    pub host: &'a dyn Host,
    /// For messages.
    pub name: &'a str,
    pub url: &'a str,
    pub size: Option<u64>,
    pub reports_progress: bool,
    /// How long the server may be silent, in place of the host's own patience.
    pub timeout_ms: Option<u32>,
}

impl Transfer<'_> {
    pub async fn once<S: Sink>(&self, range: Option<Range<u64>>) -> Result<Fetched<S>> {
        self.receive(self.send(range.clone()).await?, range).await
    }

    async fn send(&self, range: Option<Range<u64>>) -> Result<Response> {
        if let Some(order) = self.url.strip_prefix(made::SCHEME) {
            let bytes = self
                .host
                .make(order)
                .await
                .map_err(|error| FetchError::NotMade {
                    file: self.name.into(),
                    reason: error.message,
                })?;
            return Ok(Response::plain(200, Some(bytes)));
        }
        let request = Request {
            url: self.url.into(),
            range,
            timeout_ms: self.timeout_ms,
            ..Request::default()
        };
        let unreachable = |_| FetchError::Unreachable {
            host: safe_host(self.url).unwrap_or(self.name.into()),
            file: self.name.into(),
        };
        self.host.send(request).await.map_err(unreachable)
    }

    async fn receive<S: Sink>(
        &self,
        response: Response,
        range: Option<Range<u64>>,
    ) -> Result<Fetched<S>> {
        let (link, is_whole) = (response.link.clone(), response.status == 200);
        let mut sink = S::default();
        let mut busy_ms = 0.0;
        let mut feed = |_, chunk: &[u8]| {
            let started = self.host.now();
            sink.feed(chunk)?;
            busy_ms += self.host.now() - started;
            Ok(())
        };
        self.read_body(response, range, &mut feed).await?;
        Ok(Fetched {
            sink,
            link,
            is_whole,
            busy_ms,
        })
    }

    async fn read_body(
        &self,
        mut response: Response,
        range: Option<Range<u64>>,
        feed: Feed<'_>,
    ) -> Result<()> {
        let Self { name, size, .. } = *self;
        if !matches!(response.status, 200 | 206) {
            return Err(FetchError::of_status(name, response.status));
        }
        if response.content_type.starts_with("text/html") {
            return Err(FetchError::LoginPage { file: name.into() });
        }
        let range = range.filter(|_| response.status == 206);
        let start = range.as_ref().map_or(0, |range| range.start);
        let expected = range.map(|range| range.end - range.start).or(size);
        let cut = || FetchError::CutShort { file: name.into() };
        let mut done = 0;
        let opened = self.host.now();
        while let Some(chunk) = response.body.next().await.map_err(|_| cut())? {
            if start + done == 0 {
                refuse_lfs_pointer(name, &chunk)?;
            }
            let place = start + done;
            done += chunk.len() as u64;
            if let Some(expected) = expected.filter(|expected| done > *expected) {
                let size = Size(expected);
                return Err(Damage::LargerThan { size }.in_file(name));
            }
            feed(place, &chunk).map_err(|detail| detail.in_file(name))?;
            if self.reports_progress {
                let elapsed_ms = self.host.now() - opened;
                self.host
                    .progress(Progress::timed(name, done, expected, elapsed_ms));
            }
        }
        match expected {
            Some(expected) if done < expected => Err(cut()),
            _ => Ok(()),
        }
    }

    /// Waits before a further try, or gives the error back if none would help.
    async fn pause(&self, error: FetchError, tries: usize, asked_ms: Option<u32>) -> Result<()> {
        let waits: &[u32] = match error.kind() {
            _ if !error.is_transient() => return Err(error),
            Kind::RateLimited => &RATE_LIMIT_WAITS_MS,
            _ => &WAITS_MS,
        };
        let wait = asked_ms.unwrap_or(*waits.get(tries).ok_or(error)?);
        let file = self.name.into();
        self.host.progress(Progress {
            label: Some(Activity::Retrying { file }.into()),
            ..Progress::default()
        });
        log::info!("retry of {} in {wait} ms", self.name);
        self.host.sleep(wait).await;
        Ok(())
    }

    /// Each try starts with a new sink.
    pub async fn stream<S: Sink>(&self, range: Option<Range<u64>>) -> Result<Fetched<S>> {
        let mut tries = 0;
        loop {
            let sent = self.send(range.clone()).await;
            let asked_ms = sent.as_ref().ok().and_then(asked_wait_ms);
            match async { self.receive(sent?, range.clone()).await }.await {
                Ok(fetched) => return Ok(fetched),
                Err(error) => self.pause(error, tries, asked_ms).await?,
            }
            tries += 1;
        }
    }

    /// Each try goes on from where the last one stopped.
    pub async fn pour(&self, mut range: Range<u64>, feed: Feed<'_>) -> Result<()> {
        let mut tries = 0;
        while !range.is_empty() {
            let is_all = range.start == 0 && Some(range.end) == self.size;
            let asked = (!is_all).then(|| range.clone());
            let sent = self.send(asked.clone()).await;
            let asked_ms = sent.as_ref().ok().and_then(asked_wait_ms);
            let mut feed = |place: u64, chunk: &[u8]| {
                range.start = range.start.max(place + chunk.len() as u64);
                feed(place, chunk)
            };
            match async { self.read_body(sent?, asked, &mut feed).await }.await {
                Ok(()) => break,
                Err(error) => self.pause(error, tries, asked_ms).await?,
            }
            tries += 1;
        }
        Ok(())
    }
}
