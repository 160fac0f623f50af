//! A local stand-in for the judge of text answers: the share of the gold's facts that a reply's
//! stated answer gives.
//!
//! A fact counts only if the reply puts it forward. One that it rejects, or lists behind a rival,
//! does not.

mod claims;
mod facts;
#[cfg(test)]
mod tests;

use super::gold::Gold;
use super::official::close;
use super::{dates, evidence};
use crate::numeral::{self, FALLS, Number};
use crate::rule::EslRule;
use claims::Claim;
use facts::{Fact, Value, YES_OR_NO, words};
use std::cell::OnceCell;
use vitalscope_scoring::statement::{CONCLUDING, Visible};
use vitalscope_scoring::{Reading, Rule};
use vitalscope_text::phrases::{self, has_any};

/// A judge is asked for a verdict, and no answer runs to this length. Prose is read from its end.
const MAX_CHARACTERS: usize = 8000;
#[rustfmt::skip]
const SUPERLATIVES: &[&str] = &[
    "highest", "lowest", "largest", "smallest", "greatest", "worst", "most", "longest", "stronger", "longer", "earliest",
    "first", "peak", "peaked", "最",
];

/// The stated answer and what it puts forward.
struct Answer<'a> {
    text: String,
    is_marked: bool,
    /// Whether words such as "fell by" may stand for a minus sign.
    tells_of_a_fall: bool,
    claims: Vec<Claim>,
    /// What the question itself names, which a reply may repeat without meaning it as its answer.
    /// It is found only if a reply has such a claim.
    asked: OnceCell<Vec<Claim>>,
    question: &'a str,
    tolerance: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Found {
    Given,
    /// Something else of its kind is given in its place, or beside it as an alternative.
    Rivalled,
    Absent,
}

