//! Choosing an event, and changing it by sliders, which a keyboard and a finger can both move.

use super::state::State;
use crate::ui::prelude::*;
use leptos::html::Input;
use vitalscope_app::esl_maker::sandbox::{Change, Edit, Listed, MAX_DAYS, MAX_STRENGTH, Shape};
use vitalscope_model::Day;

/// A slider lets an event grow to this many days, or to twice what it was made as.
const LONGEST: i32 = 120;

fn choice(event: &Listed) -> Option<Choice> {
    let start = event.was.or(event.now)?.span.first;
    let remark = match (event.was, event.now) {
        (_, None) => Some(words().event_was_removed()),
        (None, _) => Some(words().event_was_added()),
        (was, now) => (was != now).then(|| words().event_was_edited()),
    };
    let parts = [
        Some(start.to_string()),
        Some(event.name.clone()),
        remark.map(String::from),
    ];
    Some(Choice::new(
        &event.id,
        Vec::from_iter(parts.into_iter().flatten()).join(" · "),
    ))
}

#[component]
pub fn EventChoice(state: State) -> impl IntoView {
    let events = Memo::new(move |_| {
        state
            .scene
            .read()
            .events
            .iter()
            .filter_map(choice)
            .collect()
    });
    let chosen = Memo::new(move |_| state.scene.read().chosen.id.clone());
    let choose = |id| {
        app().adjust(|parameters| {
            parameters.set("event", [id]);
            parameters.remove(&["day", "split"]);
        });
    };
    view! {
        <Select label=words().event() choices=events value=chosen on_change=choose />
        <AddEvent state />
    }
}

/// It adds on a press, since a keyboard changes a list at every arrow.
#[component]
fn AddEvent(state: State) -> impl IntoView {
    let additions = state.scene.read_untracked().additions.clone();
    let kinds = additions
        .into_iter()
        .map(|[kind, name, _]| Choice::new(kind, name));
    let choices: Vec<_> = [Choice::new("", words().choose_one())]
        .into_iter()
        .chain(kinds)
        .collect();
    let wanted = RwSignal::new(String::new());
    let add = move |_| {
        let scene = state.scene.get_untracked();
        let found = scene
            .additions
            .into_iter()
            .find(|[kind, ..]| *kind == wanted.get_untracked());
        if let Some([kind, _, event]) = found {
            state.keep(&Edit {
                event,
                change: Change::Add(kind, scene.split.day),
            });
            wanted.set(String::new());
        }
    };
    view! {
        <SelectField label=words().add_event() choices value=wanted />
        <button disabled=move || wanted.read().is_empty() on:click=add>
            {words().add_it()}
        </button>
    }
}

#[component]
pub fn UndoButtons(state: State) -> impl IntoView {
    let count = move || state.edits.read().len();
    let undo = move |_| {
        let last = untrack(count).saturating_sub(1);
        state.retain(|place, _| place < last);
    };
    view! {
        <button disabled=move || count() == 0 on:click=undo>
            {words().undo()}
        </button>
        <button disabled=move || count() == 0 on:click=move |_| state.retain(|_, _| false)>
            {words().undo_all()}
        </button>
    }
}

/// A slider's least, present and greatest value, and the present one in words.
#[derive(Clone, Default, PartialEq)]
struct Setting {
    least: i32,
    value: i32,
    most: i32,
    text: String,
}

#[component]
fn Slider(
    state: State,
    name: &'static str,
    setting: impl Fn(Shape) -> Setting + Send + Sync + 'static,
    /// What a value does to the event.
    change: impl Fn(i32, Shape) -> Change + 'static,
    #[prop(default = 1)] step: i32,
) -> impl IntoView {
    let setting = Memo::new(move |_| state.shape().map(&setting).unwrap_or_default());
    // A scene that arrives late must not pull the thumb back from where the reader has taken it.
    let input = NodeRef::<Input>::new();
    Effect::new(move || {
        let value = setting.read().value;
        if let Some(input) = input.get().filter(|_| !state.is_behind()) {
            input.set_value(&value.to_string());
        }
    });
    let on_input = move |event| {
        if let (Ok(value), Some(shape)) = (
            event_target_value(&event).parse(),
            untrack(|| state.shape()),
        ) {
            state.try_out(change(value, shape));
        }
    };
    view! {
        <label class="field">
            <span>{move || setting.read().text.clone()}</span>
            <input
                type="range"
                name=name
                min=move || setting.read().least
                max=move || setting.read().most
                step=step
                node_ref=input
                aria-valuetext=move || setting.read().text.clone()
                on:input=on_input
                on:change=move |_| state.let_go()
            />
        </label>
    }
}

#[component]
fn EventSliders(state: State) -> impl IntoView {
    let span = state.scene.read_untracked().span;
    let start = move |shape: Shape| Setting {
        least: span.first.0,
        value: shape.span.first.0,
        most: span.last.0,
        text: words().event_starts(shape.span.first),
    };
    let made_days = untrack(|| state.scene.read().chosen.was.or(state.shape()))
        .map_or(1, |shape| shape.span.days());
    let days = move |shape: Shape| Setting {
        least: 1,
        value: shape.span.days(),
        most: (2 * made_days)
            .clamp(LONGEST, MAX_DAYS)
            .max(shape.span.days()),
        text: words().event_lasts(shape.span.days()),
    };
    let strength = |shape: Shape| Setting {
        least: 0,
        value: shape.strength,
        most: MAX_STRENGTH,
        text: words().event_strength(shape.strength),
    };
    let stop = |shape: Shape| Setting {
        least: 1,
        value: shape.stopped_after.unwrap_or(shape.span.days()),
        most: shape.span.days(),
        text: match shape.stopped_after {
            Some(days) => words().event_stopped(shape.span.first + days),
            None => words().event_not_stopped().into(),
        },
    };
    let stopped =
        |days, shape: Shape| Change::Stop(if days < shape.span.days() { days } else { 0 });
    view! {
        <Slider state name="start" setting=start change=|day, _| Change::Start(Day(day)) />
        <Slider state name="days" setting=days change=|days, _| Change::Days(days) />
        <Slider state name="strength" setting=strength change=|percent, _| Change::Strength(percent) step=5 />
        <Slider state name="stop" setting=stop change=stopped />
    }
}

#[component]
pub fn Sliders(state: State) -> impl IntoView {
    let present = Memo::new(move |_| state.shape().map(|_| state.scene.read().chosen.id.clone()));
    let switch = move |_| match present.get_untracked() {
        Some(_) => state.change(Change::Remove),
        None => {
            let removal = Edit {
                event: state.scene.read_untracked().chosen.id.clone(),
                change: Change::Remove,
            };
            state.retain(|_, edit| edit != removal.to_string());
        }
    };
    let label = move || match present.read().is_some() {
        true => words().remove_event(),
        false => words().restore_event(),
    };
    view! {
        <div class="sliders">
            <For each=move || present.get() key=String::clone children=move |_| view! { <EventSliders state /> } />
            <button on:click=switch>{label}</button>
        </div>
    }
}
