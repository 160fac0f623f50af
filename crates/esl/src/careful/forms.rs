//! The forms in which a sentence gives a number as its answer. In a reply that marks no answer, a
//! number in any other form is not taken for one.

use super::units;
use crate::numeral::Token;
use vitalscope_text::phrases::{self, has_any};

/// What may stand before a number that is given by itself: "So about 42 days".
#[rustfmt::skip]
const OPENINGS: &[&str] = &[
    "so", "thus", "therefore", "hence", "about", "around", "approximately", "roughly", "exactly", "only", "just", "a",
    "in", "total", "of", "大", "约", "你", "您",
];
/// Verbs that say what an amount is, or was.
#[rustfmt::skip]
const STATING: &[&str] = &[
    "is", "are", "was", "were", "s", "re", "has", "have", "had", "equals", "comes", "came", "gives", "totals", "totaled",
    "totalled", "averaged", "averages", "lasted", "lasts", "stayed", "held", "reached", "peaked", "spans", "spanned",
    "rose", "fell", "dropped", "increased", "decreased", "declined", "changed", "differed", "exceeded", "是", "为", "有",
    "共", "了",
];
/// Words that may follow an amount without saying what it counts.
#[rustfmt::skip]
const AFTER_AMOUNT: &[&str] = &[
    "on", "in", "at", "during", "from", "over", "for", "per", "since", "until", "and", "of", "out", "higher", "lower",
    "more", "less", "fewer", "above", "below", "consecutive", "左",
];
/// An amount that is given by itself has at most so many words after it.
const WORDS_AFTER: usize = 2;

/// Whether the number at `at` among a sentence's tokens is given as the answer to the question.
pub(crate) fn gives_answer(sentence: &str, tokens: &[Token], at: usize, question: &str) -> bool {
    let (before, after) = (&tokens[..at], &tokens[at + 1..]);
    let counts_what_was_asked = match after.first() {
        Some(next @ Token::Word(word)) => {
            let singular = word.strip_suffix('s').unwrap_or(word);
            units::is_unit(word)
                || next.is_word(AFTER_AMOUNT)
                || has_any(question, &[singular, &format!("{singular}s")])
        }
        _ => true,
    };
    let is_word = |token: &&Token| matches!(token, Token::Word(_));
    let stands_alone = before
        .iter()
        .all(|token| token.is_word(OPENINGS) || token.is_mark("~≈=+,:("))
        && after.iter().filter(is_word).count() <= WORDS_AFTER;
    // "The 7 days" points at something that is already known.
    let is_stated = before.iter().any(|token| token.is_word(STATING))
        && !before.last().is_some_and(|token| token.is_word(&["the"]));
    let is_equated = before.last().is_some_and(|token| token.is_mark(":=≈"));
    let is_prose = !sentence.contains(['{', '}', '<', '>']) && !phrases::is_about_writer(sentence);
    counts_what_was_asked && is_prose && (stands_alone || is_stated || is_equated)
}
