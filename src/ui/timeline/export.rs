//! Saving what a timeline shows.

use super::labels::readings_table;

use super::numbers::{event_line, selection_notes};
use super::scene::Scene;
use crate::ui::browser::{SavePicture, save_text};
use crate::ui::prelude::*;
use vitalscope_app::benchmarks;
use vitalscope_app::export::csv;
use vitalscope_chart::Frame;
use vitalscope_chart::sheet::{Sheet, TRACK};

const WIDTH: f64 = 1200.0;
/// A title names so many tracks at most, since each has its own caption too.
const NAMED_TRACKS: usize = 3;

fn title(scene: Scene) -> String {
    let ids = scene.ids.get();
    let names: Vec<_> = ids
        .iter()
        .map(|id| words().indicator_name(&id.key))
        .collect();
    let what = match names.len() {
        0 => words().events().into(),
        1..=NAMED_TRACKS => names.join(", "),
        _ => words().readings().into(),
    };
    let title = words().picture_title(
        what,
        benchmarks::short_name(&scene.record().person),
        scene.view.get().span(),
    );
    if app().is_demo() {
        format!("{title} · {}", words().made_up())
    } else if benchmarks::is_made(&scene.record().person) {
        format!("{title} · {}", words().practice_data())
    } else {
        title
    }
}

/// What stands in words beside the chart: the question and its working, and what is selected.
fn notes(scene: Scene) -> Vec<String> {
    let record = scene.record();
    let mut notes = Vec::from_iter(scene.highlight.question.get());
    notes.extend(scene.highlight.notes.get());
    notes.extend(
        scene
            .event
            .get()
            .map(|index| event_line(&record.events[index])),
    );
    if let Some(span) = scene.selection.get() {
        notes.extend(selection_notes(&record, &scene.ids.get(), span));
    }
    notes
}

pub fn save_picture(scene: Scene, save: SavePicture) {
    let record = scene.record();
    let tracks = scene.tracks.get();
    let tracks: Vec<_> = tracks.iter().map(|track| &**track).collect();
    let frame = Frame {
        selection: scene.selection.get(),
        ..scene.frame(WIDTH)
    };

    let sheet = Sheet {
        title: title(scene),
        record: &record,
        legend: words().legend_of(&record, &tracks, &frame),
        events: scene.layout(&frame),
        frame,
        tracks,
        track_height: TRACK,
        chosen: scene.chosen_events(),
        notes: notes(scene),
        inset: scene.highlight.inset.get(),
    };
    save(&record.person, sheet.size(), &|surface| sheet.draw(surface));
}

/// The readings in view or, where only events are shown, those.
pub fn save_csv(scene: Scene) {
    let (record, ids, span) = (scene.record(), scene.ids.get(), scene.view.get().span());
    let mut rows = readings_table(&record, &ids, span);
    if ids.is_empty() {
        rows = vec![
            [
                words().event(),
                words().event_type(),
                words().first_day(),
                words().last_day(),
            ]
            .map(String::from)
            .into(),
        ];
        for event in record
            .events
            .iter()
            .filter(|event| event.span.overlaps(span))
        {
            let (first, last) = (event.span.first.to_string(), event.span.last.to_string());
            rows.push(vec![
                event.name.clone(),
                words().event_kind(&event.kind),
                first,
                last,
            ]);
        }
    }
    save_text(&format!("{}.csv", record.person), &csv(rows));
}
