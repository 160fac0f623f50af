//! One client for any OpenAI-compatible chat endpoint. It waits, retries and adapts to what a
//! server accepts, and tells a failure of one call from one that every call would share.

mod address;
mod error;
mod request;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

pub use address::{DEFAULT_TIMEOUT_SECONDS, Endpoint, Route};
pub use error::EndpointError;
pub use request::{Options, Refusals, request_body};
use serde_json::Value;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use vitalscope_source::{Host, Request, Response, Silence};
use vitalscope_text::phrases::has_any;
use vitalscope_text::{figures, json};

/// The most calls that a page or a judge has under way.
pub const MAX_CONCURRENCY: usize = 16;
/// The waits before each further try, where the server names none.
const WAITS_MS: [u32; 2] = [1000, 4000];
const RATE_LIMIT_WAITS_MS: [u32; 4] = [2000, 8000, 20_000, 40_000];
/// A server that asks for a longer wait has a daily limit, and it is better to stop.
const MAX_WAIT_MS: u32 = 300_000;
const MAX_REPLY_BYTES: usize = 4 << 20;
const NO_CREDIT: &[&str] = &[
    "insufficient_quota",
    "credit",
    "credits",
    "billing",
    "balance",
    "余额",
];
const BAD_KEY: &[&str] = &["api key", "api_key", "api-key"];
const TOO_LONG: &[&str] = &[
    "context length",
    "context_length",
    "context window",
    "context size",
    "too long",
    "input token count",
];

/// What a model answered to one call.
#[derive(Debug, PartialEq)]
pub struct Completion {
    /// The message's text.
    pub text: String,
    /// Whether it stopped at a limit on tokens.
    pub is_cut_off: bool,
    /// The model's whole message, and the server's count of tokens.
    pub message: Value,
    /// The server's counts, or null.
    pub usage: Value,
}

/// Why a call gave no completion, by what that means for the others.
#[derive(Debug, PartialEq)]
pub enum Failure {
    /// The prompt does not fit the model. Other prompts may.
    TooLong(EndpointError),
    /// This call failed, and another may not.
    Call(EndpointError),
    /// No other call would fare better.
    Fatal(EndpointError),
}

/// What to do about one try that gave no completion.
enum Setback {
    /// Try again, after this many milliseconds if the server says.
    Retry {
        failure: Failure,
        waits: &'static [u32],
        asked_ms: Option<u32>,
    },
    /// The request has been changed to suit the server.
    Adjusted,
    Final(Failure),
}

/// Shared by all the calls of a run, so that what one learns about the server serves the rest.
pub struct Client {
    /// The server and the model.
    pub endpoint: Endpoint,
    address: String,
    refuses_temperature: AtomicBool,
    refuses_max_tokens: AtomicBool,
    waits_so_far: AtomicU64,
}

/// The wait that a response asks for: in milliseconds, in seconds, or until a date.
fn asked_wait(response: &Response, now_ms: f64) -> Option<u32> {
    let until = || {
        let date = httpdate::parse_http_date(&response.retry_after).ok()?;
        Some(
            date.duration_since(std::time::UNIX_EPOCH)
                .ok()?
                .as_secs_f64()
                * 1000.0
                - now_ms,
        )
    };
    let seconds = response.retry_after.trim().parse::<f64>().ok();
    let milliseconds = response
        .retry_after_ms
        .trim()
        .parse()
        .ok()
        .or(seconds.map(|seconds| seconds * 1000.0));
    Some(milliseconds.or_else(until)?.ceil() as u32)
}

impl Client {
    /// Refuses an address that is not safe to send a key to.
    pub fn new(endpoint: Endpoint) -> Result<Self, EndpointError> {
        Ok(Self {
            address: endpoint.address()?,
            endpoint,
            refuses_temperature: AtomicBool::default(),
            refuses_max_tokens: AtomicBool::default(),
            waits_so_far: AtomicU64::default(),
        })
    }

    /// What has been changed in the requests so far, to suit the server.
    pub fn adjustments(&self) -> Vec<String> {
        let all = [
            ("no-temperature", &self.refuses_temperature),
            ("max_completion_tokens", &self.refuses_max_tokens),
        ];
        let made = all.into_iter().filter(|(_, is_made)| is_made.load(Relaxed));
        made.map(|(name, _)| name.into()).collect()
    }

    fn body(&self, messages: &[Value], options: &Options) -> Value {
        let refusals = Refusals {
            temperature: self.refuses_temperature.load(Relaxed),
            max_tokens: self.refuses_max_tokens.load(Relaxed),
        };
        request_body(self.endpoint.model(), messages, options, refusals)
    }

    fn silence(&self, silence: Silence) -> Setback {
        let server = self.endpoint.server();
        if silence == Silence::TimedOut {
            let failure = Failure::Call(EndpointError::TimedOut {
                seconds: self.endpoint.timeout_seconds,
            });
            return Setback::Retry {
                failure,
                waits: &WAITS_MS[..1],
                asked_ms: None,
            };
        }
        // A browser gives one error for all of these causes.
        let error = match (self.endpoint.in_browser, self.endpoint.route()) {
            (true, Some(Route::ThisMachine)) => EndpointError::UnreachableLocally { url: server },
            (true, _) => EndpointError::UnreachableFromPage { url: server },
            (false, _) => EndpointError::Unreachable { url: server },
        };
        Setback::Retry {
            failure: Failure::Fatal(error),
            waits: &WAITS_MS,
            asked_ms: None,
        }
    }

    /// The server's own words for an error, without the key that they may quote.
    fn quoted(&self, error: &Value) -> String {
        let message = json::plain(json::first(&[&error["message"], error]));
        let key = self.endpoint.key();
        figures::shortened(
            &if key.is_empty() {
                message
            } else {
                message.replace(key, "…")
            },
            300,
        )
    }

