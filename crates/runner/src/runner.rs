//! Asks one question, and answers the model's tool calls until it replies.

use crate::context::Context;
use crate::row::timestamp;
use crate::settings::name_of_tool;
use crate::tasks::{CHARACTERS_A_TOKEN, tokens_of_tools};
use crate::{
    Driver, Label, Miss, Paid, Provider, Register, Row, RunError, Settings, Task, ToolUse, Tools,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use vitalscope_endpoint::{Call, Completion, Options, Receipt};
use vitalscope_message::{Result, Say};
use vitalscope_model::{Bank, Ending, OUT_OF_STEPS, ToolCall};
use vitalscope_source::Host;
use vitalscope_text::json;

/// A model in a loop can ask for hundreds of tools at once.
const MAX_TOOLS_A_STEP: usize = 32;
/// Ollama and vLLM ignore `tool_choice`, so the last step says it in words too.
const ANSWER_NOW: &str =
    "You can call no more tools. Give your final answer now, from what you have found.";

/// What a model does on its way to a reply.
#[derive(Serialize, Deserialize)]
pub enum Step {
    /// It has written some more.
    Wrote(String),
    /// It has used a tool.
    Used(ToolCall),
}

/// Shared by all the questions of a run.
pub struct Runner {
    /// What makes its calls.
    pub driver: Driver,
    /// Which rows are its own.
    pub register: Register,
    options: Options,
    max_steps: usize,
    /// Puts a failure into the words that its row keeps.
    say: Say,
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

/// Keeps the reasoning of one completion, and gives its text without that.
fn take_reply(row: &mut Row, completion: &Completion) -> String {
    let message = &completion.message;
    let stated = json::first(&[&message["reasoning"], &message["reasoning_content"]]);
    let (tagged, reply) = split_thinking(&completion.text);
    let parts = [&row.reasoning, json::string(stated).trim(), tagged.trim()];
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    row.reasoning = parts.join("\n\n");
    reply.into()
}

fn final_reply(reply: String, is_cut_off: bool) -> Result<String, Miss> {
    match (reply.trim().is_empty(), is_cut_off) {
        (true, true) => Err(Miss::Job(RunError::CutOffWithoutText.into())),
        (true, false) => Err(Miss::Job(RunError::NoText.into())),
        (false, _) => Ok(reply),
    }
}

/// Gemini can send a call with an empty id, and then refuses its result.
fn give_ids(message: &mut Value, step: usize) {
    let calls = message.get_mut("tool_calls").and_then(Value::as_array_mut);
    for (nth, call) in calls.into_iter().flatten().enumerate() {
        if call.is_object() && json::plain(&call["id"]).is_empty() {
            call["id"] = json!(format!("call{step:03}{nth:02}"));
        }
    }
}

fn ask_for_answer(messages: &mut Vec<Value>) {
    match messages.last_mut() {
        // Some chat templates refuse two turns of the user in a row.
        Some(last) if last["role"] == "user" => {
            last["content"] = json!(format!(
                "{}\n\n{ANSWER_NOW}",
                json::string(&last["content"])
            ));
        }
        _ => messages.push(json!({"role": "user", "content": ANSWER_NOW})),
    }
}

impl Runner {
    /// Sends nothing yet. `tools` are all that the benchmark has, and `say` words the failures that
    /// rows keep.
    pub fn new(
        provider: Provider,
        bank: &Bank,
        settings: &Settings,
        tools: Vec<Value>,
        say: Say,
    ) -> Result<Self> {
        let (driver, tools) = (Driver::new(provider)?, settings.offered(tools)?);
        Ok(Self {
            register: Register::new(Label::new(&driver.client, bank, settings, &tools), bank),
            driver,
            options: settings.request_options(tools),
            max_steps: settings.max_steps,
            say,
        })
    }

    /// Whether the model is offered any.
    pub fn has_tools(&self) -> bool {
        !self.options.tools.is_empty()
    }

    fn use_tool(&self, tools: &dyn Tools, call: &Value, nth: usize) -> ToolUse {
        let name = json::plain(&call["function"]["name"]);
        let text = json::plain(&call["function"]["arguments"]);
        let args = match text.trim() {
            "" => json!({}),
            given => json::parse(given.as_bytes()).unwrap_or(json!(text)),
        };
        let outcome = if nth >= MAX_TOOLS_A_STEP {
            Err(format!("Call at most {MAX_TOOLS_A_STEP} tools at once."))
        } else if !self
            .options
            .tools
            .iter()
            .any(|tool| name_of_tool(tool) == name)
        {
            Err("There is no such tool.".into())
        } else if args.is_object() {
            tools.call(&name, &args)
        } else {
            Err("The arguments must be one JSON object.".into())
        };
        let result = outcome.unwrap_or_else(|error| format!("Error: {error}"));
        ToolUse { name, args, result }
    }

    async fn converse(
        &self,
        host: &dyn Host,
        task: &Task,
        (row, receipt): (&mut Row, &mut Receipt),
        watch: &dyn Fn(Step),
    ) -> Result<String, Miss> {
        let (mut messages, mut options) = (task.prompt.messages.clone(), self.options.clone());
        let of_tools = tokens_of_tools(&options.tools);
        let (mut tokens, mut context) = (task.prompt.tokens + of_tools, Context::default());
        let on_text = &|text: &str| watch(Step::Wrote(text.into()));
        for step in 1..=self.max_steps {
            options.must_answer = step == self.max_steps && self.has_tools();
            let mut slack = 0;
            if options.must_answer {
                ask_for_answer(&mut messages);
                // A template may now leave out the tools, and the reasoning of earlier steps.
                slack = context.written.saturating_add(2 * of_tools);
            }
            let call = Call {
                messages: &messages,
                options: &options,
                tokens,
                on_text,
            };
            let mut completion = self.driver.complete(host, &call, receipt).await?;
            if let Some(usage) = completion.usage.filter(|_| step == 1) {
                row.prompt_seems_cut = (1..task.prompt.tokens / 2).contains(&usage.prompt_tokens);
            }
            let checked = context.check(tokens, completion.usage, slack);
            checked.map_err(|dropped| Miss::Job(dropped.into()))?;
            let reply = take_reply(row, &completion);
            give_ids(&mut completion.message, step);
            let calls = json::list(&completion.message["tool_calls"]);
            let Some(tools) = task.tools.as_deref().filter(|_| !calls.is_empty()) else {
                row.finish_reason.clone_from(&receipt.finish_reason);
                return final_reply(reply, completion.is_cut_off);
            };
            // Whole, since some servers want their own additions back.
            messages.push(completion.message.clone());
            for (nth, call) in calls.iter().enumerate() {
                let used = self.use_tool(tools, call, nth);
                watch(Step::Used((&used).into()));
                tokens += (used.result.len() / CHARACTERS_A_TOKEN) as u64;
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

    /// The row has an error if this question failed.
    pub async fn ask(&self, host: &dyn Host, task: &Task, watch: &dyn Fn(Step)) -> Paid<Row> {
        let started = host.now();
        let (mut row, mut receipt) = (Row::new(&task.id, &self.register.label), Receipt::default());
        let outcome = self
            .converse(host, task, (&mut row, &mut receipt), watch)
            .await;
        let Receipt {
            bill,
            finish_reason,
            model,
        } = receipt;
        // A step that was cut off is not why a question failed at a later one.
        if row.finish_reason.is_empty() && Ending::of(&finish_reason) != Ending::CutOff {
            row.finish_reason = finish_reason;
        }
        self.driver.settle(outcome, bill, |outcome| Row {
            error: outcome.as_ref().err().map(self.say),
            answer: outcome.ok(),
            epoch: task.epoch,
            model_version: model,
            time: timestamp(host.now()),
            question_digest: task.digest.clone(),
            adjustments: self.driver.client.adjustments(),
            usage: Some(bill.counted).filter(|usage| !usage.is_zero()),
            estimated_usage: bill.estimated,
            seconds: (host.now() - started).round() / 1000.0,
            ..row
        })
    }
}
