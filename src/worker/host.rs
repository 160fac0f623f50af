//! The browser's network, clock and storage, for one call.

use super::page::post;
use super::{ToPage, storage};
use async_trait::async_trait;
use futures_util::FutureExt;
use futures_util::future::{Either, select};
use gloo_net::http;
use gloo_timers::future::TimeoutFuture;
use js_sys::{Date, Reflect, Uint8Array};
use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use vitalscope_app::AppError;
use vitalscope_message::Error;
use vitalscope_source::{Area, Body, Host, Progress, Request, Response, Silence};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, ReadableStreamDefaultReader, ReadableStreamReadResult, ReferrerPolicy,
    RequestCache, RequestCredentials, RequestRedirect,
};

/// So long without a byte is a stall.
const STALL_MS: u32 = 15_000;
/// A fast network delivers megabytes at once. Pieces that fit the processor's cache parse faster.
const PIECE_BYTES: u32 = 1 << 17;
const PROGRESS_EVERY_MS: f64 = 80.0;

thread_local! {
    /// The calls that the page has asked to wind down.
    pub static STOPPING: RefCell<HashSet<u32>> = RefCell::default();
}

pub struct Browser {
    call: u32,
    reported: Cell<f64>,
    clock: Option<web_sys::Performance>,
}

impl Browser {
    pub fn new(call: u32) -> Self {
        let clock = Reflect::get(&js_sys::global(), &"performance".into())
            .ok()
            .map(JsCast::unchecked_into);
        Self {
            call,
            reported: Cell::new(0.0),
            clock,
        }
    }
}

/// The browser does not say why a fetch failed, so the caller words the error.
fn silence<T>(_: T) -> Silence {
    Silence::Unreachable
}

async fn within<T, E>(
    milliseconds: u32,
    future: impl Future<Output = Result<T, E>>,
) -> Result<T, Silence> {
    match select(std::pin::pin!(future), TimeoutFuture::new(milliseconds)).await {
        Either::Left((result, _)) => result.map_err(silence),
        Either::Right(_) => Err(Silence::TimedOut),
    }
}

/// What the maker's program gave, or threw.
fn made(outcome: Result<JsValue, JsValue>) -> Result<Vec<u8>, Error> {
    match outcome {
        Ok(bytes) => Ok(bytes.unchecked_into::<Uint8Array>().to_vec()),
        Err(thrown) => Err(serde_wasm_bindgen::from_value(thrown)
            .unwrap_or_else(|_| AppError::MakerNotLoaded.into())),
    }
}

struct AbortOnDrop(AbortController);

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}

struct Stream {
    abort: AbortController,
    reader: Option<ReadableStreamDefaultReader>,
    patience: u32,
    /// What the browser last gave, and how much of it has been passed on.
    chunk: Uint8Array,
    passed: u32,
    is_done: bool,
}

impl Drop for Stream {
    fn drop(&mut self) {
        if !self.is_done {
            self.abort.abort();
        }
    }
}

#[async_trait(?Send)]
impl Body for Stream {
    async fn next(&mut self) -> Result<Option<Vec<u8>>, Silence> {
        while self.passed == self.chunk.length() {
            super::release(&self.chunk);
            let Some(reader) = self.reader.as_ref().filter(|_| !self.is_done) else {
                return Ok(None);
            };
            let read: ReadableStreamReadResult =
                within(self.patience, JsFuture::from(reader.read()))
                    .await?
                    .unchecked_into();
            self.is_done = read.get_done() == Some(true);
            self.chunk = if self.is_done {
                Uint8Array::default()
            } else {
                read.get_value().unchecked_into()
            };
            self.passed = 0;
        }
        let piece = self.chunk.subarray(self.passed, self.passed + PIECE_BYTES);
        self.passed += piece.length();
        Ok(Some(piece.to_vec()))
    }
}

