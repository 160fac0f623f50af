//! Finds the statement in a reply that marks none. A value counts only by its place, or because no
//! other rivals it.

use super::{Stated, Statement};
use std::collections::HashSet;
use vitalscope_text::phrases::{
    self, has_any, sentences, strip_closing, without_bullet, word_count,
};

/// A value with at most a unit or a qualifier has no more words than this.
const BARE_WORDS: usize = 3;
/// A closing sentence with more words than this and no full stop may have been cut off.
const SHORT_SENTENCE: usize = 6;
/// The words by which a sentence announces its conclusion.
#[rustfmt::skip]
pub const CONCLUDING: &[&str] = &[
    "therefore", "so", "thus", "hence", "in conclusion", "in summary", "in short", "overall", "in total", "is correct",
    "best", "closest", "matches", "corresponds", "因此", "所以", "综上", "总之", "总共",
];
/// No finished sentence ends with one of these.
#[rustfmt::skip]
const DANGLING: &[&str] = &[
    "the", "an", "of", "to", "and", "or", "but", "is", "are", "by", "with", "for", "from", "which", "that the", "than",
    "because", "if", "we", "then", "let me", "let's", ",", "(", "[", "{", "=", "+", "×", "/", ":", "、", "和", "为",
];

fn is_bare(sentence: &str) -> bool {
    word_count(&phrases::without_brackets(sentence)) <= BARE_WORDS
        && !sentence.ends_with(['?', ':'])
}

pub(crate) fn stops_short(text: &str) -> bool {
    let text = text.trim_end();
    let tail = text[text.floor_char_boundary(text.len().saturating_sub(20))..].to_ascii_lowercase();
    strip_closing(&tail, DANGLING).is_some()
}

/// The value that stands alone at the reply's start, unless later lines open with others, as a list
/// of options does.
fn opening<T: PartialEq>(lines: &[&str], read: &impl Fn(&str) -> Stated<T>) -> Option<T> {
    let bare_value = |line: &&str| {
        sentences(line)
            .next()
            .filter(|first| is_bare(first))
            .and_then(|s| read(s).one())
    };
    let value = bare_value(lines.first()?)?;
    lines
        .iter()
        .skip(1)
        .filter_map(bare_value)
        .all(|other| other == value)
        .then_some(value)
}

/// The value that stands alone on the last line, unless the line above is one too, as in a list or
/// a table.
fn closing<T: PartialEq>(lines: &[&str], read: &impl Fn(&str) -> Stated<T>) -> Option<T> {
    let bare_value = |line: &&str| {
        Some(line)
            .filter(|line| is_bare(line))
            .and_then(|line| read(line).one())
    };
    let (last, above) = lines.split_last()?;
    let value = bare_value(last)?;
    above
        .last()
        .and_then(bare_value)
        .is_none_or(|other| other == value)
        .then_some(value)
}

/// What all the sentences that hold a value agree on, or what the last of them concludes.
fn consensus<T: PartialEq>(lines: &[&str], read: &impl Fn(&str) -> Stated<T>) -> Stated<T> {
    let mut seen = HashSet::new();
    let last_first = lines
        .iter()
        .rev()
        .flat_map(|line| sentences(line).collect::<Vec<_>>().into_iter().rev());
    let mut agreed = Stated::Nothing;
    for (index, sentence) in last_first
        .filter(|sentence| seen.insert(*sentence))
        .enumerate()
    {
        let stated = if sentence.ends_with('?') && !phrases::refuses(sentence) {
            Stated::Nothing
        } else {
            read(sentence)
        };
        let concludes =
            index == 0 && (has_any(sentence, CONCLUDING) || is_bare(sentence) && lines.len() == 1);
        match stated {
            Stated::Nothing => {}
            Stated::One(_) | Stated::Hedge if concludes => return stated,
            _ if agreed == Stated::Nothing || agreed == stated => agreed = stated,
            _ => return Stated::Unsure,
        }
    }
    agreed
}

pub fn read<T: PartialEq>(
    text: &str,
    is_cut_off: bool,
    read: impl Fn(Statement) -> Stated<T>,
) -> Stated<T> {
    let read = |sentence: &str| {
        super::read_one(
            &read,
            Statement {
                text: sentence,
                is_marked: false,
            },
        )
    };
    let mut lines: Vec<_> = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    // The numbers of a list of steps are no values.
    if is_cut_off || lines.iter().filter_map(|line| without_bullet(line)).count() > 1 {
        lines = lines
            .into_iter()
            .map(|line| without_bullet(line).unwrap_or(line))
            .collect();
    }
    let closing = if is_cut_off {
        None
    } else {
        closing(&lines, &read)
    };
    match (opening(&lines, &read), closing) {
        (Some(first), Some(last)) if first != last => return Stated::Unsure,
        (Some(_), None) if super::has_second_thoughts(text) => return Stated::Unsure,
        (Some(value), _) | (_, Some(value)) => return Stated::One(value),
        (None, None) => {}
    }
    let last_sentence = sentences(text).last().unwrap_or_default();
    let is_unfinished = last_sentence.len() < text.trim().len()
        && last_sentence.ends_with(char::is_alphanumeric)
        && word_count(last_sentence) > SHORT_SENTENCE
        && !has_any(last_sentence, CONCLUDING);
    // A value that the writer then sets to work on is not yet the answer.
    let is_under_way =
        phrases::is_about_writer(last_sentence) && read(last_sentence).one().is_none();
    match consensus(&lines, &read) {
        // It may have chosen before it was cut off.
        Stated::One(_) | Stated::Unsure
            if is_cut_off && has_any(text, &["is correct", "is the best"]) =>
        {
            Stated::Unsure
        }
        _ if is_cut_off => Stated::CutOff,
        Stated::One(_) if is_unfinished || is_under_way => Stated::Unsure,
        stated => stated,
    }
}
