//! Words, clauses and sentences, in English and Chinese, for the code that reads replies.
//!
//! A phrase is given in lower case. An English one matches only whole words; Chinese has no spaces
//! to go by.

use std::ops::Range;

/// Ways of declining to answer.
#[rustfmt::skip]
const REFUSALS: &[&str] = &[
    "cannot", "can't", "can not", "unable", "not able", "no record found", "couldn't", "could not", "impossible", "not possible", "no way to",
    "don't know", "do not know", "don't have", "do not have", "don't see", "do not see", "no access", "no idea",
    "not sure", "unsure", "not certain", "uncertain", "not clear", "unclear", "unknown", "not known", "inconclusive",
    "undetermined", "indeterminate", "not enough", "insufficient", "no data", "no information", "not available",
    "unavailable", "not provided", "not specified", "not found", "not applicable", "n/a", "hard to say", "i'm sorry",
    "i am sorry", "sorry", "i apologize", "please provide", "could you", "need more", "无法", "不能确定", "不能判断",
    "不确定", "不知道", "不清楚", "查不到", "找不到", "没有找到", "未找到", "未能", "数据不足", "信息不足", "没有足够",
    "没有数据", "暂无", "未知", "抱歉", "不好意思", "对不起", "请提供", "难以",
];
const NEGATIONS: &[&str] = &[
    "not", "no", "never", "neither", "nor", "none", "nothing", "without", "cannot", "没", "未",
    "不", "无", "非",
];
/// Chinese words that open with a negation's character and deny nothing.
const NOT_NEGATIONS: &[&str] = &[
    "无论", "不论", "不管", "不过", "不仅", "不但", "非常", "未来", "无疑",
];
const ABBREVIATIONS: &[&str] = &["approx", "vs", "e.g", "i.e", "avg", "ca", "est"];

/// The English names of the months.
#[rustfmt::skip]
pub const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
];

/// Whether a word names a month, in full or cut short.
pub fn is_month(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    word.len() >= 3 && MONTHS.iter().any(|name| name.starts_with(&word))
}

/// Whether a sentence is about its writer's own doings, and so not about the record.
pub fn is_about_writer(sentence: &str) -> bool {
    has_any(sentence, &["i", "me", "we", "let's", "我"])
}

fn is_whole(text: &str, start: usize, end: usize) -> bool {
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    let joins_before =
        text[start..end].starts_with(is_letter) && text[..start].ends_with(is_letter);
    let joins_after = text[start..end].ends_with(is_letter) && text[end..].starts_with(is_letter);
    !joins_before && !joins_after
}

/// Each place in lower-case text at which one of these short phrases stands, in the order of the
/// text.
pub fn places<'a>(lower: &'a str, phrases: &'a [&str]) -> impl Iterator<Item = Range<usize>> + 'a {
    // One pass over the text, since a search for each phrase in turn would take most of a run's
    // scoring time.
    let bytes = lower.as_bytes();
    let is_inside_word = |at: usize| {
        at > 0 && bytes[at - 1].is_ascii_alphanumeric() && bytes[at].is_ascii_alphanumeric()
    };
    let mut opens_a_phrase = [false; 256];
    for first in phrases.iter().filter_map(|phrase| phrase.bytes().next()) {
        opens_a_phrase[usize::from(first)] = true;
    }
    let starts = (0..bytes.len())
        .filter(move |at| opens_a_phrase[usize::from(bytes[*at])] && !is_inside_word(*at));
    starts.flat_map(move |start| {
        let rest = &lower[start..];
        let found = phrases.iter().filter(move |phrase| {
            phrase.bytes().next() == Some(bytes[start]) && rest.starts_with(*phrase)
        });
        found
            .map(move |phrase| start..start + phrase.len())
            .filter(|place| is_whole(lower, place.start, place.end))
    })
}

/// Where the earliest of the phrases starts in lower-case text.
pub fn first_of(lower: &str, phrases: &[&str]) -> Option<usize> {
    places(lower, phrases).next().map(|place| place.start)
}

/// Whether the text has any of these phrases.
pub fn has_any(text: &str, phrases: &[&str]) -> bool {
    first_of(&text.to_ascii_lowercase(), phrases).is_some()
}

/// What follows the longest of the phrases that opens the text.
pub fn strip_opening<'a>(text: &'a str, phrases: &[&str]) -> Option<&'a str> {
    let opens = |phrase: &&&str| {
        text.get(..phrase.len())
            .is_some_and(|head| head.eq_ignore_ascii_case(phrase))
            && is_whole(text, 0, phrase.len())
    };
    phrases
        .iter()
        .filter(opens)
        .map(|phrase| phrase.len())
        .max()
        .map(|length| &text[length..])
}

