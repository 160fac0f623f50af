//! Where the reader is on a screen: the scroll and the focus. Screens load after their address has
//! changed, so the browser cannot restore either by itself.

use super::kept::Lasts;
use super::{find, now};
use leptos::prelude::*;
use std::cell::Cell;
use vitalscope_app::address::Address;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};

/// A screen that takes longer than this to load is no longer waited for.
const PATIENCE_MS: f64 = 10_000.0;
/// Loads follow one another, so a screen has settled only after a few frames without one.
const CALM_FRAMES: u32 = 4;

// Counts what the reader does, since any of it ends a wait.
thread_local!(static ACTIONS: Cell<u32> = const { Cell::new(0) });

/// Calls `step` on each frame until the screen has settled, or the reader does something.
fn while_loading(step: impl Fn() + 'static) {
    fn next(step: Box<dyn Fn()>, actions: u32, started: f64, calm: u32) {
        request_animation_frame(move || {
            if ACTIONS.get() != actions || now() - started > PATIENCE_MS || calm > CALM_FRAMES {
                return;
            }
            step();
            let calm = if find("[aria-busy]").is_some() {
                0
            } else {
                calm + 1
            };
            next(step, actions, started, calm);
        });
    }
    next(Box::new(step), ACTIONS.get(), now(), 0);
}

fn scroll_soon(y: f64) {
    while_loading(move || window().scroll_to_with_x_and_y(0.0, y));
}

fn focus_in_place(element: &web_sys::HtmlElement) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = element.focus_with_options(&options);
}

/// Gives the focus to what the selector finds, once it is there.
pub fn focus_soon(selector: impl Into<String>) {
    let selector = selector.into();
    while_loading(move || {
        if let Some(element) = find(&selector) {
            focus_in_place(&element);
        }
    });
}

/// The same, unless the focus is on a control that the new screen has too.
pub fn focus_if_lost(selector: &'static str) {
    while_loading(move || {
        let is_lost = find(":focus:not(main, [data-holds-focus])").is_none();
        if let Some(element) = find(selector).filter(|_| is_lost) {
            focus_in_place(&element);
        }
    });
}

/// Gives it the focus, and scrolls no more than it takes to show it.
pub fn show_soon(selector: impl Into<String>) {
    let selector = selector.into();
    while_loading(move || {
        if let Some(element) = find(&selector) {
            focus_in_place(&element);
            super::reveal(&element);
        }
    });
}

/// Gives it the focus, and scrolls it to the top.
pub fn jump_soon(selector: &'static str) {
    while_loading(move || {
        if let Some(element) = find(selector) {
            focus_in_place(&element);
            element.scroll_into_view();
        }
    });
}

/// Keeps the scroll while the screen is built anew.
pub fn hold() {
    scroll_soon(window().scroll_y().unwrap_or_default());
}

fn name(address: &Address) -> String {
    format!("scroll {}", address.href())
}

pub fn leave(address: &Address) {
    ACTIONS.set(ACTIONS.get() + 1);
    let y = window().scroll_y().ok().filter(|y| *y > 0.0);
    Lasts::WithTab.set(&name(address), y.map(|y| y.to_string()));
}

/// An entry of the history that has a state has been shown before, so this is Back or a reload.
pub fn arrive(address: &Address) {
    if window()
        .history()
        .and_then(|history| history.state())
        .is_ok_and(|state| state.is_truthy())
    {
        let y = Lasts::WithTab
            .get(&name(address))
            .and_then(|y| y.parse().ok());
        scroll_soon(y.unwrap_or_default());
    }
}

pub fn mark_visited() {
    let _ = window()
        .history()
        .and_then(|history| history.replace_state(&JsValue::TRUE, ""));
}

pub fn begin(address: &Address) {
    let _ = window()
        .history()
        .and_then(|history| history.set_scroll_restoration(web_sys::ScrollRestoration::Manual));
    // Captured, so that it comes before the handler that may start a wait for this very action.
    let count = Closure::<dyn Fn()>::new(|| ACTIONS.set(ACTIONS.get() + 1)).into_js_value();
    for action in ["wheel", "pointerdown", "keydown", "input"] {
        let _ =
            window().add_event_listener_with_callback_and_bool(action, count.unchecked_ref(), true);
    }
    arrive(address);
    mark_visited();
}
