//! One line of the predictions that a run writes. It is a stored format: add fields with a default,
//! and rename none.

use crate::Label;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use vitalscope_model::OUT_OF_STEPS;
use vitalscope_text::json;

const FORMAT: u32 = 1;
const RUNNER: &str = concat!("vitalscope ", env!("CARGO_PKG_VERSION"));

/// One use of a tool.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ToolUse {
    /// The tool's name.
    pub name: String,
    /// An object, or the model's text where that was not JSON.
    pub args: Value,
    /// What the model was shown.
    pub result: String,
}

/// The tokens that a server counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Usage {
    pub(crate) prompt_tokens: u64,
    /// Those that the model wrote.
    pub completion_tokens: u64,
}

impl Usage {
    /// None where the server gave no counts.
    pub fn of(usage: &Value) -> Option<Self> {
        Some(Self {
            prompt_tokens: usage["prompt_tokens"].as_u64()?,
            completion_tokens: usage["completion_tokens"].as_u64().unwrap_or_default(),
        })
    }

    /// Input and output together.
    pub fn total(self) -> u64 {
        self.prompt_tokens.saturating_add(self.completion_tokens)
    }

    /// Adds another call's.
    pub fn add(&mut self, other: Self) {
        self.prompt_tokens = self.prompt_tokens.saturating_add(other.prompt_tokens);
        self.completion_tokens = self
            .completion_tokens
            .saturating_add(other.completion_tokens);
    }
}

/// What came of asking one question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The question's id.
    pub id: String,
    /// None where the question failed.
    pub answer: Option<String>,
    /// Why it failed, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The version that it was written in.
    pub format: u32,
    /// Says that the prompts and tools were ours, and not those of the benchmark's harness.
    pub runner: String,
    /// Which model was asked, and how.
    #[serde(flatten)]
    pub label: Label,
    /// Tells this question from another bank's with the same id.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub question_digest: String,
    /// What was changed in the requests to suit the server.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub adjustments: Vec<String>,
    /// Whether the server counted so few tokens that it seems to have dropped part of the prompt.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub prompt_seems_cut: bool,
    /// Why the last call ended.
    #[serde(default)]
    pub finish_reason: String,
    /// What the model wrote before its reply.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub reasoning: String,
    /// In order.
    #[serde(default)]
    pub tool_calls: Vec<ToolUse>,
    /// Summed over the calls. None where the server gave no counts.
    #[serde(default)]
    pub usage: Option<Usage>,
    /// How long the question took.
    #[serde(default)]
    pub seconds: f64,
}

impl Row {
    /// With no reply yet.
    pub fn new(id: &str, label: &Label) -> Self {
        Self {
            id: id.into(),
            format: FORMAT,
            runner: RUNNER.into(),
            label: label.clone(),
            ..Self::default()
        }
    }

    /// None for a line that is not one of ours, or is of a later format.
    pub fn read(line: &[u8]) -> Option<Self> {
        let row: Self = json::parse(line).ok()?;
        (row.format == FORMAT).then_some(row)
    }

    /// As a line of JSONL.
    pub fn line(&self) -> String {
        json::line(serde_json::to_string(self).unwrap_or_default())
    }

    /// Whether the agent used all its steps and gave no answer.
    pub fn ran_out_of_steps(&self) -> bool {
        self.finish_reason == OUT_OF_STEPS
    }

    /// All that the server counted for it.
    pub fn tokens(&self) -> u64 {
        self.usage.unwrap_or_default().total()
    }
}
