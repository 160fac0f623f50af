//! Labelled form controls.

use super::Rebuild;
use crate::ui::app::words;
use leptos::prelude::*;
use vitalscope_text::figures;

#[component]
pub fn Field(
    label: &'static str,
    /// The input's `type`.
    #[prop(default = "text")]
    kind: &'static str,
    value: RwSignal<String>,
) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input
                type=kind
                autocomplete="off"
                spellcheck="false"
                prop:value=value
                on:input=move |event| value.set(event_target_value(&event))
            />
        </label>
    }
}

#[component]
pub fn TextArea(label: &'static str, value: RwSignal<String>) -> impl IntoView {
    view! {
        <label class="field">
            <span>{label}</span>
            <textarea
                rows="4"
                spellcheck="false"
                prop:value=value
                on:input=move |event| value.set(event_target_value(&event))
            ></textarea>
        </label>
    }
}

/// One option of a [`Select`].
#[derive(Clone, PartialEq)]
pub struct Choice {
    value: String,
    label: String,
}

impl Choice {
    pub fn new(value: impl Into<String>, label: impl Into<String>) -> Self {
        Self {
            value: value.into(),
            label: label.into(),
        }
    }

    /// An option that shows its own value.
    pub fn plain(value: impl AsRef<str>) -> Self {
        Self::new(value.as_ref(), value.as_ref())
    }
}

#[component]
fn Options(mut choices: Vec<Choice>, chosen: String) -> impl IntoView {
    // A browser would show the first option, as if that were chosen.
    if !chosen.is_empty() && choices.iter().all(|choice| choice.value != chosen) {
        choices.push(Choice::new(
            &chosen,
            words().unknown_choice(figures::shortened(&chosen, 40)),
        ));
    }
    let options = choices.into_iter().map(|choice| {
        let is_chosen = choice.value == chosen;
        view! {
            <option value=choice.value prop:selected=is_chosen>
                {choice.label}
            </option>
        }
    });
    options.collect_view()
}

#[component]
pub fn Select(
    #[prop(into)] label: String,
    #[prop(into)] choices: Signal<Vec<Choice>>,
    #[prop(into)] value: Signal<String>,
    on_change: impl Fn(String) + 'static,
) -> impl IntoView {
    let name = label.clone();
    view! {
        <label class="field">
            <span>{label}</span>
            <select aria-label=name on:change=move |event| on_change(event_target_value(&event))>
                <Rebuild with=move || (choices.get(), value.get()) let((choices, chosen))>
                    <Options choices chosen />
                </Rebuild>
            </select>
        </label>
    }
}

/// A [`Select`] that keeps its choice in a signal.
#[component]
pub fn SelectField(
    label: &'static str,
    #[prop(into)] choices: Vec<Choice>,
    value: RwSignal<String>,
) -> impl IntoView {
    view! { <Select label choices value on_change=move |chosen| value.set(chosen) /> }
}
