//! What a text answer puts forward, as against what it only mentions or rejects.

use super::facts::{Fact, SIDES, Value, YES_OR_NO, words};
use crate::dates;
use crate::numeral::{self, Token};
use std::ops::Range;
use vitalscope_model::glossary;
use vitalscope_text::phrases::{self, first_of, has_any, strip_closing};

/// The share of a long name's words that must be there.
const ENOUGH_WORDS: f64 = 0.7;
const SEPARATORS: [char; 6] = [' ', '\n', ',', ';', ':', '#'];
const LONG_NAME: usize = 5;
/// From one of these to the end of its clause, a reply names what is not its answer.
#[rustfmt::skip]
const SETS_ASIDE: &[&str] = &[
    "not", "rather than", "instead of", "unlike", "compared to", "compared with", "versus", "vs", "followed by",
    "ahead of", "than", "beating", "against", "whereas", "although", "though", "不是", "而非",
];
/// With one of these, the whole clause is about what is not the answer.
#[rustfmt::skip]
const DISMISSES: &[&str] = &[
    "is not", "was not", "isn't", "wasn't", "did not", "didn't", "is wrong", "is incorrect", "runner-up", "close second",
    "came second", "second highest", "second-highest", "second lowest", "second-lowest", "next highest", "next largest",
    "at first", "i expected", "i compared", "initially", "might", "tempting", "ruled out", "其次",
];
const NEGATIONS: &[&str] = &[
    "not",
    "n't",
    "not a",
    "never",
    "no",
    "never flagged as",
    "not flagged as",
    "不",
];

/// A value, and where the text has it.
pub struct Claim {
    pub place: Range<usize>,
    pub value: Value,
}

fn is_key(word: &str) -> bool {
    let has_hump = word
        .as_bytes()
        .windows(2)
        .any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
    word.len() >= 6 && (has_hump || word.contains('_') || glossary::abbreviation(word).is_some())
}

/// The ways in which a reply may write a key, as `words` gives them.
fn spellings(key: &str) -> Vec<String> {
    let suffixes = key.match_indices('-').map(|(at, _)| &key[at + 1..]);
    let suffixes = suffixes
        .filter(|suffix| suffix.matches(char::is_uppercase).count() >= 2 && suffix.len() > 2);
    let mut spellings = vec![words(key)];
    spellings.extend(glossary::phrases(key).iter().map(|phrase| words(phrase)));
    spellings.extend(suffixes.chain(glossary::abbreviation(key)).map(words));
    spellings
}

/// Each word of the text as `words` gives it, with the place of the run of characters that it came
/// from.
fn placed_words(text: &str) -> Vec<(String, Range<usize>)> {
    let mut placed = Vec::new();
    for run in text.split(SEPARATORS).filter(|run| !run.is_empty()) {
        let place = vitalscope_text::python::place(text, run);
        placed.extend(
            words(run)
                .split(' ')
                .filter(|word| !word.is_empty())
                .map(|word| (word.into(), place.clone())),
        );
    }
    placed
}

/// Where the text has a name: whole or, for a long one, most of its words close together.
fn places_of_name(
    text: &[(String, Range<usize>)],
    name: &str,
    is_loose: bool,
) -> Vec<Range<usize>> {
    let wanted: Vec<_> = name.split(' ').collect();
    let mut places: Vec<Range<usize>> = Vec::new();
    for (index, (word, place)) in text.iter().enumerate() {
        let near = &text[index..text.len().min(index + wanted.len())];
        let is_whole = near.iter().map(|(word, _)| word).eq(&wanted)
            || !name.is_ascii() && word.contains(name);
        let is_mostly = || {
            let shared = wanted
                .iter()
                .filter(|wanted| near.iter().any(|(word, _)| word == *wanted))
                .count();
            wanted.len() >= LONG_NAME && shared as f64 >= ENOUGH_WORDS * wanted.len() as f64
        };
        if is_whole || is_loose && wanted.contains(&word.as_str()) && is_mostly() {
            let end = near
                .iter()
                .rfind(|(word, _)| wanted.contains(&word.as_str()))
                .map_or(place.end, |(_, at)| at.end);
            match places.last_mut() {
                Some(last) if last.end >= place.start => last.end = last.end.max(end),
                _ => places.push(place.start..end),
            }
        }
    }
    places
}

fn names(text: &str, facts: &[Fact], rivals: &[String]) -> Vec<Claim> {
    let is_named = |fact: &Fact| matches!(fact.value, Value::Name(_) | Value::Key(_));
    let placed = if facts.iter().any(is_named) || !rivals.is_empty() {
        placed_words(text)
    } else {
        Vec::new()
    };
    let mut claims = Vec::new();
    let mut claim = |places: Vec<Range<usize>>, value: &Value| {
        claims.extend(places.into_iter().map(|place| Claim {
            place,
            value: value.clone(),
        }));
    };
    for fact in facts {
        match &fact.value {
            Value::Name(name) => claim(places_of_name(&placed, name, true), &fact.value),
            Value::Key(_) => {
                for spelling in spellings(&fact.written) {
                    // `StressScore` is not named by `DailyStressScore`.
                    let mut places = places_of_name(&placed, &spelling, false);
                    places.retain(|at| {
                        !is_key(&text[at.clone()])
                            || words(&text[at.clone()]) == spelling
                            || !spelling.is_ascii()
                    });
                    claim(places, &fact.value);
                }
            }
            _ => {}
        }
    }
    for rival in rivals {
        claim(
            places_of_name(&placed, rival, true),
            &Value::Name(rival.clone()),
        );
    }
    for run in text
        .split(SEPARATORS)
        .map(|run| run.trim_matches(|c: char| !c.is_alphanumeric()))
    {
        if is_key(run) && run.is_ascii() && !run.contains('=') {
            claim(
                vec![vitalscope_text::python::place(text, run)],
                &Value::Key(words(run)),
            );
        }
    }
    claims
}

