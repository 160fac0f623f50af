//! Viewport maths and drawing, generic over plotters' back end: a canvas on the page, SVG for
//! export and tests.

pub mod aligned;
pub mod axis;
pub mod effect;
pub mod events;
pub mod inset;
pub mod intervals;
pub mod legend;
mod marks;
pub mod needs;
pub mod opening;
pub mod panels;
mod paragraph;
#[cfg(feature = "png")]
pub mod png;
pub mod radar;
mod runs;
mod scale;
pub mod scores;
pub mod sheet;
mod surface;
#[cfg(test)]
mod tests;
pub mod track;
mod track_id;
mod viewport;

pub use surface::{Align, Colour, Palette, Plot, Surface, svg};
pub use track_id::TrackId;
pub use viewport::Viewport;
use vitalscope_model::working::Mark;
use vitalscope_model::{Day, Span};

/// The room at the left for values, and at the right.
pub const GUTTER: f64 = 46.0;
/// Beside the plot, in pixels.
pub const MARGIN: f64 = 8.0;

/// What every strip of a timeline shares. Lengths are CSS pixels.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The days in view.
    pub view: Viewport,
    /// In pixels.
    pub width: f64,
    /// The colours.
    pub palette: Palette,
    /// The days that get a dashed line.
    pub exams: Vec<Day>,
    /// The days that a question names.
    pub marked: Vec<Span>,
    /// The events that are selected or named.
    pub events: Vec<Span>,
    /// The days that the reader selected.
    pub selection: Option<Span>,
    /// What the chosen step of a working lights, and what the same step lights after a slip.
    pub marks: Vec<Mark>,
    /// What a slip's working marks.
    pub slip_marks: Vec<Mark>,
    /// The days of every panel, where there are two. They share one scale of values.
    pub beside: Vec<Span>,
}

impl Frame {
    /// With nothing marked.
    pub fn new(view: Viewport, width: f64, palette: Palette) -> Self {
        Self {
            view,
            width,
            palette,
            exams: Vec::new(),
            marked: Vec::new(),
            events: Vec::new(),
            selection: None,
            marks: Vec::new(),
            slip_marks: Vec::new(),
            beside: Vec::new(),
        }
    }

    pub(crate) fn plot_width(&self) -> f64 {
        (self.width - GUTTER - MARGIN).max(1.0)
    }

    /// Where the plot ends, in pixels.
    pub fn right(&self) -> f64 {
        GUTTER + self.plot_width()
    }

    /// Where a time lies, in pixels. `time` is in days.
    pub fn x(&self, time: f64) -> f64 {
        GUTTER + self.view.share(time) * self.plot_width()
    }

    /// A day's reading stands at its middle.
    pub fn x_of(&self, day: Day) -> f64 {
        self.x(f64::from(day.0) + 0.5)
    }

    /// The left and right of what is in view of a span, at least a pixel apart.
    pub fn extent(&self, span: Span) -> Option<(f64, f64)> {
        let left = self.x(f64::from(span.first.0)).max(GUTTER);
        let right = self.x(f64::from(span.last.0) + 1.0).min(self.right());
        (left < right).then_some((left, right.max(left + 1.5)))
    }

    fn is_on_scale(&self, span: Span) -> bool {
        self.extent(span).is_some() || self.beside.iter().any(|panel| panel.overlaps(span))
    }

    /// Draws the shading and the lines that run through every strip.
    fn backdrop(&self, surface: &mut dyn Surface, height: f64) {
        let palette = &self.palette;
        let marked = self.marked.iter().map(|span| (*span, palette.marked));
        for (span, colour) in marked
            .chain(self.events.iter().map(|span| (*span, palette.event)))
            .chain(self.selection.map(|s| (s, palette.ink)))
        {
            if let Some((left, right)) = self.extent(span) {
                // A single day must stay visible among a thousand.
                surface.fill(
                    (left, 0.0),
                    (right, height),
                    colour.alpha(if right - left < 4.0 { 0.7 } else { 0.13 }),
                );
            }
        }
        for x in self
            .exams
            .iter()
            .map(|day| self.x_of(*day))
            .filter(|x| (GUTTER..=self.right()).contains(x))
        {
            surface.dashes((x, 0.0), (x, height), palette.muted.alpha(0.7));
        }
    }
}