    fn refusal(&self, status: u16, error: &Value, sent: &Value, asked_ms: Option<u32>) -> Setback {
        let says = |phrases: &[&str]| has_any(&error.to_string(), phrases);
        let refuses =
            |setting: &str| status == 400 && sent.get(setting).is_some() && says(&[setting]);
        let fatal = |error| Setback::Final(Failure::Fatal(error));
        let message = EndpointError::Refused {
            status,
            detail: self.quoted(error),
        };
        match status {
            _ if refuses("temperature") => {
                self.refuses_temperature.store(true, Relaxed);
                Setback::Adjusted
            }
            _ if refuses("max_tokens") => {
                self.refuses_max_tokens.store(true, Relaxed);
                Setback::Adjusted
            }
            400 if says(&["reasoning_effort"]) => fatal(EndpointError::ReasoningEffort {
                detail: self.quoted(error),
            }),
            400 | 413 if status == 413 || says(TOO_LONG) => {
                Setback::Final(Failure::TooLong(message))
            }
            402 => fatal(EndpointError::NoCredit { status }),
            400 if says(NO_CREDIT) => fatal(EndpointError::NoCredit { status }),
            // A plain rate limit's message can mention billing too.
            429 if says(&NO_CREDIT[..1]) => fatal(EndpointError::NoCredit { status }),
            401 | 403 => fatal(EndpointError::Denied { status }),
            400 if says(BAD_KEY) => fatal(EndpointError::Denied { status }),
            404 => fatal(EndpointError::NoSuchModel {
                url: self.endpoint.server(),
                model: self.endpoint.model().into(),
            }),
            429 if asked_ms > Some(MAX_WAIT_MS) => fatal(EndpointError::RateLimited),
            429 => {
                let failure = Failure::Fatal(EndpointError::RateLimited);
                Setback::Retry {
                    failure,
                    waits: &RATE_LIMIT_WAITS_MS,
                    asked_ms,
                }
            }
            200 | 408 | 500.. => Setback::Retry {
                failure: Failure::Call(message),
                waits: &WAITS_MS,
                asked_ms,
            },
            _ => Setback::Final(Failure::Call(message)),
        }
    }

    /// The response, and its whole body.
    async fn post(&self, host: &dyn Host, body: &Value) -> Result<(Response, Vec<u8>), Silence> {
        let timeout_ms = self.endpoint.timeout_seconds.saturating_mul(1000);
        let deadline = host.now() + f64::from(timeout_ms);
        let request = Request {
            url: self.address.clone(),
            body: Some(body.to_string()),
            headers: self.endpoint.headers(),
            timeout_ms: Some(timeout_ms),
            range: None,
        };
        let mut response = host.send(request).await?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response
            .body
            .next()
            .await?
            .filter(|_| bytes.len() < MAX_REPLY_BYTES)
        {
            // Some servers keep a call alive with spaces.
            if host.now() > deadline {
                return Err(Silence::TimedOut);
            }
            bytes.extend(chunk);
        }
        Ok((response, bytes))
    }

    async fn try_once(&self, host: &dyn Host, body: &Value) -> Result<Completion, Setback> {
        let (response, bytes) = self
            .post(host, body)
            .await
            .map_err(|silence| self.silence(silence))?;
        let reply: Value = json::parse(&bytes).unwrap_or_default();
        let choice = &reply["choices"][0];
        // Gemini wraps an error in a list, and OpenRouter can send one with status 200.
        let error = json::first(&[&reply["error"], &reply[0]["error"], &choice["error"]]);
        if response.status == 200 && error.is_null() && choice.is_object() {
            let text = json::text_of_content(&choice["message"]["content"]);
            return Ok(Completion {
                text,
                is_cut_off: choice["finish_reason"] == "length",
                message: choice["message"].clone(),
                usage: reply["usage"].clone(),
            });
        }
        let inner_status = error["code"]
            .as_u64()
            .and_then(|code| code.try_into().ok())
            .filter(|code| (400..600).contains(code));
        let status = inner_status
            .filter(|_| response.status == 200)
            .unwrap_or(response.status);
        let described = json::first(&[error, &reply["message"], &reply["detail"]]);
        Err(self.refusal(status, described, body, asked_wait(&response, host.now())))
    }

    /// Up to a quarter more than the wait, so that calls which failed together do not return
    /// together.
    fn with_jitter(&self, wait_ms: u32) -> u32 {
        wait_ms
            + fastrand::Rng::with_seed(self.waits_so_far.fetch_add(1, Relaxed)).u32(..=wait_ms / 4)
    }

    /// `messages` is the chat so far.
    pub async fn complete(
        &self,
        host: &dyn Host,
        messages: &[Value],
        options: &Options,
    ) -> Result<Completion, Failure> {
        let mut retries = 0;
        loop {
            match self.try_once(host, &self.body(messages, options)).await {
                Ok(completion) => return Ok(completion),
                Err(Setback::Adjusted) => {}
                Err(Setback::Final(failure)) => return Err(failure),
                Err(Setback::Retry {
                    failure,
                    waits,
                    asked_ms,
                }) => {
                    let Some(wait) = waits.get(retries) else {
                        return Err(failure);
                    };
                    let wait = asked_ms
                        .map_or_else(|| self.with_jitter(*wait), |asked| asked.min(MAX_WAIT_MS));
                    log::info!("retry of a call to {} in {wait} ms", self.endpoint.server());
                    host.sleep(wait).await;
                    retries += 1;
                }
            }
        }
    }
}
