//! Reads what tools log beside a reply: its model, reasoning, tool calls, tokens and time. They
//! borrow each other's names for these, so one set of readers serves them all.

use crate::limits::{MAX_REASONING_CHARACTERS, MAX_TOOL_CALLS, MAX_TOOL_CHARACTERS};
use crate::own;
use serde_json::Value;
use vitalscope_model::{Day, ToolCall, Trace};
use vitalscope_text::{figures, json};

fn first_of<'a>(object: &'a Value, keys: &[&str]) -> &'a Value {
    let mut values = keys.iter().map(|key| &object[key]);
    values
        .find(|value| !value.is_null())
        .unwrap_or(&Value::Null)
}

/// A table's cells are text, even where they hold a number.
fn amount(value: &Value) -> Option<f64> {
    let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
    number.filter(|number| (0.0..1e15).contains(number))
}

fn count(usage: &Value, keys: &[&str]) -> Option<u64> {
    amount(first_of(usage, keys)).map(|number| number as u64)
}

fn sum(a: Option<u64>, b: Option<u64>) -> Option<u64> {
    a.into_iter().chain(b).reduce(u64::saturating_add)
}

/// The seconds since 1970 of a time such as `2026-10-01T10:00:08.25`. Any zone is left aside, since
/// only differences are taken.
fn moment(time: &Value) -> Option<f64> {
    let text = time.as_str()?;
    let clock = text.get(11..)?.split(['Z', '+', '-']).next()?;
    let mut seconds = 0.0;
    for (part, unit) in clock.split(':').zip([3600.0, 60.0, 1.0]) {
        seconds += part.parse::<f64>().ok()? * unit;
    }
    Some(f64::from(Day::parse(text)?.0) * 86_400.0 + seconds)
}

/// The reasoning among the parts of a message's content.
fn thoughts(parts: &Value) -> String {
    let mut thoughts = Vec::new();
    for part in json::list(parts) {
        if part["thought"] == true || part["type"] == "reasoning" || part["type"] == "thinking" {
            thoughts.extend(first_of(part, &["reasoning", "thinking", "text"]).as_str());
            let summary = json::list(&part["summary"]).iter();
            thoughts.extend(summary.filter_map(|line| line["text"].as_str()));
        }
    }
    thoughts.join("\n")
}

/// `messages` may hold its result, as a message of its own.
fn tool_call(call: &Value, messages: &[Value]) -> ToolCall {
    let function = &call["function"];
    let is_result =
        |message: &&Value| !call["id"].is_null() && message["tool_call_id"] == call["id"];
    let result = match messages.iter().find(is_result) {
        Some(message) => json::text_of_content(&message["content"]),
        None => json::plain(first_of(call, &["result", "output"])),
    };
    let arguments = first_of(call, &["args", "arguments", "input"]);
    let short = |text: &str| figures::shortened(text, MAX_TOOL_CHARACTERS);
    ToolCall {
        name: short(json::string(json::first(&[
            &call["name"],
            &function["name"],
            function,
        ]))),
        arguments: short(&json::plain(json::first(&[
            arguments,
            &function["arguments"],
        ]))),
        result: short(&result),
    }
}

/// Gathers a trace from the parts of a record. What is found first stands.
#[derive(Default)]
pub struct Tracer(Trace);

impl Tracer {
    pub fn model(mut self, name: &Value) -> Self {
        if self.0.model.is_empty() {
            self.0.model = figures::shortened(json::string(name).trim(), 200);
        }
        self
    }

    /// Takes an object of token counts.
    pub fn usage(mut self, usage: &Value) -> Self {
        let input = count(
            usage,
            &["input_tokens", "prompt_tokens", "promptTokenCount"],
        );
        let output = count(
            usage,
            &["output_tokens", "completion_tokens", "candidatesTokenCount"],
        );
        let total = count(usage, &["total_tokens", "totalTokenCount", "tokens"]);
        // Gemini's thinking is counted apart, or only in the total.
        let unread = total.zip(count(usage, &["prompt_tokens"]));
        let unread = unread.map(|(total, input)| total.saturating_sub(input));
        let output = sum(output, count(usage, &["thoughtsTokenCount"])).max(unread);
        // Anthropic's `input_tokens` leaves out what went through its cache.
        let cached = ["cache_read_input_tokens", "cache_creation_input_tokens"]
            .map(|key| count(usage, &[key]));
        let input = match usage["input_tokens"] {
            Value::Null => input,
            _ => cached.into_iter().fold(input, sum),
        };
        if self.0.tokens.is_none() {
            self.0.tokens = total.or(input.zip(output).map(|(input, output)| input + output));
            self.0.output_tokens = self.0.output_tokens.or(output);
        }
        self
    }

