//! Picking rows of a list one by one.

use crate::ui::prelude::*;
use std::collections::BTreeSet;

/// A screen provides this as context for its list's rows to be picked.
#[derive(Clone, Copy)]
pub struct Picks {
    pub is_on: RwSignal<bool>,
    pub ids: RwSignal<BTreeSet<String>>,
}

#[component]
pub fn PickBox(id: String) -> impl IntoView {
    let Picks { is_on, ids } = use_context()?;
    let id = StoredValue::new(id);
    let switch = move |event| {
        if event_target_checked(&event) {
            ids.write().insert(id.get_value());
        } else {
            ids.write().remove(&*id.read_value());
        }
    };
    Some(view! {
        <Show when=move || is_on.get()>
            <input
                type="checkbox"
                aria-label=words().pick_question(id.get_value())
                prop:checked=move || ids.read().contains(&*id.read_value())
                on:change=switch
            />
        </Show>
    })
}
