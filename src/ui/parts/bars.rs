//! Bars made of elements, so that their labels can be buttons and their text can wrap.

use super::group;
use leptos::prelude::*;

/// A labelled bar from 0 to 1, with a whisker for an interval.
pub fn bar(label: AnyView, share: f64, interval: Option<(f64, f64)>, figure: AnyView) -> AnyView {
    let percent = |share: f64| format!("{:.2}%", share.clamp(0.0, 1.0) * 100.0);
    let whisker = interval.map(
        |(low, high)| view! { <span class="whisker" style:left=percent(low) style:width=percent(high - low)></span> },
    );
    view! {
        <div class="bar">
            <span class="bar-label">{label}</span>
            <span class="bar-track"><span class="bar-fill" style:width=percent(share)></span>{whisker}</span>
            <span class="bar-figure">{figure}</span>
        </div>
    }
    .into_any()
}

/// Bars for figures out of 100.
pub fn score_bars(scores: impl IntoIterator<Item = (String, f64)>) -> AnyView {
    group(
        "bars",
        scores
            .into_iter()
            .map(|(label, score)| bar(label.into_any(), score / 100.0, None, format!("{score:.1}").into_any())),
    )
}
