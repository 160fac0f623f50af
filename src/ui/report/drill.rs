//! Going from a figure of a report to the items behind it.

use crate::ui::browser::place;
use crate::ui::prelude::*;

/// Filters the items by pairs of a facet and its value, and goes to them.
#[component]
pub fn SliceButton(label: String, filter: Vec<(String, String)>) -> impl IntoView {
    let show_items = move |_| {
        let mut address = app().address.get_untracked();
        // Where the run can be fetched from stays, so that the address can still be shared.
        address.parameters.0.retain(|(name, _)| name == "from");
        address.parameters.0.extend(filter.clone());
        app().go(address);
        place::jump_soon("#items");
    };
    view! {
        <button class="plain" on:click=show_items>
            {label}
        </button>
    }
}

/// A [`SliceButton`] for one value of one facet.
#[component]
pub fn FacetButton(
    #[prop(into)] label: String,
    facet: &'static str,
    #[prop(into)] value: String,
) -> impl IntoView {
    view! { <SliceButton label filter=vec![(facet.into(), value)] /> }
}

pub fn show_tab(name: &str) {
    app().set("tab", Some(name.into()));
    place::jump_soon("#tabs");
}
