//! A person's conditions and main events, under their name.

use crate::ui::app::words;
use leptos::prelude::*;
use vitalscope_model::Portrait;

#[component]
pub fn PortraitLines(portrait: Portrait) -> impl IntoView {
    let Portrait {
        conditions, events, ..
    } = portrait;
    let conditions = (!conditions.is_empty()).then(|| words().conditions(conditions.join(", ")));
    let events = (!events.is_empty()).then(|| words().main_events(events.join("; ")));
    let lines = conditions.into_iter().chain(events);
    lines
        .map(|line| view! { <span class="portrait-line clamp">{line}</span> })
        .collect_view()
}
