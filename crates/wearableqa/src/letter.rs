//! Which option a reply chose, as the paper's rule reads it.

use crate::rule::LetterPlace;
use std::ops::Range;
use vitalscope_text::python::{self, is_space, is_word, place, skip_space, trim};

/// The option letter that opens the text, and what follows it.
fn opening(text: &str) -> Option<(char, &str)> {
    let mut rest = text.chars();
    let letter = python::fold(rest.next()?).to_ascii_uppercase();
    ('A'..='J')
        .contains(&letter)
        .then_some((letter, rest.as_str()))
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
pub fn official(reply: &str) -> Option<(char, Range<usize>, LetterPlace)> {
    let is_break =
        |c| matches!(c, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let marked = memchr::memchr2_iter(b'a', b'A', reply.as_bytes()).find_map(|at| {
        after_marker(
            python::strip_word(&reply[at..], "answer")
                .filter(|_| !reply[..at].ends_with(is_word))?,
        )
    });
    // As with `splitlines`, one closing line end opens no further line, and a second does.
    let lines = reply
        .strip_suffix("\r\n")
        .or(reply.strip_suffix(is_break))
        .unwrap_or(reply);
    let last_line = lines.rsplit(is_break).next().map(trim);
    let alone = last_line.filter(|line| opening(line).is_some_and(|(_, rest)| rest.is_empty()));
    let first = Some(skip_space(reply))
        .filter(|start| opening(start).is_some_and(|(_, rest)| !rest.starts_with(is_word)));
    let rules = [
        (marked, LetterPlace::Marked),
        (alone, LetterPlace::LastLine),
        (first, LetterPlace::Opening),
    ];
    let (from, rule) = rules
        .into_iter()
        .find_map(|(found, rule)| Some((found?, rule)))?;
    let (letter, rest) = opening(from)?;
    Some((letter, place(reply, &from[..from.len() - rest.len()]), rule))
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn reads_plain_replies_and_misses_dressed_ones() {
        for reply in [
            "Answer: ( e )",
            "ANSWER :\n E.",
            "Sleep is flat.\u{2028}e \r\n",
            "E. It rises",
        ] {
            assert_eq!(
                official(reply).map(|(letter, ..)| letter),
                Some('E'),
                "{reply}"
            );
        }
        for reply in [
            "Answer: **E**",
            "The correct option is (E).",
            "<answer>E</answer>",
            "Reanswer: E",
        ] {
            assert_eq!(official(reply), None, "{reply}");
        }
    }

    proptest! {
            #[test]
        fn the_span_is_the_letter(reply in "(answer|ANSWER:|[():\n *İſ]|[a-kA-K]|<think>|\\\\boxed\\{|\\PC){0,16}") {
            if let Some((letter, at, _)) = official(&reply) {
                prop_assert_eq!(opening(&reply[at]), Some((letter, "")));
            }
        }
    }
}
