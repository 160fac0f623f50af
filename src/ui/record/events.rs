//! A record's events as a list to search.

use crate::model::{Event, Target, glossary};
use crate::ui::prelude::*;
use crate::ui::timeline::{Scene, interruption};

pub fn view(scene: Scene) -> AnyView {
    let query = RwSignal::new(String::new());
    let line = move |index: &usize| {
        let event = &scene.record().events[*index];
        let target = Target::Event(event.id.clone());
        let stopped = interruption(event).unwrap_or_default();
        let facts = [
            text::event_kind(&event.kind),
            event.span.first.to_string(),
            event.span.last.to_string(),
            event.span.days().to_string(),
            stopped,
        ];
        [Button::new(&event.name).plain().on(move || scene.go_to(&target))].into_iter().chain(cells(facts)).collect()
    };
    let list = move || {
        let record = scene.record();
        let query = query.get();
        let searched =
            |event: &Event| format!("{} {} {} {}", event.name, event.id, text::event_kind(&event.kind), event.span);
        let found: Vec<_> = (0..record.events.len())
            .filter(|index| glossary::has_words(&searched(&record.events[*index]), &query))
            .collect();
        let head = || {
            owned([
                text::event(),
                text::event_type(),
                text::first_day(),
                text::last_day(),
                text::days_column(),
                text::interrupted(),
            ])
        };
        if found.is_empty() {
            empty(text::nothing_found())
        } else {
            in_steps(found, 25, move |page| table(text::events(), head(), page.iter().map(line)))
        }
    };
    all([field(text::search_events(), "search", query), live(list)])
}
