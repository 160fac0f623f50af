//! Asks one question, and answers the model's tool calls until it replies.

use crate::{Label, Row, RunError, Settings, Task, ToolUse, Tools, Usage};
use serde_json::{Value, json};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use vitalscope_endpoint::{Client, Completion, Endpoint, Failure, Options};
use vitalscope_message::{Error, Message, Result, Say};
use vitalscope_model::{Bank, OUT_OF_STEPS};
use vitalscope_source::Host;
use vitalscope_text::{figures, json};

/// After so many the fault lies with the server, and not with the questions.
const MAX_FAILURES_IN_A_ROW: usize = 5;
/// A model in a loop can ask for hundreds of tools at once.
const MAX_TOOLS_A_STEP: usize = 32;

/// The tokens that a run may use, however often it is resumed.
#[derive(Clone, Copy)]
pub struct Budget {
    /// None for no limit.
    pub limit: Option<u64>,
    /// What it used before it was resumed.
    pub spent_earlier: u64,
}

/// Shared by all the questions of a run.
pub struct Runner {
    client: Client,
    label: Label,
    options: Options,
    max_steps: usize,
    /// Puts a failure into the words that its row keeps.
    say: Say,
    failures_in_a_row: AtomicUsize,
    tokens_spent: AtomicU64,
}

/// Why a question has no reply.
enum Miss {
    /// The server works, and another question may fare better.
    Question(Message),
    Server(Message),
    Fatal(Error),
}

impl From<Failure> for Miss {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::TooLong(error) => Self::Question(error.into()),
            Failure::Call(error) => Self::Server(error.into()),
            Failure::Fatal(error) => Self::Fatal(error.into()),
        }
    }
}

/// A message's reasoning and its reply. Some templates put the opening tag in the prompt.
fn split_thinking(text: &str) -> (&str, &str) {
    let opened = text.trim_start().strip_prefix("<think>");
    match (opened.unwrap_or(text).split_once("</think>"), opened) {
        (Some((thinking, reply)), _) => (thinking, reply.trim_start()),
        (None, Some(unfinished)) => (unfinished, ""),
        (None, None) => ("", text),
    }
}

fn use_tool(tools: &dyn Tools, call: &Value, nth: usize) -> ToolUse {
    let name = json::plain(&call["function"]["name"]);
    let text = json::plain(&call["function"]["arguments"]);
    let args = match text.trim() {
        "" => json!({}),
        given => json::parse(given.as_bytes()).unwrap_or(json!(text)),
    };
    let outcome = if nth >= MAX_TOOLS_A_STEP {
        Err(format!("Call at most {MAX_TOOLS_A_STEP} tools at once."))
    } else if args.is_object() {
        tools.call(&name, &args)
    } else {
        Err("The arguments must be one JSON object.".into())
    };
    let result = outcome.unwrap_or_else(|error| format!("Error: {error}"));
    ToolUse { name, args, result }
}

impl Runner {
    /// Sends nothing yet. `say` words the failures that rows keep.
    pub fn new(
        endpoint: Endpoint,
        bank: &Bank,
        settings: &Settings,
        tools: Vec<Value>,
        say: Say,
    ) -> Result<Self> {
        Ok(Self {
            label: Label::new(&endpoint, bank, settings, &tools),
            client: Client::new(endpoint)?,
            options: settings.request_options(tools),
            max_steps: settings.max_steps,
            say,
            failures_in_a_row: AtomicUsize::default(),
            tokens_spent: AtomicU64::default(),
        })
    }

    /// Its rows give this as their bank.
    pub fn naming_bank(mut self, name: String) -> Self {
        self.label.bank = name;
        self
    }

    /// The server and the model.
    pub fn endpoint(&self) -> &Endpoint {
        &self.client.endpoint
    }

    /// What each of its rows says of the run.
    pub fn label(&self) -> &Label {
        &self.label
    }

    /// Fails once the budget has been used up.
    pub fn keep_within(&self, budget: Budget) -> Result<(), RunError> {
        let spent = self
            .tokens_spent
            .load(Relaxed)
            .saturating_add(budget.spent_earlier);
        if budget.limit.is_some_and(|limit| spent >= limit) {
            let tokens = figures::count(spent as usize);
            return Err(RunError::OverBudget { tokens });
        }
        Ok(())
    }

