//! One reading of a timeline. Nearly all 75,000 are flat objects without escapes, which are scanned here without
//! allocating. Anything else goes through `serde_json`, and a property test holds the two to the same result.

use crate::json;
use serde_json::Value;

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
    pub kind: &'a str,
    pub indicator: &'a str,
    pub unit: &'a str,
    pub value: Reading<'a>,
}

impl<'a> From<&'a Value> for Entry<'a> {
    fn from(entry: &'a Value) -> Self {
        let (text, value) = (|key: &str| json::string(&entry[key]), &entry["value"]);
        let value = value.as_f64().map(Reading::Number).or(value.as_str().map(Reading::Text)).unwrap_or_default();
        let (time, kind) = (text("time").as_bytes(), text("entry_type"));
        Self { time, kind, indicator: text("indicator"), unit: text("unit"), value }
    }
}

/// The text up to the closing quote, and what follows it. None at an escape.
#[inline(always)]
fn string(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (text, rest) = bytes.split_at(memchr::memchr2(b'"', b'\\', bytes)?);
    Some((text, rest.strip_prefix(b"\"")?))
}

/// Skips white space, then takes one byte.
#[inline(always)]
fn token(mut bytes: &[u8]) -> Option<(u8, &[u8])> {
    loop {
        let (first, rest) = bytes.split_first()?;
        if *first > b' ' {
            return Some((*first, rest));
        }
        bytes = rest.strip_prefix(b"    ").unwrap_or(rest);
    }
}

impl<'a> Entry<'a> {
    /// The entry and its length, or None if it is incomplete or not of the plain kind.
    pub fn scan(bytes: &'a [u8]) -> Option<(Self, usize)> {
        let (mut entry, mut rest) = (Self::default(), bytes.strip_prefix(b"{")?);
        let utf8 = |text| std::str::from_utf8(text).ok();
        loop {
            let (b'"', opened) = token(rest)? else { return None };
            let (key, after_key) = string(opened)?;
            let (b':', after_colon) = token(after_key)? else { return None };
            let (first, opened) = token(after_colon)?;
            if first == b'"' {
                let text;
                (text, rest) = string(opened)?;
                match key {
                    b"time" => entry.time = text,
                    b"entry_type" if text == b"device_indicator" => entry.kind = "device_indicator",
                    b"entry_type" => entry.kind = utf8(text).filter(|kind| *kind != "event")?,
                    b"indicator" => entry.indicator = utf8(text)?,
                    b"unit" => entry.unit = utf8(text)?,
                    b"value" => entry.value = Reading::Text(utf8(text)?),
                    _ => {}
                }
            } else {
                let from = &after_colon[after_colon.len() - opened.len() - 1..];
                let scalar;
                (scalar, rest) = from.split_at(from.iter().position(|byte| matches!(byte, 0..=b' ' | b',' | b'}'))?);
                match (key, first) {
                    (b"value", b'-' | b'0'..=b'9') => {
                        entry.value = Reading::Number(utf8(scalar)?.parse().ok().filter(|n: &f64| n.is_finite())?);
                    }
                    _ if scalar == b"null" => {}
                    _ => return None,
                }
            }
            match token(rest)? {
                (b',', more) => rest = more,
                (b'}', after) => return Some((entry, bytes.len() - after.len())),
                _ => return None,
            }
        }
    }
}
