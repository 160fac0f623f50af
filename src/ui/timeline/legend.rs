//! What the marks of a timeline mean. Only those that it has now are listed.

use super::Scene;
use crate::ui::prelude::*;

/// The class that draws each mark, and its meaning.
fn marks_in_use(scene: Scene) -> Vec<(&'static str, &'static str)> {
    let record = scene.record();
    let tracks = scene.tracks.get();
    let has_labs = tracks.iter().any(|track| track.id.lab);
    let marks = [
        ("daily", words().legend_daily(), true),
        ("mean", words().legend_mean(), true),
        ("exam", words().legend_exam(), !record.exams.is_empty()),
        ("lab", words().legend_lab(), has_labs),
        ("abnormal", words().abnormal(), has_labs),
        (
            "marked",
            words().legend_marked(),
            !scene.opening.read_value().marked.is_empty(),
        ),
        (
            "event",
            words().legend_event(),
            !scene.chosen_events().is_empty(),
        ),
        (
            "stop",
            words().interrupted(),
            record
                .events
                .iter()
                .any(|event| event.interrupted.is_some()),
        ),
        (
            "cohort",
            words().legend_cohort(),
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
