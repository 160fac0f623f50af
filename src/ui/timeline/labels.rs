//! The words on and beside a chart, which the drawing code is handed since it knows no language.

use crate::ui::prelude::*;
use vitalscope_chart::TrackId;
use vitalscope_chart::sheet::{self, Headings};
use vitalscope_chart::track::Track;
use vitalscope_model::{Day, Record, Span, measure};

/// A header, and then the readings by day.
pub fn readings_table(record: &Record, tracks: &[TrackId], span: Span) -> Vec<Vec<String>> {
    sheet::table(
        record,
        tracks,
        span,
        &Headings {
            date: words().date(),
            lab: words().lab(),
        },
    )
}

/// What the crosshair reads on a day. A lab result counts within `reach` days, since it is hard
/// to hit.
pub fn readout(track: &Track, day: Day, reach: i32) -> String {
    let at = track.device.indices(Span::day(day)).last();
    let daily = at.map(|at| {
        words().readout(
            figures::exact(track.device.values[at]),
            figures::brief(track.means[at]),
        )
    });
    let nearest = (0..track.lab.days.len()).min_by_key(|at| track.lab.days[*at].0.abs_diff(day.0));
    let lab = nearest
        .filter(|at| track.lab.days[*at].0.abs_diff(day.0) <= reach.unsigned_abs())
        .map(|at| {
            let mark = if track.lab.references[at].abnormal {
                format!(" ▲ {}", words().abnormal())
            } else {
                String::new()
            };
            words().lab_readout(
                format!(
                    "{} {}",
                    figures::exact(track.lab.values[at]),
                    track.lab.unit
                ),
                track.lab.days[at],
            ) + &mark
        });
    let parts: Vec<_> = daily.into_iter().chain(lab).collect();
    if parts.is_empty() {
        words().no_reading().into()
    } else {
        parts.join(" · ")
    }
}

pub fn mean_within(track: &Track, span: Span) -> Option<String> {
    let mean = measure::mean(track.device.within(span))?;
    Some(words().selection_mean(figures::rounded(mean, track.device.decimals())))
}
