//! Puts a response together as it arrives, whether as a stream of events or as one document.

use serde_json::{Value, json};
use vitalscope_text::json;

/// How a stream of events can begin. Some servers ignore `stream`, and some mislabel one.
const STREAM_STARTS: [&str; 5] = ["data:", ":", "event:", "id:", "retry:"];
/// The fields that a stream sends a piece at a time.
const TEXTS: [&str; 7] = [
    "content",
    "reasoning",
    "reasoning_content",
    "refusal",
    "arguments",
    "text",
    "summary",
];

/// What a server has sent so far.
#[derive(Default)]
pub struct Reply {
    unread: Vec<u8>,
    is_stream: bool,
    /// Whether the server has said that it will send no more.
    pub is_done: bool,
    /// How many events it has sent.
    pub events: usize,
    /// Null until the model has begun one.
    pub message: Value,
    pub finish_reason: String,
    pub model: String,
    pub usage: Value,
    pub error: Value,
}

/// Whether a piece belongs to an item that has been begun. Servers omit `index`, or repeat it.
fn continues(item: &Value, piece: &Value) -> bool {
    let both = |key: &str| {
        let is_set = |value: &Value| !value.is_null() && value != "";
        (is_set(&item[key]) && is_set(&piece[key])).then(|| item[key] == piece[key])
    };
    if ["index", "id", "type"].map(both).contains(&Some(false)) {
        return false;
    }
    let names_a_tool = !json::string(&piece["function"]["name"]).is_empty();
    let has_arguments = || {
        json::string(&item["function"]["arguments"])
            .parse::<Value>()
            .is_ok()
    };
    both("id") == Some(true) || !(names_a_tool && has_arguments())
}

/// Adds a piece of the field `name` to what has come of it.
fn join(name: &str, whole: &mut Value, piece: &Value) {
    match (&mut *whole, piece) {
        (_, Value::Null) => {}
        (Value::String(text), Value::String(more)) if TEXTS.contains(&name) => text.push_str(more),
        (Value::String(_), Value::String(more)) if more.is_empty() => {}
        (Value::Object(members), Value::Object(pieces)) => {
            for (name, piece) in pieces {
                join(name, members.entry(name).or_insert(Value::Null), piece);
            }
        }
        (Value::Array(items), Value::Array(pieces)) => {
            for piece in pieces {
                let is_at_its_index =
                    |item: &&mut Value| piece["index"].is_null() || item["index"] == piece["index"];
                match items.iter_mut().rfind(is_at_its_index) {
                    Some(item) if continues(item, piece) => join(name, item, piece),
                    _ => items.push(piece.clone()),
                }
            }
        }
        _ => *whole = piece.clone(),
    }
}

/// The reasoning and the text of a message, or of a piece of one.
fn written(message: &Value) -> String {
    let reasoning = json::first(&[&message["reasoning"], &message["reasoning_content"]]);
    json::string(reasoning).to_owned() + &json::text_of_content(&message["content"])
}

impl Reply {
    /// Takes what a whole document and an event have in common.
    fn take(&mut self, part: &Value) {
        let choice = &part["choices"][0];
        // Gemini wraps an error in a list, and OpenRouter can put one in the choice.
        let error = json::first(&[&part["error"], &part[0]["error"], &choice["error"]]);
        for (kept, sent) in [(&mut self.error, error), (&mut self.usage, &part["usage"])] {
            if !sent.is_null() {
                kept.clone_from(sent);
            }
        }
        let reason = &choice["finish_reason"];
        for (kept, sent) in [
            (&mut self.finish_reason, reason),
            (&mut self.model, &part["model"]),
        ] {
            if !json::string(sent).is_empty() {
                *kept = json::plain(sent);
            }
        }
    }

    fn take_line(&mut self, line: &[u8], on_text: &dyn Fn(&str)) {
        let Some(data) = line.strip_prefix(b"data:").map(<[u8]>::trim_ascii) else {
            return;
        };
        self.events += 1;
        match serde_json::from_slice::<Value>(data) {
            Ok(event) => {
                self.take(&event);
                let mut delta = event["choices"][0]["delta"].clone();
                if delta.is_object() {
                    if delta["content"].is_array() {
                        delta["content"] = json!(json::text_of_content(&delta["content"]));
                    }
                    on_text(&written(&delta));
                    join("", &mut self.message, &delta);
                }
            }
            Err(_) if data == b"[DONE]" => self.is_done = true,
            Err(_) if data.is_empty() => {}
            // A reply with a piece missing must not pass for a whole one.
            Err(_) => self.error = json!(String::from_utf8_lossy(data)),
        }
    }

    /// Takes the next bytes, and gives any new text to `on_text`.
    pub fn feed(&mut self, chunk: &[u8], on_text: &dyn Fn(&str)) {
        self.unread.extend(chunk);
        let start = json::without_bom(&self.unread).trim_ascii_start();
        self.is_stream |= STREAM_STARTS
            .iter()
            .any(|own| start.starts_with(own.as_bytes()));
        if self.is_stream && chunk.contains(&b'\n') {
            for line in std::mem::take(&mut self.unread).split_inclusive(|byte| *byte == b'\n') {
                if line.ends_with(b"\n") {
                    self.take_line(json::without_bom(line), on_text);
                } else {
                    self.unread = line.into();
                }
            }
        }
    }

    /// Takes what is left once the body has ended.
    pub fn finish(&mut self, on_text: &dyn Fn(&str)) {
        let rest = std::mem::take(&mut self.unread);
        if self.is_stream {
            self.take_line(&rest, on_text);
            return self.tidy_message();
        }
        self.is_done = true;
        let document = json::parse(&rest).unwrap_or_else(|_| json!(String::from_utf8_lossy(&rest)));
        self.take(&document);
        self.message = document["choices"][0]["message"].clone();
        if self.error.is_null() && !document["choices"][0].is_object() {
            self.error = document;
        }
    }

    /// Makes a streamed message fit to be sent back.
    fn tidy_message(&mut self) {
        let Some(message) = self.message.as_object_mut() else {
            return;
        };
        message.insert("role".into(), json!("assistant"));
        let calls = message.get_mut("tool_calls").and_then(Value::as_array_mut);
        for call in calls.into_iter().flatten().filter_map(Value::as_object_mut) {
            call.shift_remove("index");
        }
    }

    /// Whether the server got to the end of it.
    pub fn is_whole(&self) -> bool {
        self.is_done || !self.finish_reason.is_empty()
    }

    /// The length of all that the model wrote, in bytes.
    pub fn length(&self) -> usize {
        written(&self.message).len() + json::plain(&self.message["tool_calls"]).len()
    }
}
