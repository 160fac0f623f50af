//! Keyboard shortcuts. Most are declared on their control, as `data-key`, so that a key and its
//! button cannot differ.

use leptos::prelude::event_target;
use leptos::prelude::*;
use std::cell::Cell;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::MouseEvent;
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

/// Two taps this close in time and place are one.
const DOUBLE_TAP_MS: f64 = 350.0;
const DOUBLE_TAP_PIXELS: i32 = 24;

/// Inside what the selector finds, the second half of a double tap does nothing. It would land on
/// whatever the first half has put under the finger.
pub fn ignore_second_taps(selector: &'static str) {
    let last = Cell::new((f64::MIN, 0, 0));
    let on_click = Closure::<dyn Fn(MouseEvent)>::new(move |event: MouseEvent| {
        // A click that a key made has no count.
        if event.detail() == 0 {
            return;
        }
        let (time, x, y) = last.replace((event.time_stamp(), event.client_x(), event.client_y()));
        let is_near = (event.client_x() - x)
            .abs()
            .max((event.client_y() - y).abs())
            < DOUBLE_TAP_PIXELS;
        let is_second = event.detail() > 1 || is_near && event.time_stamp() - time < DOUBLE_TAP_MS;
        if is_second
            && matches!(
                event_target::<Element>(&event).closest(selector),
                Ok(Some(_))
            )
        {
            event.prevent_default();
            event.stop_propagation();
        }
    });
    let on_click = on_click.into_js_value();
    let _ =
        window().add_event_listener_with_callback_and_bool("click", on_click.unchecked_ref(), true);
    super::on_leave(move || {
        let _ = window().remove_event_listener_with_callback_and_bool(
            "click",
            on_click.unchecked_ref(),
            true,
        );
    });
}
