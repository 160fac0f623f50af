//! The network for the command line. It blocks, so concurrency comes from threads.

use async_trait::async_trait;
use std::io::Read;
use std::time::Duration;
use vitalscope_source::{Body, Host, Request, Response, Silence};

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

struct Stream(Box<dyn Read>);

/// A response that has no headers.
pub fn response_from(status: u16, body: impl Read + 'static) -> Response {
    Response {
        status,
        content_type: String::new(),
        link: String::new(),
        retry_after: String::new(),
        retry_after_ms: String::new(),
        body: Box::new(Stream(Box::new(body))),
    }
}

#[async_trait(?Send)]
impl Body for Stream {
    async fn next(&mut self) -> Result<Option<Vec<u8>>, Silence> {
        let mut chunk = Vec::new();
        (&mut self.0)
            .take(1 << 18)
            .read_to_end(&mut chunk)
            .map_err(|error| silence(error.into()))?;
        Ok(Some(chunk).filter(|chunk| !chunk.is_empty()))
    }
}

#[async_trait(?Send)]
impl Host for Native {
    async fn send(&self, request: Request) -> Result<Response, Silence> {
        let sent = match &request.body {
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
        };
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
            body: Box::new(Stream(Box::new(body.into_reader()))),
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
        std::thread::sleep(Duration::from_millis(milliseconds.into()));
    }
}
