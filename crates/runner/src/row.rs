//! One line of the predictions that a run writes. It is a stored format: add fields with a default,
//! and rename none.

use crate::Label;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use vitalscope_endpoint::{Bill, Usage};
use vitalscope_model::{Day, Ending, ToolCall};
use vitalscope_text::json;

const FORMAT: u32 = 1;
const RUNNER: &str = concat!("vitalscope ", env!("CARGO_PKG_VERSION"));

/// A time in milliseconds since 1970, as RFC 3339 writes it.
pub(crate) fn timestamp(milliseconds: f64) -> String {
    let seconds = (milliseconds / 1000.0) as u64;
    let (day, [hour, minute, second]) = (
        Day((seconds / 86_400) as i32),
        [seconds / 3600 % 24, seconds / 60 % 60, seconds % 60],
    );
    format!("{day}T{hour:02}:{minute:02}:{second:02}Z")
}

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

impl From<&ToolUse> for ToolCall {
    fn from(used: &ToolUse) -> Self {
        Self {
            name: used.name.clone(),
            arguments: json::plain(&used.args),
            result: used.result.clone(),
        }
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
    /// Which repeat of the question it is, from 1. None in a run without repeats.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub epoch: Option<u32>,
    /// The version that it was written in.
    pub format: u32,
    /// Says that the prompts and tools were ours, and not those of the benchmark's harness.
    pub runner: String,
    /// Which model was asked, and how.
    #[serde(flatten)]
    pub label: Label,
    /// The model as the server named it in its response.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub model_version: String,
    /// When the question ended, in UTC.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub time: String,
    /// Tells this question from another bank's with the same id.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub question_digest: String,
    /// What was changed in the requests to suit the server.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub adjustments: Vec<String>,
    /// Whether the server counted so few tokens that it seems to have dropped part of the prompt.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub prompt_seems_cut: bool,
    /// Why the last call ended, as the server said.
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
    /// Counted for earlier tries of the question, whose rows this one has replaced.
    #[serde(default, skip_serializing_if = "Usage::is_zero")]
    pub earlier_usage: Usage,
    /// Our estimate for the calls of which the server gave no count.
    #[serde(default, skip_serializing_if = "Usage::is_zero")]
    pub estimated_usage: Usage,
    /// How long the question took.
    #[serde(default)]
    pub seconds: f64,
    /// Fields that someone has added, which are written again with the row.
    #[serde(flatten)]
    pub added: Map<String, Value>,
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
        Ending::of(&self.finish_reason) == Ending::OutOfSteps
    }

    /// Whether the model reached its limit on tokens.
    pub fn is_cut_off(&self) -> bool {
        Ending::of(&self.finish_reason) == Ending::CutOff
    }

    /// The question and its repeat, of which a run keeps one row.
    pub fn key(&self) -> (String, u32) {
        (self.id.clone(), self.epoch.unwrap_or(1))
    }

    /// All that its question has cost.
    pub fn bill(&self) -> Bill {
        let mut counted = self.earlier_usage;
        counted += self.usage.unwrap_or_default();
        Bill {
            counted,
            estimated: self.estimated_usage,
        }
    }

    /// One row for two tries of a question, with the tokens of both. A failure replaces no reply.
    pub fn followed_by(self, later: Self) -> Self {
        let (mut kept, dropped) = match self.answer.is_some() && later.answer.is_none() {
            true => (self, later),
            false => (later, self),
        };
        kept.earlier_usage += dropped.bill().counted;
        kept.estimated_usage += dropped.estimated_usage;
        kept
    }
}
