//! Going from a figure of a report to the items behind it.

use crate::address::Parameters;
use crate::ui::browser;
use crate::ui::prelude::*;

/// Scrolls to the part of the report that a selector finds, and gives it the focus.
pub fn jump_to(selector: &str) {
    browser::focus(selector);
    if let Some(part) = browser::find(selector) {
        part.scroll_into_view();
    }
}

/// Filters the items by pairs of a facet and its value, and goes to them.
#[component]
pub fn SliceButton(label: String, filter: Vec<(String, String)>) -> impl IntoView {
    let show_items = move |_| {
        app().go(Address {
            page: app().page(),
            parameters: Parameters(filter.clone()),
        });
        jump_to("#items");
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
