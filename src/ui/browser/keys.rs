//! Keyboard shortcuts. Most are declared on their control, as `data-key`, so that a key and its
//! button cannot differ.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

/// Calls `handler` with each key that is not being typed into a field. It returns whether it used
/// the key.
pub fn on_key(handler: impl Fn(&str, bool) -> bool + 'static) {
    super::listen(&window(), "keydown", move |event| {
        let Some(event) = event.dyn_ref::<KeyboardEvent>() else {
            return;
        };
        let target = event
            .target()
            .and_then(|target| target.dyn_into::<Element>().ok());
        let within = |selector| {
            target
                .as_ref()
                .is_some_and(|target| target.closest(selector).ok().flatten().is_some())
        };
        let is_taken = within("input:not([type=file]), textarea, select, dialog")
            || event.key().starts_with("Arrow") && within("pre, .table");
        let is_plain =
            !(event.ctrl_key() || event.meta_key() || event.alt_key() || event.default_prevented());
        if is_plain && !is_taken && handler(&event.key(), event.shift_key()) {
            event.prevent_default();
        }
    });
}

pub fn shortcuts() {
    on_key(|key, _| {
        let key = if key == "=" { "+" } else { key };
        let control = super::find(&format!("[data-key=\"{}\"]", key.replace(['"', '\\'], "")));
        let Some(control) = control.filter(|_| key.len() == 1) else {
            return false;
        };
        control.click();
        true
    });
}
