//! What a step of a working lights on a track. A slip's marks are dashed or hollow, so that colour
//! is not all that tells the two apart.

use super::surface::Point;
use super::{Align, Colour, Frame, GUTTER, Surface, TrackId};
use vitalscope_model::working::{Mark, Shape};
use vitalscope_model::{Day, Source, Span};
use vitalscope_text::figures;

/// Beyond this many, rings would merge, so the points are drawn small.
const MAX_RINGS: usize = 70;

fn shapes_on<'m>(marks: &'m [Mark], id: &'m TrackId) -> impl Iterator<Item = &'m Shape> + Clone {
    let is_on = |mark: &&Mark| match &mark.track {
        Some((Source::Device, key)) => id.device && *key == id.key,
        Some((Source::Lab, key)) => id.lab && *key == id.key,
        None => true,
    };
    marks.iter().filter(is_on).map(|mark| &mark.shape)
}

/// The values that a track's axis must reach for its marks to be seen.
pub fn levels(frame: &Frame, id: &TrackId) -> Vec<f64> {
    let mut levels = Vec::new();
    for shape in shapes_on(&frame.marks, id).chain(shapes_on(&frame.slip_marks, id)) {
        match shape {
            Shape::Level(span, level) if frame.is_on_scale(*span) => levels.push(*level),
            Shape::Band(span, low, high) if frame.extent(*span).is_some() => {
                levels.extend([low, high])
            }
            _ => {}
        }
    }
    levels
}

struct Pen<'p> {
    surface: &'p mut dyn Surface,
    frame: &'p Frame,
    height: f64,
    y: &'p dyn Fn(f64) -> f64,
    colour: Colour,
    is_slip: bool,
    decimals: usize,
}

