//! Where the ticks of both axes fall, and the date axis itself.

use super::{Align, Frame, GUTTER, Surface};
use vitalscope_model::Day;
use vitalscope_text::figures;

/// In pixels.
pub const HEIGHT: f64 = 24.0;
const ROOM_FOR_A_DATE: f64 = 84.0;

/// Round values from `low` to `high`, at most `most` of them, with their labels.
pub(crate) fn value_ticks(low: f64, high: f64, most: f64) -> Vec<(f64, String)> {
    let rough = (high - low) / most;
    let power = 10f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 2.5, 5.0]
        .into_iter()
        .map(|factor| factor * power)
        .find(|step| *step >= rough)
        .unwrap_or(10.0 * power);
    let decimals = (1.0 - power.log10()).clamp(0.0, 8.0) as usize;
    let label = |value: f64| match value.abs() {
        1e7.. => format!("{value:.1e}"),
        1e3.. if step >= 100.0 && high >= 1e4 => format!("{}k", figures::rounded(value / 1e3, 2)),
        _ => figures::rounded(value, decimals),
    };
    let values = (0..=most as u32).map(|n| ((low / step).ceil() + f64::from(n)) * step);
    values
        .filter(|value| *value <= high)
        .map(|value| (value, label(value)))
        .collect()
}

pub(crate) fn date_ticks(frame: &Frame) -> Vec<(Day, String)> {
    let span = frame.view.span();
    let apart = frame.view.days() * ROOM_FOR_A_DATE / frame.plot_width();
    if let Some(step) = [1, 2, 7, 14]
        .into_iter()
        .find(|step| f64::from(*step) >= apart)
    {
        // Day 4 was a Monday.
        let days = (span.first.0..=span.last.0)
            .filter(|day| (day - 4).rem_euclid(step) == 0)
            .map(Day);
        return days.map(|day| (day, day.to_string())).collect();
    }
    let step = [1, 2, 3, 6]
        .into_iter()
        .find(|months| f64::from(*months) * 36.0 >= apart)
        .unwrap_or(12 * (apart / 440.0).ceil() as i32);
    let (year, month, _) = span.first.parts();
    let first = -(year * 12 + i32::from(month) - 1).rem_euclid(step);
    let days = (0..200)
        .map(|n| span.first.month_start(first + n * step))
        .skip_while(|day| *day < span.first);
    let label = |day: Day| {
        day.to_string()
            .chars()
            .take(if step >= 12 { 4 } else { 7 })
            .collect()
    };
    days.take_while(|day| *day <= span.last)
        .map(|day| (day, label(day)))
        .collect()
}

/// Draws the dates of the frame's view.
pub fn draw(surface: &mut dyn Surface, frame: &Frame) {
    let palette = &frame.palette;
    surface.line(
        &[(GUTTER, HEIGHT), (frame.right(), HEIGHT)],
        palette.rule,
        1.0,
    );
    for (day, label) in date_ticks(frame) {
        let x = frame.x_of(day);
        let half = super::surface::text_width(&label) / 2.0;
        surface.line(&[(x, HEIGHT - 5.0), (x, HEIGHT)], palette.muted, 1.0);
        surface.text(
            &label,
            (x.min(frame.width - half), 10.0),
            Align::Centre,
            palette.muted,
        );
    }
}
