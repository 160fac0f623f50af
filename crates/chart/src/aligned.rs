//! Several people's curves, each lined up on the start of an event, under their mean.

use crate::paragraph::{self, LINE, PADDING};
use crate::surface::{Align, Palette, Point, Surface};
use crate::{GUTTER, axis};

const PLOT: f64 = 280.0;

/// People's readings, lined up on the start of an event.
pub struct Aligned {
    /// Above the chart.
    pub title: String,
    /// Below the chart.
    pub caption: String,
    /// The day of each curve's first value, counted from the start.
    pub first_day: i32,
    /// A curve for each person, with a value for each day.
    pub people: Vec<Vec<Option<f64>>>,
    /// The mean of those curves.
    pub mean: Vec<Option<f64>>,
}

impl Aligned {
    /// In pixels, at this width.
    pub fn height(&self, width: f64) -> f64 {
        let words = paragraph::height(&self.title, width) + paragraph::height(&self.caption, width);
        PLOT + words + 2.0 * LINE + 3.0 * PADDING
    }

    /// The least and the greatest change in view, which always lie either side of 0.
    fn range(&self) -> (f64, f64) {
        let values = self.people.iter().flatten().flatten().copied();
        let (low, high) = (
            values.clone().fold(0.0, f64::min),
            values.fold(0.0, f64::max),
        );
        let margin = if low < high { (high - low) * 0.04 } else { 1.0 };
        (low - margin, high + margin)
    }

    /// Draws it with its title and caption.
    pub fn draw(&self, surface: &mut dyn Surface, palette: &Palette, width: f64) {
        let (low, high) = self.range();
        let right = width - PADDING;
        let x = |index: usize| {
            GUTTER + (index as f64 + 0.5) / self.mean.len() as f64 * (right - GUTTER)
        };
        let y = |value: f64| (high - value) / (high - low) * PLOT;
        surface.fill((0.0, 0.0), (width, self.height(width)), palette.paper);
        surface.advance(PADDING);
        paragraph::draw(surface, &self.title, width, palette.ink);
        surface.advance(PADDING);
        for (value, label) in axis::value_ticks(low, high, 6.0) {
            let colour = if value == 0.0 {
                palette.muted
            } else {
                palette.rule
            };
            surface.line(&[(GUTTER, y(value)), (right, y(value))], colour, 1.0);
            surface.text(
                &label,
                (GUTTER - 6.0, y(value)),
                Align::Right,
                palette.muted,
            );
        }
        for (index, day) in (0..self.mean.len()).zip(self.first_day..) {
            if day == 0 {
                surface.dashes((x(index), 0.0), (x(index), PLOT), palette.event);
            }
            if day % 7 == 0 {
                surface.text(
                    &day.to_string(),
                    (x(index), PLOT + LINE * 0.8),
                    Align::Centre,
                    palette.muted,
                );
            }
        }
        let people = self
            .people
            .iter()
            .map(|curve| (curve, palette.muted.alpha(0.35), 1.0));
        for (curve, colour, thickness) in people.chain([(&self.mean, palette.accent, 3.0)]) {
            let points = curve.iter().enumerate();
            let points: Vec<Option<Point>> = points
                .map(|(index, value)| Some((x(index), y((*value)?))))
                .collect();
            for run in points.split(Option::is_none) {
                match Vec::from_iter(run.iter().flatten().copied())[..] {
                    [] => {}
                    [alone] => surface.dot(alone, thickness, colour),
                    ref line => surface.line(line, colour, thickness),
                }
            }
        }
        surface.advance(PLOT + 2.0 * LINE);
        paragraph::draw(surface, &self.caption, width, palette.muted);
    }
}
