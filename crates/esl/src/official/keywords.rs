//! The keyword ratio: how much of a gold text a candidate holds.

use memchr::memmem;
use std::borrow::Cow;
use vitalscope_text::python::{is_space, is_word};

fn without_backtick_pairs(text: &str) -> Cow<'_, str> {
    match text.matches('`').count() / 2 {
        0 => text.into(),
        pairs => text.replacen('`', "", pairs * 2).into(),
    }
}

fn without_link_targets(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, opened)) = rest.split_once('[') {
        let Some((label, after)) = opened.split_once(']') else {
            break;
        };
        if after.starts_with('(') {
            let Some((_, tail)) = after.split_once(')') else {
                break;
            };
            out.extend([before, label]);
            rest = tail;
        } else {
            out.extend([before, "[", label, "]"]);
            rest = after;
        }
    }
    out + rest
}

/// The publisher also strips heading marks. That changes nothing, since all punctuation is deleted
/// here anyway.
pub fn normalise(text: &str) -> String {
    let has_markup =
        memchr::memchr3(b'*', b'_', b'`', text.as_bytes()).is_some() || text.contains('[');
    let unmarked = has_markup
        .then(|| without_link_targets(&without_backtick_pairs(&text.replace(['*', '_'], ""))));
    let text = unmarked.as_deref().unwrap_or(text);
    let mut out = String::with_capacity(text.len() + 8);
    let mut before = ' ';
    let mut gap = false;
    for (at, c) in text.char_indices() {
        if c.is_ascii_uppercase() {
            let ends_capitals = || {
                text.as_bytes()
                    .get(at + 1)
                    .is_some_and(u8::is_ascii_lowercase)
            };
            gap |= before.is_ascii_lowercase() || before.is_ascii_uppercase() && ends_capitals();
        }
        if is_word(c) {
            if gap && !out.is_empty() {
                out.push(' ');
            }
            out.push(c);
            gap = false;
        } else {
            gap |= is_space(c) || matches!(c, '-' | ';' | '/');
        }
        before = c;
    }
    out.to_lowercase()
}

/// A gold text's keywords, found once and tried against many candidates.
pub struct Keywords(Vec<String>);

impl Keywords {
    pub fn of(gold: &str) -> Self {
        let gold = normalise(gold);
        let tokens: Vec<_> = gold
            .split(' ')
            .filter(|token| token.chars().nth(1).is_some())
            .map(str::to_owned)
            .collect();
        if tokens.len() >= 2 {
            return Self(tokens);
        }
        let letters: Vec<char> = gold.chars().collect();
        Self(
            letters
                .windows(letters.len().clamp(1, 2))
                .map(String::from_iter)
                .collect(),
        )
    }

    /// The candidate must be normalised.
    pub fn ratio(&self, candidate: &str) -> f64 {
        // `str::contains` is several times slower in WebAssembly.
        let is_held =
            |keyword: &&String| memmem::find(candidate.as_bytes(), keyword.as_bytes()).is_some();
        self.0.iter().filter(is_held).count() as f64 / self.0.len().max(1) as f64
    }
}
