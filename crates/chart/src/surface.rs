//! The few marks that the charts are made of, on any plotters back end. Plotters knows nothing of
//! pixel ratios, so lengths are given in CSS pixels and scaled here.

use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, FontFamily,
};
use plotters_svg::SVGBackend;
use std::convert::Infallible;

pub type Point = (f64, f64);
const FONT: &str = "system-ui, 'PingFang SC', 'Noto Sans CJK SC', sans-serif";
const FONT_SIZE: f64 = 11.0;

/// Red, green and blue as `0xRRGGBB`, and an opacity from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u32, pub f64);

impl Colour {
    /// The same colour at another opacity.
    pub fn alpha(self, alpha: f64) -> Self {
        Self(self.0, alpha)
    }

    fn backend(self) -> BackendColor {
        let [_, red, green, blue] = self.0.to_be_bytes();
        BackendColor {
            alpha: self.1,
            rgb: (red, green, blue),
        }
    }
}

/// Filled from the style sheet's variables, so that charts follow the theme.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    /// The background.
    pub paper: Colour,
    /// Text.
    pub ink: Colour,
    pub(crate) muted: Colour,
    /// Grid lines.
    pub rule: Colour,
    pub(crate) accent: Colour,
    /// Lab results.
    pub lab: Colour,
    pub(crate) alert: Colour,
    /// The days that a question names.
    pub marked: Colour,
    /// An event's band.
    pub event: Colour,
    /// Tell the lanes of events apart.
    pub lanes: [Colour; 4],
}

impl Palette {
    /// Dark on white whatever the theme, for a figure that goes on paper.
    pub fn for_print() -> Self {
        Self::new(|name| match name {
            "paper" => 0xff_ffff,
            "ink" => 0x00_0000,
            "rule" => 0xdd_dddd,
            "accent" => 0x0b_6a8f,
            "marked" => 0xd9_9400,
            "event" => 0xc2_569a,
            _ => 0x55_5555,
        })
    }

    /// `colour` looks up a CSS variable by name.
    pub fn new(colour: impl Fn(&str) -> u32) -> Self {
        let names = [
            "paper", "ink", "muted", "rule", "accent", "lab", "alert", "marked", "event",
        ];
        let [paper, ink, muted, rule, accent, lab, alert, marked, event] =
            names.map(|name| Colour(colour(name), 1.0));
        let lanes = ["lane-1", "lane-2", "lane-3", "lane-4"].map(|name| Colour(colour(name), 1.0));
        Self {
            paper,
            ink,
            muted,
            rule,
            accent,
            lab,
            alert,
            marked,
            event,
            lanes,
        }
    }
}

/// Which part of a text stands at its point.
#[derive(Clone, Copy)]
pub enum Align {
    /// Its start.
    Left,
    /// Its middle.
    Centre,
    /// Its end.
    Right,
}

/// What a chart draws on. Points are in CSS pixels.
pub trait Surface {
    /// Joins the points.
    fn line(&mut self, points: &[Point], colour: Colour, width: f64);

    /// Fills the rectangle between two corners.
    fn fill(&mut self, from: Point, to: Point, colour: Colour);

    /// Fills the shape.
    fn polygon(&mut self, points: &[Point], colour: Colour);

    /// Fills a circle.
    fn dot(&mut self, centre: Point, radius: f64, colour: Colour);

    /// Centred on `at` vertically.
    fn text(&mut self, text: &str, at: Point, align: Align, colour: Colour);

    /// Moves the origin down, to stack one strip under another.
    fn advance(&mut self, height: f64);

    /// A hairline that is either level or upright.
    fn dashes(&mut self, from: Point, to: Point, colour: Colour) {
        let length = (to.0 - from.0).max(to.1 - from.1);
        let at = |along: f64| {
            (
                from.0 + (to.0 - from.0) * along / length,
                from.1 + (to.1 - from.1) * along / length,
            )
        };
        for start in (0..length as u32).step_by(14).map(f64::from) {
            // A filled box takes half the canvas calls of a stroke.
            let from = at(start);
            let to = at((start + 6.0).min(length));
            self.fill(
                (from.0 - 0.5, from.1 - 0.5),
                (to.0 + 0.5, to.1 + 0.5),
                colour,
            );
        }
    }
}

/// Measuring text would force a layout, so its width is reckoned.
pub(crate) fn text_width(text: &str) -> f64 {
    text.chars()
        .map(|c| FONT_SIZE * if c.is_ascii() { 0.58 } else { 1.0 })
        .sum()
}

/// The text in lines that fit, broken at a space or after any character that is not ASCII.
pub fn wrapped(text: &str, width: f64) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for piece in text.split_inclusive(|c: char| c == ' ' || !c.is_ascii() && c.is_alphabetic()) {
        let is_punctuation = !piece.contains(char::is_alphanumeric);
        if !line.is_empty() && !is_punctuation && text_width(&line) + text_width(piece) > width {
            lines.push(std::mem::take(&mut line));
        }
        line += piece;
    }
    lines.push(line);
    lines
}

