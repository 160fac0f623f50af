//! The fast path. A timeline's 75,000 readings differ only in their values, so the text around the
//! values is learned from one reading and then only compared. Whatever does not fit goes through
//! `serde_json`, and a property test holds the two to the same result.
//!
//! `serde_json` alone, with borrowed fields, takes 0.9 of `JSON.parse`'s time in Chromium, where the
//! budget is 0.7.

use super::entry::{Entry, Reading, source};
use vitalscope_model::Source;
use wide::u8x16;

/// For text this short, comparing blocks in place beats a call to `memcmp` or `memchr`.
const BLOCK: usize = 16;
const POWERS_OF_TEN: [f64; 15] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14,
];

/// Text that must come next.
#[derive(Default)]
struct Literal {
    /// Each block, with a bit for each of its bytes that counts.
    blocks: Vec<(u8x16, u32)>,
    length: usize,
}

impl Literal {
    fn new(text: &[u8]) -> Self {
        let block = |part: &[u8]| {
            let mut padded = [0; BLOCK];
            padded[..part.len()].copy_from_slice(part);
            (u8x16::from_array(padded), (1 << part.len()) - 1)
        };
        Self {
            blocks: text.chunks(BLOCK).map(block).collect(),
            length: text.len(),
        }
    }

    #[inline(always)]
    fn strip<'a>(&self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        let mut rest = bytes;
        for (wanted, counted) in &self.blocks {
            let (block, more) = rest.split_first_chunk()?;
            if !u8x16::from_array(*block).simd_eq(*wanted).to_bitmask() & counted != 0 {
                return None;
            }
            rest = more;
        }
        bytes.get(self.length..)
    }
}

/// The text up to the closing quote, and what follows it. None at an escape.
#[inline(always)]
fn string(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    const QUOTES: u8x16 = u8x16::from_array([b'"'; BLOCK]);
    const ESCAPES: u8x16 = u8x16::from_array([b'\\'; BLOCK]);
    let mut rest = bytes;
    loop {
        let (block, more) = rest.split_first_chunk()?;
        let block = u8x16::from_array(*block);
        let found = (block.simd_eq(QUOTES) | block.simd_eq(ESCAPES)).to_bitmask();
        if found != 0 {
            return match bytes
                .split_at_checked(bytes.len() - rest.len() + found.trailing_zeros() as usize)?
            {
                (text, [b'"', rest @ ..]) => Some((text, rest)),
                _ => None,
            };
        }
        rest = more;
    }
}

/// A number and what follows it. Up to 15 digits over a power of ten is exact, so only others need
/// the full parser.
#[inline(always)]
fn number(bytes: &[u8]) -> Option<(f64, &[u8])> {
    let mut digits = 0u64;
    let mut after_point = None;
    let mut is_plain = true;
    let mut rest = bytes;
    while let [byte, more @ ..] = rest {
        match byte {
            b'0'..=b'9' => digits = digits.wrapping_mul(10).wrapping_add(u64::from(byte - b'0')),
            b'.' if after_point.is_none() => after_point = Some(more.len()),
            b'-' | b'+' | b'e' | b'E' => is_plain = false,
            _ => break,
        }
        rest = more;
    }
    let text = &bytes[..bytes.len() - rest.len()];
    let value = if is_plain && text.len() <= 15 {
        digits as f64 / POWERS_OF_TEN.get(after_point.map_or(0, |left| left - rest.len()))?
    } else {
        std::str::from_utf8(text).ok()?.parse().ok()?
    };
    f64::is_finite(value).then_some((value, rest))
}

/// A string's text, or none for null, and what follows.
#[inline(always)]
fn text(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    match bytes {
        [b'"', opened @ ..] => string(opened),
        [b'n', b'u', b'l', b'l', rest @ ..] => Some((&[], rest)),
        _ => None,
    }
}

#[inline(always)]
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
    fields: Vec<(Literal, Field)>,
    end: Literal,
}

impl Shape {
    /// None if the bytes do not open with a flat reading, or end in or just after it.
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
                shape.fields.push((
                    Literal::new(&after_value[..after_value.len() - value.len()]),
                    field,
                ));
                after_value = rest;
            }
            match rest.trim_ascii_start() {
                [b',', more @ ..] => rest = more,
                [b'}', more @ ..] if shape.source.is_some() => {
                    return Some(Self {
                        end: Literal::new(&after_value[..after_value.len() - more.len()]),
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
            rest = before.strip(rest)?;
            match field {
                Field::Time => (entry.time, rest) = text(rest)?,
                Field::Indicator => (entry.indicator, rest) = text(rest)?,
                Field::Unit => (entry.unit, rest) = text(rest)?,
                Field::Value => (entry.value, rest) = reading(rest)?,
                Field::Ignored => rest = text(rest)?.1,
            }
        }
        Some((entry, bytes.len() - self.end.strip(rest)?.len()))
    }
}
