//! Small choices, kept in local storage where there is any. The 1 in each key is the format.

use leptos::prelude::window;

pub(super) fn key(name: &str) -> String {
    format!("vitalscope 1 {name}")
}

pub fn get(name: &str) -> Option<String> {
    window().local_storage().ok()??.get_item(&key(name)).ok()?
}

pub fn set(name: &str, value: Option<&str>) {
    if let Ok(Some(storage)) = window().local_storage() {
        let _ = value.map_or_else(
            || storage.remove_item(&key(name)),
            |value| storage.set_item(&key(name), value),
        );
    }
}
