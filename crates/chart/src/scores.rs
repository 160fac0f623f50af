//! Pictures of a report: bars with intervals, and a radar.

use super::surface::{Point, fitted};
use super::{Align, Palette, Surface};
use std::f64::consts::TAU;
use vitalscope_text::figures;

const ROW: f64 = 26.0;
const WIDTH: f64 = 830.0;
const LABELS: f64 = 220.0;
const FIGURES: f64 = 240.0;
/// Its width and height, in pixels.
pub const RADAR_SIZE: Point = (640.0, 440.0);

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

/// Draws a bar for each score.
pub fn bar_chart(
    surface: &mut dyn Surface,
    palette: &Palette,
    title: &str,
    legend: &str,
    bars: &[Bar],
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
        surface.text(&bar.figures, (x(1.0) + 8.0, y), Align::Left, palette.ink);
    }
}

/// The radar as it is saved, between a title and a legend.
pub const TITLED_RADAR_SIZE: Point = (RADAR_SIZE.0, RADAR_SIZE.1 + 2.0 * ROW);

/// Draws a radar with its title.
pub fn titled_radar(
    surface: &mut dyn Surface,
    palette: &Palette,
    [title, legend]: [&str; 2],
    bars: &[Bar],
    chance: f64,
) {
    surface.fill((0.0, 0.0), TITLED_RADAR_SIZE, palette.paper);
    surface.text(
        &fitted(title, RADAR_SIZE.0 - 20.0),
        (10.0, ROW / 2.0),
        Align::Left,
        palette.ink,
    );
    surface.advance(ROW);
    radar(surface, palette, bars, chance);
    surface.text(
        legend,
        (10.0, RADAR_SIZE.1 + ROW / 2.0),
        Align::Left,
        palette.muted,
    );
}

/// Draws a spoke for each score, with a ring at `chance`.
pub fn radar(surface: &mut dyn Surface, palette: &Palette, bars: &[Bar], chance: f64) {
    let centre = (RADAR_SIZE.0 / 2.0, RADAR_SIZE.1 / 2.0);
    let radius = RADAR_SIZE.1 / 2.0 - 46.0;
    let at = |spoke: usize, score: f64| {
        let (sine, cosine) = (spoke as f64 / bars.len() as f64 * TAU).sin_cos();
        (
            centre.0 + sine * score * radius,
            centre.1 - cosine * score * radius,
        )
    };
    let ring = |score: &dyn Fn(&Bar) -> f64| {
        bars.iter()
            .enumerate()
            .cycle()
            .take(bars.len() + 1)
            .map(|(spoke, bar)| at(spoke, score(bar)))
            .collect::<Vec<_>>()
    };
    surface.fill((0.0, 0.0), RADAR_SIZE, palette.paper);
    for level in [0.25, 0.5, 0.75, 1.0] {
        surface.line(&ring(&|_| level), palette.rule, 1.0);
        surface.text(
            &figures::exact(level * 100.0),
            (centre.0 + 4.0, centre.1 - level * radius + 8.0),
            Align::Left,
            palette.muted,
        );
    }
    for (spoke, bar) in bars.iter().enumerate() {
        surface.line(&[centre, at(spoke, 1.0)], palette.rule, 1.0);
        let is_upright = (at(spoke, 1.0).0 - centre.0).abs() < 1.0;
        let place = at(spoke, if is_upright { 1.14 } else { 1.06 });
        let (align, room) = match place.0 > centre.0 {
            _ if is_upright => (Align::Centre, RADAR_SIZE.0),
            true => (Align::Left, RADAR_SIZE.0 - place.0),
            false => (Align::Right, place.0),
        };
        surface.text(&fitted(&bar.label, room), place, align, palette.ink);
    }
    let scores = ring(&|bar| bar.score);
    surface.polygon(&scores, palette.accent.alpha(0.18));
    surface.line(&scores, palette.accent, 2.0);
    surface.line(&ring(&|_| chance), palette.muted, 1.0);
    if bars.iter().all(|bar| bar.floor.is_some()) {
        surface.line(&ring(&|bar| bar.floor.unwrap_or(0.0)), palette.alert, 1.5);
    }
    for point in &scores {
        surface.dot(*point, 3.0, palette.accent);
    }
}
