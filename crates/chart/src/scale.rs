//! The axis of values of one track.

use super::surface::Point;
use super::{Align, Colour, Frame, GUTTER, Surface, axis};

const PADDING: f64 = 7.0;

/// Maps values to heights.
pub struct Scale {
    low: f64,
    high: f64,
    pub height: f64,
}

impl Scale {
    pub fn fit(values: impl Iterator<Item = f64>, height: f64) -> Option<Self> {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| {
            (low.min(value), high.max(value))
        });
        let room = if high - low > high.abs() * 1e-9 {
            0.0
        } else {
            (high.abs() * 0.05).max(0.5)
        };
        (low <= high && (high - low).is_finite()).then_some(Self {
            low: low - room,
            high: high + room,
            height,
        })
    }

    #[inline(always)]
    pub fn y(&self, value: f64) -> f64 {
        let share = (value - self.low) / (self.high - self.low);
        (self.height - PADDING - share * (self.height - 2.0 * PADDING)).clamp(0.0, self.height)
    }

    pub fn draw_grid(&self, surface: &mut dyn Surface, frame: &Frame) {
        let palette = &frame.palette;
        let most_ticks = (self.height / 20.0).floor().max(2.0);
        for (value, label) in axis::value_ticks(self.low, self.high, most_ticks) {
            let y = self.y(value);
            surface.line(
                &[(GUTTER, y), (frame.right(), y)],
                palette.rule.alpha(0.7),
                1.0,
            );
            surface.text(&label, (GUTTER - 6.0, y), Align::Right, palette.muted);
        }
    }

    pub fn stroke(
        &self,
        surface: &mut dyn Surface,
        runs: Vec<Vec<Point>>,
        colour: Colour,
        width: f64,
    ) {
        for mut run in runs {
            for point in &mut run {
                point.1 = self.y(point.1);
            }
            match run[..] {
                [(x, y)] => surface.fill((x - 1.0, y - 1.0), (x + 1.0, y + 1.0), colour),
                _ => surface.line(&run, colour, width),
            }
        }
    }
}