impl Pen<'_> {
    fn rule(&mut self, from: Point, to: Point, width: f64) {
        if self.is_slip {
            self.surface.dashes(from, to, self.colour);
        } else {
            self.surface.line(&[from, to], self.colour, width);
        }
    }

    fn window(&mut self, span: Span) {
        let Some((left, right)) = self.frame.extent(span) else {
            return;
        };
        // Shading over nearly all of the view would point at nothing.
        if !self.is_slip && right - left < 0.9 * self.frame.plot_width() {
            self.surface.fill(
                (left, 0.0),
                (right, self.height),
                self.frame.palette.marked.alpha(0.2),
            );
        }
        for x in [left, right] {
            self.rule((x, 0.0), (x, self.height), 1.0);
        }
    }

    fn level(&mut self, span: Span, value: f64, is_labelled: bool) {
        let Some((left, right)) = self.frame.extent(span) else {
            return;
        };
        let y = (self.y)(value);
        self.rule((left, y), (right, y), 2.0);
        if is_labelled {
            let is_below = (self.is_slip || y < 20.0) && y < self.height - 20.0;
            let text = figures::rounded(value, self.decimals);
            let half = super::surface::text_width(&text) / 2.0 + 2.0;
            let x = f64::midpoint(left, right)
                .min(self.frame.right() - half)
                .max(GUTTER + half);
            let y = y + if is_below { 11.0 } else { -11.0 };
            self.surface.fill(
                (x - half, y - 7.0),
                (x + half, y + 7.0),
                self.frame.palette.paper.alpha(0.85),
            );
            self.surface.text(&text, (x, y), Align::Centre, self.colour);
        }
    }

    /// The earlier level is carried on to the later one, and a bar beside that spans the difference.
    fn gap(&mut self, [(earlier, from), (later, to)]: [(Span, f64); 2]) {
        let Some((_, right)) = self.frame.extent(later) else {
            return;
        };
        let left = self.frame.extent(earlier).map_or(GUTTER, |(_, end)| end);
        let (start, end, colour) = ((self.y)(from), (self.y)(to), self.frame.palette.alert);
        self.surface
            .dashes((left, start), (right, start), self.colour);
        self.surface
            .line(&[(right, start), (right, end)], colour, 3.0);
        let text = figures::signed(to - from, self.decimals);
        let half = super::surface::text_width(&text) / 2.0 + 3.0;
        let x = if right + 2.0 * half + 4.0 > self.frame.right() {
            right - half - 4.0
        } else {
            right + half + 4.0
        };
        let y = f64::midpoint(start, end);
        self.surface
            .fill((x - half, y - 8.0), (x + half, y + 8.0), colour);
        self.surface
            .text(&text, (x, y), Align::Centre, self.frame.palette.paper);
    }

    fn in_view(&self, points: &[(Day, f64)]) -> Vec<Point> {
        let placed = points
            .iter()
            .map(|(day, value)| (self.frame.x_of(*day), (self.y)(*value)));
        placed
            .filter(|(x, _)| (GUTTER..=self.frame.right()).contains(x))
            .collect()
    }

    fn points(&mut self, points: &[(Day, f64)]) {
        let points = self.in_view(points);
        let radius = match points.len() {
            0..=2 => 5.0,
            3..=MAX_RINGS => 3.2,
            _ => 1.8,
        };
        for point in points {
            self.surface.dot(point, radius, self.colour);
            if self.is_slip {
                self.surface
                    .dot(point, radius * 0.55, self.frame.palette.paper);
            }
        }
    }

    fn line(&mut self, points: &[(Day, f64)]) {
        if let [_] = points {
            return self.points(points);
        }
        let (days, values): (Vec<_>, Vec<_>) = points.iter().copied().unzip();
        for mut run in super::runs::runs(self.frame, &days, &values, i32::MAX) {
            for point in &mut run {
                point.1 = (self.y)(point.1);
            }
            self.surface
                .line(&run, self.colour, if self.is_slip { 1.0 } else { 2.0 });
        }
    }

    fn draw(&mut self, shapes: &[&Shape]) {
        let levels = shapes
            .iter()
            .filter(|shape| matches!(shape, Shape::Level(..)));
        let labels_fit = levels.count() <= 4;
        for shape in shapes {
            match shape {
                Shape::Track | Shape::Event(_) => {}
                Shape::Window(span) => self.window(*span),
                Shape::Divider(day) => {
                    if let Some((x, _)) = self.frame.extent(Span::day(*day)) {
                        self.surface.line(
                            &[(x, 0.0), (x, self.height)],
                            self.colour.alpha(0.4),
                            1.0,
                        );
                    }
                }
                Shape::Gap(levels) => self.gap(*levels),
                Shape::Points(points) => self.points(points),
                Shape::Line(points) => self.line(points),
                Shape::Level(span, value) => self.level(*span, *value, labels_fit),
                Shape::Band(span, low, high) => {
                    if let Some((left, right)) = self.frame.extent(*span) {
                        let (top, bottom) = ((self.y)(*high), (self.y)(*low));
                        self.surface.fill(
                            (left, top),
                            (right, bottom),
                            self.frame.palette.marked.alpha(0.2),
                        );
                        for y in [top, bottom] {
                            self.rule((left, y), (right, y), 1.0);
                        }
                    }
                }
            }
        }
    }
}

/// `y` gives the height at which a value stands. Figures are written to so many `decimals`.
pub fn draw(
    surface: &mut dyn Surface,
    frame: &Frame,
    id: &TrackId,
    height: f64,
    decimals: usize,
    y: &dyn Fn(f64) -> f64,
) {
    for (marks, is_slip) in [(&frame.marks, false), (&frame.slip_marks, true)] {
        let colour = if is_slip {
            frame.palette.alert
        } else {
            frame.palette.ink
        };
        let mut shapes: Vec<_> = shapes_on(marks, id).collect();
        // Shading first and levels last, so that nothing covers a label.
        shapes.sort_by_key(|shape| {
            (
                !matches!(shape, Shape::Window(_)),
                matches!(shape, Shape::Gap(_)),
                matches!(shape, Shape::Level(..)),
            )
        });
        shapes.dedup();
        Pen {
            surface: &mut *surface,
            frame,
            height,
            y,
            colour,
            is_slip,
            decimals,
        }
        .draw(&shapes);
    }
}
