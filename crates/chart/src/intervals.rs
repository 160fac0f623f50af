//! Several scores as points with their intervals, on a scale that fits them.

use crate::paragraph::{self, PADDING};
use crate::scores::Bar;
use crate::surface::{fitted, text_width};
use crate::{Align, Palette, Surface, axis};

const ROW: f64 = 26.0;

/// Scores with their intervals, a row each.
pub struct Intervals {
    /// Either may be empty.
    pub title: String,
    /// Below the chart.
    pub caption: String,
    /// From the top.
    pub bars: Vec<Bar>,
    /// A score that a dashed line marks, such as the baseline's.
    pub reference: Option<f64>,
    /// Whether each is a difference of two scores. One without an interval is then drawn in grey.
    pub are_differences: bool,
}

impl Intervals {
    /// In pixels, at this width.
    pub fn height(&self, width: f64) -> f64 {
        let words = paragraph::height(&self.title, width) + paragraph::height(&self.caption, width);
        (self.bars.len() + 1) as f64 * ROW + words + 2.0 * PADDING
    }

    /// The least and the greatest score in view, out of 100. Differences may be negative.
    fn range(&self) -> (f64, f64) {
        let ends = |bar: &Bar| bar.interval.unwrap_or((bar.score, bar.score));
        let lows = self
            .bars
            .iter()
            .map(|bar| ends(bar).0)
            .chain(self.reference);
        let highs = self
            .bars
            .iter()
            .map(|bar| ends(bar).1)
            .chain(self.reference);
        let (low, high) = (lows.fold(1.0, f64::min), highs.fold(0.0, f64::max));
        let least = if self.are_differences { -100.0 } else { 0.0 };
        (
            (low * 100.0 - 2.0).max(least),
            (high * 100.0 + 2.0).min(100.0),
        )
    }

    /// Draws it with its title and caption.
    pub fn draw(&self, surface: &mut dyn Surface, palette: &Palette, width: f64) {
        let widest = |text: fn(&Bar) -> &str| {
            self.bars
                .iter()
                .map(|bar| text_width(text(bar)))
                .fold(0.0, f64::max)
        };
        let left = widest(|bar| &bar.label)
            .min(width * if self.are_differences { 0.45 } else { 0.35 })
            + 2.0 * PADDING;
        let right = width - widest(|bar| &bar.figures) - 2.0 * PADDING;
        let (low, high) = self.range();
        let x = |points: f64| left + (points - low) / (high - low) * (right - left);
        let bottom = self.bars.len() as f64 * ROW;

        surface.fill((0.0, 0.0), (width, self.height(width)), palette.paper);
        surface.advance(PADDING);
        paragraph::draw(surface, &self.title, width, palette.ink);
        for (points, label) in axis::value_ticks(low, high, ((right - left) / 60.0).max(2.0)) {
            surface.line(&[(x(points), 0.0), (x(points), bottom)], palette.rule, 1.0);
            surface.text(
                &label,
                (x(points), bottom + ROW / 2.0),
                Align::Centre,
                palette.muted,
            );
        }
        if let Some(score) = self.reference {
            surface.dashes(
                (x(score * 100.0), 0.0),
                (x(score * 100.0), bottom),
                palette.ink,
            );
        }
        for (bar, row) in self.bars.iter().zip(0..) {
            let y = (f64::from(row) + 0.5) * ROW;
            surface.text(
                &fitted(&bar.label, left - 2.0 * PADDING + 1.0),
                (left - PADDING, y),
                Align::Right,
                palette.ink,
            );
            if let Some((from, to)) = bar.interval {
                surface.line(
                    &[(x(from * 100.0), y), (x(to * 100.0), y)],
                    palette.accent,
                    2.0,
                );
            }
            let is_grey = self.are_differences && bar.interval.is_none();
            let colour = if is_grey {
                palette.muted
            } else {
                palette.accent
            };
            surface.dot((x(bar.score * 100.0), y), 4.5, colour);
            surface.text(&bar.figures, (right + PADDING, y), Align::Left, palette.ink);
        }
        surface.advance(bottom + ROW);
        paragraph::draw(surface, &self.caption, width, palette.muted);
    }
}
