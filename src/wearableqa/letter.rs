//! Which option a reply chose: as the paper's rule reads it, and as an attentive reader does.

use crate::grading::statement::{Stated, Visible};
use crate::python::{self, is_space, is_word, place, skip_space, trim};
use crate::text;
use std::ops::Range;

/// The option letter that opens the text, and what follows it.
fn opening(text: &str) -> Option<(char, &str)> {
    let mut rest = text.chars();
    let letter = python::fold(rest.next()?).to_ascii_uppercase();
    ('A'..='J').contains(&letter).then_some((letter, rest.as_str()))
}

/// The text from the letter on, given the text after the word `answer`.
fn after_marker(text: &str) -> Option<&str> {
    let value = skip_space(skip_space(text).strip_prefix(':')?);
    let (from, rest) = match value.strip_prefix('(').map(skip_space) {
        Some(inside) => (inside, skip_space(opening(inside)?.1).strip_prefix(')')?),
        None => (value, opening(value)?.1),
    };
    let next = rest.trim_start_matches(|c| is_space(c) && c != '\r' && c != '\n');
    (!rest.starts_with(is_word) && !next.starts_with(['(', ')'])).then_some(from)
}

/// The letter, its place, and which of the three rules found it.
pub fn official(reply: &str) -> Option<(char, Range<usize>, &'static str)> {
    let is_break = |c| matches!(c, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let marked = memchr::memchr2_iter(b'a', b'A', reply.as_bytes()).find_map(|at| {
        after_marker(python::strip_word(&reply[at..], "answer").filter(|_| !reply[..at].ends_with(is_word))?)
    });
    // As with `splitlines`, one closing line end opens no further line, and a second does.
    let lines = reply.strip_suffix("\r\n").or(reply.strip_suffix(is_break)).unwrap_or(reply);
    let last_line = lines.rsplit(is_break).next().map(trim);
    let alone = last_line.filter(|line| opening(line).is_some_and(|(_, rest)| rest.is_empty()));
    let first =
        Some(skip_space(reply)).filter(|start| opening(start).is_some_and(|(_, rest)| !rest.starts_with(is_word)));
    let rules = [(marked, text::letter_marked()), (alone, text::letter_last_line()), (first, text::letter_opening())];
    let (from, rule) = rules.into_iter().find_map(|(found, rule)| Some((found?, rule)))?;
    let (letter, rest) = opening(from)?;
    Some((letter, place(reply, &from[..from.len() - rest.len()]), rule))
}

const OPENERS: &[char] = &[' ', '*', '_', '`', '$', '"', '\'', '(', '[', '{', '【', '“', '\\', '<', '>'];
const CLOSERS: &[char] = &['*', '_', '`', '$', '"', ')', ']', '}', '】', '”', '\\'];
const LEAD_INS: [&str; 9] = ["boxed", "textbf", "text", "mathbf", "mathrm", "option", "choice", "letter", "选项"];
/// Words that can follow a letter, and could not follow the pronoun `I` or the article `a`.
const AFTER_LETTER: [&str; 11] =
    ["because", "since", "as", "is", "or", "and", "fits", "seems", "given", "based", "which"];
#[rustfmt::skip]
const CUES: [&str; 14] = [
    "go with ", "going with ", "choose ", "pick ", "select ", "say ", "it is ", "it's ", "likely ", "probably ",
    "definitely ", "clearly ", "either ", "选",
];

/// The letter that opens the text as a choice, and not as a word.
fn choice(mut text: &str) -> Option<(char, &str)> {
    text = text.trim_start_matches(OPENERS);
    while let Some(rest) = LEAD_INS.iter().find_map(|word| python::strip_word(text, word)) {
        text = rest.trim_start_matches(OPENERS);
    }
    let (letter, rest) = opening(text)?;
    let runs_on = |rest: &str| rest.starts_with(|c: char| c.is_ascii_alphanumeric());
    let next_word =
        rest.strip_prefix(' ').filter(|after| runs_on(after)).and_then(|after| after.split([' ', ',']).next());
    let is_word = matches!(letter, 'A' | 'I') && next_word.is_some_and(|word| !AFTER_LETTER.contains(&word));
    let is_joined = runs_on(rest) || rest.strip_prefix(['\'', '’', '-', '.']).is_some_and(runs_on);
    (!is_word && !is_joined).then_some((letter, rest))
}

fn single(text: &str) -> Stated<char> {
    let Some((letter, rest)) = choice(text) else { return Stated::Nothing };
    let rest = rest.trim_start_matches(CLOSERS).trim_start_matches([' ', '(']);
    let joins = [", or ", "or maybe ", "or possibly ", "or ", "and ", "/", "&", ",", "、", "或者", "或", "和"];
    match joins.iter().find_map(|join| choice(rest.strip_prefix(join)?)) {
        Some((other, _)) if other != letter => Stated::Hedge,
        _ => Stated::One(letter),
    }
}

/// The last choice that a phrase such as "go with" introduces.
fn cued(text: &str) -> Stated<char> {
    let lower = text.to_ascii_lowercase();
    let mut starts: Vec<_> = CUES.iter().flat_map(|cue| lower.match_indices(cue)).collect();
    starts.retain(|(at, _)| {
        !lower[..*at].ends_with("not ") && !lower[..*at].ends_with("n't ") && !lower[..*at].ends_with('不')
    });
    starts.sort_unstable();
    let mut choices = starts.into_iter().rev().map(|(at, cue)| single(&text[at + cue.len()..]));
    choices.find(|stated| *stated != Stated::Nothing).unwrap_or(Stated::Nothing)
}

pub fn careful(reply: &str, options: &[(char, String)]) -> Stated<char> {
    let visible = Visible::of(reply);
    let quoted = |text: &str| {
        let is_quoted = |(_, option): &&(char, String)| option.eq_ignore_ascii_case(text.trim().trim_end_matches('.'));
        options.iter().find(is_quoted).map_or(Stated::Nothing, |(letter, _)| Stated::One(*letter))
    };
    let stated =
        visible.last(|statement| quoted(statement.line).or(|| single(statement.line)).or(|| cued(statement.line)));
    if visible.has_marker() {
        return stated;
    }
    let whole = visible.text().trim();
    let last_line = whole.lines().last().unwrap_or_default();
    // A reply that walks through the options opens several lines with a letter, and chooses none by that.
    let walks = whole.lines().filter(|line| choice(line).is_some()).count() > 1;
    let is_alone = choice(last_line).is_some_and(|(_, rest)| !rest.contains(char::is_alphanumeric));
    let by_place = |text: &str, is_clear: bool| if is_clear { single(text) } else { Stated::Nothing };
    stated
        .or(|| by_place(last_line, is_alone))
        .or(|| quoted(last_line))
        .or(|| cued(whole))
        .or(|| by_place(last_line, !walks))
        .or(|| by_place(whole, !walks))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::config;
    use proptest::prelude::*;

    fn both(reply: &str) -> (Option<char>, Option<char>) {
        let options = [('D', "a steady fall".to_owned())];
        (official(reply).map(|(letter, ..)| letter), careful(reply, &options).one())
    }

    #[test]
    fn the_readings_agree_on_plain_replies() {
        for reply in ["Answer: ( e )", "ANSWER :\n E.", "Sleep is flat.\u{2028}e \r\n", "E. It rises"] {
            assert_eq!(both(reply).0, Some('E'), "{reply}");
        }
        assert_eq!(both("Answer: A because it rises"), (Some('A'), Some('A')));
    }

    #[test]
    fn the_careful_reading_sees_through_format_and_refuses_hedges() {
        for reply in [
            "## Final answer\n\n**E**",
            "The correct option is (E).",
            "<answer>E</answer>",
            "答案是E。",
            "Reanswer: [E]",
        ] {
            assert_eq!(both(reply), (None, Some('E')), "{reply}");
        }
        assert_eq!(both("Answer: a steady fall"), (Some('A'), Some('D')));
        assert_eq!(both("Answer: B, I think"), (Some('B'), Some('B')));
        for reply in [
            "Answer: B or E",
            "Answer: either B or E",
            "A) too low\nB) too high",
            "I'm unsure",
            "Answer: B\nAnswer: unknown",
        ] {
            assert_eq!(both(reply).1, None, "{reply}");
        }
    }

    proptest! {
        #![proptest_config(config())]
        #[test]
        fn the_official_span_is_the_letter(reply in "(answer|ANSWER:|[():\n *İſ]|[a-kA-K]|<think>|\\\\boxed\\{|\\PC){0,16}") {
            if let Some((letter, at, _)) = official(&reply) {
                prop_assert_eq!(opening(&reply[at]), Some((letter, "")));
            }
            prop_assert!(careful(&reply, &[]).one().is_none_or(|letter| ('A'..='J').contains(&letter)));
        }
    }
}
