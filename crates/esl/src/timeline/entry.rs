//! One reading of a timeline, borrowed from the text or from parsed JSON.

use serde_json::Value;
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

#[derive(Debug, Default, PartialEq)]
pub struct Entry<'a> {
    pub time: &'a [u8],
    pub source: Option<Source>,
    pub indicator: &'a [u8],
    pub unit: &'a [u8],
    pub value: Reading<'a>,
}

pub fn source(entry_type: &[u8]) -> Option<Source> {
    match entry_type {
        b"device_indicator" => Some(Source::Device),
        b"exam_indicator" => Some(Source::Lab),
        _ => None,
    }
}

impl<'a> From<&'a Value> for Entry<'a> {
    fn from(entry: &'a Value) -> Self {
        let text = |key: &str| json::string(&entry[key]).as_bytes();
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
