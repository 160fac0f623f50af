//! Finds the words with which a reply announces its answer, and the statement that each of them
//! opens.

use serde_json::Value;
use std::ops::Range;
use vitalscope_text::json;
use vitalscope_text::phrases::{self, skip_openings, strip_closing, strip_opening, without_bullet};

const ANSWER_NOUNS: &[&str] = &["answer", "answers", "答案"];
/// These announce an answer only as a label, or after one of `FAVOURING`.
const OTHER_NOUNS: &[&str] = &[
    "option",
    "choice",
    "match",
    "fit",
    "letter",
    "result",
    "conclusion",
    "verdict",
    "prediction",
    "选项",
    "结论",
];
#[rustfmt::skip]
const FAVOURING: &[&str] = &[
    "final", "correct", "right", "best", "closest", "nearest", "my", "likely", "plausible", "appropriate", "accurate",
    "selected", "chosen", "matching", "最终", "正确", "最佳", "我的", "最接近的", "正确的",
];
/// What else may stand before the noun in a label.
#[rustfmt::skip]
const LABEL_WORDS: &[&str] = &[
    "the", "our", "most", "so", "thus", "therefore", "hence", "short", "corrected", "revised", "updated", "numeric",
    "numerical", "所以", "因此", "故",
];
/// After one of these the noun is being talked about, as in "Confidence in this answer" and
/// "second-best choice".
#[rustfmt::skip]
const SPOILERS: &[&str] = &[
    "this", "in", "of", "for", "behind", "about", "with", "if", "whether", "unless", "why", "suppose", "assume",
    "assuming", "second", "next", "other", "another", "alternative", "alternate", "previous", "earlier", "initial",
    "first", "original", "draft", "tentative", "preliminary", "wrong", "incorrect", "tempting", "example", "not", "no",
    "这个", "该", "此", "如果", "错误", "错误的", "初步",
];
#[rustfmt::skip]
const BEFORE_LINK: &[&str] = &[
    "to this question", "to the question", "to your question", "here", "therefore", "then", "thus", "choice", "option",
    "letter", "probably", "clearly", "still",
];
#[rustfmt::skip]
const LINKS: &[&str] = &[
    "is", "are", "was", "would be", "should be", "must be", "will be", "has to be", "seems to be", "appears to be",
    "remains", "是", "为", "选", "应为", "应该是", "应是", "就是",
];
/// Verbs of choosing, which need no noun.
#[rustfmt::skip]
const CUES: &[&str] = &[
    "go with", "going with", "i choose", "i pick", "i select", "i'd choose", "i'd pick", "i'd select", "i'd say",
    "i'll choose", "i'll pick", "i'll select", "would choose", "would pick", "would select", "would say", "will choose",
    "will pick", "will select", "故选", "我选", "应选", "所以选", "因此选",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rank {
    /// `Answer: 42`, or a heading with the answer below it.
    Line,
    /// "The answer is 42."
    Sentence,
}

#[derive(Clone, Copy, Debug)]
pub struct Marker {
    pub(crate) rank: Rank,
    /// Where its words start, and where the statement does.
    pub start: usize,
    pub end: usize,
    /// Whether it is the key of a JSON object or a Python dictionary.
    is_key: bool,
}

/// The words that lead up to a noun.
struct Label {
    start: usize,
    favours: bool,
    opens_clause: bool,
    opens_line: bool,
}

fn label(before: &str) -> Option<Label> {
    let mut start = before.len();
    let mut favours = false;
    loop {
        let head = before[..start].trim_end_matches([' ', '-', '_']);
        if let Some(earlier) = strip_closing(head, FAVOURING) {
            favours = true;
            start = earlier.len();
        } else if let Some(earlier) = strip_closing(head, LABEL_WORDS) {
            start = earlier.len();
        } else if strip_closing(head.trim_end_matches(['\'', '"', ' ']), SPOILERS).is_some() {
            return None;
        } else {
            let opens_line = head.is_empty() || head.ends_with('\n');
            return Some(Label {
                start,
                favours,
                opens_clause: !head.ends_with(char::is_alphanumeric),
                opens_line,
            });
        }
    }
}

fn at_noun(lower: &str, noun: &str, end: usize) -> Option<Marker> {
    let is_answer = ANSWER_NOUNS.contains(&noun);
    let after = &lower[end..];
    if noun.is_ascii() && after.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    let label = label(&lower[..end - noun.len()])?;
    let rest = skip_openings(after, BEFORE_LINK, &[' ', '"', '\'', ']', ',']);
    let linked = strip_opening(rest, LINKS).map(|value| value.trim_start_matches(' '));
    let punctuated = strip_opening(
        linked.unwrap_or(rest),
        &[":", "=", "→", "->", "- ", "—", "|"],
    );
    let is_heading = label.opens_line && after.trim_start_matches(' ').starts_with('\n');
    let is_label = label.opens_clause && (is_heading || punctuated.is_some());
    let value = match punctuated.or(linked) {
        Some(value) => value,
        None if is_heading => after,
        // "Answer B", but not "Answer the question".
        None if is_answer
            && label.opens_clause
            && phrases::word_count(first_characters_of_line(after)) == 1 =>
        {
            after
        }
        None => return None,
    };
    let announces = is_answer || label.favours || is_label && linked.is_none();
    if !announces {
        return None;
    }
    let rank = if is_answer && is_label {
        Rank::Line
    } else {
        Rank::Sentence
    };
    Some(Marker {
        rank,
        start: label.start,
        end: lower.len() - value.len(),
        is_key: after.starts_with(['"', '\'']),
    })
}

fn first_characters_of_line(text: &str) -> &str {
    text[..text.floor_char_boundary(24)]
        .lines()
        .next()
        .unwrap_or_default()
}

/// In the order of the text. No two overlap.
pub fn find(text: &str) -> Vec<Marker> {
    let lower = text.to_ascii_lowercase();
    let mut markers = Vec::new();
    for noun in ANSWER_NOUNS.iter().chain(OTHER_NOUNS) {
        markers.extend(
            lower
                .match_indices(noun)
                .filter_map(|(at, _)| at_noun(&lower, noun, at + noun.len())),
        );
    }
    for Range { start, end } in phrases::places(&lower, CUES) {
        if !phrases::denies(&lower[lower.floor_char_boundary(start.saturating_sub(6))..start]) {
            markers.push(Marker {
                rank: Rank::Sentence,
                start,
                end,
                is_key: false,
            });
        }
    }
    markers.sort_by_key(|marker| marker.start);
    markers.dedup_by(|later, earlier| later.start < earlier.end);
    markers
}

/// The value of a key, with a list's items on a line each.
fn keyed_value(region: &str) -> String {
    match serde_json::Deserializer::from_str(region)
        .into_iter::<Value>()
        .next()
    {
        Some(Ok(Value::Array(items))) if !items.is_empty() => items
            .iter()
            .map(|item| format!("- {}\n", json::plain(item)))
            .collect(),
        Some(Ok(value)) => json::plain(&value),
        _ if region.starts_with('[') => region.split(']').next().unwrap_or_default().into(),
        _ => region
            .split(['}', '\n'])
            .next()
            .and_then(|value| value.split(", '").next())
            .unwrap_or_default()
            .into(),
    }
}

/// The lines that belong together: a list, even across blank lines, or else one paragraph.
fn block(region: &str) -> String {
    let mut lines: Vec<&str> = Vec::new();
    let mut after_blank = false;
    for line in region.lines().map(str::trim) {
        if line.is_empty() {
            after_blank = true;
            continue;
        }
        let continues = match lines.last() {
            None => true,
            Some(last) if last.ends_with(':') => true,
            Some(last) if without_bullet(last).is_some() => without_bullet(line).is_some(),
            Some(_) => !after_blank,
        };
        if !continues {
            break;
        }
        lines.push(line);
        after_blank = false;
    }
    lines.join("\n")
}

impl Marker {
    /// `region` runs from this marker to the next.
    pub fn statement(&self, region: &str) -> String {
        if self.is_key {
            return keyed_value(region.trim_start());
        }
        let region = region.trim_start_matches([' ', '…']);
        let region = region.strip_prefix("...").unwrap_or(region);
        let line = region.lines().next().unwrap_or_default().trim();
        if line.is_empty() || line.ends_with([':', '[', ';', ',']) || without_bullet(line).is_some()
        {
            return block(region);
        }
        match self.rank {
            Rank::Line => line.into(),
            Rank::Sentence => phrases::sentences(line).next().unwrap_or_default().into(),
        }
    }
}
