//! The words on a timeline, and a whole one as a picture that does not move.

use crate::Words;
use std::sync::Arc;
use vitalscope_chart::events::Lanes;
use vitalscope_chart::legend::{Legend, Symbol};
use vitalscope_chart::opening::Opening;
use vitalscope_chart::sheet::{Sheet, TRACK};
use vitalscope_chart::track::{Labels, Track};
use vitalscope_chart::{Frame, Palette, TrackId};
use vitalscope_model::Record;
use vitalscope_model::working::Mark;

impl Words {
    /// A track with its name and its notices.
    pub fn labelled_track(self, record: &Record, id: &TrackId, thresholds: Vec<f64>) -> Track {
        let mut track = Track::new(record, id, thresholds);
        let name = self.indicator_name(&id.key);
        let title = match track.unit() {
            "" => name,
            unit => format!("{name} ({unit})"),
        };
        track.labels = Labels {
            title,
            no_readings: self.no_readings_here(),
            withheld: self.withheld(),
        };
        track
    }

    /// What the marks mean. Only those that are drawn are listed.
    pub fn legend_of(self, record: &Record, tracks: &[&Track], frame: &Frame) -> Legend {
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
            (Symbol::Daily, self.legend_daily(), has_readings),
            (Symbol::Mean, self.legend_mean(), has_readings),
            (Symbol::Exam, self.legend_exam(), !frame.exams.is_empty()),
            (Symbol::Lab, self.legend_lab(), has_labs),
            (Symbol::Abnormal, self.abnormal(), has_labs),
            (
                Symbol::Marked,
                self.legend_marked(),
                !frame.marked.is_empty(),
            ),
            (Symbol::Event, self.legend_event(), !frame.events.is_empty()),
            (Symbol::Stop, self.interrupted(), has_stop),
            (Symbol::Cohort, self.legend_cohort(), has_cohort),
            (Symbol::Step, self.legend_step(), !frame.marks.is_empty()),
            (
                Symbol::Selection,
                self.legend_selection(),
                frame.selection.is_some(),
            ),
        ];
        let used = symbols.into_iter().filter(|(.., is_used)| *is_used);
        Legend(used.map(|(symbol, meaning, _)| (symbol, meaning)).collect())
    }
}

/// A record as it opens.
pub struct Still {
    title: String,
    record: Arc<Record>,
    opening: Opening,
    tracks: Vec<Track>,
    words: Words,
    /// Whether every event in view gets a lane.
    pub shows_all_events: bool,
    /// In pixels.
    pub track_height: f64,
}

impl Still {
    /// With every event.
    pub fn new(title: String, record: Arc<Record>, opening: Opening, words: Words) -> Self {
        let track = |id: &_| words.labelled_track(&record, id, opening.thresholds_of(id));
        let tracks = opening.tracks.iter().map(track).collect();
        Self {
            title,
            record,
            opening,
            tracks,
            words,
            shows_all_events: true,
            track_height: TRACK,
        }
    }

    /// Ready to draw, with what a step of a working lights.
    pub fn sheet(&self, marks: Vec<Mark>, palette: Palette, width: f64) -> Sheet<'_> {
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
            legend: self.words.legend_of(&self.record, &tracks, &frame),
            events: match self.shows_all_events {
                true => lanes.all(events, view.span(), &|kind| self.words.event_kind(kind)),
                false => lanes.few(events, &frame, None),
            },
            chosen: named.clone(),
            frame,
            tracks,
            track_height: self.track_height,
            notes: Vec::new(),
            inset: None,
        }
    }
}
