//! The few biggest causes of lost points, each leading to its items.

use super::drill::SliceButton;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use vitalscope_scoring::causes::Cause;

#[component]
fn CauseList(causes: Vec<Cause>) -> impl IntoView {
    let has_group = causes.iter().any(|cause| cause.scores.is_some());
    let has_any = !causes.is_empty();
    let entries = causes.into_iter().map(|cause| {
        view! {
            <li>
                <strong>{format!("−{}", figures::points(cause.lost))}</strong>
                <SliceButton
                    label=words().cause_alone(&cause)
                    filter=vec![(cause.facet, cause.value)]
                />
            </li>
        }
    });
    view! {
        <ol class="causes">{entries.collect_view()}</ol>
        {(!has_group).then(|| view! { <p>{words().no_causes()}</p> })}
        {has_any.then(|| view! { <p class="muted small">{words().causes_about()}</p> })}
    }
}

#[component]
pub fn Causes(run: String, slips_found: Trigger) -> impl IntoView {
    let call = move || {
        slips_found.track();
        call::causes(run.clone())
    };
    view! {
        <h2>{words().causes_title()}</h2>
        <Load call let:causes>
            <CauseList causes />
        </Load>
    }
}
