//! The network for the command line. It blocks, so concurrency comes from threads.

use crate::error::{Error, Kind, Result};
use crate::source::{Body, Host, Request, Response};
use async_trait::async_trait;
use std::io::Read;
use std::time::Duration;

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

fn network(error: ureq::Error) -> Error {
    let is_late = matches!(error, ureq::Error::Timeout(phase) if phase != ureq::Timeout::Connect);
    Error::new(
        if is_late {
            Kind::TimedOut
        } else {
            Kind::Network
        },
        error.to_string(),
    )
}

#[async_trait(?Send)]
impl Body for ureq::BodyReader<'static> {
    async fn next(&mut self) -> Result<Option<Vec<u8>>> {
        let mut chunk = Vec::new();
        self.take(1 << 18)
            .read_to_end(&mut chunk)
            .map_err(|error| network(error.into()))?;
        Ok(Some(chunk).filter(|chunk| !chunk.is_empty()))
    }
}

#[async_trait(?Send)]
impl Host for Native {
    async fn send(&self, request: Request) -> Result<Response> {
        let sent = match (&request.body, request.range_header()) {
            (Some(body), _) => {
                let mut post = self.0.post(&request.url).content_type("application/json");
                for (name, value) in &request.headers {
                    post = post.header(*name, value);
                }
                let timeout = request
                    .timeout_ms
                    .map(|milliseconds| Duration::from_millis(milliseconds.into()));
                post.config()
                    .timeout_global(timeout)
                    .timeout_recv_response(timeout)
                    .build()
                    .send(body)
            }
            (None, Some(range)) => self
                .0
                .get(&request.url)
                .header("Range", range)
                .header("Accept-Encoding", "identity")
                .call(),
            (None, None) => self.0.get(&request.url).call(),
        };
        let (head, body) = sent.map_err(network)?.into_parts();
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
            body: Box::new(body.into_reader()),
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
