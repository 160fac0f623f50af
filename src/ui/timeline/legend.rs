//! What the marks of a timeline mean. Only those that it has now are listed.

use super::Scene;
use crate::ui::prelude::*;

/// The class that draws each mark, and its meaning.
fn marks_in_use(scene: Scene) -> Vec<(&'static str, &'static str)> {
    let record = scene.record();
    let tracks = scene.tracks.get();
    let has_labs = tracks.iter().any(|track| track.id.lab);
    let marks = [
        ("daily", text::legend_daily(), true),
        ("mean", text::legend_mean(), true),
        ("exam", text::legend_exam(), !record.exams.is_empty()),
        ("lab", text::legend_lab(), has_labs),
        ("abnormal", text::abnormal(), has_labs),
        (
            "marked",
            text::legend_marked(),
            !scene.opening.read_value().marked.is_empty(),
        ),
        (
            "event",
            text::legend_event(),
            !scene.chosen_events().is_empty(),
        ),
        (
            "stop",
            text::interrupted(),
            record
                .events
                .iter()
                .any(|event| event.interrupted.is_some()),
        ),
        (
            "cohort",
            text::legend_cohort(),
            tracks
                .iter()
                .any(|track| track.device.percentiles.is_some()),
        ),
    ];
    marks
        .into_iter()
        .filter_map(|(class, meaning, is_used)| is_used.then_some((class, meaning)))
        .collect()
}

#[component]
pub fn Legend(scene: Scene) -> impl IntoView {
    let entries = move || {
        let marks = marks_in_use(scene).into_iter();
        marks
            .map(|(class, meaning)| {
                view! {
                    <span>
                        <i class=class></i>
                        {meaning}
                    </span>
                }
            })
            .collect_view()
    };
    view! { <div class="legend">{entries}</div> }
}
