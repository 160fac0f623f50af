//! Buttons, each with the key that presses it.

use leptos::prelude::*;

type Action = Box<dyn Fn()>;

pub struct Button {
    label: String,
    class: &'static str,
    key: Option<Signal<Option<&'static str>>>,
    name: Option<String>,
    pressed: Option<Signal<bool>>,
}

impl Button {
    pub fn new(label: impl Into<String>) -> Self {
        Self { label: label.into(), class: "", key: None, name: None, pressed: None }
    }

    /// A sign, with its name for tooltips and screen readers.
    pub fn icon(sign: &str, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), class: "icon", ..Self::new(sign) }
    }

    /// The key that presses it. `browser::shortcuts` does the rest.
    pub fn key(self, key: &'static str) -> Self {
        self.key_if(Signal::stored(Some(key)))
    }

    pub fn key_if(self, key: Signal<Option<&'static str>>) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn primary(self) -> Self {
        Self { class: "primary", ..self }
    }

    pub fn plain(self) -> Self {
        Self { class: "plain", ..self }
    }

    pub fn pressed(self, pressed: impl Into<Signal<bool>>) -> Self {
        Self { pressed: Some(pressed.into()), ..self }
    }

    pub fn on(self, action: impl Fn() + 'static) -> AnyView {
        self.build(Box::new(action))
    }

    fn build(self, action: Action) -> AnyView {
        let Self { label, class, key, name, pressed } = self;
        let key = move || key.and_then(|key| key.get());
        let pressed = move || pressed.map(|pressed| pressed.get().to_string());
        view! {
            <button type="button" class=class title=name.clone() aria-label=name data-key=key aria-pressed=pressed on:click=move |_| action()>
                {label}
            </button>
        }
        .into_any()
    }
}

pub fn button(label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
    Button::new(label).on(action)
}

pub fn primary(label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
    Button::new(label).primary().on(action)
}

/// A button that switches a flag.
pub fn toggle(label: &str, flag: RwSignal<bool>) -> Button {
    Button::new(label).pressed(flag)
}

pub fn flip(flag: RwSignal<bool>) -> impl Fn() + Copy {
    move || flag.update(|flag| *flag = !*flag)
}
