//! One reading of a timeline. Nearly all 75,000 are flat objects without escapes, which are scanned here without
//! allocating. Anything else goes through `serde_json`, and a property test holds the two to the same result.

use crate::json;
use crate::model::Source;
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
    pub source: Option<Source>,
    pub indicator: &'a [u8],
    pub unit: &'a [u8],
    pub value: Reading<'a>,
}

#[inline(always)]
fn source(entry_type: &[u8]) -> Option<Source> {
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
        let value = value.as_f64().map(Reading::Number).or(value.as_str().map(Reading::Text)).unwrap_or_default();
        Self {
            time: text("time"),
            source: source(text("entry_type")),
            indicator: text("indicator"),
            unit: text("unit"),
            value,
        }
    }
}

const ONES: u64 = u64::from_le_bytes([1; 8]);

/// The text up to the closing quote, and what follows it. None at an escape. It looks at eight bytes at a time, which
/// for strings this short beats a call to `memchr`.
#[inline(always)]
fn string(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut at = 0;
    loop {
        let word = u64::from_le_bytes(*bytes.get(at..)?.first_chunk()?);
        let quotes = word ^ (ONES * u64::from(b'"'));
        let escapes = word ^ (ONES * u64::from(b'\\'));
        let found = (quotes.wrapping_sub(ONES) & !quotes | escapes.wrapping_sub(ONES) & !escapes) & (ONES << 7);
        if found != 0 {
            return match bytes.split_at_checked(at + found.trailing_zeros() as usize / 8)? {
                (text, [b'"', rest @ ..]) => Some((text, rest)),
                _ => None,
            };
        }
        at += 8;
    }
}

#[inline(always)]
fn skip_space(mut bytes: &[u8]) -> &[u8] {
    // What stands before each key of a file that is indented by two, as the published ones are.
    if let [b'\n', b' ', b' ', b' ', b' ', b' ', b' ', rest @ ..] = bytes {
        bytes = rest;
    }
    while let [0..=b' ', rest @ ..] = bytes {
        bytes = rest;
    }
    bytes
}

/// A number and what follows it. Up to 15 digits over a power of ten is exact, so only others need the full parser.
#[inline(always)]
fn number(bytes: &[u8]) -> Option<(f64, &[u8])> {
    let mut digits = 0u64;
    let mut scale = 1.0;
    let mut has_point = false;
    let mut is_plain = true;
    let mut rest = bytes;
    while let [byte, more @ ..] = rest {
        match byte {
            b'0'..=b'9' => {
                digits = digits.wrapping_mul(10).wrapping_add(u64::from(byte - b'0'));
                scale *= if has_point { 10.0 } else { 1.0 };
            }
            b'.' if !has_point => has_point = true,
            b'-' | b'+' | b'e' | b'E' => is_plain = false,
            _ => break,
        }
        rest = more;
    }
    let text = &bytes[..bytes.len() - rest.len()];
    let value = if is_plain && text.len() <= 15 {
        digits as f64 / scale
    } else {
        std::str::from_utf8(text).ok()?.parse().ok()?
    };
    f64::is_finite(value).then_some((value, rest))
}

impl<'a> Entry<'a> {
    /// The entry and its length. None if it is not of the plain kind, or the bytes end in or just after it.
    pub fn scan(bytes: &'a [u8]) -> Option<(Self, usize)> {
        let (mut entry, [b'{', rest @ ..]) = (Self::default(), bytes) else { return None };
        let mut rest = rest;
        loop {
            let [b'"', opened @ ..] = skip_space(rest) else { return None };
            let (key, [b':', value @ ..]) = string(opened)? else { return None };
            match skip_space(value) {
                [b'"', opened @ ..] => {
                    let text;
                    (text, rest) = string(opened)?;
                    match key {
                        b"time" => entry.time = text,
                        b"entry_type" => entry.source = Some(source(text)?),
                        b"indicator" => entry.indicator = text,
                        b"unit" => entry.unit = text,
                        b"value" => entry.value = Reading::Text(std::str::from_utf8(text).ok()?),
                        _ => {}
                    }
                }
                [b'n', b'u', b'l', b'l', after @ ..] => rest = after,
                value @ [b'-' | b'0'..=b'9', ..] if matches!(key, b"value") => {
                    let (value, after) = number(value)?;
                    entry.value = Reading::Number(value);
                    rest = after;
                }
                _ => return None,
            }
            match skip_space(rest) {
                [b',', more @ ..] => rest = more,
                [b'}', after @ ..] => return Some((entry, bytes.len() - after.len())),
                _ => return None,
            }
        }
    }
}
