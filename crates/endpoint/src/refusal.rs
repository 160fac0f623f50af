//! What a server's error means, and so what to do about it.

use crate::{Endpoint, EndpointError, Failure, Parameter};
use serde_json::Value;
use vitalscope_text::json;
use vitalscope_text::phrases::has_any;

/// The waits before each further try, where the server names none.
pub const WAITS_MS: [u32; 2] = [1000, 4000];
const RATE_LIMIT_WAITS_MS: [u32; 4] = [2000, 8000, 20_000, 40_000];
/// A server that asks for a longer wait has a daily limit, and it is better to stop.
pub const MAX_WAIT_MS: u32 = 300_000;

// Each phrase is written as `simplified` leaves it.
#[rustfmt::skip]
const FILTERED: &[&str] = &[
    "moderation", "content filter", "content policy", "content management policy", "data inspection failed",
    "datainspectionfailed", "invalid prompt", "content exists risk",
];
const TOO_LONG: &[&str] = &[
    "context length",
    "context window",
    "context size",
    "too long",
    "input token count",
    "range of input length",
];
const NO_CREDIT: &[&str] = &[
    "credit balance",
    "insufficient balance",
    "insufficient credits",
    "insufficient quota",
    "arrearage",
    "余额",
];
/// Alibaba's `insufficient_quota` is a limit on tokens a minute.
const PASSING_QUOTA: &[&str] = &[
    "aliyun",
    "alibabacloud",
    "allocated quota",
    "allocationquota",
    "throttling",
];
/// What stands before a parameter's name in a refusal of it, and what stands after.
#[rustfmt::skip]
const REFUSING_BEFORE: &[&str] = &[
    "unsupported parameter", "unsupported value", "unknown parameter", "unknown name", "unknown field",
    "argument supplied", "not support", "not support parameters", "extra forbidden loc body",
];
#[rustfmt::skip]
const REFUSING_AFTER: &[&str] = &[
    "is not supported", "not supported", "does not support", "is unsupported", "is deprecated", "may only be",
    "is not allowed", "only 1 is allowed", "extra inputs",
];

/// What to do about one try that gave no completion.
pub enum Setback {
    /// Try again after each of these waits, and then give up.
    Retry(Failure, &'static [u32]),
    /// Try again without it.
    Adjust(Parameter),
    Final(Failure),
}

/// An error, and the request that it answers.
pub struct Refusal<'a> {
    pub endpoint: &'a Endpoint,
    pub status: u16,
    pub error: &'a Value,
    /// The server's words, without any secret.
    pub detail: String,
    pub sent: &'a Value,
    pub asked_wait_ms: Option<u32>,
}

/// In lower case, with one space for each run of punctuation.
fn simplified(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").to_lowercase()
}

/// An error's message. OpenRouter keeps its provider's own inside.
pub fn words_of(error: &Value) -> String {
    let message = json::plain(json::first(&[&error["message"], &error["detail"], error]));
    format!("{message} {}", json::plain(&error["metadata"]["raw"]))
        .trim()
        .into()
}

impl Refusal<'_> {
    /// Only the message and the code are searched, since the rest may quote the prompt.
    fn says(&self, phrases: &[impl AsRef<str>]) -> bool {
        let [code, kind] = ["code", "type"].map(|key| json::plain(&self.error[key]));
        let said = simplified(&format!("{} {code} {kind}", words_of(self.error)));
        phrases
            .iter()
            .any(|phrase| has_any(&said, &[phrase.as_ref()]))
    }

    fn refuses(&self, parameter: Parameter) -> bool {
        let name = simplified(parameter.field());
        let before = REFUSING_BEFORE
            .iter()
            .map(|words| format!("{words} {name}"));
        let after = REFUSING_AFTER.iter().map(|words| format!("{name} {words}"));
        let says_so = self.says(&Vec::from_iter(before.chain(after)));
        let is_blamed = self.error["param"] == parameter.field();
        match parameter {
            _ if self.sent.get(parameter.field()).is_none() => false,
            // A limit that is merely too large is blamed too.
            Parameter::MaxTokens => says_so || self.says(&["use max completion tokens"]),
            Parameter::Temperature => says_so || is_blamed,
            Parameter::StreamOptions => self.says(&[name]) || is_blamed,
            Parameter::Stream => self.says(&["stream", "streaming"]) || is_blamed,
        }
    }

    fn refused_parameter(&self) -> Option<Parameter> {
        use Parameter::*;
        let parameters: &[_] = match self.status {
            400 | 422 => &[Temperature, MaxTokens, StreamOptions, Stream],
            500 | 501 if self.says(&["not supported", "not implemented", "cannot use"]) => {
                &[Stream]
            }
            _ => &[],
        };
        parameters
            .iter()
            .copied()
            .find(|parameter| self.refuses(*parameter))
    }

    fn of_prompt(&self) -> Option<EndpointError> {
        let detail = self.detail.clone();
        let is_flagged = self.says(FILTERED) || !self.error["metadata"]["reasons"].is_null();
        match self.status {
            200 | 400 | 403 if is_flagged => Some(EndpointError::Filtered { detail }),
            413 | 429 if self.says(&["request too large"]) => {
                Some(EndpointError::OverMinuteLimit { detail })
            }
            413 => Some(EndpointError::TooLong { detail }),
            200 | 400 | 422 if self.says(TOO_LONG) => Some(EndpointError::TooLong { detail }),
            _ => None,
        }
    }

    fn has_no_credit(&self) -> bool {
        let is_alibabas =
            self.says(PASSING_QUOTA) || self.endpoint.server().contains("aliyuncs.com");
        match self.status {
            402 => true,
            400 | 403 => self.says(NO_CREDIT),
            429 => self.says(NO_CREDIT) && !is_alibabas,
            _ => false,
        }
    }

    fn of_every_call(&self) -> Option<EndpointError> {
        let (status, detail) = (self.status, self.detail.clone());
        let model = self.endpoint.model().into();
        Some(match status {
            _ if self.has_no_credit() => EndpointError::NoCredit { status, detail },
            400 if self.says(&["reasoning effort"]) => EndpointError::ReasoningEffort { detail },
            400 | 404 if self.says(&["v1 responses"]) => {
                EndpointError::ResponsesOnly { model, detail }
            }
            400 if self.says(&["api key"]) => EndpointError::Denied { status, detail },
            400 if self.error["param"] == "max_tokens" => EndpointError::SettingRefused {
                setting: "max_tokens".into(),
                detail,
            },
            401 | 403 => EndpointError::Denied { status, detail },
            404 => EndpointError::NoSuchModel {
                url: self.endpoint.server(),
                model,
                detail,
            },
            429 if self.asked_wait_ms > Some(MAX_WAIT_MS) => EndpointError::RateLimited { detail },
            _ => return None,
        })
    }

    pub fn setback(self) -> Setback {
        if let Some(error) = self.of_prompt() {
            return Setback::Final(Failure::Prompt(error));
        }
        if let Some(parameter) = self.refused_parameter() {
            return Setback::Adjust(parameter);
        }
        if let Some(error) = self.of_every_call() {
            return Setback::Final(Failure::Fatal(error));
        }
        let Self { status, detail, .. } = self;
        if status == 429 {
            let error = EndpointError::RateLimited { detail };
            return Setback::Retry(Failure::Fatal(error), &RATE_LIMIT_WAITS_MS);
        }
        let failure = Failure::Call(EndpointError::Refused { status, detail });
        match status {
            200 | 408 | 500.. => Setback::Retry(failure, &WAITS_MS),
            _ => Setback::Final(failure),
        }
    }
}
