//! A timeline as a picture that does not move, for the home page and for paper.

use super::labels::labelled_track;
use super::legend::legend_of;
use crate::ui::prelude::*;
use std::rc::Rc;
use vitalscope_chart::events::Lanes;
use vitalscope_chart::opening::Opening;
use vitalscope_chart::sheet::Sheet;
use vitalscope_chart::track::Track;
use vitalscope_chart::{Frame, Palette, Surface};
use vitalscope_model::Record;
use vitalscope_model::working::Mark;

struct Still {
    title: String,
    record: Arc<Record>,
    opening: Opening,
    tracks: Vec<Track>,
}

impl Still {
    fn sheet(&self, marks: Vec<Mark>, palette: Palette, width: f64) -> Sheet<'_> {
        let (
            Opening {
                view,
                marked,
                events: named,
                ..
            },
            events,
        ) = (&self.opening, &self.record.events);
        let frame = Frame {
            exams: self.record.exams.iter().map(|exam| exam.day).collect(),
            marked: marked.clone(),
            events: named.iter().map(|index| events[*index].span).collect(),
            marks,
            ..Frame::new(*view, width, palette)
        };
        let tracks: Vec<_> = self.tracks.iter().collect();
        let lanes = Lanes::pack(events).pinning(named);
        Sheet {
            title: self.title.clone(),
            record: &self.record,
            legend: legend_of(&self.record, &tracks, &frame),
            events: lanes.layout(events, view.span(), true, &|kind| words().event_kind(kind)),
            chosen: named.clone(),
            frame,
            tracks,
            notes: Vec::new(),
            inset: None,
        }
    }
}

#[component]
pub fn StillTimeline(
    #[prop(into)] title: String,
    record: Arc<Record>,
    opening: Opening,
    /// What a step of a working lights.
    #[prop(optional, into)]
    marks: Signal<Vec<Mark>>,
    /// Colours to use in place of the theme's.
    #[prop(optional)]
    palette: Option<Palette>,
) -> impl IntoView {
    let track = |id: &_| labelled_track(&record, id, opening.thresholds_of(id));
    let tracks = opening.tracks.iter().map(track).collect();
    let still = Rc::new(Still {
        title: title.clone(),
        record,
        opening,
        tracks,
    });
    let measured = Rc::clone(&still);
    let size = move |width| {
        measured
            .sheet(marks.get(), Palette::for_print(), width)
            .size()
    };
    let draw = move |surface: &mut dyn Surface, theme: &Palette, width| {
        still
            .sheet(marks.get(), palette.unwrap_or(*theme), width)
            .draw(surface);
    };
    view! { <Picture label=title size draw /> }
}
