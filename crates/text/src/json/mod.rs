//! JSON as Python writes it, and free-form JSON carried along as text.

mod lenient;

pub use lenient::{Lenient, mend};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;
use std::fmt::Display;

/// Valid JSON, kept as text: cheap to hold, exact about `6` against `6.0`, and fit for binary
/// messages.
#[derive(Clone, Debug)]
pub struct Json(Box<RawValue>);

impl Json {
    /// Its text.
    pub fn as_str(&self) -> &str {
        self.0.get()
    }

    /// Null where it is nested too deeply to read.
    pub fn value(&self) -> Value {
        serde_json::from_str(self.as_str()).unwrap_or_default()
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str()
    }
}

impl From<&Value> for Json {
    fn from(value: &Value) -> Self {
        Self(serde_json::value::to_raw_value(value).unwrap_or_default())
    }
}

impl From<&RawValue> for Json {
    fn from(value: &RawValue) -> Self {
        Self(value.to_owned())
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            self.0.serialize(to)
        } else {
            to.serialize_str(self.as_str())
        }
    }
}

impl<'a> Deserialize<'a> for Json {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Box::deserialize(from).map(Self)
        } else {
            RawValue::from_string(String::deserialize(from)?)
                .map(Self)
                .map_err(serde::de::Error::custom)
        }
    }
}

/// Without any byte order mark.
pub fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)
}

/// Parses JSON that may hold a BOM, bare `NaN` or half a surrogate pair.
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(without_bom(bytes))
        .or_else(|_| serde_json::from_slice(&mend(without_bom(bytes))))
}

/// The items of a JSON array, one on each line. None for any other text.
pub fn array_as_lines(bytes: &[u8]) -> Option<Vec<u8>> {
    if !without_bom(bytes).trim_ascii_start().starts_with(b"[") {
        return None;
    }
    let items: Vec<Box<RawValue>> = parse(bytes).ok()?;
    // Within JSON, a line's end can only be space between tokens.
    let lines = items
        .iter()
        .map(|item| item.get().replace(['\n', '\r'], " ") + "\n");
    Some(String::from_iter(lines).into_bytes())
}

/// JSON as one line of a JSONL file. Python's `splitlines`, among others, ends a line at three
/// characters that JSON leaves as they are.
pub fn line(json: impl Display) -> String {
    let escaped = json
        .to_string()
        .replace('\u{85}', "\\u0085")
        .replace('\u{2028}', "\\u2028")
        .replace('\u{2029}', "\\u2029");
    escaped + "\n"
}

/// A string's content, the empty string for null, and anything else as JSON.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// A string's text, and for any other value nothing.
pub fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// A list's items, and for any other value none.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// An object's members, and for any other value none.
pub fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The first that is not null.
pub fn first<'a>(candidates: &[&'a Value]) -> &'a Value {
    candidates
        .iter()
        .find(|value| !value.is_null())
        .unwrap_or(&&Value::Null)
}

/// An error's message with only its column, for JSON that is one line of a larger file.
pub fn fault(error: &serde_json::Error) -> String {
    error
        .to_string()
        .replace(" at line 1 column ", " at column ")
}

/// The length of the value that opens the bytes, or None if they end first. It finds the end; it
/// does not validate.
pub fn value_length(bytes: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (0usize, 0);
    loop {
        match bytes.get(at)? {
            b'"' => loop {
                at += 1 + memchr::memchr2(b'"', b'\\', bytes.get(at + 1..)?)?;
                if bytes[at] == b'"' {
                    break;
                }
                at += 1;
            },
            b'{' | b'[' => depth += 1,
            b',' | b'}' | b']' if depth == 0 => return Some(at),
            b'}' | b']' => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 1;
        if depth == 0 {
            return Some(at);
        }
    }
}

/// A chat message's content: a string, or the parts of a list that are text and not reasoning. A part
/// may end mid-word.
pub fn text_of_content(content: &Value) -> String {
    let is_text = |part: &&Value| {
        part["thought"] != true
            && matches!(part["type"].as_str(), None | Some("text" | "output_text"))
    };
    let parts = list(content).iter().filter(is_text);
    let parts = parts.map(|part| part.as_str().unwrap_or(string(&part["text"])));
    content
        .as_str()
        .map_or_else(|| parts.collect(), str::to_owned)
}