/// As much of the text as fits, or nothing if that is too little to read.
pub fn fitted(text: &str, width: f64) -> String {
    if width < FONT_SIZE {
        return String::new();
    }
    if text_width(text) <= width {
        return text.into();
    }
    let mut used = FONT_SIZE;
    let fits = |c: &char| {
        used += text_width(c.encode_utf8(&mut [0; 4]));
        used <= width
    };
    let kept: String = text.chars().take_while(fits).collect();
    if text_width(&kept) < 4.0 * FONT_SIZE {
        String::new()
    } else {
        kept + "…"
    }
}

struct Pen(Colour, u32);

impl BackendStyle for Pen {
    fn color(&self) -> BackendColor {
        self.0.backend()
    }

    fn stroke_width(&self) -> u32 {
        self.1
    }
}

struct Type(Colour, f64, Align);

/// Both back ends set text themselves, and never ask for glyphs.
impl BackendTextStyle for Type {
    type FontError = Infallible;

    fn color(&self) -> BackendColor {
        self.0.backend()
    }

    fn size(&self) -> f64 {
        self.1
    }

    fn anchor(&self) -> Pos {
        Pos::new(
            [HPos::Left, HPos::Center, HPos::Right][self.2 as usize],
            VPos::Center,
        )
    }

    fn family(&self) -> FontFamily<'_> {
        FontFamily::Name(FONT)
    }

    fn layout_box(&self, text: &str) -> Result<(BackendCoord, BackendCoord), Infallible> {
        Ok(((0, 0), (text_width(text) as i32, self.1 as i32)))
    }

    fn draw<E, F>(&self, _: &str, _: BackendCoord, _: F) -> Result<Result<(), E>, Infallible> {
        Ok(Ok(()))
    }
}

/// A plotters back end as a [`Surface`].
pub struct Plot<B> {
    backend: B,
    scale: f64,
    font_size: f64,
    top: f64,
}

impl<B> Plot<B> {
    /// `scale` is the back end's pixels to one CSS pixel.
    pub fn new(backend: B, scale: f64) -> Self {
        Self {
            backend,
            scale,
            font_size: FONT_SIZE * scale,
            top: 0.0,
        }
    }

    fn place(&self) -> impl Fn(&Point) -> BackendCoord + use<B> {
        let (scale, top) = (self.scale, self.top);
        move |(x, y)| ((x * scale + 0.5) as i32, ((y + top) * scale + 0.5) as i32)
    }
}

/// A mark that cannot be drawn is left out: there is nothing better to do with the error.
impl<B: DrawingBackend> Surface for Plot<B> {
    fn line(&mut self, points: &[Point], colour: Colour, width: f64) {
        let pen = Pen(colour, (width * self.scale).round().max(1.0) as u32);
        let place = self.place();
        let _ = match points {
            // This call puts a level or upright hairline on the pixel grid, where a path would blur
            // it.
            [from, to] if from.0 == to.0 || from.1 == to.1 => {
                self.backend.draw_line(place(from), place(to), &pen)
            }
            _ => self.backend.draw_path(points.iter().map(place), &pen),
        };
    }

    fn fill(&mut self, from: Point, to: Point, colour: Colour) {
        let _ = self.backend.draw_rect(
            self.place()(&from),
            self.place()(&to),
            &Pen(colour, 0),
            true,
        );
    }

    fn polygon(&mut self, points: &[Point], colour: Colour) {
        let _ = self
            .backend
            .fill_polygon(points.iter().map(self.place()), &Pen(colour, 0));
    }

    fn dot(&mut self, centre: Point, radius: f64, colour: Colour) {
        let _ = self.backend.draw_circle(
            self.place()(&centre),
            (radius * self.scale).round() as u32,
            &Pen(colour, 0),
            true,
        );
    }

    fn text(&mut self, text: &str, at: Point, align: Align, colour: Colour) {
        let text = text.replace(char::is_control, " ");
        let _ = self.backend.draw_text(
            &text,
            &Type(colour, self.font_size, align),
            self.place()(&at),
        );
    }

    fn advance(&mut self, height: f64) {
        self.top += height;
    }
}

/// Drawn at four times the size, since plotters' coordinates are whole numbers.
pub fn svg((width, height): Point, draw: impl FnOnce(&mut dyn Surface)) -> String {
    const SCALE: f64 = 4.0;
    let mut out = String::new();
    let size = ((width * SCALE) as u32, (height * SCALE) as u32);
    // The SVG back end divides every font size by 1.24.
    draw(&mut Plot {
        font_size: FONT_SIZE * SCALE * 1.24,
        ..Plot::new(SVGBackend::with_string(&mut out, size), SCALE)
    });
    out.replacen(
        &format!("width=\"{}\" height=\"{}\"", size.0, size.1),
        &format!("width=\"{width}\" height=\"{height}\""),
        1,
    )
}
