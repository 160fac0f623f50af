//! What a question asks about: its events, indicators, days and limits.
//!
//! A kind has many wordings, in two languages, so nothing here parses a sentence. It finds the
//! record's own names, and then dates and numbers in what is left. [`Slots`] is all that a recipe
//! learns of a question, and it has no place for the answer.

use crate::about::ABOUT;
use crate::dates;
use crate::evidence::{is_meant_as_key, quotations, source_key};
use crate::gold::Gold;
use serde_json::Value;
use std::cmp::Reverse;
use std::ops::Range;
use vitalscope_model::glossary::places;
use vitalscope_model::{Day, Event, Record, Span};
use vitalscope_text::json;

/// A date further from an event's name than this many bytes is not that event's.
const DATE_REACH: usize = 24;
/// The most ways of choosing among namesakes that are tried.
const MAX_CHOICES: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slots {
    /// Indices of the record's events.
    pub events: Vec<usize>,
    pub indicators: Vec<String>,
    pub days: Vec<Day>,
    /// The earlier comes first.
    pub spans: Vec<Span>,
    pub(crate) numbers: Vec<f64>,
    pub limits: Vec<f64>,
    pub(crate) midpoint: Option<Day>,
    pub(crate) condition: Option<String>,
    pub(crate) higher_is_worse: bool,
}

impl Slots {
    pub fn year(&self) -> Option<Span> {
        let is_year = |number: &&f64| (1900.0..2200.0).contains(*number);
        let year = *self.numbers.iter().find(is_year)? as i32;
        Some(Span::months(Day::from_parts(year, 1, 1)?, 12))
    }
}

/// The parts of a bank's line that state the question. They are taken by name, so no result is
/// among them.
#[derive(Default)]
pub struct Hints {
    event_ids: Vec<String>,
    event_names: Vec<String>,
    event_days: Vec<Day>,
    first_indicator: Option<String>,
    limits: [Option<f64>; 2],
    midpoint: Option<Day>,
    condition: Option<String>,
    higher_is_worse: bool,
}

impl Hints {
    pub fn of(gold: &Gold) -> Self {
        let says_worse = |point: &Value| json::string(point).contains("higher_is_worse=True");
        let mut hints = Self {
            higher_is_worse: gold.key_points().iter().any(says_worse),
            ..Self::default()
        };
        let source = gold.source_data();
        hints.add(source);
        for event in json::list(&source["data_record"]["events"]) {
            hints.event_names.push(json::plain(&event["event_name"]));
        }
        hints
    }

    fn add(&mut self, source: &Value) {
        for item in json::list(source) {
            self.add(item);
        }
        for (key, value) in json::members(source) {
            let text = value.as_str().map(str::to_owned);
            match key.as_str() {
                "event_id" | "event_uid" => self.event_ids.extend(text),
                "start_date" | "end_date" | "event_start" | "event_end" | "start" => {
                    self.event_days.extend(text.and_then(Day::parse))
                }
                "ind_a" | "indicator_a" | "indicator1" | "indicator1_key" => {
                    self.first_indicator = text
                }
                "threshold" | "ref_upper" | "threshold1" => self.limits[0] = value.as_f64(),
                "threshold2" => self.limits[1] = value.as_f64(),
                "midpoint" => self.midpoint = text.and_then(Day::parse),
                "condition" | "condition_queried" => self.condition = text,
                _ => self.add(value),
            }
        }
    }

    fn has_id_of(&self, event: &Event) -> bool {
        let within_uid = format!("_Event_{}_", event.id);
        self.event_ids
            .iter()
            .any(|id| *id == event.id || id.contains(&within_uid))
    }
}

/// Finds names in the text and blanks them, but for the places that are to be left. The longest goes
/// first, since names occur inside names.
fn take_names<'a>(
    text: &mut String,
    names: impl Iterator<Item = &'a str>,
    is_left: impl Fn(&str, &Range<usize>) -> bool,
) -> Vec<(Range<usize>, &'a str)> {
    let mut present: Vec<_> = names.filter(|name| text.contains(name)).collect();
    present.sort_by_cached_key(|name| Reverse(name.len()));
    let mut found = Vec::new();
    for name in present {
        for place in places(text, name) {
            if is_left(text, &place) {
                continue;
            }
            text.replace_range(place.clone(), &"\0".repeat(place.len()));
            found.push((place, name));
        }
    }
    found.sort_by_cached_key(|(place, _)| place.start);
    found
}

