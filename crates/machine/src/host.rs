//! The network. Its client blocks, so each wait is handed to a thread.

use crate::connection::{AGENT, proxy_for};
use crate::terminal::note;
use async_trait::async_trait;
use blocking::unblock;
use std::io::{ErrorKind, Read};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use ureq::RequestBuilder;
use ureq::http::{self, Uri};
use vitalscope_source::{Body, Host, Request, Response, Silence};
use vitalscope_words::Words;

/// How long a download may stall.
const STALL_MS: u32 = 120_000;
/// The exit status of a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// Whether paid calls are under way, and whether Ctrl-C has been pressed during them.
static IS_PAYING: AtomicBool = AtomicBool::new(false);
static IS_STOPPING: AtomicBool = AtomicBool::new(false);

/// A host with a network and a clock, and no storage.
pub struct Native;

/// During these calls, the first Ctrl-C lets those under way finish, and only a second one quits.
pub fn paying<T>(calls: impl Future<Output = T>) -> T {
    // It fails only if it has been set before.
    let _ = ctrlc::set_handler(|| {
        if !IS_PAYING.load(Relaxed) || IS_STOPPING.swap(true, Relaxed) {
            std::process::exit(INTERRUPTED);
        }
        note(Words::ENGLISH.interrupted_once());
    });
    IS_PAYING.store(true, Relaxed);
    let outcome = pollster::block_on(calls);
    IS_PAYING.store(false, Relaxed);
    outcome
}

/// Says once why no connection can be made, where the cause is not simply a server that is absent.
fn explain(error: &ureq::Error, has_proxy: bool) {
    static TOLD: Once = Once::new();
    let is_tls = match error {
        ureq::Error::Io(error) => error.kind() == ErrorKind::InvalidData,
        error => matches!(error, ureq::Error::Tls(_) | ureq::Error::Rustls(_)),
    };
    if is_tls {
        TOLD.call_once(|| note(&Words::ENGLISH.tls_failed(error)));
    } else if has_proxy {
        TOLD.call_once(|| note(&Words::ENGLISH.proxy_failed(error)));
    }
}

fn silence(error: ureq::Error) -> Silence {
    match error {
        ureq::Error::Timeout(phase) if phase != ureq::Timeout::Connect => Silence::TimedOut,
        _ => Silence::Unreachable,
    }
}

/// It is lent to a thread for each read.
struct Stream(Option<Box<dyn Read + Send>>);

/// A response that has no headers.
pub(crate) fn response_from(status: u16, body: impl Read + Send + 'static) -> Response {
    Response::plain(status, Stream(Some(Box::new(body))))
}

#[async_trait(?Send)]
impl Body for Stream {
    async fn next(&mut self) -> Result<Option<Vec<u8>>, Silence> {
        let mut reader = self.0.take().ok_or(Silence::Unreachable)?;
        let (reader, read) = unblock(move || {
            let mut buffer = [0; 1 << 16];
            let read = reader.read(&mut buffer);
            (reader, read.map(|length| buffer[..length].to_vec()))
        })
        .await;
        self.0 = Some(reader);
        let chunk = read.map_err(|error| silence(error.into()))?;
        Ok(Some(chunk).filter(|chunk| !chunk.is_empty()))
    }
}

/// An address without the parts that may hold a key.
fn for_log(url: &str) -> String {
    match url.parse::<Uri>() {
        Ok(uri) => format!(
            "{}{}",
            uri.authority()
                .and_then(|own| own.as_str().rsplit('@').next())
                .unwrap_or("?"),
            uri.path()
        ),
        Err(_) => "?".into(),
    }
}

/// Adds what a GET and a POST have in common.
fn prepared<B>(
    mut builder: RequestBuilder<B>,
    request: &Request,
) -> Result<RequestBuilder<B>, ureq::Error> {
    for (name, value) in &request.headers {
        builder = builder.header(name, value);
    }
    if let Some(range) = request.range_header() {
        builder = builder.header("Range", range);
    }
    // Compression would shift a range, and hold a stream back.
    if request.range.is_some() || request.body.is_some() {
        builder = builder.header("Accept-Encoding", "identity");
    }
    let silence = Some(Duration::from_millis(
        request.timeout_ms.unwrap_or(STALL_MS).into(),
    ));
    let config = builder.config().proxy(proxy_for(&request.url)?);
    Ok(config
        .timeout_per_read(silence)
        .timeout_per_write(silence)
        .build())
}

fn send_and_wait(request: &Request) -> Result<http::Response<ureq::Body>, ureq::Error> {
    let Some(body) = &request.body else {
        return prepared(AGENT.get(&request.url), request)?.call();
    };
    let post = prepared(AGENT.post(&request.url), request)?.content_type("application/json");
    // A redirect would take the key, and the prompt, to a host that was not agreed to.
    post.config().max_redirects(0).build().send(body)
}

#[async_trait(?Send)]
impl Host for Native {
    async fn send(&self, request: Request) -> Result<Response, Silence> {
        let method = if request.body.is_some() {
            "POST"
        } else {
            "GET"
        };
        let address = for_log(&request.url);
        let has_proxy = !matches!(proxy_for(&request.url), Ok(None));
        let sent = unblock(move || send_and_wait(&request)).await;
        match &sent {
            Ok(response) => log::info!("{method} {address}: {}", response.status()),
            Err(error) => {
                log::info!("{method} {address}: no response");
                explain(error, has_proxy);
            }
        }
        let (head, body) = sent.map_err(silence)?.into_parts();
        let header = |name: &str| {
            head.headers
                .get(name)
                .and_then(|value| value.to_str().ok())
                .unwrap_or_default()
                .to_owned()
        };
        Ok(Response {
            status: head.status.as_u16(),
            content_type: header("content-type"),
            link: header("link"),
            retry_after: header("retry-after"),
            retry_after_ms: header("retry-after-ms"),
            rate_limit: header("ratelimit"),
            body: Box::new(Stream(Some(Box::new(body.into_reader())))),
        })
    }

    fn is_stopping(&self) -> bool {
        IS_STOPPING.load(Relaxed)
    }

    fn now(&self) -> f64 {
        std::time::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_secs_f64()
            * 1000.0
    }

    async fn sleep(&self, milliseconds: u32) {
        unblock(move || std::thread::sleep(Duration::from_millis(milliseconds.into()))).await;
    }
}
