//! A prompt's readings as a picture, drawn as the site draws them.

use crate::context::Context;
use crate::metrics::label;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use vitalscope_chart::png::Png;
use vitalscope_chart::track::Track;
use vitalscope_chart::{Align, Frame, GUTTER, Palette, Surface, TrackId, axis};
use vitalscope_model::{Record, Span};

pub const SECTION: &str = "=== SENSOR CHART ===
  The picture has a row for each signal. The left panel is the whole history, and the right panel is the most recent days, \
with a dot for each reading. The thin line joins the daily readings, and the bold line is their 7-day mean.";

/// Those of the two panels. Providers shrink a picture whose side is much over 1,500 pixels.
const WIDTHS: [f64; 2] = [560.0, 460.0];
const CAPTION: f64 = 16.0;
const ALL_TRACKS: f64 = 1000.0;
const TALLEST_TRACK: f64 = 110.0;
const LOWEST_TRACK: f64 = 44.0;
/// The dataset has 16 signals, and a file of the user's may have any number.
const MOST_TRACKS: usize = 32;

fn png(context: &Context) -> Option<Vec<u8>> {
    let record = Record {
        series: context.series.clone(),
        ..Record::default()
    };
    let (whole, window) = (context.span()?, context.window?);
    let tracks = record.series.iter().take(MOST_TRACKS);
    let tracks = tracks.map(|series| {
        Track::new(
            &record,
            &TrackId::new(series.source, &series.key),
            Vec::new(),
        )
    });
    let mut tracks: Vec<_> = tracks.collect();
    let height = (ALL_TRACKS / tracks.len() as f64 - CAPTION).clamp(LOWEST_TRACK, TALLEST_TRACK);
    let size = (
        WIDTHS.iter().sum(),
        2.0 * axis::HEIGHT + tracks.len() as f64 * (CAPTION + height),
    );
    let mut png = Png::new(size)?;

    let palette = Palette::for_print();
    let panels = [(0.0, Span::union(whole, window)), (WIDTHS[0], window)];
    for ((left, span), width) in panels.into_iter().zip(WIDTHS) {
        let mut frame = Frame::new(span.into(), width, palette);
        frame.marked.extend((span != window).then_some(window));
        png.origin = (left, 0.0);
        axis::draw(&mut png, &frame);
        png.advance(axis::HEIGHT);
        for track in &mut tracks {
            track.labels.no_readings = "no readings";
            png.text(
                &label(&track.id.key),
                (GUTTER, CAPTION / 2.0 + 2.0),
                Align::Left,
                palette.ink,
            );
            png.advance(CAPTION);
            track.draw(&mut png, &frame, height);
            png.advance(height);
        }
        axis::draw(&mut png, &frame);
    }
    png.encode()
}

/// As a request carries it. None for a prompt with no readings.
pub fn address(context: &Context) -> Option<String> {
    Some(format!(
        "data:image/png;base64,{}",
        STANDARD.encode(png(context)?)
    ))
}