fn sides(text: &str) -> Vec<Claim> {
    let lower = text.to_ascii_lowercase();
    let mut claims = Vec::new();
    for (group, sides) in SIDES.iter().enumerate() {
        for (side, synonyms) in sides.iter().enumerate() {
            for place in phrases::places(&lower, synonyms) {
                let word = &lower[place.clone()];
                let before = lower[..place.start].trim_end();
                let is_denied =
                    strip_closing(before, NEGATIONS).is_some() || before.ends_with("n't");
                // "no earlier exam" is no verdict.
                let is_determiner = word == "no"
                    && lower[place.end..]
                        .trim_start()
                        .starts_with(char::is_alphabetic);
                match (is_denied, sides.len()) {
                    _ if is_determiner => {}
                    (false, _) => claims.push(Claim {
                        place,
                        value: Value::Side(group, side),
                    }),
                    (true, 2) if group != YES_OR_NO => claims.push(Claim {
                        place,
                        value: Value::Side(group, 1 - side),
                    }),
                    (true, _) => {}
                }
            }
        }
    }
    claims
}

/// `A` and `B` as options. A capital that opens a sentence and runs on in lower case is the
/// article.
fn letters(text: &str) -> Vec<Claim> {
    let is_option = |word: &&str| matches!(*word, "A" | "B" | "C" | "D");
    let mut claims = Vec::new();
    for word in text
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
        .filter(is_option)
    {
        let place = vitalscope_text::python::place(text, word);
        let before = text[..place.start].trim_end();
        let verbs = [" had", " has", " is", " was", " changed", " or", " and"];
        let is_article = word == "A"
            && (before.is_empty() || before.ends_with('.'))
            && text[place.end..]
                .strip_prefix(' ')
                .is_some_and(|next| next.starts_with(char::is_lowercase))
            && phrases::strip_opening(&text[place.end..], &verbs).is_none();
        if !is_article {
            claims.push(Claim {
                place,
                value: Value::Letter(char::from(word.as_bytes()[0])),
            });
        }
    }
    claims
}

/// Not with spaces, which would be trimmed off the clause that they are part of.
pub fn blank(text: &mut String, place: Range<usize>) {
    text.replace_range(place.clone(), &"#".repeat(place.len()));
}

/// The parts of the text that name what is not the answer.
fn set_aside(text: &str) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    let clauses = phrases::sentences(text).flat_map(phrases::clauses);
    for clause in clauses
        .flat_map(|clause| clause.split(['(', ')']))
        .flat_map(|clause| clause.split(" but "))
    {
        let place = vitalscope_text::python::place(text, clause);
        if has_any(clause, DISMISSES) {
            places.push(place);
        } else if let Some(at) = first_of(&clause.to_ascii_lowercase(), SETS_ASIDE) {
            places.push(place.start + at..place.end);
        }
    }
    places
}

/// The values that the text puts forward, in its order. `rivals` are the other names that the
/// question offers.
pub fn find(text: &str, facts: &[Fact], rivals: &[String]) -> Vec<Claim> {
    let mut claims: Vec<_> = dates::find(text)
        .into_iter()
        .map(|(place, span)| Claim {
            place,
            value: Value::Date(span),
        })
        .collect();
    // Each kind is sought in what the last has left, so that a name's own words are not taken for
    // the reply's.
    let mut rest = text.to_owned();
    for claim in &claims {
        blank(&mut rest, claim.place.clone());
    }
    let mut named = names(&rest, facts, rivals);
    named.sort_by_cached_key(|claim| claim.place.start);
    named.dedup_by(|later, earlier| {
        later.place.start < earlier.place.end && later.value.is_like(&earlier.value)
    });
    for claim in &named {
        blank(&mut rest, claim.place.clone());
    }
    claims.extend(named);
    claims.extend(letters(&rest));
    let aside = set_aside(&rest);
    let is_aside = |at: usize| {
        aside
            .get(aside.partition_point(|place| place.end <= at))
            .is_some_and(|place| place.start <= at)
    };
    claims.retain(|claim| !is_aside(claim.place.start));
    // "Not abnormal" is itself a claim.
    let is_denial = |claim: &Claim| {
        strip_closing(
            &rest[..claim.place.start].trim_end().to_ascii_lowercase(),
            &["not"],
        )
        .is_some()
    };
    claims.extend(
        sides(&rest)
            .into_iter()
            .filter(|claim| !is_aside(claim.place.start) || is_denial(claim)),
    );
    for place in aside {
        blank(&mut rest, place);
    }
    for sentence in phrases::sentences(&rest) {
        let place = vitalscope_text::python::place(&rest, sentence);
        for number in numeral::tokens(sentence).iter().filter_map(Token::number) {
            if !number.is_spelled || number.value != 1.0 {
                claims.push(Claim {
                    place: place.clone(),
                    value: Value::Number(number.clone()),
                });
            }
        }
    }
    claims.sort_by_cached_key(|claim| claim.place.start);
    claims
}