/// The events of this name that fit the question best.
fn namesakes(
    record: &Record,
    name: &str,
    own_day: Option<Day>,
    days: &[Day],
    hints: &Hints,
) -> Vec<usize> {
    let has_an_end_in = |event: &Event, days: &[Day]| {
        days.contains(&event.span.first) || days.contains(&event.span.last)
    };
    let fit = |index: &usize| {
        let event = &record.events[*index];
        (
            own_day == Some(event.span.first),
            own_day == Some(event.span.last),
            hints.has_id_of(event),
            has_an_end_in(event, days),
            has_an_end_in(event, &hints.event_days),
        )
    };
    let mut found: Vec<_> = (0..record.events.len())
        .filter(|index| record.events[*index].name == name)
        .collect();
    let best = found.iter().map(fit).max();
    found.retain(|index| Some(fit(index)) == best);
    found
}

/// For each event that is named, the events of the record that it may be.
fn take_events(text: &mut String, record: &Record, hints: &Hints) -> Vec<Vec<usize>> {
    let names = record.events.iter().map(|event| event.name.as_str());
    let named = take_names(text, names, |text, place| {
        is_meant_as_key(text, place, record)
    });
    let dates = dates::find(text);
    let days: Vec<_> = dates.iter().map(|(_, span)| span.first).collect();
    let mut events = Vec::new();
    for (nth, (place, name)) in named.iter().enumerate() {
        let is_own = |at: &Range<usize>| {
            (place.end..place.end + DATE_REACH).contains(&at.start)
                && !text[place.end..at.start].contains('\0')
        };
        let own_day = dates
            .iter()
            .find(|(at, _)| is_own(at))
            .map(|(_, span)| span.first);
        let is_repeat =
            own_day.is_none() && named[..nth].iter().any(|(_, earlier)| earlier == name);
        let candidates = namesakes(record, name, own_day, &days, hints);
        if !is_repeat && !events.contains(&candidates) {
            events.push(candidates);
        }
    }
    if events.is_empty() {
        for name in &hints.event_names {
            events.push(namesakes(record, name, None, &days, hints));
        }
        events.retain(|candidates| !candidates.is_empty());
    }
    events
}

fn take_indicators(text: &mut String, record: &Record, hints: &Hints) -> Vec<String> {
    let mut indicators: Vec<String> = Vec::new();
    let keys = record.series.iter().map(|series| series.key.as_str());
    for (_, name) in take_names(text, keys, |_, _| false) {
        if !indicators.iter().any(|known| known == name) {
            indicators.push(name.into());
        }
    }
    // Some wordings name the second indicator first.
    if let (Some(first), [_, second]) = (&hints.first_indicator, &indicators[..])
        && source_key(first) == source_key(second)
    {
        indicators.swap(0, 1);
    }
    indicators
}

fn numbers(text: &str) -> Vec<f64> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != '-');
    runs.filter_map(|run| run.trim_end_matches(['.', '-']).parse().ok())
        .collect()
}

/// The slots of a question, once for each way of choosing among events of one name.
pub fn read(question: &str, hints: &Hints, record: &Record) -> Vec<Slots> {
    let (question, _) = ABOUT.split_instruction(question);
    let mut text = question.to_owned();
    let events = take_events(&mut text, record, hints);
    let indicators = take_indicators(&mut text, record, hints);

    let dates = dates::find(&text).into_iter().map(|(_, span)| span);
    let (days, months): (Vec<_>, Vec<_>) = dates.partition(|span| span.days() == 1);
    let mut spans: Vec<_> = days
        .chunks_exact(2)
        .map(|ends| ends[0].union(ends[1]))
        .collect();
    spans.sort_by_cached_key(|span| span.first);
    spans.extend(months);
    let numbers = numbers(&dates::without(&text));
    let limit = |nth: usize| hints.limits[nth].or(numbers.get(nth).copied());
    let quoted = quotations(question)
        .first()
        .map(|place| question[place.clone()].to_owned());
    let common = Slots {
        events: Vec::new(),
        indicators,
        days: days.iter().map(|span| span.first).collect(),
        spans,
        limits: (0..2).map_while(limit).collect(),
        numbers,
        midpoint: hints.midpoint,
        condition: hints.condition.clone().or(quoted),
        higher_is_worse: hints.higher_is_worse,
    };

    let mut choices = vec![common];
    for candidates in events {
        let mut longer = Vec::new();
        for choice in &choices {
            for event in &candidates {
                let mut slots = choice.clone();
                slots.events.push(*event);
                longer.push(slots);
            }
        }
        longer.truncate(MAX_CHOICES);
        choices = longer;
    }
    choices
}