    /// Takes an object that has such counts under each model's name.
    pub(crate) fn usage_by_model(self, models: &Value) -> Self {
        let mut all = Self::default();
        for (name, usage) in json::members(models) {
            let own = Self::default().usage(usage).0;
            if own.tokens.is_some() {
                all = all.model(&name.as_str().into());
                all.0.tokens = sum(all.0.tokens, own.tokens);
                all.0.output_tokens = sum(all.0.output_tokens, own.output_tokens);
            }
        }
        let Trace {
            model,
            tokens,
            output_tokens,
            ..
        } = all.0;
        let usage = serde_json::json!({"tokens": tokens, "output_tokens": output_tokens});
        self.model(&model.into()).usage(&usage)
    }

    pub fn seconds(mut self, seconds: &Value) -> Self {
        self.0.seconds = self.0.seconds.or(amount(seconds));
        self
    }

    pub fn milliseconds(self, milliseconds: &Value) -> Self {
        self.seconds(&amount(milliseconds).map(|amount| amount / 1e3).into())
    }

    pub fn between(self, start: &Value, end: &Value) -> Self {
        self.seconds(
            &moment(start)
                .zip(moment(end))
                .map(|(start, end)| end - start)
                .into(),
        )
    }

    pub fn reasoning(mut self, text: &str) -> Self {
        if self.0.reasoning.is_empty() {
            self.0.reasoning = figures::shortened(text.trim(), MAX_REASONING_CHARACTERS);
        }
        self
    }

    /// Takes the parts of a message's content.
    pub fn parts(self, parts: &Value) -> Self {
        self.reasoning(&thoughts(parts))
    }

    /// Takes one message, for its reasoning and its tool calls.
    pub fn message(self, message: &Value) -> Self {
        let reasoning = first_of(message, &["reasoning", "reasoning_content", "thinking"]);
        self.reasoning(json::string(reasoning))
            .parts(&message["content"])
            .conversation(std::slice::from_ref(message))
    }

    /// Takes the tool calls of a whole conversation.
    pub fn conversation(mut self, messages: &[Value]) -> Self {
        if self.0.tool_calls.is_empty() {
            let calls = messages
                .iter()
                .flat_map(|message| json::list(&message["tool_calls"]));
            let calls = calls.filter(|call| call.is_object()).take(MAX_TOOL_CALLS);
            self.0.tool_calls = calls.map(|call| tool_call(call, messages)).collect();
        }
        self
    }

    /// Takes a response in the shape of OpenAI's, Anthropic's or Gemini's.
    pub fn response(self, response: &Value) -> Self {
        self.model(first_of(response, &["model", "modelVersion"]))
            .usage(first_of(response, &["usage", "usageMetadata"]))
            .message(&response["choices"][0]["message"])
            .parts(first_of(response, &["content", "output"]))
            .parts(&response["candidates"][0]["content"]["parts"])
    }

    /// Takes a row that someone wrote themselves. A time counts only if its name gives its unit.
    pub fn row(mut self, row: &Value) -> Self {
        if let Some(runner) = own::runner(row) {
            self.0.runner = runner.into();
            self.0.settings = own::settings(row);
        }
        let seconds = [
            "seconds",
            "elapsed_seconds",
            "duration_seconds",
            "duration_s",
            "latency_s",
        ];
        self.model(first_of(row, &["model", "model_name"]))
            .usage(&row["usage"])
            .usage(row)
            .usage_by_model(&row["cost"])
            .message(row)
            .conversation(json::list(&row["messages"]))
            .seconds(first_of(row, &seconds))
            .milliseconds(first_of(row, &["latency_ms", "duration_ms", "elapsed_ms"]))
            .between(&row["start"], &row["end"])
    }

    /// None if nothing was found.
    pub fn finish(self) -> Option<Box<Trace>> {
        (self.0 != Trace::default()).then(|| self.0.into())
    }
}

/// The bytes of text that a trace holds.
pub fn weight(trace: &Trace) -> usize {
    let calls = trace.tool_calls.iter();
    let calls = calls.map(|call| call.name.len() + call.arguments.len() + call.result.len());
    trace.reasoning.len() + calls.sum::<usize>()
}