impl Answer<'_> {
    /// Within the tolerance, or as the reply has rounded it.
    fn is_same_number(&self, gold: &Number, given: &Number) -> bool {
        let (wanted, value) = if self.tells_of_a_fall {
            (gold.value.abs(), given.value.abs())
        } else {
            (gold.value, given.value)
        };
        let half_a_place = 0.500_001 * 0.1f64.powi(given.decimals.min(15) as i32);
        let rounds_to =
            (wanted - value).abs() <= half_a_place && (given.decimals > 0 || value != 0.0);
        close(wanted, value, self.tolerance) || rounds_to
    }

    fn has_number(&self, gold: &Number) -> Found {
        let mut found = Found::Absent;
        for claim in &self.claims {
            match &claim.value {
                Value::Number(given) if self.is_same_number(gold, given) => return Found::Given,
                Value::Number(_) => found = Found::Rivalled,
                _ => {}
            }
        }
        found
    }

    /// The claims of one kind that make the answer: in prose, those of the last clause that
    /// concludes with any.
    fn candidates(&self, wanted: &[&Value]) -> Vec<&Claim> {
        let is_repeated = |claim: &Claim| {
            matches!(claim.value, Value::Date(_) | Value::Key(_))
                && !wanted.contains(&&claim.value)
                && self
                    .asked
                    .get_or_init(|| claims::find(self.question, &[], &[]))
                    .iter()
                    .any(|asked| asked.value == claim.value)
        };
        let all: Vec<_> = self
            .claims
            .iter()
            .filter(|claim| claim.value.is_like(wanted[0]) && !is_repeated(claim))
            .collect();
        let mut chosen = all.clone();
        let clauses = phrases::sentences(&self.text)
            .flat_map(phrases::clauses)
            .flat_map(|clause| clause.split(" and "));
        for clause in clauses.filter(|_| !self.is_marked && wanted.len() == 1) {
            let place = vitalscope_text::python::place(&self.text, clause);
            let inside: Vec<_> = all
                .iter()
                .copied()
                .filter(|claim| place.contains(&claim.place.start))
                .collect();
            if !inside.is_empty() && (has_any(clause, CONCLUDING) || has_any(clause, SUPERLATIVES))
            {
                chosen = inside;
            }
        }
        chosen
    }

    /// `wanted` holds the gold's values of this one's kind. So many of the reply's count, from the
    /// first.
    fn has(&self, value: &Value, wanted: &[&Value]) -> Found {
        let mut distinct: Vec<&Claim> = Vec::new();
        for claim in self.candidates(wanted) {
            if distinct.iter().all(|known| known.value != claim.value) {
                distinct.push(claim);
            }
        }
        let is_hedge = match distinct[..] {
            [first, second, ..] if wanted.len() == 1 => {
                let between = self
                    .text
                    .get(first.place.end..second.place.start)
                    .unwrap_or_default();
                matches!(
                    between.trim_matches([' ', ',', ';', '/']),
                    "" | "or" | "and" | "或"
                )
            }
            _ => false,
        };
        // A long list with a few wrong items still has its right ones.
        let counted = if wanted.len() > 2 {
            distinct.len()
        } else {
            wanted.len()
        };
        if !is_hedge
            && distinct
                .iter()
                .take(counted)
                .any(|claim| claim.value == *value)
        {
            Found::Given
        } else if distinct.is_empty() {
            Found::Absent
        } else {
            Found::Rivalled
        }
    }

    fn check(&self, facts: &[Fact]) -> Vec<Found> {
        let check = |fact: &Fact| {
            let wanted: Vec<_> = facts
                .iter()
                .map(|other| &other.value)
                .filter(|other| other.is_like(&fact.value))
                .collect();
            match &fact.value {
                Value::Number(number) => self.has_number(number),
                value => self.has(value, &wanted),
            }
        };
        let mut found: Vec<_> = facts.iter().map(check).collect();
        // Among several numbers, the gold's belongs to the gold's choice, which the reply did not
        // make.
        let is_number = |value: &Value| matches!(value, Value::Number(_));
        let chose_another = facts
            .iter()
            .zip(&found)
            .any(|(fact, found)| !is_number(&fact.value) && *found == Found::Rivalled);
        let numbers_wanted = facts.iter().filter(|fact| is_number(&fact.value)).count();
        if chose_another
            && self
                .claims
                .iter()
                .filter(|claim| is_number(&claim.value))
                .count()
                > numbers_wanted
        {
            for (_, found) in facts
                .iter()
                .zip(&mut found)
                .filter(|(fact, _)| is_number(&fact.value))
            {
                *found = Found::Rivalled;
            }
        }
        // To say when it happened is to say that it did.
        if found.contains(&Found::Given) {
            for (fact, found) in facts.iter().zip(&mut found) {
                if fact.value == Value::Side(YES_OR_NO, 0) && *found == Found::Absent {
                    *found = Found::Given;
                }
            }
        }
        found
    }
}

/// Whether the text is the facts and no more, so that nothing in it is left to interpret.
fn is_only_values(answer: &Answer, facts: &[Fact], gold: &str) -> bool {
    let mut rest = answer.text.clone();
    for claim in answer
        .claims
        .iter()
        .filter(|claim| !matches!(claim.value, Value::Number(_)))
    {
        claims::blank(&mut rest, claim.place.clone());
    }
    let labels = words(gold);
    let is_known = |word: &str| {
        !word.contains(char::is_alphabetic) || labels.split(' ').any(|label| label == word)
    };
    let is_exact_name = |fact: &Fact| match &fact.value {
        Value::Name(name) => words(&dates::without(&answer.text)).contains(name),
        _ => true,
    };
    words(&rest)
        .split(' ')
        .all(|word| is_known(word) || word == "or")
        && facts.iter().all(is_exact_name)
}

/// Whether the answer's numbers and their labels come in the gold's order, as `max=9, min=1` and
/// `max=1, min=9` do not.
fn keeps_the_order(answer: &Answer, gold: &str) -> bool {
    let (given, wanted) = (
        numeral::all(&dates::without(&answer.text)),
        numeral::all(&dates::without(gold)),
    );
    let (given_words, gold_words) = (words(&answer.text), words(gold));
    let mut labels = gold_words.split(' ');
    let mut given_labels = given_words
        .split(' ')
        .filter(|word| word.contains(char::is_alphabetic) && gold_words.contains(word));
    wanted.len() < 2
        || given
            .iter()
            .zip(&wanted)
            .all(|(given, wanted)| answer.is_same_number(wanted, given))
            && given_labels.all(|word| labels.any(|label| label == word))
}

