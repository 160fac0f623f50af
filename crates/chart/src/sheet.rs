//! A whole timeline as one picture, and its data as one table, for export.

use super::events::Layout;
use super::surface::text_width;
use super::track::Track;
use super::{Align, Frame, GUTTER, Surface, TrackId, axis, inset};
use crate::legend::Legend;
use std::collections::BTreeSet;
use vitalscope_model::working::Inset;
use vitalscope_model::{Day, Record, Series, Source, Span};

/// The usual height of a track, in pixels.
pub const TRACK: f64 = 96.0;
const INSET_WIDTH: f64 = 440.0;
/// The height of the caption's line, in pixels.
pub const CAPTION: f64 = 24.0;

/// A whole timeline as one picture, for export.
pub struct Sheet<'a> {
    /// Above the chart.
    pub title: String,
    /// Whose timeline it is.
    pub record: &'a Record,
    /// The view and its marks.
    pub frame: Frame,
    /// From the top.
    pub tracks: Vec<&'a Track>,
    /// In pixels.
    pub track_height: f64,
    /// Where the events are drawn.
    pub events: Layout,
    /// The events to highlight, by their places.
    pub chosen: Vec<usize>,
    /// What its symbols mean.
    pub legend: Legend,
    /// Paragraphs that stand under the chart, such as the steps of a working.
    pub notes: Vec<String>,
    /// A step's small chart.
    pub inset: Option<Inset>,
}

impl Sheet<'_> {
    fn note_lines(&self) -> Vec<String> {
        // A closing mark may hang past the end of a line.
        let width = self.frame.plot_width() - CAPTION;
        self.notes
            .iter()
            .flat_map(|note| super::surface::wrapped(note, width))
            .collect()
    }

    /// Its width and height, in pixels.
    pub fn size(&self) -> (f64, f64) {
        (
            self.frame.width,
            CAPTION
                + axis::HEIGHT
                + self.tracks.len() as f64 * (CAPTION + self.track_height)
                + self.events.height
                + self.legend.height(&self.frame)
                + self.note_lines().len() as f64 * CAPTION
                + self.inset.as_ref().map_or(0.0, inset::height)
                + 16.0,
        )
    }

    /// Draws a line of text as a caption.
    pub fn caption(surface: &mut dyn Surface, frame: &Frame, words: &str) {
        let words = super::surface::fitted(words, frame.plot_width());
        surface.text(
            &words,
            (GUTTER, CAPTION / 2.0 + 2.0),
            Align::Left,
            frame.palette.ink,
        );
        surface.advance(CAPTION);
    }

    /// Draws all of it.
    pub fn draw(&self, surface: &mut dyn Surface) {
        let frame = &self.frame;
        let palette = &self.frame.palette;

        surface.fill((0.0, 0.0), self.size(), palette.paper);
        Self::caption(surface, frame, &self.title);
        axis::draw(surface, frame);
        surface.advance(axis::HEIGHT);
        for track in &self.tracks {
            let name = &track.labels.title;
            let with_key = format!("{name} · {}", track.id.key);
            let has_room = text_width(&with_key) <= frame.plot_width();
            Self::caption(surface, frame, if has_room { &with_key } else { name });
            track.draw(surface, frame, self.track_height);
            surface.advance(self.track_height);
        }
        surface.advance(8.0);
        self.events
            .draw(surface, &self.record.events, frame, &self.chosen);
        surface.advance(self.events.height);
        self.legend.draw(surface, frame);
        surface.advance(self.legend.height(frame));
        for line in self.note_lines() {
            Self::caption(surface, frame, line.trim_end());
        }
        if let Some(inset) = &self.inset {
            inset::draw(surface, palette, INSET_WIDTH, inset);
        }
    }
}

fn column_name(series: &Series, lab: &str) -> String {
    let lab = if series.source == Source::Lab {
        format!(" [{lab}]")
    } else {
        String::new()
    };
    let unit = if series.unit.is_empty() {
        String::new()
    } else {
        format!(" ({})", series.unit)
    };
    format!("{}{lab}{unit}", series.key)
}

/// The words in a table's header, in the reader's language.
pub struct Headings<'a> {
    /// The heading of the column of dates.
    pub date: &'a str,
    /// What marks a column of lab results.
    pub lab: &'a str,
}

/// A header, then a row for each day with a reading. A day with two readings of one series takes
/// two rows.
pub fn table(
    record: &Record,
    tracks: &[TrackId],
    span: Span,
    headings: &Headings,
) -> Vec<Vec<String>> {
    let columns: Vec<_> = tracks
        .iter()
        .flat_map(|track| track.series(record))
        .collect();
    let days: BTreeSet<Day> = columns
        .iter()
        .flat_map(|series| &series.days[series.indices(span)])
        .copied()
        .collect();
    let mut rows = vec![
        [headings.date.to_owned()]
            .into_iter()
            .chain(
                columns
                    .iter()
                    .map(|series| column_name(series, headings.lab)),
            )
            .collect(),
    ];
    for day in days {
        let readings: Vec<_> = columns
            .iter()
            .map(|series| series.within(Span::day(day)))
            .collect();
        for nth in 0..readings
            .iter()
            .map(|values| values.len())
            .max()
            .unwrap_or_default()
        {
            let cells = readings
                .iter()
                .map(|values| values.get(nth).map(f64::to_string).unwrap_or_default());
            rows.push([day.to_string()].into_iter().chain(cells).collect());
        }
    }
    rows
}
