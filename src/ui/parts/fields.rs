//! Labelled form controls.

use super::{all, element, live, words};
use leptos::prelude::*;

pub fn labelled(label: &str, control: AnyView) -> AnyView {
    element("label", "field", all([words("span", "", label), control]))
}

pub fn input(label: &str, kind: &'static str, value: Signal<String>, change: impl Fn(String) + 'static) -> AnyView {
    let change: Box<dyn Fn(String)> = Box::new(change);
    let on_input = move |event| change(event_target_value(&event));
    labelled(
        label,
        view! { <input type=kind autocomplete="off" spellcheck="false" prop:value=value on:input=on_input /> }
            .into_any(),
    )
}

pub fn field(label: &str, kind: &'static str, value: RwSignal<String>) -> AnyView {
    input(label, kind, value.into(), move |typed| value.set(typed))
}

pub fn text_area(label: &str, value: RwSignal<String>) -> AnyView {
    labelled(label, view! { <textarea rows="4" spellcheck="false" prop:value=value on:input=move |e| value.set(event_target_value(&e))></textarea> }.into_any())
}

/// `options` are values and their labels.
pub fn select(
    label: &str,
    options: Signal<Vec<(String, String)>>,
    value: Signal<String>,
    change: impl Fn(String) + 'static,
) -> AnyView {
    let change: Box<dyn Fn(String)> = Box::new(change);
    let option = move |(option, label): (String, String)| {
        let is_chosen = option == value.get();
        view! { <option value=option prop:selected=is_chosen>{label}</option> }.into_any()
    };
    let options = live(move || all(options.get().into_iter().map(option)));
    labelled(label, view! { <select aria-label=label.to_owned() on:change=move |event| change(event_target_value(&event))>{options}</select> }.into_any())
}

pub fn choose(label: &str, options: Vec<(String, String)>, value: RwSignal<String>) -> AnyView {
    select(label, Signal::stored(options), value.into(), move |chosen| value.set(chosen))
}
