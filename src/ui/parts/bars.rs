//! Bars made of elements, so that their labels can be buttons and their text can wrap.

use leptos::prelude::*;

fn percent(share: f64) -> String {
    format!("{:.2}%", share.clamp(0.0, 1.0) * 100.0)
}

/// The drawn part of a bar, from 0 to 1, with a whisker for an interval.
#[component]
pub fn BarTrack(
    share: f64,
    #[prop(optional_no_strip)] interval: Option<(f64, f64)>,
) -> impl IntoView {
    let whisker = interval.map(|(low, high)| {
        view! { <span class="whisker" style:left=percent(low) style:width=percent(high - low)></span> }
    });
    view! {
        <span class="bar-track">
            <span class="bar-fill" style:width=percent(share)></span>
            {whisker}
        </span>
    }
}

/// A bar for each label and its figure out of 100.
#[component]
pub fn ScoreBars(scores: Vec<(String, f64)>) -> impl IntoView {
    let bars = scores.into_iter().map(|(label, score)| {
        view! {
            <div class="bar">
                <span class="bar-label">{label}</span>
                <BarTrack share=score / 100.0 />
                <span class="bar-figure">{format!("{score:.1}")}</span>
            </div>
        }
    });
    view! { <div class="bars">{bars.collect_view()}</div> }
}
