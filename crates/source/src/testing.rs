//! A network and a storage that tests can script, for this crate and those above it.

use super::host::{Area, Host, Request, Response, Silence};
use async_trait::async_trait;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use vitalscope_message::Error;

/// Where a fake host serves the demo.
pub const DEMO_URL: &str = "https://site.example/demo/";

/// Gives the bytes for an order.
pub type Maker = fn(&str) -> Result<Vec<u8>, Error>;
/// The same for an order that needs a file. It is given a function to tell of its progress.
pub type FileMaker = fn(&str, &[u8], &dyn Fn(f64)) -> Result<Vec<u8>, Error>;

/// Serves the demo at `DEMO_URL`, answers anything else from a script, and is unreachable once that
/// runs out.
#[derive(Default)]
pub struct FakeHost {
    /// The status and the body of each further response.
    pub script: RefCell<VecDeque<(u16, String)>>,
    demo: Option<&'static BTreeMap<String, Vec<u8>>>,
    /// Each that was sent.
    pub requests: RefCell<Vec<Request>>,
    /// Each sleep, in milliseconds.
    pub waits: RefCell<Vec<u32>>,
    /// Its storage.
    pub stored: RefCell<BTreeMap<(Area, String), Vec<u8>>>,
    /// Whether storage refuses every write.
    pub is_full: Cell<bool>,
    /// Sent as `Retry-After` with every response.
    pub retry_after: RefCell<String>,
    /// Sent as `RateLimit` with every response.
    pub rate_limit: RefCell<String>,
    /// What makes its made files.
    pub maker: Option<Maker>,
    /// What makes a bank of a file.
    pub file_maker: Option<FileMaker>,
}

impl FakeHost {
    /// Serves these files at [`DEMO_URL`].
    pub fn with_demo(files: &'static BTreeMap<String, Vec<u8>>) -> Self {
        Self {
            demo: Some(files),
            ..Self::default()
        }
    }

    /// Gives these statuses and bodies in turn.
    pub fn scripted(replies: Vec<(u16, String)>) -> Self {
        Self {
            script: RefCell::new(replies.into()),
            ..Self::default()
        }
    }
}

#[async_trait(?Send)]
impl Host for FakeHost {
    async fn send(&self, request: Request) -> Result<Response, Silence> {
        self.requests.borrow_mut().push(request.clone());
        let (status, body) = match (
            request
                .url
                .strip_prefix(DEMO_URL)
                .map(|path| self.demo?.get(path)),
            request.range,
        ) {
            (Some(Some(file)), Some(range)) => {
                (206, file[range.start as usize..range.end as usize].to_vec())
            }
            (Some(file), _) => file.map_or((404, Vec::new()), |file| (200, file.clone())),
            (None, _) => self
                .script
                .borrow_mut()
                .pop_front()
                .map(|(status, body)| (status, body.into()))
                .ok_or(Silence::Unreachable)?,
        };
        let content_type = if body.starts_with(b"<html") {
            "text/html"
        } else {
            ""
        }
        .into();
        Ok(Response {
            status,
            content_type,
            link: String::new(),
            retry_after: self.retry_after.borrow().clone(),
            retry_after_ms: String::new(),
            rate_limit: self.rate_limit.borrow().clone(),
            body: Box::new(Some(body)),
        })
    }

    async fn make(&self, order: &str) -> Result<Vec<u8>, Error> {
        self.maker.ok_or(Error::missing(order))?(order)
    }

    async fn make_from(&self, order: &str, file: Vec<u8>) -> Result<Vec<u8>, Error> {
        self.file_maker.ok_or(Error::missing(order))?(order, &file, &|_| ())
    }

    async fn sleep(&self, milliseconds: u32) {
        self.waits.borrow_mut().push(milliseconds);
    }

    async fn get(&self, area: Area, key: &str) -> Option<Vec<u8>> {
        self.stored.borrow().get(&(area, key.into())).cloned()
    }

    async fn put(&self, area: Area, key: &str, bytes: &[u8]) -> bool {
        self.stored
            .borrow_mut()
            .extend((!self.is_full.get()).then(|| ((area, key.into()), bytes.into())));
        !self.is_full.get()
    }

    async fn keys(&self, area: Area) -> Vec<String> {
        self.stored
            .borrow()
            .keys()
            .filter(|(on, _)| *on == area)
            .map(|(_, key)| key.clone())
            .collect()
    }

    async fn remove(&self, area: Area, key: Option<&str>) {
        self.stored
            .borrow_mut()
            .retain(|(on, known), _| *on != area || key.is_some_and(|key| key != known));
    }
}
