//! A local stand-in for the judge of text answers: the share of the gold's facts that a reply states.

use super::careful::number::{self, Number};
use super::dates;
use super::gold::Gold;
use super::official::{answer_line, close, normalise};
use crate::grading::Reading;
use crate::grading::statement::{Visible, narrow};
use crate::model::Span;
use crate::search::Search;
use crate::text;

/// Each group holds the sides of one question, and each side its synonyms.
const POLES: &[&[&[&str]]] = &[
    &[&["yes", "true", "是"], &["no", "false", "never", "否"]],
    &[&["abnormal", "异常"], &["normal", "正常"]],
    &[&["positive", "beneficial"], &["negative", "harmful"], &["neutral"]],
    &[&["increase", "increased", "increases", "rose", "up", "上升"], FALLS],
    &[&["improving", "improved", "better"], &["worsening", "worsened", "worse", "deteriorating"], &["stable"]],
];
const FALLS: &[&str] = &["decrease", "decreased", "decreases", "fell", "down", "drop", "dropped", "下降"];
/// The share of a long name's words that must be there.
const ENOUGH_WORDS: f64 = 0.7;

enum Fact {
    Date(Span),
    Number(Number),
    /// A group of `POLES`, and the side.
    Pole(usize, usize),
    Name(String),
}

fn words(text: &str) -> String {
    normalise(&text.replace(['_', '(', ')', ':', ',', '='], " "))
}

fn facts(gold: &str) -> Vec<(String, Fact)> {
    let gold: String = gold.chars().map(narrow).collect();
    let mut facts: Vec<_> =
        dates::find(&gold).into_iter().map(|(at, span)| (gold[at].into(), Fact::Date(span))).collect();
    for piece in dates::without(&gold).split([';', '→']).flat_map(|piece| piece.split(", ")) {
        // What stands before `=` or `:` is a label, which a reply need not repeat.
        let labelled = piece.split_once('=').or(piece.split_once(':')).filter(|(label, _)| !label.trim().contains(' '));
        let piece =
            labelled.map_or(piece, |(_, value)| value).trim_matches([' ', '[', ']']).trim_end_matches(['(', ' ', ')']);
        let name = words(piece);
        let numbers = number::all(piece);
        let pole =
            |(group, sides): (usize, &&[&[&str]])| Some((group, sides.iter().position(|s| s.contains(&&*name))?));
        let opens_with_number =
            numbers.first().is_some_and(|number| piece.trim_start_matches('+').starts_with(&number.text));
        let letters = piece.chars().filter(|c| c.is_alphabetic()).count();
        if let Some((group, side)) = POLES.iter().enumerate().find_map(pole) {
            facts.push((piece.into(), Fact::Pole(group, side)));
        } else if opens_with_number && letters <= 7 {
            facts.extend(numbers.into_iter().map(|number| (number.text.clone(), Fact::Number(number))));
        } else if !name.is_empty() {
            facts.push((piece.into(), Fact::Name(name)));
        }
    }
    facts
}

struct Candidate<'a> {
    text: &'a str,
    dates: Vec<Span>,
    numbers: Vec<Number>,
    /// Normalised, with a space at each end.
    words: String,
    tolerance: f64,
}

impl Candidate<'_> {
    fn has_word(&self, word: &str) -> bool {
        if word.is_ascii() { self.words.holds(&format!(" {word} ")) } else { self.words.holds(word) }
    }

    fn has_number(&self, gold: &Number) -> bool {
        let unsigned = FALLS.iter().any(|word| self.has_word(word));
        self.numbers.iter().any(|given| {
            let (wanted, value) =
                if unsigned { (gold.value.abs(), given.value.abs()) } else { (gold.value, given.value) };
            let half_a_place = 0.500_001 * 0.1f64.powi(given.decimals.min(15) as i32);
            let rounds_to = (wanted - value).abs() <= half_a_place && (given.decimals > 0 || value != 0.0);
            close(wanted, value, self.tolerance) || rounds_to
        })
    }

    fn has_name(&self, written: &str, name: &str) -> bool {
        if name.len() == 1 {
            // `A` as a choice, not as the article.
            return self.text.split(|c: char| !c.is_alphanumeric()).any(|word| word == written);
        }
        let parts: Vec<_> = name.split(' ').collect();
        let brief = words(&crate::model::glossary::label(written));
        let share = parts.iter().filter(|part| self.has_word(part)).count() as f64 / parts.len() as f64;
        self.has_word(name)
            || !written.contains(' ') && self.has_word(&brief)
            || parts.len() >= 5 && share >= ENOUGH_WORDS
    }

    fn takes_side(&self, group: usize, side: usize) -> bool {
        POLES[group][side].iter().any(|word| self.has_word(word) && !self.has_word(&format!("not {word}")))
    }

    fn states(&self, written: &str, fact: &Fact) -> bool {
        match fact {
            Fact::Date(span) => self.dates.contains(span),
            Fact::Number(number) => self.has_number(number),
            Fact::Pole(group, side) => self.takes_side(*group, *side),
            Fact::Name(name) => self.has_name(written, name),
        }
    }
}

/// Reads what the judge would: the answer line if there is one, and otherwise the reply.
pub fn score(gold: &Gold, reply: &str) -> Reading {
    let line = answer_line(reply);
    let facts = facts(&gold.text());
    let visible = Visible::of(line.unwrap_or(reply));
    let text = visible.text();
    let undated = dates::without(visible.text());
    let candidate = Candidate {
        text,
        dates: dates::find(text).into_iter().map(|(_, span)| span).collect(),
        numbers: number::all(&undated),
        words: format!(" {} ", words(&undated)),
        tolerance: gold.tolerance(),
    };
    let contradicts = |(_, fact): &(String, Fact)| match *fact {
        Fact::Pole(group, side) => {
            !candidate.takes_side(group, side)
                && (0..POLES[group].len()).any(|other| candidate.takes_side(group, other))
        }
        _ => false,
    };
    let checked: Vec<_> =
        facts.iter().map(|(written, fact)| (written.clone(), candidate.states(written, fact))).collect();
    let found = checked.iter().filter(|(_, found)| *found).count();
    let reading = if facts.iter().any(contradicts) {
        Reading::new(0.0, text::rule_estimate_opposite())
    } else {
        Reading::new(found as f64 / facts.len().max(1) as f64, text::rule_estimate(found, facts.len()))
    };
    Reading { facts: checked, ..reading }.read(line.unwrap_or(text).trim()).at(reply, line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn estimate(gold: &str, reply: &str) -> f64 {
        score(&Gold::new(json!({"expected_value": gold})), reply).score.unwrap()
    }

    #[test]
    fn wording_costs_nothing() {
        assert_eq!(estimate("date=2025-07-13, max_divergence=5.7988", "It peaked at 5.8 on July 13, 2025."), 1.0);
        assert_eq!(estimate("2024-11, -36.0808", "It fell by 36.1 in November 2024"), 1.0);
        assert_eq!(estimate("DailyStepCount, -6000.0", "ANSWER: daily step count (-6,000)"), 1.0);
    }

    #[test]
    fn wrong_facts_are_not_found() {
        assert_eq!(estimate("2023-07-01, 4", "2023-07-02, 4"), 0.5);
        assert_eq!(estimate("decrease, 6.0", "an increase of 6"), 0.0);
        assert_eq!(estimate("normal", "abnormal"), 0.0);
        assert_eq!(estimate("A", "It is a close call: B"), 0.0);
        assert_eq!(estimate("diet_change_169", "diet_change_16"), 0.0);
    }
}
