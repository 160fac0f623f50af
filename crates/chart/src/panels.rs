//! A timeline as one panel, or as two side by side for windows that lie far apart.

use crate::surface::Point;
use crate::{Align, Colour, Frame, Surface, Viewport};

/// One stretch of time, and where its frame begins.
#[derive(Clone, Debug)]
pub struct Panel {
    /// In pixels from the strip's left.
    pub left: f64,
    /// As wide as the panel.
    pub frame: Frame,
}

/// The frame as it is or, given two views, a half of it for each.
pub fn split(frame: Frame, views: Option<[Viewport; 2]>) -> Vec<Panel> {
    let Some(views) = views else {
        return vec![Panel { left: 0.0, frame }];
    };
    let (width, beside) = (frame.width / 2.0, views.map(Viewport::span));
    let panel = |(view, left)| Panel {
        left,
        frame: Frame {
            view,
            width,
            beside: beside.into(),
            ..frame.clone()
        },
    };
    views.into_iter().zip([0.0, width]).map(panel).collect()
}

impl Panel {
    /// Draws in the panel's own coordinates.
    pub fn draw(&self, surface: &mut dyn Surface, draw: impl FnOnce(&mut dyn Surface, &Frame)) {
        match self.left {
            0.0 => draw(surface, &self.frame),
            left => draw(&mut Shifted { surface, left }, &self.frame),
        }
    }
}

struct Shifted<'a> {
    surface: &'a mut dyn Surface,
    left: f64,
}

impl Shifted<'_> {
    fn point(&self, (x, y): Point) -> Point {
        (x + self.left, y)
    }

    fn points(&self, points: &[Point]) -> Vec<Point> {
        points.iter().map(|point| self.point(*point)).collect()
    }
}

impl Surface for Shifted<'_> {
    fn line(&mut self, points: &[Point], colour: Colour, width: f64) {
        self.surface.line(&self.points(points), colour, width);
    }

    fn fill(&mut self, from: Point, to: Point, colour: Colour) {
        self.surface.fill(self.point(from), self.point(to), colour);
    }

    fn polygon(&mut self, points: &[Point], colour: Colour) {
        self.surface.polygon(&self.points(points), colour);
    }

    fn dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.surface.dot(self.point(centre), radius, colour);
    }

    fn text(&mut self, text: &str, at: Point, align: Align, colour: Colour) {
        self.surface.text(text, self.point(at), align, colour);
    }

    fn advance(&mut self, height: f64) {
        self.surface.advance(height);
    }
}
