//! The network for the command line. Its client blocks, so each wait is handed to a thread.

use async_trait::async_trait;
use blocking::unblock;
use std::io::Read;
use std::time::Duration;
use ureq::http::{self, Uri};
use vitalscope_source::{Body, Host, Request, Response, Silence};

#[derive(Clone)]
pub struct Native(ureq::Agent);

impl Default for Native {
    fn default() -> Self {
        let minutes = |n: u64| Some(Duration::from_secs(n * 60));
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .timeout_connect(Some(Duration::from_secs(15)));
        Self(
            config
                .timeout_recv_response(minutes(5))
                .timeout_recv_body(minutes(20))
                .build()
                .into(),
        )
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
pub fn response_from(status: u16, body: impl Read + Send + 'static) -> Response {
    Response {
        status,
        content_type: String::new(),
        link: String::new(),
        retry_after: String::new(),
        retry_after_ms: String::new(),
        body: Box::new(Stream(Some(Box::new(body)))),
    }
}

#[async_trait(?Send)]
impl Body for Stream {
    async fn next(&mut self) -> Result<Option<Vec<u8>>, Silence> {
        let mut reader = self.0.take().ok_or(Silence::Unreachable)?;
        let (reader, read) = unblock(move || {
            let mut chunk = Vec::new();
            let read = (&mut reader).take(1 << 18).read_to_end(&mut chunk);
            (reader, read.map(|_| chunk))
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

impl Native {
    fn send_and_wait(&self, request: &Request) -> Result<http::Response<ureq::Body>, ureq::Error> {
        match &request.body {
            Some(body) => {
                let mut post = self.0.post(&request.url).content_type("application/json");
                for (name, value) in &request.headers {
                    post = post.header(*name, value);
                }
                let timeout = request
                    .timeout_ms
                    .map(|milliseconds| Duration::from_millis(milliseconds.into()));
                // A redirect would take the key, and the prompt, to a host that was not agreed to.
                post.config()
                    .max_redirects(0)
                    .timeout_global(timeout)
                    .timeout_recv_response(timeout)
                    .build()
                    .send(body)
            }
            None => {
                let mut get = self.0.get(&request.url);
                for (name, value) in &request.headers {
                    get = get.header(*name, value);
                }
                if let Some(range) = request.range_header() {
                    get = get
                        .header("Range", range)
                        .header("Accept-Encoding", "identity");
                }
                get.call()
            }
        }
    }
}

#[async_trait(?Send)]
impl Host for Native {
    async fn send(&self, request: Request) -> Result<Response, Silence> {
        let method = if request.body.is_some() {
            "POST"
        } else {
            "GET"
        };
        let (address, client) = (for_log(&request.url), self.clone());
        let sent = unblock(move || client.send_and_wait(&request)).await;
        match &sent {
            Ok(response) => log::info!("{method} {address}: {}", response.status()),
            Err(_) => log::info!("{method} {address}: no response"),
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
            body: Box::new(Stream(Some(Box::new(body.into_reader())))),
        })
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
