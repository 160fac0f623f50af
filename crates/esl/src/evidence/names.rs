//! Events and indicators named in a question. Longer and more exact names claim their text first,
//! which is what keeps look-alikes apart.

use super::Wanted;
use crate::dates;
use std::cmp::Reverse;
use std::ops::Range;
use vitalscope_model::glossary::{self, places};
use vitalscope_model::{Evidence, Mention, Record, Span, Target};
use vitalscope_text::phrases::strip_closing;

/// Words that make a name mean another test.
const QUALIFIERS: [&str; 6] = ["hs ", "sensitivity ", "urine ", "urinary ", "超敏", "尿"];

const BEFORE_A_FORMAT: &[&str] = &[
    "e.g.",
    "format",
    "such as",
    "answer as",
    "output as",
    "return as",
    "output",
    "return",
    "例如",
    "格式为",
];

fn is_name_of(key: &str, name: &str) -> bool {
    key.eq_ignore_ascii_case(name)
        || glossary::phrases(key)
            .iter()
            .any(|phrase| phrase.eq_ignore_ascii_case(name))
}

/// Whether the words around a name call it an event.
fn is_called_event(text: &str, place: &Range<usize>) -> bool {
    let before = text[..place.start].to_ascii_lowercase();
    let before = before.trim_end_matches([' ', '\'', '“']);
    let after = text[place.end..].trim_start_matches(['\'', '”', ' ']);
    strip_closing(before, &["event", "during", "事件"]).is_some()
        || after.starts_with("event")
        || after.starts_with("期间")
}

/// Whether a name has a date or an id after it in brackets, as an event's usually has.
fn is_dated(text: &str, place: &Range<usize>) -> bool {
    let after = text[place.end..].trim_start_matches(['\'', '”', ' ']);
    after
        .strip_prefix(['(', '（'])
        .and_then(|rest| rest.split([')', '）']).next())
        .is_some_and(|inside| inside.contains('_') || !dates::find(inside).is_empty())
}

/// Whether the name of an event, at this place, stands for the indicator that has it as its key.
/// Dates may follow either, so they make it the event only beside some other indicator.
pub fn is_meant_as_key(text: &str, place: &Range<usize>, record: &Record) -> bool {
    let mut keys = record.series.iter().map(|series| series.key.as_str());
    let is_elsewhere = |key| places(text, key).iter().any(|other| other != place);
    keys.clone().any(|key| key == &text[place.clone()])
        && !is_called_event(text, place)
        && !(is_dated(text, place) && keys.any(is_elsewhere))
}

pub fn events(evidence: &mut Evidence, text: &str, record: &Record) {
    let lower = text.to_ascii_lowercase();
    let dates = dates::find(text);
    let mut events: Vec<_> = record.events.iter().collect();
    events.sort_by_cached_key(|event| Reverse(event.name.len()));
    for event in &events {
        // One word in another case is more likely prose than a name.
        let found = if event.name.contains(' ') {
            places(&lower, &event.name.to_ascii_lowercase())
        } else {
            places(text, &event.name)
        };
        let is_an_indicators = || {
            record
                .series
                .iter()
                .any(|series| is_name_of(&series.key, &event.name))
        };
        for place in found {
            let is_bare = !is_called_event(text, &place) && !is_dated(text, &place);
            if is_bare && is_an_indicators() || is_meant_as_key(text, &place, record) {
                continue;
            }
            // Names repeat, so the date after the name, or else any date in the question, picks
            // among namesakes.
            let date = dates
                .iter()
                .find(|(at, _)| at.start >= place.end)
                .or(dates.first())
                .map(|(_, span)| *span);
            let namesakes = events.iter().filter(|other| other.name == event.name);
            let distance = |span: Span| {
                date.map(|date| (!span.overlaps(date), span.first.0.abs_diff(date.first.0)))
            };
            let chosen = namesakes
                .min_by_key(|other| distance(other.span))
                .unwrap_or(event);
            evidence.claim(place, Target::Event(chosen.id.clone()));
        }
        for place in places(text, &event.id)
            .into_iter()
            .filter(|_| event.id.contains('_'))
        {
            evidence.claim(place, Target::Event(event.id.clone()));
        }
    }
}

/// Quoted text, where an apostrophe inside a word closes nothing.
pub fn quotations(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut opened) = (Vec::new(), None);
    for (at, mark) in text.match_indices(['\'', '“', '”']) {
        let is_letter = |c: char| c.is_ascii_alphanumeric();
        match opened {
            None if mark == "“" || mark == "'" && !text[..at].ends_with(is_letter) => {
                opened = Some(at + mark.len())
            }
            Some(start) if mark == "”" || !text[at + mark.len()..].starts_with(is_letter) => {
                found.push(start..at);
                opened = None;
            }
            _ => {}
        }
    }
    found
}