    /// `estimate` is of the tokens that were sent. A server that counts none still costs them.
    fn count(&self, row: &mut Row, completion: &Completion, estimate: u64) {
        let usage = Usage::of(&completion.usage);
        self.tokens_spent
            .fetch_add(usage.map_or(estimate, Usage::total), Relaxed);
        if let Some(usage) = usage {
            let is_first = row.usage.is_none();
            row.prompt_seems_cut |= is_first && (1..estimate / 2).contains(&usage.prompt_tokens);
            row.usage.get_or_insert_default().add(usage);
        }
    }

    /// Keeps the reasoning of one completion, and gives its text without that.
    fn take_reply(row: &mut Row, completion: &Completion) -> String {
        let message = &completion.message;
        let stated = json::first(&[&message["reasoning"], &message["reasoning_content"]]);
        let (tagged, reply) = split_thinking(&completion.text);
        let parts = [&row.reasoning, json::string(stated).trim(), tagged.trim()];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        row.reasoning = parts.join("\n\n");
        row.finish_reason = if completion.is_cut_off {
            "length".into()
        } else {
            "stop".into()
        };
        reply.into()
    }

    async fn converse(
        &self,
        host: &dyn Host,
        task: &Task,
        row: &mut Row,
        on_tool: &dyn Fn(&ToolUse),
    ) -> Result<String, Miss> {
        let mut messages = task.prompt.messages.clone();
        let mut estimate = task.prompt.tokens;
        for step in 1..=self.max_steps {
            let options = Options {
                must_answer: step == self.max_steps,
                ..self.options.clone()
            };
            let completion = self.client.complete(host, &messages, &options).await?;
            self.count(row, &completion, estimate);
            let reply = Self::take_reply(row, &completion);
            let calls = json::list(&completion.message["tool_calls"]);
            let Some(tools) = task.tools.as_deref().filter(|_| !calls.is_empty()) else {
                return match (reply.trim().is_empty(), completion.is_cut_off) {
                    (true, true) => Err(Miss::Question(RunError::CutOffWithoutText.into())),
                    (true, false) => Err(Miss::Question(RunError::NoText.into())),
                    (false, _) => Ok(reply),
                };
            };
            // Whole, since some servers want their own additions back.
            messages.push(completion.message.clone());
            for (nth, call) in calls.iter().enumerate() {
                let used = use_tool(tools, call, nth);
                on_tool(&used);
                estimate += used.result.len() as u64 / 3;
                messages.push(
                    json!({"role": "tool", "tool_call_id": call["id"], "content": used.result}),
                );
                row.tool_calls.push(used);
            }
        }
        // To give no answer within the steps is the agent's own doing, so it is not asked again.
        row.finish_reason = OUT_OF_STEPS.into();
        Ok(String::new())
    }

    /// The row has an error if this question failed. An `Err` means that no other would fare better.
    pub async fn ask(
        &self,
        host: &dyn Host,
        task: &Task,
        on_tool: &dyn Fn(&ToolUse),
    ) -> Result<Row> {
        let started = host.now();
        let mut row = Row::new(&task.id, &self.label);
        row.question_digest.clone_from(&task.digest);
        match self.converse(host, task, &mut row, on_tool).await {
            Ok(reply) => {
                self.failures_in_a_row.store(0, Relaxed);
                row.answer = Some(reply);
            }
            Err(Miss::Question(reason)) => row.error = Some((self.say)(&reason)),
            Err(Miss::Server(reason)) => {
                let n = self.failures_in_a_row.fetch_add(1, Relaxed) + 1;
                if n >= MAX_FAILURES_IN_A_ROW {
                    return Err(RunError::GivenUp { n, reason }.into());
                }
                row.error = Some((self.say)(&reason));
            }
            Err(Miss::Fatal(error)) => return Err(error),
        }
        row.adjustments = self.client.adjustments();
        row.seconds = (host.now() - started).round() / 1000.0;
        Ok(row)
    }
}
