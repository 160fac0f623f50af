//! The body of a request for a completion, whether it is sent now or written into a batch file.

use serde_json::{Value, json};

/// What a request holds beside its messages. Whatever is unset is left to the server.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The most that the model may write. None leaves it to the server.
    pub max_tokens: Option<u32>,
    /// Passed on as it stands.
    pub reasoning_effort: Option<String>,
    /// As a request lists them.
    pub tools: Vec<Value>,
    /// Whether the model is told to call no more of them.
    pub must_answer: bool,
}

/// The settings that a server does not take.
#[derive(Clone, Copy)]
pub struct Refusals {
    /// Whether it refuses a temperature.
    pub temperature: bool,
    /// Such a server names the limit `max_completion_tokens`.
    pub max_tokens: bool,
}

/// The JSON of one call.
pub fn request_body(
    model: &str,
    messages: &[Value],
    options: &Options,
    refusals: Refusals,
) -> Value {
    let mut body = json!({"model": model, "messages": messages});
    if !refusals.temperature {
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
    if let Some(limit) = options.max_tokens {
        let name = if refusals.max_tokens {
            "max_completion_tokens"
        } else {
            "max_tokens"
        };
        body[name] = json!(limit);
    }
    body
}
