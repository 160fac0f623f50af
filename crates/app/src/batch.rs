//! A bank's requests as OpenAI batch files, for a provider's service or vLLM.

use crate::asking::Exam;
use crate::{AppError, benchmarks};
use serde_json::json;
use vitalscope_endpoint::{Parameter, Refusals, Template, Tuning};
use vitalscope_message::Result;
use vitalscope_text::{figures, json};

/// Tokens are only estimated, and a file that is over the limit fails as a whole.
const SHARE_OF_QUEUE: f64 = 0.9;

/// What a provider takes.
pub struct Batch<'a> {
    /// The model, as the provider names it.
    pub model: &'a str,
    /// What the user adds to every request.
    pub tuning: Tuning,
    /// Whether it refuses a temperature, and names its limit `max_completion_tokens`.
    pub is_reasoning_model: bool,
    /// The largest file.
    pub max_bytes: u64,
    /// The most requests in a file.
    pub max_requests: u32,
    /// The most input tokens that it queues at once.
    pub max_tokens: u64,
}

/// The requests of one file.
#[derive(Default)]
struct Part {
    lines: String,
    requests: u32,
    tokens: u64,
}

impl Batch<'_> {
    fn has_room(&self, part: &Part, line: &str, tokens: u64) -> bool {
        part.requests < self.max_requests
            && (part.tokens + tokens) as f64 <= self.max_tokens as f64 * SHARE_OF_QUEUE
            && (part.lines.len() + line.len()) as u64 <= self.max_bytes
    }

    /// Gives each file's content to `save`, and returns an estimate of the input tokens.
    pub async fn write(
        &self,
        exam: &Exam<'_>,
        mut save: impl FnMut(&str) -> Result<()>,
    ) -> Result<u64> {
        let about = benchmarks::about(&exam.bank.id);
        if about.gives_tools(&exam.settings.choices) {
            return Err(AppError::NoBatchWithTools {
                benchmark: about.title().into(),
            }
            .into());
        }
        let template = Template::new(self.model, &self.tuning)?;
        let mut refusals = Refusals::from([Parameter::Stream]);
        if self.is_reasoning_model {
            refusals.extend([Parameter::Temperature, Parameter::MaxTokens]);
        }
        let (tasks, options) = (exam.tasks(), exam.settings.request_options(Vec::new()));
        let (mut part, mut tokens) = (Part::default(), 0);
        for question in exam.questions()? {
            let prompt = tasks.prompt(question).await?;
            if prompt.tokens > self.max_tokens {
                let (id, tokens) = (question.id.clone(), figures::count(prompt.tokens as usize));
                return Err(AppError::RequestOverQueue { id, tokens }.into());
            }
            let body = template.body(&prompt.messages, &options, &refusals);
            let line = json::line(
                json!({"custom_id": question.id, "method": "POST", "url": "/v1/chat/completions", "body": body}),
            );
            if part.requests > 0 && !self.has_room(&part, &line, prompt.tokens) {
                save(&std::mem::take(&mut part).lines)?;
            }
            part.lines += &line;
            part.requests += 1;
            part.tokens += prompt.tokens;
            tokens += prompt.tokens;
        }
        save(&part.lines)?;
        Ok(tokens)
    }
}