/// The text without any run of these phrases and marks that opens it.
pub fn skip_openings<'a>(text: &'a str, phrases: &[&str], marks: &[char]) -> &'a str {
    let mut rest = text.trim_start_matches(marks);
    while let Some(after) = strip_opening(rest, phrases) {
        rest = after.trim_start_matches(marks);
    }
    rest
}

/// What precedes the longest of the phrases that closes lower-case text.
pub fn strip_closing<'a>(lower: &'a str, phrases: &[&str]) -> Option<&'a str> {
    let heads = phrases
        .iter()
        .filter_map(|phrase| lower.strip_suffix(phrase));
    heads
        .filter(|head| is_whole(lower, head.len(), lower.len()))
        .min_by_key(|head| head.len())
}

/// Whether the text declines to answer.
pub fn refuses(text: &str) -> bool {
    has_any(text, REFUSALS)
}

/// Whether the text has a negation.
pub fn denies(text: &str) -> bool {
    let mut text = text.replace("n't", " not");
    for word in NOT_NEGATIONS {
        text = text.replace(word, " ");
    }
    has_any(&text, NEGATIONS)
}

/// Counts two Chinese characters as a word.
pub fn word_count(text: &str) -> usize {
    let english = text.split(|c: char| c.is_whitespace() || !c.is_ascii());
    let chinese = text
        .chars()
        .filter(|c| !c.is_ascii() && c.is_alphabetic())
        .count();
    english
        .filter(|word| word.contains(char::is_alphanumeric))
        .count()
        + chinese.div_ceil(2)
}

fn ends_sentence(text: &str, at: usize, mark: char) -> bool {
    if mark != '.' {
        return matches!(mark, '\n' | '。' | '!' | '?');
    }
    let is_spaced = text[at + 1..]
        .strip_prefix(' ')
        .is_some_and(|next| !next.starts_with(char::is_lowercase));
    let last_word = text[..at].rsplit(' ').next().unwrap_or_default();
    let is_date = is_month(last_word) && text[at + 1..].trim_start().starts_with(char::is_numeric);
    is_spaced && !is_date && strip_closing(&text[..at], ABBREVIATIONS).is_none()
}

/// Each sentence with its closing mark. A line's end closes one too.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let ends = text
        .char_indices()
        .filter(|(at, mark)| ends_sentence(text, *at, *mark));
    let mut start = 0;
    let pieces = ends
        .map(|(at, mark)| at + mark.len_utf8())
        .chain([text.len()])
        .map(move |end| {
            let sentence = text[start..end].trim();
            start = end;
            sentence
        });
    pieces.filter(|sentence| !sentence.is_empty())
}

/// A sentence's clauses.
pub fn clauses(sentence: &str) -> impl Iterator<Item = &str> {
    let pieces = sentence
        .split([',', ';', '—'])
        .flat_map(|piece| piece.split(" - "));
    pieces.map(str::trim).filter(|clause| !clause.is_empty())
}

/// The text without what it holds in round brackets.
pub fn without_brackets(text: &str) -> String {
    let mut outside = String::new();
    let mut depth = 0usize;
    for c in text.chars() {
        match c {
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            _ if depth == 0 => outside.push(c),
            _ => {}
        }
    }
    outside
}

/// What follows a line's bullet or its number in a list.
pub fn without_bullet(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let numbered = unnumbered
        .strip_prefix(['.', ')'])
        .filter(|_| unnumbered.len() < line.len());
    line.strip_prefix(['-', '*', '•', '+'])
        .or(numbered)?
        .strip_prefix(' ')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn english_phrases_match_whole_words() {
        assert!(has_any("42 OR 43", &["or"]) && !has_any("mean for the indicator", &["or"]));
        assert!(
            denies("It wasn't")
                && denies("没有被中断")
                && !denies("无论如何都被中断了")
                && !denies("Another note")
        );
    }

    #[test]
    fn a_full_stop_inside_a_number_or_an_abbreviation_ends_no_sentence() {
        let found: Vec<_> = sentences("It is approx. 4.5 km. Done!\n好。B. a rise").collect();
        assert_eq!(
            found,
            ["It is approx. 4.5 km.", "Done!", "好。", "B. a rise"]
        );
    }
}
