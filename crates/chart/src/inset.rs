//! The small charts that stand inside a step of a working: a scatter, a ruler, bars, and a
//! stepped area.

use super::surface::{Point, fitted};
use super::{Align, Palette, Surface};
use vitalscope_model::Span;
use vitalscope_model::working::Inset;
use vitalscope_text::figures;

const SIDE: f64 = 44.0;
const ROW: f64 = 17.0;
const SCATTER: f64 = 190.0;
const AREA: f64 = 110.0;

/// In pixels.
pub fn height(inset: &Inset) -> f64 {
    match inset {
        Inset::Scatter { .. } => SCATTER,
        Inset::Ruler { .. } => 72.0,
        Inset::Area(..) => AREA,
        Inset::Bars(bars) => ROW * bars.len() as f64,
    }
}

/// The least and the greatest of some values, and where a value stands between two places.
struct Axis {
    low: f64,
    high: f64,
    from: f64,
    to: f64,
}

impl Axis {
    fn new(values: impl Iterator<Item = f64>, from: f64, to: f64) -> Self {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| {
            (low.min(value), high.max(value))
        });
        Self {
            low,
            high,
            from,
            to,
        }
    }

    fn place(&self, value: f64) -> f64 {
        let share = if self.high > self.low {
            (value - self.low) / (self.high - self.low)
        } else {
            0.5
        };
        self.from + share * (self.to - self.from)
    }
}

fn scatter(
    surface: &mut dyn Surface,
    palette: &Palette,
    width: f64,
    points: &[Point],
    names: &[String; 2],
) {
    let bottom = SCATTER - 22.0;
    let x = Axis::new(points.iter().map(|point| point.0), SIDE + 8.0, width - 10.0);
    let y = Axis::new(points.iter().map(|point| point.1), bottom - 8.0, 26.0);
    surface.line(
        &[(SIDE, 18.0), (SIDE, bottom), (width, bottom)],
        palette.muted,
        1.0,
    );
    for point in points {
        surface.dot(
            (x.place(point.0), y.place(point.1)),
            3.2,
            palette.accent.alpha(0.75),
        );
    }
    if points.is_empty() {
        return;
    }
    for value in [y.low, y.high] {
        surface.text(
            &figures::brief(value),
            (SIDE - 4.0, y.place(value)),
            Align::Right,
            palette.muted,
        );
    }
    let below = bottom + 11.0;
    surface.text(
        &figures::brief(x.low),
        (SIDE, below),
        Align::Left,
        palette.muted,
    );
    surface.text(
        &figures::brief(x.high),
        (width, below),
        Align::Right,
        palette.muted,
    );
    surface.text(
        &fitted(&names[0], width - 3.0 * SIDE),
        (f64::midpoint(SIDE, width), below),
        Align::Centre,
        palette.ink,
    );
    surface.text(
        &fitted(&names[1], width),
        (0.0, 8.0),
        Align::Left,
        palette.ink,
    );
}

fn ruler(
    surface: &mut dyn Surface,
    palette: &Palette,
    width: f64,
    ticks: &[(String, f64)],
    value: f64,
) {
    let x = Axis::new(
        ticks.iter().map(|tick| tick.1).chain([value]),
        24.0,
        width - 24.0,
    );
    let y = 32.0;
    surface.line(&[(x.from, y), (x.to, y)], palette.muted, 1.0);
    for (name, level) in ticks {
        let at = x.place(*level);
        surface.line(&[(at, y - 4.0), (at, y + 4.0)], palette.muted, 1.0);
        surface.text(
            &figures::brief(*level),
            (at, y + 14.0),
            Align::Centre,
            palette.muted,
        );
        surface.text(name, (at, y + 29.0), Align::Centre, palette.muted);
    }
    let at = x.place(value);
    surface.polygon(
        &[(at, y - 1.0), (at - 6.0, y - 12.0), (at + 6.0, y - 12.0)],
        palette.accent,
    );
    surface.text(
        &figures::brief(value),
        (at, y - 22.0),
        Align::Centre,
        palette.ink,
    );
}

fn bars(surface: &mut dyn Surface, palette: &Palette, width: f64, bars: &[(String, f64)]) {
    let left = 2.3 * SIDE;
    let x = Axis::new(
        bars.iter().map(|bar| bar.1).chain([0.0]),
        left,
        width - SIDE,
    );
    for (nth, (name, value)) in bars.iter().enumerate() {
        let y = ROW * (nth as f64 + 0.5);
        surface.text(
            &fitted(name, left - 4.0),
            (left - 4.0, y),
            Align::Right,
            palette.muted,
        );
        surface.fill((left, y - 6.0), (x.place(*value), y + 6.0), palette.accent);
        surface.text(
            &figures::brief(*value),
            (x.place(*value) + 4.0, y),
            Align::Left,
            palette.ink,
        );
    }
}

fn area(surface: &mut dyn Surface, palette: &Palette, width: f64, span: Span, counts: &[f64]) {
    let bottom = AREA - 20.0;
    let x = Axis::new([0.0, counts.len() as f64].into_iter(), SIDE / 2.0, width);
    let y = Axis::new(counts.iter().copied().chain([0.0]), bottom, 8.0);
    let mut day = 0.0;
    for same in counts.chunk_by(|a, b| a == b) {
        let left = x.place(day);
        day += same.len() as f64;
        surface.fill(
            (left, y.place(same[0])),
            (x.place(day).max(left + 1.0), bottom),
            palette.accent,
        );
    }
    for count in [y.low, y.high] {
        surface.text(
            &figures::brief(count),
            (x.from - 4.0, y.place(count)),
            Align::Right,
            palette.muted,
        );
    }
    surface.text(
        &span.first.to_string(),
        (x.from, AREA - 8.0),
        Align::Left,
        palette.muted,
    );
    surface.text(
        &span.last.to_string(),
        (width, AREA - 8.0),
        Align::Right,
        palette.muted,
    );
}

/// Draws a step's small chart at this width.
pub fn draw(surface: &mut dyn Surface, palette: &Palette, width: f64, inset: &Inset) {
    match inset {
        Inset::Scatter { keys, points } => scatter(surface, palette, width, points, keys),
        Inset::Ruler { ticks, value } => ruler(surface, palette, width, ticks, *value),
        Inset::Bars(all) => bars(surface, palette, width, all),
        Inset::Area(span, counts) => area(surface, palette, width, *span, counts),
    }
}
