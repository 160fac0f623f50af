//! The body of a request for a completion, whether it is sent now or written into a batch file.

use crate::EndpointError;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;

/// Fields that would change a run behind the back of its recorded settings.
const RESERVED: [&str; 7] = [
    "model",
    "messages",
    "tools",
    "tool_choice",
    "n",
    "temperature",
    "max_tokens",
];
/// A text under a name that ends so is not recorded.
const SECRET_NAMES: [&str; 5] = ["key", "token", "secret", "password", "authorization"];

/// What one request holds beside its messages. Whatever is unset is left to the server.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The most that the model may write.
    pub max_tokens: Option<u32>,
    /// Passed on as it stands.
    pub reasoning_effort: Option<String>,
    /// As a request lists them.
    pub tools: Vec<Value>,
    /// Whether the model is told to call no more of them.
    pub must_answer: bool,
}

/// What the user adds to every request.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    /// None sends 0, to a server that takes it.
    pub temperature: Option<f64>,
    /// A JSON object of further fields, or nothing.
    pub extra_body: String,
}

/// A field that a request can do without, or name otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parameter {
    /// It is dropped.
    Temperature,
    /// It becomes `max_completion_tokens`.
    MaxTokens,
    /// It is dropped, and the stream may then count no tokens.
    StreamOptions,
    /// The reply comes whole.
    Stream,
}

impl Parameter {
    /// As a request names it.
    pub(crate) fn field(self) -> &'static str {
        match self {
            Self::Temperature => "temperature",
            Self::MaxTokens => "max_tokens",
            Self::StreamOptions => "stream_options",
            Self::Stream => "stream",
        }
    }

    /// As a row names the change.
    pub(crate) fn adjustment(self) -> &'static str {
        match self {
            Self::Temperature => "no-temperature",
            Self::MaxTokens => "max_completion_tokens",
            Self::StreamOptions => "no-stream-options",
            Self::Stream => "no-stream",
        }
    }
}

/// The parameters that a server does not take.
pub type Refusals = BTreeSet<Parameter>;

/// Blanks the secrets in a value, and gathers them.
fn take_secrets(name: &str, value: &mut Value, secrets: &mut Vec<String>) {
    let is_secret = SECRET_NAMES
        .iter()
        .any(|end| name.to_lowercase().ends_with(end));
    match value {
        Value::String(text) if is_secret => secrets.push(std::mem::replace(text, "…".into())),
        Value::Array(items) => {
            for item in items {
                take_secrets(name, item, secrets);
            }
        }
        Value::Object(members) => {
            for (name, member) in members {
                take_secrets(name, member, secrets);
            }
        }
        _ => {}
    }
}

/// What all the requests to one model share.
pub struct Template {
    model: String,
    /// The user's own, if they chose one.
    pub temperature: Option<f64>,
    extra: Map<String, Value>,
    /// The further fields, without their secrets.
    pub recorded_extra: Map<String, Value>,
    /// The texts among them that must be written nowhere.
    pub secrets: Vec<String>,
}

impl Template {
    /// Refuses a temperature or further fields that no server would take.
    pub fn new(model: &str, tuning: &Tuning) -> Result<Self, EndpointError> {
        let is_valid = |temperature: f64| temperature.is_finite() && temperature >= 0.0;
        if !tuning.temperature.is_none_or(is_valid) {
            return Err(EndpointError::BadTemperature);
        }
        let extra: Map<String, Value> = match tuning.extra_body.trim() {
            "" => Map::new(),
            text => serde_json::from_str(text).map_err(|error| EndpointError::BadExtraBody {
                detail: format!("{}:{}", error.line(), error.column()),
            })?,
        };
        if let Some(field) = RESERVED
            .into_iter()
            .find(|field| extra.contains_key(*field))
        {
            return Err(EndpointError::ReservedField {
                field: field.into(),
            });
        }
        let (mut recorded_extra, mut secrets) = (extra.clone(), Vec::new());
        for (name, value) in &mut recorded_extra {
            take_secrets(name, value, &mut secrets);
        }
        Ok(Self {
            model: model.into(),
            temperature: tuning.temperature,
            extra,
            recorded_extra,
            secrets,
        })
    }

    /// Whether the user has given this parameter a value.
    pub(crate) fn is_chosen(&self, parameter: Parameter) -> bool {
        self.extra.contains_key(parameter.field())
            || parameter == Parameter::Temperature && self.temperature.is_some()
    }

    /// The JSON of one call.
    pub fn body(&self, messages: &[Value], options: &Options, refusals: &Refusals) -> Value {
        let takes = |parameter| !refusals.contains(&parameter);
        let mut body = json!({"model": self.model, "messages": messages});
        if let Some(temperature) = self.temperature {
            body["temperature"] = json!(temperature);
        } else if takes(Parameter::Temperature) {
            body["temperature"] = json!(0);
        }
        if let Some(effort) = &options.reasoning_effort {
            body["reasoning_effort"] = json!(effort);
        }
        if !options.tools.is_empty() {
            body["tools"] = json!(options.tools);
            if options.must_answer {
                body["tool_choice"] = json!("none");
            }
        }
        match options.max_tokens {
            Some(limit) if takes(Parameter::MaxTokens) => body["max_tokens"] = json!(limit),
            Some(limit) => body["max_completion_tokens"] = json!(limit),
            None => {}
        }
        if takes(Parameter::Stream) && self.extra.get("stream") != Some(&json!(false)) {
            body["stream"] = json!(true);
            if takes(Parameter::StreamOptions) {
                body["stream_options"] = json!({"include_usage": true});
            }
        }
        for (name, value) in &self.extra {
            body[name] = value.clone();
        }
        body
    }
}
