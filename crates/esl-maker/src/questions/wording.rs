//! Puts a question into its person's language.

use super::kind::{Kind, Slots};
use crate::catalogue::{CATALOGUE, worded};
use crate::event::Event;
use vitalscope_esl::made::MadeId;
use vitalscope_text::figures;

/// Replaces each `{name}` in one pass, so that a user's event name cannot pass for a slot.
pub fn filled(template: &str, values: &[(&str, String)]) -> String {
    let mut pieces = template.split('{');
    let mut text = String::from_iter(pieces.next());
    for (name, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
        text.extend(
            values
                .iter()
                .filter(|(own, _)| *own == name)
                .map(|(_, value)| value.as_str()),
        );
        text += rest;
    }
    text
}

/// Names repeat, so the start and the id go with it.
fn mention(event: &Event) -> String {
    format!("'{}' ({}, {})", event.name, event.start, event.id)
}

pub fn question(kind: &Kind, slots: &Slots, events: &[&Event], person: &MadeId) -> String {
    let mut values = Vec::new();
    for (name, place) in ["x", "y"].into_iter().zip(&slots.indicators) {
        values.push((name, CATALOGUE.indicators[*place].key(person).into()));
    }
    let mentions: Vec<_> = events.iter().map(|event| mention(event)).collect();
    values.push(("events", mentions.join(worded(person, "; ", "；"))));
    values.extend(["event", "other"].into_iter().zip(mentions));
    values.extend(
        events
            .first()
            .map(|event| ("undated", format!("'{}' ({})", event.name, event.id))),
    );
    let ends = slots
        .windows
        .iter()
        .flat_map(|window| [window.first, window.last]);
    let names = ["first", "last", "later_first", "later_last"];
    values.extend(names.into_iter().zip(ends.map(|day| day.to_string())));
    values.extend(slots.date.map(|day| ("date", day.to_string())));
    values.extend(slots.limit.map(|limit| ("limit", figures::exact(limit))));
    values.extend(
        slots
            .condition
            .map(|place| ("condition", condition(place, person).into())),
    );
    filled(worded(person, &kind.text, &kind.text_zh), &values)
}

pub fn condition(place: usize, person: &MadeId) -> &'static str {
    let condition = &CATALOGUE.conditions[place];
    worded(person, &condition.name, &condition.name_zh)
}

/// What follows a question: every convention that its answer depends on, and the answer's form.
pub fn instructions(topics: &str, decimals: Option<usize>, form: &str, person: &MadeId) -> String {
    let phrase =
        |topic: &str, value: String| filled(&CATALOGUE.phrase(topic, person), &[(topic, value)]);
    let topics = topics.split_whitespace();
    let mut conventions: Vec<_> = topics
        .map(|topic| CATALOGUE.phrase(topic, person))
        .collect();
    conventions.extend(decimals.map(|decimals| phrase("decimals", decimals.to_string())));
    let ending = filled(
        &CATALOGUE.phrase("ending", person),
        &[("form", form.into())],
    );
    match conventions.join(worded(person, " ", "")) {
        none if none.is_empty() => format!(" {ending}"),
        conventions => format!(" {} {ending}", phrase("conventions", conventions)),
    }
}
