//! What a file tells of how a reply came about. Part of the stored run format: add fields with a
//! default, and rename none.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ToolCall {
    pub name: String,
    /// Usually a JSON object.
    pub arguments: String,
    /// Only its beginning.
    pub result: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trace {
    pub model: String,
    /// Our own runner and its version, where that asked the question.
    pub runner: String,
    pub reasoning: String,
    pub tool_calls: Vec<ToolCall>,
    /// Those read and those written together.
    pub tokens: Option<u64>,
    pub output_tokens: Option<u64>,
    pub seconds: Option<f64>,
}

/// What a run cost, over the replies whose files say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub tokens: Option<u64>,
    /// A sum over the replies, so more than the clock showed if several were asked at once.
    pub seconds: Option<f64>,
}

impl Cost {
    pub fn of<'a>(traces: impl Iterator<Item = &'a Trace> + Clone) -> Self {
        let tokens = traces.clone().filter_map(|trace| trace.tokens);
        let seconds = traces.filter_map(|trace| trace.seconds);
        Self {
            tokens: tokens.reduce(u64::saturating_add),
            seconds: seconds.reduce(|sum, seconds| sum + seconds),
        }
    }
}
