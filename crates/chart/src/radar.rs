//! A few runs' scores on spokes, as both benchmarks' papers draw them.

use crate::paragraph::{self, PADDING};
use crate::surface::{Point, fitted};
use crate::{Align, Colour, Palette, Surface};
use std::f64::consts::TAU;
use vitalscope_text::figures;

/// More could not be told apart.
pub const MAX_RUNS: usize = 4;
const LINE: f64 = 20.0;
const LABEL_ROOM: f64 = 38.0;

/// Scores are from 0 to 1, one for each spoke, and None where there is none.
pub struct Radar {
    /// Above the chart. It may be empty.
    pub title: String,
    /// Their names, clockwise from the top.
    pub spokes: Vec<String>,
    /// Each run's name and scores.
    pub runs: Vec<(String, Vec<Option<f64>>)>,
    /// The floor's name and scores.
    pub floor: (String, Vec<Option<f64>>),
}

fn radius(width: f64) -> f64 {
    (width / 2.0 - 100.0).clamp(60.0, 170.0)
}

/// Each run has a shape of its own, so that colour is not all that tells it.
fn marker(surface: &mut dyn Surface, run: usize, (x, y): Point, colour: Colour) {
    match run {
        0 => surface.dot((x, y), 4.0, colour),
        1 => surface.fill((x - 3.5, y - 3.5), (x + 3.5, y + 3.5), colour),
        2 => surface.polygon(
            &[(x, y - 5.0), (x + 5.0, y + 4.0), (x - 5.0, y + 4.0)],
            colour,
        ),
        _ => surface.polygon(
            &[(x, y - 5.0), (x + 5.0, y), (x, y + 5.0), (x - 5.0, y)],
            colour,
        ),
    }
}

impl Radar {
    /// In pixels, at this width.
    pub fn height(&self, width: f64) -> f64 {
        let legend = (self.runs.len().min(MAX_RUNS) + 1) as f64 * LINE;
        paragraph::height(&self.title, width)
            + 2.0 * (radius(width) + LABEL_ROOM + PADDING)
            + legend
    }

    fn at(&self, width: f64, spoke: usize, score: f64) -> Point {
        let (sine, cosine) = (spoke as f64 / self.spokes.len() as f64 * TAU).sin_cos();
        let radius = radius(width);
        (
            width / 2.0 + sine * score * radius,
            LABEL_ROOM + radius - cosine * score * radius,
        )
    }

    /// A spoke with no score breaks the ring, since 0 would be a claim.
    fn ring(
        &self,
        surface: &mut dyn Surface,
        width: f64,
        scores: &[Option<f64>],
        pen: (Colour, f64),
    ) {
        for (spoke, score) in scores.iter().enumerate() {
            let next = (spoke + 1) % scores.len();
            if let Some((from, to)) = score.zip(scores[next]) {
                surface.line(
                    &[self.at(width, spoke, from), self.at(width, next, to)],
                    pen.0,
                    pen.1,
                );
            }
        }
    }

    fn draw_grid(&self, surface: &mut dyn Surface, palette: &Palette, width: f64) {
        for level in [0.25, 0.5, 0.75, 1.0] {
            self.ring(
                surface,
                width,
                &vec![Some(level); self.spokes.len()],
                (palette.rule, 1.0),
            );
            let (x, y) = self.at(width, 0, level);
            surface.text(
                &figures::exact(level * 100.0),
                (x + 4.0, y + 8.0),
                Align::Left,
                palette.muted,
            );
        }
        for (spoke, name) in self.spokes.iter().enumerate() {
            let end = self.at(width, spoke, 1.0);
            surface.line(&[self.at(width, spoke, 0.0), end], palette.rule, 1.0);
            let is_upright = (end.0 - width / 2.0).abs() < 1.0;
            let place = self.at(
                width,
                spoke,
                1.0 + if is_upright { 24.0 } else { 10.0 } / radius(width),
            );
            let (align, room) = match place.0 > width / 2.0 {
                _ if is_upright => (Align::Centre, width),
                true => (Align::Left, width - place.0),
                false => (Align::Right, place.0),
            };
            surface.text(&fitted(name, room), place, align, palette.ink);
        }
    }

    /// Draws it with its title and its legend.
    pub fn draw(&self, surface: &mut dyn Surface, palette: &Palette, width: f64) {
        surface.fill((0.0, 0.0), (width, self.height(width)), palette.paper);
        surface.advance(PADDING);
        paragraph::draw(surface, &self.title, width, palette.ink);
        self.draw_grid(surface, palette, width);

        let mut y = 2.0 * (radius(width) + LABEL_ROOM) - LINE / 2.0;
        let mut draw =
            |surface: &mut dyn Surface, (name, scores): &(String, Vec<_>), pen: (Colour, f64)| {
                y += LINE;
                self.ring(surface, width, scores, pen);
                surface.line(&[(PADDING, y), (PADDING + 24.0, y)], pen.0, pen.1);
                surface.text(
                    &fitted(name, width - 60.0),
                    (PADDING + 32.0, y),
                    Align::Left,
                    palette.ink,
                );
                (PADDING + 12.0, y)
            };
        let colours: [_; MAX_RUNS] = [palette.accent, palette.marked, palette.event, palette.ink];
        for (nth, (run, colour)) in self.runs.iter().zip(colours).enumerate() {
            let swatch = draw(surface, run, (colour, 2.0));
            let points = run
                .1
                .iter()
                .enumerate()
                .filter_map(|(spoke, score)| Some(self.at(width, spoke, (*score)?)));
            for point in points.chain([swatch]) {
                marker(surface, nth, point, colour);
            }
        }
        draw(surface, &self.floor, (palette.muted, 1.0));
    }
}