/// A reply's answer set against the gold's facts.
struct Estimate<'a> {
    answer: Answer<'a>,
    gold_text: String,
    facts: Vec<Fact>,
    /// By fact.
    found: Vec<Found>,
}

impl<'a> Estimate<'a> {
    fn new(question: &'a str, gold: &Gold, visible: &Visible) -> Self {
        let gold_text = gold.text();
        let facts = facts::of(&gold_text);
        let marked = visible.marked_text();
        let whole = marked.as_deref().unwrap_or(visible.text());
        let text = &whole[whole.ceil_char_boundary(whole.len().saturating_sub(MAX_CHARACTERS))..];
        let mut rivals: Vec<_> = evidence::quotations(question)
            .into_iter()
            .map(|place| words(&question[place]))
            .collect();
        let has_name = |name: &String| {
            facts
                .iter()
                .any(|fact| fact.value == Value::Name(name.clone()))
        };
        let is_choice = rivals.iter().any(has_name);
        rivals.retain(|name| is_choice && !has_name(name) && name.split(' ').count() > 3);
        let answer = Answer {
            text: text.to_owned(),
            is_marked: marked.is_some(),
            tells_of_a_fall: has_any(text, FALLS),
            claims: claims::find(text, &facts, &rivals),
            asked: OnceCell::new(),
            question,
            tolerance: gold.tolerance(),
        };
        Self {
            found: answer.check(&facts),
            answer,
            gold_text,
            facts,
        }
    }

    fn given(&self) -> usize {
        let found = self.found.iter();
        found.filter(|found| **found == Found::Given).count()
    }

    fn reading(&self) -> Reading {
        let (text, given, all) = (self.answer.text.as_str(), self.given(), self.facts.len());
        let checked = || self.facts.iter().zip(&self.found);
        let is_opposite = |(fact, found): (&Fact, &Found)| {
            matches!(fact.value, Value::Side(..)) && *found == Found::Rivalled
        };
        let declines = given > 0
            && !phrases::refuses(&self.gold_text)
            && phrases::clauses(text).next().is_some_and(phrases::refuses);
        let reading = if declines && !has_any(text, &["but", "但"]) {
            Reading::new(0.0, EslRule::EstimateDeclines)
        } else if checked().any(is_opposite) {
            Reading::new(0.0, EslRule::EstimateOpposite)
        } else {
            let rule = EslRule::Estimate { found: given, all };
            Reading::new(given as f64 / all.max(1) as f64, rule)
        };
        let facts = checked()
            .map(|(fact, found)| (fact.written.clone(), *found == Found::Given))
            .collect();
        Reading { facts, ..reading }.read(text)
    }

    /// Whether any reader would agree with it.
    fn is_sure(&self) -> bool {
        let Self {
            answer,
            gold_text,
            facts,
            found,
        } = self;
        let is_all_right = self.given() == facts.len()
            && answer.claims.len() <= facts.len().max(claims::find(gold_text, facts, &[]).len())
            && keeps_the_order(answer, gold_text);
        let is_all_wrong = found.iter().all(|found| *found == Found::Rivalled)
            && facts
                .iter()
                .all(|fact| !matches!(fact.value, Value::Key(_) | Value::Name(_)));
        !facts.is_empty()
            && (is_all_right || is_all_wrong)
            && is_only_values(answer, facts, gold_text)
    }
}

pub fn score(question: &str, gold: &Gold, reply: &str) -> Reading {
    Estimate::new(question, gold, &Visible::of(reply))
        .reading()
        .found_in(reply)
}

/// Right or wrong where the answer is plainly the gold or plainly another, and otherwise unsure.
pub(crate) fn sure_score(question: &str, gold: &Gold, visible: &Visible) -> Reading {
    let estimate = Estimate::new(question, gold, visible);
    match estimate.reading() {
        Reading {
            score,
            read: Some(read),
            facts,
            ..
        } if estimate.is_sure() => {
            let reading = Reading::right_if(
                score == Some(1.0),
                Rule::Reads {
                    given: read.to_string(),
                    gold: gold.text(),
                },
            );
            Reading { facts, ..reading }.read(read)
        }
        _ if visible.text().is_empty() => Reading::new(0.0, Rule::NoAnswer),
        _ => Reading::unsure(),
    }
}
