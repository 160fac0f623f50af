//! What a file tells of how a reply came about. Part of the stored run format: add fields with a
//! default, and rename none.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One use of a tool by an agent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ToolCall {
    /// The tool's name.
    pub name: String,
    /// Usually a JSON object.
    pub arguments: String,
    /// Only its beginning.
    pub result: String,
}

/// How a reply came about, as far as its file says.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trace {
    /// The model that gave it.
    pub model: String,
    /// Our own runner and its version, where that asked the question.
    pub runner: String,
    /// From our own runner: the model's version as its server named it, and how it was asked.
    pub settings: BTreeMap<String, String>,
    /// What it wrote before its reply.
    pub reasoning: String,
    /// In order.
    pub tool_calls: Vec<ToolCall>,
    /// Those read and those written together.
    pub tokens: Option<u64>,
    /// Those of the tokens that it wrote.
    pub output_tokens: Option<u64>,
    /// How long it took.
    pub seconds: Option<f64>,
}

/// What a run cost, over the replies whose files say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    /// Input and output together. None where no reply says.
    pub tokens: Option<u64>,
    /// A sum over the replies, so more than the clock showed if several were asked at once.
    pub seconds: Option<f64>,
}

impl Cost {
    /// The sum over these replies.
    pub fn of<'a>(traces: impl Iterator<Item = &'a Trace> + Clone) -> Self {
        let tokens = traces.clone().filter_map(|trace| trace.tokens);
        let seconds = traces.filter_map(|trace| trace.seconds);
        Self {
            tokens: tokens.reduce(u64::saturating_add),
            seconds: seconds.reduce(|sum, seconds| sum + seconds),
        }
    }
}
