//! What the marks of a timeline mean, as a saved picture shows it.

use crate::surface::text_width;
use crate::{Align, Frame, GUTTER, Surface};

const LINE: f64 = 20.0;
const SWATCH: f64 = 14.0;

/// What a legend can explain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symbol {
    /// A device's daily readings.
    Daily,
    /// Their 7-day mean.
    Mean,
    /// The day of an exam.
    Exam,
    /// A lab result.
    Lab,
    /// A result outside its range.
    Abnormal,
    /// The days that a question names.
    Marked,
    /// An event's band.
    Event,
    /// Where an event was interrupted.
    Stop,
    /// The cohort's reference.
    Cohort,
    /// What a step of a working marks.
    Step,
    /// The days that the reader selected.
    Selection,
}

impl Symbol {
    fn draw(self, surface: &mut dyn Surface, frame: &Frame, (x, y): (f64, f64)) {
        let palette = &frame.palette;
        let (right, middle) = (x + SWATCH, x + SWATCH / 2.0);
        let level = [(x, y), (right, y)];
        let mut swatch = |colour| surface.fill((x, y - 5.0), (right, y + 5.0), colour);
        match self {
            Self::Marked => swatch(palette.marked.alpha(0.3)),
            Self::Event => swatch(palette.event.alpha(0.3)),
            Self::Cohort => swatch(palette.muted.alpha(0.25)),
            Self::Selection => swatch(palette.ink.alpha(0.13)),
            Self::Stop => {
                swatch(palette.lanes[0].alpha(0.4));
                surface.fill((right - 2.0, y - 5.0), (right, y + 5.0), palette.ink);
            }
            Self::Daily => surface.line(&level, palette.accent.alpha(0.36), 1.0),
            Self::Mean => surface.line(&level, palette.accent, 2.0),
            Self::Step => surface.line(&level, palette.ink, 2.0),
            Self::Exam => surface.dashes((middle, y - 8.0), (middle, y + 8.0), palette.muted),
            Self::Lab => surface.dot((middle, y), 4.0, palette.lab),
            Self::Abnormal => {
                let corners = [
                    (middle, y - 6.0),
                    (middle + 6.0, y + 5.0),
                    (middle - 6.0, y + 5.0),
                ];
                surface.polygon(&corners, palette.alert);
            }
        }
    }
}

/// Each symbol with its meaning, in the reader's language.
#[derive(Default)]
pub struct Legend(pub Vec<(Symbol, &'static str)>);

impl Legend {
    fn places(&self, frame: &Frame) -> Vec<(f64, f64)> {
        let (mut x, mut y) = (GUTTER, LINE / 2.0);
        let mut places = Vec::new();
        for (_, meaning) in &self.0 {
            let width = SWATCH + 5.0 + text_width(meaning);
            if x > GUTTER && x + width > frame.right() {
                (x, y) = (GUTTER, y + LINE);
            }
            places.push((x, y));
            x += width + 12.0;
        }
        places
    }

    /// In pixels, at the frame's width.
    pub fn height(&self, frame: &Frame) -> f64 {
        self.places(frame)
            .last()
            .map_or(0.0, |(_, y)| y + LINE / 2.0)
    }

    /// Draws each symbol with its words.
    pub fn draw(&self, surface: &mut dyn Surface, frame: &Frame) {
        for ((symbol, meaning), (x, y)) in self.0.iter().zip(self.places(frame)) {
            symbol.draw(surface, frame, (x, y));
            surface.text(
                meaning,
                (x + SWATCH + 5.0, y),
                Align::Left,
                frame.palette.muted,
            );
        }
    }
}
