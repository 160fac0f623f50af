//! Lets this site's other tabs know that the stored runs have changed.

use super::{listen, preference};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

const NAME: &str = "runs changed";

/// Writing to local storage raises an event in every other tab.
pub fn announce_changed_runs() {
    preference::set(NAME, Some(&js_sys::Date::now().to_string()));
}

/// Is notified whenever another tab changes the runs, for as long as the current view lasts.
pub fn runs_changed_elsewhere() -> Trigger {
    let changed = Trigger::new();
    listen(&window(), "storage", move |event| {
        if event
            .unchecked_ref::<web_sys::StorageEvent>()
            .key()
            .is_some_and(|key| key.ends_with(NAME))
        {
            changed.notify();
        }
    });
    changed
}
