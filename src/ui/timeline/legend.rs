//! What the marks of a timeline mean. Only those that it has now are listed.

use super::scene::Scene;
use crate::ui::prelude::*;
use vitalscope_chart::Frame;
use vitalscope_chart::legend::{Legend, Symbol};
use vitalscope_chart::track::Track;
use vitalscope_model::Record;

pub fn legend_of(record: &Record, tracks: &[&Track], frame: &Frame) -> Legend {
    let has_readings = tracks.iter().any(|track| track.id.device);
    let has_labs = tracks.iter().any(|track| track.id.lab);
    let has_cohort = tracks
        .iter()
        .any(|track| track.device.percentiles.is_some());
    let has_stop = record
        .events
        .iter()
        .any(|event| event.interrupted.is_some());
    let symbols = [
        (Symbol::Daily, words().legend_daily(), has_readings),
        (Symbol::Mean, words().legend_mean(), has_readings),
        (Symbol::Exam, words().legend_exam(), !frame.exams.is_empty()),
        (Symbol::Lab, words().legend_lab(), has_labs),
        (Symbol::Abnormal, words().abnormal(), has_labs),
        (
            Symbol::Marked,
            words().legend_marked(),
            !frame.marked.is_empty(),
        ),
        (
            Symbol::Event,
            words().legend_event(),
            !frame.events.is_empty(),
        ),
        (Symbol::Stop, words().interrupted(), has_stop),
        (Symbol::Cohort, words().legend_cohort(), has_cohort),
        (Symbol::Step, words().legend_step(), !frame.marks.is_empty()),
        (
            Symbol::Selection,
            words().legend_selection(),
            frame.selection.is_some(),
        ),
    ];
    let used = symbols.into_iter().filter(|(.., is_used)| *is_used);
    Legend(used.map(|(symbol, meaning, _)| (symbol, meaning)).collect())
}

#[component]
pub fn LegendLine(scene: Scene) -> impl IntoView {
    let symbols = Memo::new(move |_| {
        let tracks = scene.tracks.get();
        let tracks: Vec<_> = tracks.iter().map(|track| &**track).collect();
        legend_of(&scene.record(), &tracks, &scene.frame(0.0)).0
    });
    let entry = |(symbol, meaning): (Symbol, &'static str)| {
        // The style sheet draws each symbol under its name.
        let class = format!("{symbol:?}").to_lowercase();
        view! {
            <span>
                <i class=class></i>
                {meaning}
            </span>
        }
    };
    view! { <div class="legend">{move || symbols.get().into_iter().map(entry).collect_view()}</div> }
}