/// Names that look like an indicator's key or a dated event, and that nothing in the record has
/// claimed.
fn absent(evidence: &mut Evidence, text: &str, record: &Record) {
    let is_key = |word: &str| {
        let humps = word
            .as_bytes()
            .windows(2)
            .any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
        let has_capitals_suffix =
            glossary::abbreviation(word).is_some() && !word.starts_with(char::is_lowercase);
        !word.contains(' ')
            && word.len() >= 6
            && (humps || has_capitals_suffix || word.contains('_') && !word.is_ascii())
    };
    let is_dated = |place: &Range<usize>| {
        let after = text[place.end..]
            .trim_start_matches(['\'', '”', ' '])
            .strip_prefix(['(', '（']);
        after.is_some_and(|after| {
            dates::find(after)
                .first()
                .is_some_and(|(at, _)| at.start <= "started ".len())
        })
    };
    let quoted = quotations(text)
        .into_iter()
        .filter(|place| is_key(&text[place.clone()]) || is_dated(place));
    let words = text
        .split(|c: char| !c.is_ascii_graphic())
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
    let bare = words
        .filter(|word| is_key(word))
        .map(|word| vitalscope_text::python::place(text, word));
    for place in quoted.chain(bare).collect::<Vec<_>>() {
        let name = &text[place.clone()];
        if !record
            .series
            .iter()
            .any(|series| glossary::rank(&series.key, name) == Some(0))
        {
            evidence.claim(place, Target::Absent(name.into()));
        }
    }
}

/// Whether a name only shows how to write the answer, as `YYYY-MM` and `2024-W03` do.
fn is_format_hint(text: &str, place: &Range<usize>) -> bool {
    let name = &text[place.clone()];
    let before = text[..place.start].to_ascii_lowercase();
    let before = before.trim_end_matches([' ', '\'', '"', '“', ':', ',', '(']);
    let is_date = !dates::without(name).contains(char::is_alphanumeric);
    is_date
        || name.contains("YYYY")
        || name.contains('<')
        || strip_closing(before, BEFORE_A_FORMAT).is_some()
}

/// Whether quoted text has the look of an event's name: a capitalised phrase, or anything that is
/// called an event.
fn names_an_event(text: &str, place: &Range<usize>) -> bool {
    let name = &text[place.clone()];
    let before = text[..place.start].to_ascii_lowercase();
    let is_called_event = strip_closing(
        before.trim_end_matches([' ', '\'', '“']),
        &["event", "事件"],
    )
    .is_some();
    is_called_event || name.starts_with(char::is_uppercase) && name.contains(' ')
}

/// Takes format hints out of the absent names, and adds the quoted events that the record lacks.
pub(crate) fn correct_absences(evidence: &mut Evidence, text: &str, record: &Record) {
    evidence
        .mentions
        .retain(|mention| match (&mention.target, &mention.place) {
            (Target::Absent(_), Some(place)) => !is_format_hint(text, place),
            _ => true,
        });
    for place in quotations(text) {
        let overlaps = |mention: &Mention| {
            mention
                .place
                .as_ref()
                .is_some_and(|at| at.start < place.end && place.start < at.end)
        };
        let is_event = |mention: &Mention| matches!(mention.target, Target::Event(_));
        let is_known = evidence
            .mentions
            .iter()
            .any(|mention| overlaps(mention) && is_event(mention))
            || record
                .series
                .iter()
                .any(|series| glossary::rank(&series.key, &text[place.clone()]) == Some(0));
        if !is_known && names_an_event(text, &place) && !is_format_hint(text, &place) {
            // An indicator inside the name is only a part of the name.
            evidence.mentions.retain(|mention| !overlaps(mention));
            evidence.claim(place.clone(), Target::Absent(text[place].into()));
        }
    }
}

pub fn indicators(evidence: &mut Evidence, text: &str, record: &Record, wanted: Wanted) {
    let claim = |evidence: &mut Evidence, place: Range<usize>, key: &str| {
        let mut targets = wanted
            .sources(record, key)
            .into_iter()
            .map(|source| Target::Indicator(source, key.into()));
        if targets
            .next()
            .is_some_and(|first| evidence.claim(place, first))
        {
            for second in targets {
                evidence.imply(second);
            }
        }
    };
    let mut keys: Vec<&str> = record
        .series
        .iter()
        .map(|series| series.key.as_str())
        .collect();
    keys.sort_by_key(|key| (Reverse(key.len()), *key));
    keys.dedup();
    for key in &keys {
        for place in places(text, key) {
            claim(evidence, place, key);
        }
    }
    absent(evidence, text, record);

    let lower = text.to_ascii_lowercase();
    let mut found = Vec::new();
    for key in keys {
        let phrases = glossary::phrases(key)
            .into_iter()
            .filter(|phrase| phrase.len() > 2);
        let by_words = phrases.flat_map(|phrase| places(&lower, &phrase.to_ascii_lowercase()));
        let by_letters = glossary::abbreviation(key)
            .filter(|short| short.len() > 1)
            .map(|short| places(text, short));
        found.extend(
            by_words
                .chain(by_letters.into_iter().flatten())
                .map(|place| (place, key)),
        );
    }
    found.sort_by_cached_key(|(place, _)| Reverse(place.len()));
    for (place, key) in &found {
        let is_ambiguous = found
            .iter()
            .any(|(other, other_key)| other == place && other_key != key);
        let is_group = lower[place.end..].starts_with("-related")
            || lower[place.end..].starts_with(" indicators");
        match QUALIFIERS
            .iter()
            .find(|word| lower[..place.start].ends_with(*word))
        {
            Some(word)
                if !glossary::phrases(key)
                    .concat()
                    .to_lowercase()
                    .contains(word.trim()) =>
            {
                let whole = place.start - word.len()..place.end;
                evidence.claim(whole.clone(), Target::Absent(text[whole].into()));
            }
            _ if is_ambiguous || is_group => {}
            _ => claim(evidence, place.clone(), key),
        }
    }
}
