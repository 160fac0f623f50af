//! A [`Surface`] of pixels, for a picture that is sent to a model. Its font has only ASCII.

use crate::surface::Point;
use crate::{Align, Colour, Surface};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::{FillRule, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform};

/// Pixels to one CSS pixel, at which the font is as wide as the charts reckon.
const SCALE: f64 = 1.5;
const WEIGHT: FontWeight = FontWeight::Regular;
const HEIGHT: RasterHeight = RasterHeight::Size20;

/// A picture that is being drawn.
pub struct Png {
    pixels: Pixmap,
    /// Where the next mark's coordinates count from.
    pub origin: Point,
}

fn paint(Colour(rgb, alpha): Colour) -> Paint<'static> {
    let [_, red, green, blue] = rgb.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (alpha * 255.0) as u8);
    paint
}

fn path(points: &[Point]) -> Option<Path> {
    let ((x, y), rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(*x as f32, *y as f32);
    for (x, y) in rest {
        path.line_to(*x as f32, *y as f32);
    }
    path.finish()
}

fn glyph(letter: char, Colour(rgb, alpha): Colour) -> Option<Pixmap> {
    let raster = get_raster(if letter == '−' { '-' } else { letter }, WEIGHT, HEIGHT)?;
    let mut glyph = Pixmap::new(raster.width() as u32, raster.height() as u32)?;
    let [_, red, green, blue] = rgb.to_be_bytes();
    for (pixel, ink) in glyph.pixels_mut().iter_mut().zip(raster.pixels()) {
        let alpha = (f64::from(*ink) * alpha) as u8;
        *pixel = tiny_skia::ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Some(glyph)
}

impl Png {
    /// A white picture of so many CSS pixels. None for a size that cannot be.
    pub fn new((width, height): Point) -> Option<Self> {
        let mut pixels = Pixmap::new((width * SCALE) as u32, (height * SCALE) as u32)?;
        pixels.fill(tiny_skia::Color::WHITE);
        Some(Self {
            pixels,
            origin: (0.0, 0.0),
        })
    }

    /// The bytes of its file.
    pub fn encode(&self) -> Option<Vec<u8>> {
        self.pixels.encode_png().ok()
    }

    fn transform(&self) -> Transform {
        let (x, y) = self.origin;
        Transform::from_scale(SCALE as f32, SCALE as f32).pre_translate(x as f32, y as f32)
    }

    fn fill_path(&mut self, path: Option<Path>, colour: Colour) {
        if let Some(path) = path {
            let transform = self.transform();
            self.pixels
                .fill_path(&path, &paint(colour), FillRule::Winding, transform, None);
        }
    }
}

impl Surface for Png {
    fn line(&mut self, points: &[Point], colour: Colour, width: f64) {
        let stroke = Stroke {
            width: width as f32,
            line_join: tiny_skia::LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path(points) {
            let transform = self.transform();
            self.pixels
                .stroke_path(&path, &paint(colour), &stroke, transform, None);
        }
    }

    fn fill(&mut self, from: Point, to: Point, colour: Colour) {
        self.polygon(&[from, (to.0, from.1), to, (from.0, to.1)], colour);
    }

    fn polygon(&mut self, points: &[Point], colour: Colour) {
        self.fill_path(path(points), colour);
    }

    fn dot(&mut self, (x, y): Point, radius: f64, colour: Colour) {
        self.fill_path(
            PathBuilder::from_circle(x as f32, y as f32, radius as f32),
            colour,
        );
    }

    fn text(&mut self, text: &str, at: Point, align: Align, colour: Colour) {
        let step = get_raster_width(WEIGHT, HEIGHT) as f64;
        let before = [0.0, 0.5, 1.0][align as usize] * step * text.chars().count() as f64;
        let left = (self.origin.0 + at.0) * SCALE - before;
        let top = (self.origin.1 + at.1) * SCALE - HEIGHT.val() as f64 / 2.0;
        for (letter, nth) in text.chars().zip(0..) {
            if let Some(glyph) = glyph(letter, colour) {
                let (x, y) = ((left + f64::from(nth) * step) as i32, top as i32);
                let (paint, unmoved) = (PixmapPaint::default(), Transform::identity());
                self.pixels
                    .draw_pixmap(x, y, glyph.as_ref(), &paint, unmoved, None);
            }
        }
    }

    fn advance(&mut self, height: f64) {
        self.origin.1 += height;
    }
}
