//! One reading of a timeline, borrowed from the text or from parsed JSON.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use vitalscope_model::Source;
use vitalscope_text::json;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reading<'a> {
    #[default]
    None,
    Number(f64),
    Text(&'a str),
}

impl Reading<'_> {
    pub fn number(self) -> Option<f64> {
        match self {
            Self::None => None,
            Self::Number(value) => Some(value),
            Self::Text(text) => text.trim().parse().ok(),
        }
        .filter(|value| value.is_finite())
    }

    pub fn text(self) -> String {
        match self {
            Self::None => String::new(),
            Self::Number(value) => value.to_string(),
            Self::Text(text) => text.into(),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Entry<'a> {
    pub time: &'a str,
    pub source: Option<Source>,
    pub indicator: &'a str,
    pub unit: &'a str,
    pub value: Reading<'a>,
}

/// The usual reading, which has a number and no escapes, and so needs nothing copied.
#[derive(Deserialize)]
struct Plain<'a> {
    time: &'a str,
    entry_type: &'a str,
    indicator: &'a str,
    unit: Option<&'a str>,
    #[serde(borrow)]
    value: &'a RawValue,
}

fn source(entry_type: &str) -> Option<Source> {
    match entry_type {
        "device_indicator" => Some(Source::Device),
        "exam_indicator" => Some(Source::Lab),
        _ => None,
    }
}

impl<'a> Entry<'a> {
    /// The reading that opens the bytes and its length, if it is a usual one.
    pub(crate) fn read_plain(bytes: &'a [u8]) -> Option<(Self, usize)> {
        let mut values = serde_json::Deserializer::from_slice(bytes).into_iter::<Plain>();
        let plain = values.next()?.ok()?;
        let value = plain
            .value
            .get()
            .parse()
            .ok()
            .filter(|value: &f64| value.is_finite())?;
        let entry = Self {
            time: plain.time,
            source: Some(source(plain.entry_type)?),
            indicator: plain.indicator,
            unit: plain.unit.unwrap_or(""),
            value: Reading::Number(value),
        };
        Some((entry, values.byte_offset()))
    }
}

impl<'a> From<&'a Value> for Entry<'a> {
    fn from(entry: &'a Value) -> Self {
        let text = |key: &str| json::string(&entry[key]);
        let value = &entry["value"];
        let value = value
            .as_f64()
            .map(Reading::Number)
            .or(value.as_str().map(Reading::Text))
            .unwrap_or_default();
        Self {
            time: text("time"),
            source: source(text("entry_type")),
            indicator: text("indicator"),
            unit: text("unit"),
            value,
        }
    }
}
