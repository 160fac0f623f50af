//! The title and the caption of a chart that stands by itself.

use crate::surface::{Align, Colour, Surface, wrapped};

pub(crate) const LINE: f64 = 16.0;
pub(crate) const PADDING: f64 = 10.0;

fn lines(text: &str, width: f64) -> Vec<String> {
    let mut lines = wrapped(text, width - 3.0 * PADDING);
    lines.retain(|line| !line.is_empty());
    lines
}

pub fn height(text: &str, width: f64) -> f64 {
    lines(text, width).len() as f64 * LINE
}

/// Moves the origin to below it.
pub fn draw(surface: &mut dyn Surface, text: &str, width: f64, colour: Colour) {
    for line in lines(text, width) {
        surface.text(line.trim_end(), (PADDING, LINE / 2.0), Align::Left, colour);
        surface.advance(LINE);
    }
}
