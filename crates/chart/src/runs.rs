//! Readings as the lines that are in view.

use super::surface::Point;
use super::{Frame, GUTTER};
use vitalscope_model::Day;

/// Cuts a run to the plot's width, so that its ends keep their true slopes.
fn clip(points: &mut [Point], left: f64, right: f64) {
    let towards = |from: Point, to: Point, x: f64| {
        (x, from.1 + (to.1 - from.1) * (x - from.0) / (to.0 - from.0))
    };
    if let [first, second, ..] = points
        && first.0 < left
    {
        *first = towards(*first, *second, left);
    }
    if let [.., before, last] = points
        && last.0 > right
    {
        *last = towards(*before, *last, right);
    }
}

/// The unbroken runs in view, as (x, value). Where readings outnumber pixels, each pixel keeps its
/// extremes.
pub fn runs(frame: &Frame, days: &[Day], values: &[f64], reach: i32) -> Vec<Vec<Point>> {
    let (left, right) = (GUTTER, frame.right());
    let first = days
        .partition_point(|day| frame.x_of(*day) < left)
        .saturating_sub(1);
    let end = (days.partition_point(|day| frame.x_of(*day) <= right) + 1).min(days.len());
    let is_dense = (end - first) as f64 > 4.0 * frame.plot_width();
    let reach = reach.max((frame.view.days() / frame.plot_width()) as i32);
    let mut runs = Vec::new();
    let mut at = first;
    let anchor = frame.view.day(0.0);
    let origin = frame.x_of(anchor);
    let step = frame.plot_width() / frame.view.days();
    for run in days[first..end].chunk_by(|a, b| *b <= *a + reach) {
        let mut points: Vec<_> = run
            .iter()
            .zip(&values[at..])
            .map(|(day, value)| (origin + f64::from(day.0 - anchor.0) * step, *value))
            .collect();
        at += run.len();
        if points[0].0 > right || points[points.len() - 1].0 < left {
            continue;
        }
        clip(&mut points, left, right);
        let extremes = |column: &[Point]| {
            let [low, high] = extent(column).map(|value| (column[0].0, value));
            [column[0], low, high, column[column.len() - 1]]
        };
        runs.push(if is_dense {
            points
                .chunk_by(|a, b| a.0 as i32 == b.0 as i32)
                .flat_map(extremes)
                .collect()
        } else {
            points
        });
    }
    runs
}

/// The least and the greatest value. `f64::min` is a call in wasm, and this runs for every point of
/// every frame.
pub fn extent(points: &[Point]) -> [f64; 2] {
    let (mut low, mut high) = (points[0].1, points[0].1);
    for (_, value) in points {
        low = if *value < low { *value } else { low };
        high = if *value > high { *value } else { high };
    }
    [low, high]
}
