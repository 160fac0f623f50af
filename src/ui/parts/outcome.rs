//! An item's outcome as a coloured tag, which is the same in lists, reports and replies.

use crate::ui::app::words;
use leptos::prelude::*;

pub fn outcome_class(outcome: &str) -> &'static str {
    match outcome {
        "right" => "good",
        "partial" | "ungraded" => "warn",
        _ => "bad",
    }
}

#[component]
pub fn OutcomeTag(#[prop(into)] outcome: String) -> impl IntoView {
    view! {
        <span class=format!(
            "tag {}",
            outcome_class(&outcome),
        )>{words().facet_value("outcome", &outcome)}</span>
    }
}
