//! Pictures of a report: bars with intervals, and a radar.

use super::surface::{Point, fitted};
use super::{Align, Palette, Surface};
use crate::report::Slice;
use crate::text;
use std::f64::consts::TAU;

const ROW: f64 = 26.0;
const WIDTH: f64 = 760.0;
const LABELS: f64 = 220.0;
const FIGURES: f64 = 170.0;
pub const RADAR_SIZE: Point = (640.0, 440.0);

pub fn bars_size(slices: &[Slice]) -> Point {
    (WIDTH, (slices.len() + 3) as f64 * ROW)
}

pub fn bars(surface: &mut dyn Surface, palette: &Palette, title: &str, slices: &[Slice]) {
    let x = |score: f64| LABELS + score * (WIDTH - LABELS - FIGURES);
    let height = bars_size(slices).1;
    surface.fill((0.0, 0.0), bars_size(slices), palette.paper);
    surface.text(
        &fitted(title, WIDTH - 20.0),
        (10.0, ROW / 2.0 + 2.0),
        Align::Left,
        palette.ink,
    );
    for score in [0.0, 0.25, 0.5, 0.75, 1.0] {
        surface.line(
            &[(x(score), ROW * 1.2), (x(score), height - ROW * 1.4)],
            palette.rule,
            1.0,
        );
        surface.text(
            &text::exact(score * 100.0),
            (x(score), height - ROW),
            Align::Centre,
            palette.muted,
        );
    }
    if slices.iter().any(|slice| slice.estimate) {
        surface.text(
            &format!("* {}", text::estimate()),
            (10.0, height - ROW),
            Align::Left,
            palette.muted,
        );
    }
    for (slice, row) in slices.iter().zip(0..) {
        let y = (f64::from(row) + 1.9) * ROW;
        let figure = &slice.figure;
        surface.text(
            &fitted(&slice.label(), LABELS - 16.0),
            (LABELS - 8.0, y),
            Align::Right,
            palette.ink,
        );
        surface.fill(
            (x(0.0), y - 7.0),
            (x(figure.mean.unwrap_or_default()), y + 7.0),
            palette.accent.alpha(0.75),
        );
        if let Some((low, high)) = figure.interval {
            surface.line(&[(x(low), y), (x(high), y)], palette.ink, 1.5);
        }
        let score = text::points_or_dash(figure.mean);
        let mark = if slice.estimate { "*" } else { "" };
        let words = format!(
            "{score}{mark}  ({}), n={}",
            text::interval(figure.interval),
            figure.n
        );
        surface.text(&words, (x(1.0) + 8.0, y), Align::Left, palette.ink);
    }
}

pub fn radar(surface: &mut dyn Surface, palette: &Palette, slices: &[Slice], chance: f64) {
    let centre = (RADAR_SIZE.0 / 2.0, RADAR_SIZE.1 / 2.0);
    let radius = RADAR_SIZE.1 / 2.0 - 46.0;
    let at = |spoke: usize, score: f64| {
        let (sine, cosine) = (spoke as f64 / slices.len() as f64 * TAU).sin_cos();
        (
            centre.0 + sine * score * radius,
            centre.1 - cosine * score * radius,
        )
    };
    let ring = |score: &dyn Fn(&Slice) -> f64| {
        slices
            .iter()
            .enumerate()
            .cycle()
            .take(slices.len() + 1)
            .map(|(spoke, slice)| at(spoke, score(slice)))
            .collect::<Vec<_>>()
    };
    surface.fill((0.0, 0.0), RADAR_SIZE, palette.paper);
    for level in [0.25, 0.5, 0.75, 1.0] {
        surface.line(&ring(&|_| level), palette.rule, 1.0);
        surface.text(
            &text::exact(level * 100.0),
            (centre.0 + 4.0, centre.1 - level * radius + 8.0),
            Align::Left,
            palette.muted,
        );
    }
    for (spoke, slice) in slices.iter().enumerate() {
        surface.line(&[centre, at(spoke, 1.0)], palette.rule, 1.0);
        let is_upright = (at(spoke, 1.0).0 - centre.0).abs() < 1.0;
        let place = at(spoke, if is_upright { 1.14 } else { 1.06 });
        let (align, room) = match place.0 > centre.0 {
            _ if is_upright => (Align::Centre, RADAR_SIZE.0),
            true => (Align::Left, RADAR_SIZE.0 - place.0),
            false => (Align::Right, place.0),
        };
        surface.text(&fitted(&slice.label(), room), place, align, palette.ink);
    }
    let scores = ring(&|slice| slice.figure.mean.unwrap_or_default());
    surface.polygon(&scores, palette.accent.alpha(0.18));
    surface.line(&scores, palette.accent, 2.0);
    surface.line(&ring(&|_| chance), palette.muted, 1.0);
    scores
        .iter()
        .for_each(|point| surface.dot(*point, 3.0, palette.accent));
}
