//! Scores as bars with their intervals.

use super::surface::{Point, fitted};
use super::{Align, Palette, Surface};

use vitalscope_text::figures;

const ROW: f64 = 26.0;
const WIDTH: f64 = 830.0;
const LABELS: f64 = 220.0;
const FIGURES: f64 = 240.0;
/// One score to draw, with its words in the reader's language.
#[derive(Clone)]
pub struct Bar {
    /// Beside the bar.
    pub label: String,
    /// From 0 to 1.
    pub score: f64,
    /// The score's 95% interval.
    pub interval: Option<(f64, f64)>,
    /// What a reply that reads no record scores there.
    pub floor: Option<f64>,
    /// What is written after the bar.
    pub figures: String,
}

/// The width and height of a bar chart, in pixels.
pub fn bars_size(bars: &[Bar]) -> Point {
    (WIDTH, (bars.len() + 4) as f64 * ROW)
}

/// Draws a bar for each score. `published` has a figure to set beside any of the first ones.
pub fn bar_chart(
    surface: &mut dyn Surface,
    palette: &Palette,
    title: &str,
    legend: &str,
    bars: &[Bar],
    published: &[Option<f64>],
) {
    let x = |score: f64| LABELS + score * (WIDTH - LABELS - FIGURES);
    let height = bars_size(bars).1;
    surface.fill((0.0, 0.0), bars_size(bars), palette.paper);
    surface.text(
        &fitted(title, WIDTH - 20.0),
        (10.0, ROW / 2.0 + 2.0),
        Align::Left,
        palette.ink,
    );
    for score in [0.0, 0.25, 0.5, 0.75, 1.0] {
        surface.line(
            &[(x(score), ROW * 1.2), (x(score), height - ROW * 2.4)],
            palette.rule,
            1.0,
        );
        surface.text(
            &figures::exact(score * 100.0),
            (x(score), height - ROW * 2.0),
            Align::Centre,
            palette.muted,
        );
    }
    surface.text(legend, (10.0, height - ROW), Align::Left, palette.muted);
    for (bar, row) in bars.iter().zip(0..) {
        let y = (f64::from(row) + 1.9) * ROW;

        surface.text(
            &fitted(&bar.label, LABELS - 16.0),
            (LABELS - 8.0, y),
            Align::Right,
            palette.ink,
        );
        surface.fill(
            (x(0.0), y - 7.0),
            (x(bar.score), y + 7.0),
            palette.accent.alpha(0.75),
        );
        if let Some(floor) = bar.floor {
            surface.line(
                &[(x(floor), y - 10.0), (x(floor), y + 10.0)],
                palette.alert,
                2.5,
            );
        }
        if let Some((low, high)) = bar.interval {
            surface.line(&[(x(low), y), (x(high), y)], palette.ink, 1.5);
        }
        if let Some(Some(score)) = published.get(row as usize) {
            let x = x(*score);
            surface.polygon(
                &[(x - 5.0, y), (x, y - 6.0), (x + 5.0, y), (x, y + 6.0)],
                palette.ink,
            );
        }
        surface.text(&bar.figures, (x(1.0) + 8.0, y), Align::Left, palette.ink);
    }
}