#[async_trait(?Send)]
impl Host for Browser {
    async fn send(&self, request: Request) -> Result<Response, Silence> {
        let patience = request.timeout_ms.unwrap_or(STALL_MS);
        let abort = AbortController::new().map_err(silence)?;
        let mut stream = Stream {
            abort,
            reader: None,
            patience,
            chunk: Uint8Array::default(),
            passed: 0,
            is_done: false,
        };
        // Chrome can serve a cached range in reply to a later request, and the service keeps its
        // own cache.
        let mut builder = http::RequestBuilder::new(&request.url)
            .referrer_policy(ReferrerPolicy::NoReferrer)
            .credentials(RequestCredentials::SameOrigin)
            .cache(RequestCache::NoStore)
            .abort_signal(Some(&stream.abort.signal()));
        let range = request.range_header().map(|range| ("Range".into(), range));
        for (name, value) in request.headers.iter().chain(&range) {
            builder = builder.header(name, value);
        }
        let built = match request.body {
            // A redirect would take the key, and the prompt, to a host that was not agreed to.
            Some(body) => builder
                .redirect(RequestRedirect::Error)
                .method(http::Method::POST)
                .header("Content-Type", "application/json")
                .body(body),
            None => builder.build(),
        };
        let response = within(patience, built.map_err(silence)?.send()).await?;
        stream.reader = response
            .body()
            .map(|body| body.get_reader().unchecked_into());
        let header = |name| response.headers().get(name).unwrap_or_default();
        Ok(Response {
            status: response.status(),
            content_type: header("content-type"),
            link: header("link"),
            retry_after: header("retry-after"),
            retry_after_ms: header("retry-after-ms"),
            rate_limit: String::new(),
            body: Box::new(stream),
        })
    }

    async fn make(&self, order: &str) -> Result<Vec<u8>, Error> {
        #[wasm_bindgen]
        extern "C" {
            /// `start-worker.js` defines it, and loads the maker's program at the first call.
            #[wasm_bindgen(catch)]
            async fn make(order: &str) -> Result<JsValue, JsValue>;
        }
        made(make(order).await)
    }

    async fn make_from(&self, order: &str, file: Vec<u8>) -> Result<Vec<u8>, Error> {
        #[wasm_bindgen]
        extern "C" {
            /// `start-worker.js` defines it, and gives the maker a worker of its own.
            #[wasm_bindgen(catch, js_name = makeApart)]
            async fn make_apart(
                order: &str,
                file: Uint8Array,
                on_progress: &Closure<dyn Fn(f64)>,
                signal: web_sys::AbortSignal,
            ) -> Result<JsValue, JsValue>;
        }
        let call = self.call;
        let on_progress = Closure::<dyn Fn(f64)>::new(move |share| {
            post(&ToPage::Progress(call, Progress::making(share)))
        });
        let ending = AbortOnDrop(AbortController::new().map_err(|_| AppError::MakerNotLoaded)?);
        self.progress(Progress::making(0.0));
        let copy = Uint8Array::from(&file[..]);
        drop(file);
        made(make_apart(order, copy, &on_progress, ending.0.signal()).await)
    }

    async fn sleep(&self, milliseconds: u32) {
        TimeoutFuture::new(milliseconds).await;
    }

    fn is_stopping(&self) -> bool {
        STOPPING.with_borrow(|calls| calls.contains(&self.call))
    }

    fn patience_ms(&self) -> Option<u32> {
        Some(4000)
    }

    fn progress(&self, progress: Progress) {
        let is_step = progress.done == 0.0
            || progress.done == progress.total
            || progress.total < 1e4 && progress.total > 0.0;
        if is_step || self.now() - self.reported.get() > PROGRESS_EVERY_MS {
            self.reported.set(self.now());
            post(&ToPage::Progress(self.call, progress));
        }
    }

    fn pack_stands_in(&self, date: &str) {
        post(&ToPage::PackStandsIn(date.into()));
    }

    fn now(&self) -> f64 {
        self.clock
            .as_ref()
            .map_or_else(Date::now, |clock| clock.time_origin() + clock.now())
    }

    fn measure(&self, name: &'static str, milliseconds: f64) {
        post(&ToPage::Measure(name.into(), milliseconds));
    }

    async fn get(&self, area: Area, key: &str) -> Option<Vec<u8>> {
        storage::get(area, key).await
    }

    async fn has(&self, area: Area, key: &str) -> bool {
        storage::has(area, key).await == Some(true)
    }

    async fn put(&self, area: Area, key: &str, bytes: &[u8]) -> bool {
        let written = storage::put(area, key, bytes);
        if area == Area::Cache {
            // Nobody need wait for this. Once begun it goes on, and any later read comes after it.
            written.now_or_never();
            return true;
        }
        // A run matters more than anything cached, so the cache gives way to it.
        written.await.is_some()
            || storage::remove(Area::Cache, None).await.is_some()
                && storage::put(area, key, bytes).await.is_some()
    }

    async fn keys(&self, area: Area) -> Vec<String> {
        storage::keys(area).await.unwrap_or_default()
    }

    async fn remove(&self, area: Area, key: Option<&str>) {
        storage::remove(area, key).await;
    }

    async fn cache_size(&self) -> u64 {
        storage::cache_size().await.unwrap_or_default()
    }
}
