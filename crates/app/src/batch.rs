//! A bank's requests as OpenAI batch files, for a provider's service or vLLM.

use crate::asking::Exam;
use crate::{AppError, benchmarks};
use serde_json::json;
use vitalscope_endpoint::{Refusals, request_body};
use vitalscope_message::Result;
use vitalscope_text::json;

/// What a provider takes.
pub struct Batch<'a> {
    /// The model, as the provider names it.
    pub model: &'a str,
    /// Whether it refuses a temperature, and names its limit `max_completion_tokens`.
    pub is_reasoning_model: bool,
    /// The largest file.
    pub max_bytes: u64,
    /// The most requests in a file.
    pub max_requests: u32,
}

/// The requests of one file.
#[derive(Default)]
struct Part {
    lines: String,
    requests: u32,
}

impl Batch<'_> {
    fn has_room(&self, part: &Part, line: &str) -> bool {
        part.requests < self.max_requests
            && (part.lines.len() + line.len()) as u64 <= self.max_bytes
    }

    /// Gives each file's content to `save`, and returns an estimate of the input tokens.
    pub async fn write(
        &self,
        exam: &Exam<'_>,
        mut save: impl FnMut(&str) -> Result<()>,
    ) -> Result<u64> {
        let about = benchmarks::about(&exam.bank.id);
        if about.has_tools {
            return Err(AppError::NoBatchWithTools {
                benchmark: about.title().into(),
            }
            .into());
        }
        let refusals = Refusals {
            temperature: self.is_reasoning_model,
            max_tokens: self.is_reasoning_model,
        };
        let (tasks, options) = (exam.tasks(), exam.settings.request_options(Vec::new()));
        let (mut part, mut tokens) = (Part::default(), 0);
        for question in exam.questions()? {
            let prompt = tasks.prompt(question).await?;
            let body = request_body(self.model, &prompt.messages, &options, refusals);
            let line = json::line(
                json!({"custom_id": question.id, "method": "POST", "url": "/v1/chat/completions", "body": body}),
            );
            if part.requests > 0 && !self.has_room(&part, &line) {
                save(&std::mem::take(&mut part).lines)?;
            }
            part.lines += &line;
            part.requests += 1;
            tokens += prompt.tokens;
        }
        save(&part.lines)?;
        Ok(tokens)
    }
}
