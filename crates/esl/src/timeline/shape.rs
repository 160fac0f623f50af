//! The fast path. A timeline's 75,000 readings differ only in their values, so the text around the
//! values is learned from one reading and then only compared. Whatever does not fit goes through
//! `serde_json`, and a property test holds the two to the same result.
//!
//! `serde_json` alone takes 1.6 times as long as `JSON.parse` in Chromium, where the budget is 1.

use super::entry::{Entry, Reading, source};
use vitalscope_model::Source;

/// The text up to the closing quote, and what follows it. None at an escape.
fn string(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    match bytes.split_at(memchr::memchr2(b'"', b'\\', bytes)?) {
        (text, [b'"', rest @ ..]) => Some((text, rest)),
        _ => None,
    }
}

/// A number, and what follows it.
fn number(bytes: &[u8]) -> Option<(f64, &[u8])> {
    let is_past_it = |byte: &u8| !matches!(byte, b'0'..=b'9' | b'.' | b'-' | b'+' | b'e' | b'E');
    let (text, rest) = bytes.split_at(bytes.iter().position(is_past_it)?);
    let value: f64 = std::str::from_utf8(text).ok()?.parse().ok()?;
    value.is_finite().then_some((value, rest))
}

/// A string's text, or none for null, and what follows.
fn text(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    match bytes {
        [b'"', opened @ ..] => string(opened),
        [b'n', b'u', b'l', b'l', rest @ ..] => Some((&[], rest)),
        _ => None,
    }
}

fn reading(bytes: &[u8]) -> Option<(Reading<'_>, &[u8])> {
    match bytes {
        [b'-' | b'0'..=b'9', ..] => {
            number(bytes).map(|(value, rest)| (Reading::Number(value), rest))
        }
        [b'n', b'u', b'l', b'l', rest @ ..] => Some((Reading::None, rest)),
        _ => text(bytes)
            .and_then(|(text, rest)| Some((Reading::Text(std::str::from_utf8(text).ok()?), rest))),
    }
}

enum Field {
    Time,
    Indicator,
    Unit,
    Value,
    Ignored,
}

/// The keys, punctuation and spacing of a flat entry, and its type.
#[derive(Default)]
pub struct Shape {
    source: Option<Source>,
    /// Each value, after the text that leads up to it.
    fields: Vec<(Vec<u8>, Field)>,
    end: Vec<u8>,
}

impl Shape {
    /// None if the bytes do not open with a flat reading, or end in it.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let mut shape = Self::default();
        let mut rest = bytes.strip_prefix(b"{")?;
        let mut after_value = bytes;
        loop {
            let (key, after_key) = string(rest.trim_ascii_start().strip_prefix(b"\"")?)?;
            let value = after_key
                .trim_ascii_start()
                .strip_prefix(b":")?
                .trim_ascii_start();
            rest = if key == b"value" {
                reading(value)?.1
            } else {
                text(value)?.1
            };
            if key == b"entry_type" {
                shape.source = source(text(value)?.0);
            } else {
                let field = match key {
                    b"time" => Field::Time,
                    b"indicator" => Field::Indicator,
                    b"unit" => Field::Unit,
                    b"value" => Field::Value,
                    _ => Field::Ignored,
                };
                shape
                    .fields
                    .push((after_value[..after_value.len() - value.len()].into(), field));
                after_value = rest;
            }
            match rest.trim_ascii_start() {
                [b',', more @ ..] => rest = more,
                [b'}', more @ ..] if shape.source.is_some() => {
                    return Some(Self {
                        end: after_value[..after_value.len() - more.len()].into(),
                        ..shape
                    });
                }
                _ => return None,
            }
        }
    }

    /// The entry that opens the bytes and its length, if it has this shape.
    pub fn read<'a>(&self, bytes: &'a [u8]) -> Option<(Entry<'a>, usize)> {
        let mut entry = Entry {
            source: Some(self.source?),
            ..Entry::default()
        };
        let mut rest = bytes;
        for (before, field) in &self.fields {
            rest = rest.strip_prefix(before.as_slice())?;
            match field {
                Field::Time => (entry.time, rest) = text(rest)?,
                Field::Indicator => (entry.indicator, rest) = text(rest)?,
                Field::Unit => (entry.unit, rest) = text(rest)?,
                Field::Value => (entry.value, rest) = reading(rest)?,
                Field::Ignored => rest = text(rest)?.1,
            }
        }
        Some((
            entry,
            bytes.len() - rest.strip_prefix(self.end.as_slice())?.len(),
        ))
    }
}
