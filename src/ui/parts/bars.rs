//! Bars made of elements, so that their labels can be buttons and their text can wrap.

use crate::ui::app::words;
use leptos::prelude::*;

fn percent(share: f64) -> String {
    format!("{:.2}%", share.clamp(0.0, 1.0) * 100.0)
}

/// The drawn part of a bar, from 0 to 1, with a whisker for an interval and a mark for a floor.
#[component]
pub fn BarTrack(
    share: f64,
    #[prop(optional_no_strip)] interval: Option<(f64, f64)>,
    #[prop(optional_no_strip)] floor: Option<f64>,
    #[prop(optional_no_strip)] published: Option<f64>,
) -> impl IntoView {
    let whisker = interval.map(|(low, high)| {
        view! { <span class="whisker" style:left=percent(low) style:width=percent(high - low)></span> }
    });
    view! {
        <span class="bar-track">
            <span class="bar-fill" style:width=percent(share)></span>
            {whisker}
            {floor.map(|floor| view! { <span class="floor" style:left=percent(floor)></span> })}
            {published.map(|score| view! { <span class="diamond" style:left=percent(score)></span> })}
        </span>
    }
}

/// A bar for each label and its figure out of 100.
#[component]
pub fn ScoreBars(
    scores: Vec<(String, f64)>,
    /// Gives the interval of a label's figure, where it has one.
    #[prop(default = |_, _| None)]
    interval: fn(&str, f64) -> Option<(f64, f64)>,
) -> impl IntoView {
    let has_intervals = scores
        .iter()
        .any(|(label, score)| interval(label, *score).is_some());
    let bars = scores.into_iter().map(|(label, score)| {
        let bounds = interval(&label, score);
        let interval = bounds.map(|(low, high)| (low / 100.0, high / 100.0));
        view! {
            <div class="bar">
                <span class="bar-label">{label}</span>
                <BarTrack share=score / 100.0 interval />
                <span class="bar-figure">{words().published_figure(score, bounds)}</span>
            </div>
        }
    });
    view! {
        <div class="bars" class:with-intervals=has_intervals>
            {bars.collect_view()}
        </div>
    }
}
