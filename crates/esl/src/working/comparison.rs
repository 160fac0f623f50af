//! The one place that sees both our answer and the published one. It compares parts and not
//! strings, and is far stricter than the scorer.

use super::answer::{Answer, Part};
use crate::gold::{AnswerType, Gold};
use serde_json::Value;
use vitalscope_model::working::Step;
use vitalscope_text::json;

/// The only words that may stand between the parts of a published answer, apart from labels such
/// as `pre_mean=`.
const FILLERS: [&str; 6] = ["d", "day", "days", "window", "bits", "天"];

/// The number that opens the text, and the rest.
fn opening_number(text: &str) -> Option<(f64, &str)> {
    if !text
        .trim_start_matches(['-', '+'])
        .starts_with(|c: char| c.is_ascii_digit())
    {
        return None;
    }
    let length = text
        .find(|c: char| !c.is_ascii_digit() && !"+-.e".contains(c))
        .unwrap_or(text.len());
    let digits = text[..length].trim_end_matches(|c: char| !c.is_ascii_digit());
    Some((digits.parse().ok()?, &text[digits.len()..]))
}

/// A count must be equal. Any other number may be off by one in its last decimal.
fn is_same(value: f64, decimals: usize, published: f64) -> bool {
    let scale = 10f64.powi(decimals as i32);
    let slack = if decimals == 0 { 0.0 } else { 1.0 };
    ((value * scale).round() - published * scale).abs() <= slack + 1e-6
}

/// What follows the part, if the text opens with it.
fn after_part<'t>(part: &Part, text: &'t str) -> Option<&'t str> {
    match part {
        Part::Number { value, decimals } => {
            let (published, rest) = opening_number(text)?;
            is_same(*value, *decimals, published).then_some(rest)
        }
        Part::Text(wanted) => {
            let (opening, rest) = text.split_at_checked(wanted.len())?;
            let ends_there = !rest.starts_with(|c: char| c.is_ascii_alphanumeric());
            (opening.eq_ignore_ascii_case(wanted) && ends_there).then_some(rest)
        }
    }
}

/// What follows the punctuation mark, label or filler word that opens the text.
fn after_filler(text: &str) -> Option<&str> {
    let first = text.chars().next()?;
    if opening_number(text).is_some() {
        return None;
    }
    if !first.is_alphanumeric() {
        return Some(&text[first.len_utf8()..]);
    }
    let length = text
        .find(|c: char| !c.is_alphanumeric() && c != '_')
        .unwrap_or(text.len());
    let (word, rest) = text.split_at(length);
    (rest.starts_with('=') || FILLERS.contains(&word)).then_some(rest)
}

/// Whether the text holds these parts, in this order, and nothing else of substance.
fn holds_only<'p>(mut text: &str, parts: impl IntoIterator<Item = &'p Part>) -> bool {
    for part in parts {
        text = loop {
            if let Some(rest) = after_part(part, text) {
                break rest;
            }
            match after_filler(text) {
                Some(rest) => text = rest,
                None => return false,
            }
        };
    }
    while let Some(rest) = after_filler(text) {
        text = rest;
    }
    text.is_empty()
}

/// Repeats count. Order counts only in a list of numbers.
pub(crate) fn is_same_list(answer: &Answer, items: &[String]) -> bool {
    if items.len() != answer.rows.len() {
        return false;
    }
    let is_number = |part: &Part| matches!(part, Part::Number { .. });
    if answer.rows.iter().flatten().all(is_number) {
        return items
            .iter()
            .zip(&answer.rows)
            .all(|(item, row)| holds_only(item, row));
    }
    let mut unmatched: Vec<_> = items.iter().collect();
    for row in &answer.rows {
        match unmatched.iter().position(|item| holds_only(item, row)) {
            Some(at) => unmatched.remove(at),
            None => return false,
        };
    }
    true
}

/// The published answer, as it is shown beside ours.
pub fn published(gold: &Gold) -> String {
    match gold.answer_type {
        AnswerType::List if gold.items().is_empty() => "[]".into(),
        AnswerType::List => gold.items().join("; "),
        AnswerType::Boolean => match gold.text().as_str() {
            "0" | "否" | "no" | "No" => "false".into(),
            _ if gold.is_true() || gold.text() == "1" => "true".into(),
            other => other.into(),
        },
        _ => gold.text(),
    }
}

pub fn agrees(answer: &Answer, gold: &Gold) -> bool {
    match gold.answer_type {
        AnswerType::List => is_same_list(answer, &gold.items()),
        _ => !answer.rows.is_empty() && holds_only(&published(gold), answer.rows.iter().flatten()),
    }
}

fn add_numbers(value: &Value, numbers: &mut Vec<f64>) {
    numbers.extend(value.as_f64());
    let words = json::string(value).split(|c: char| !c.is_ascii_digit() && c != '.' && c != '-');
    numbers.extend(words.filter_map(|word| word.parse::<f64>().ok()));
    let inner = json::members(value).map(|(_, inner)| inner);
    for inner in inner.chain(json::list(value)) {
        add_numbers(inner, numbers);
    }
}

/// Ticks each step whose value the publisher lists. A whole number would too often be there by
/// chance.
pub fn confirm(steps: &mut [Step], gold: &Gold) {
    let mut numbers = Vec::new();
    for value in gold.key_points().iter().chain([gold.source_data()]) {
        add_numbers(value, &mut numbers);
    }
    numbers.retain(|number| number.fract() != 0.0);
    for step in steps {
        step.is_confirmed = step
            .value
            .is_some_and(|value| numbers.iter().any(|number| is_same(value, 4, *number)));
    }
}
