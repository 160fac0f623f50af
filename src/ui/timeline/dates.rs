//! The two ends of a run of days, as fields to type in.

use crate::ui::prelude::*;
use vitalscope_model::{Day, Span};

/// `on_type` is given the day, month or year that was typed.
#[component]
fn DayField(
    label: &'static str,
    day: Signal<Day>,
    on_type: impl Fn(Span) + 'static,
) -> impl IntoView {
    let is_wrong = RwSignal::new(false);
    let on_change = move |event| {
        let typed = Span::parse_typed(&event_target_value(&event));
        is_wrong.set(typed.is_none());
        match typed {
            Some(span) => on_type(span),
            None => app().say(words().bad_date()),
        }
    };
    Effect::watch(move || day.get(), move |_, _, _| is_wrong.set(false), false);
    view! {
        <input
            class="day"
            aria-label=label
            title=label
            autocomplete="off"
            aria-invalid=move || is_wrong.get().to_string()
            prop:value=move || day.get().to_string()
            on:change=on_change
        />
    }
}

/// An end that is typed past the other takes that one along, and the length stays.
#[component]
pub fn SpanFields(span: Signal<Span>, on_change: Callback<Span>) -> impl IntoView {
    let set_first = move |Span { first, .. }| {
        let old = span.get_untracked();
        on_change.run(Span::new(
            first,
            if first > old.last {
                first + (old.days() - 1)
            } else {
                old.last
            },
        ));
    };
    let set_last = move |Span { last, .. }| {
        let old = span.get_untracked();
        on_change.run(Span::new(
            if last < old.first {
                last - (old.days() - 1)
            } else {
                old.first
            },
            last,
        ));
    };
    view! {
        <span class="range">
            <DayField
                label=words().first_day_shown()
                day=Signal::derive(move || span.get().first)
                on_type=set_first
            />
            " – "
            <DayField
                label=words().last_day_shown()
                day=Signal::derive(move || span.get().last)
                on_type=set_last
            />
        </span>
    }
}
