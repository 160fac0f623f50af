//! Lets this site's other tabs know that the stored runs have changed.

use super::{listen, preference};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

const NAME: &str = "runs changed";

/// Writing to local storage raises an event in every other tab.
pub fn announce_changed_runs() {
    preference::set(NAME, Some(&js_sys::Date::now().to_string()));
}

pub fn on_runs_changed_elsewhere(handler: impl Fn() + 'static) {
    listen(&window(), "storage", move |event| {
        let key = event.unchecked_ref::<web_sys::StorageEvent>().key();
        if key.is_some_and(|key| key.ends_with(NAME)) {
            handler();
        }
    });
}
