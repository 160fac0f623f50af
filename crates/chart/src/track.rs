//! One indicator: faint daily values under a bold 7-day mean, and lab results as points with their
//! ranges.

use super::runs::{extent, runs};
use super::scale::Scale;
use super::{Align, Frame, GUTTER, Surface, TrackId, marks};
use vitalscope_model::{Record, Series, Source, Span, measure};
use vitalscope_text::figures;

/// The mean is drawn across a gap of up to three days, and no longer.
const MEAN_REACH: i32 = 4;

/// The words on a track, in the reader's language.
#[derive(Default)]
pub struct Labels {
    /// The track's name.
    pub title: String,
    /// Shown where nothing is in view.
    pub no_readings: &'static str,
    /// Shown over the days that a prompt leaves out.
    pub withheld: &'static str,
}

/// A track ready to draw, with what does not change from frame to frame worked out.
pub struct Track {
    /// Which indicator, from which sources.
    pub id: TrackId,
    /// Its device readings, if those are shown.
    pub device: Series,
    /// Its lab results, if those are shown.
    pub lab: Series,
    /// Its words.
    pub labels: Labels,
    /// The 7-day mean at each of the device's readings.
    pub means: Vec<f64>,
    thresholds: Vec<f64>,
    /// Values that the y axis must reach, whatever is in view.
    pub keep_in_view: Vec<f64>,
    decimals: usize,
}

impl Track {
    /// With a line at each threshold.
    pub fn new(record: &Record, id: &TrackId, thresholds: Vec<f64>) -> Self {
        let from = |source| {
            id.series(record)
                .find(|series| series.source == source)
                .cloned()
                .unwrap_or_default()
        };
        let device = from(Source::Device);
        let lab = from(Source::Lab);
        let keep_in_view = thresholds
            .iter()
            .copied()
            .chain(device.percentiles.into_iter().flatten())
            .collect();
        Self {
            id: id.clone(),
            labels: Labels::default(),
            means: measure::weekly_means(&device),
            decimals: device.decimals().max(lab.decimals()),
            device,
            lab,
            thresholds,
            keep_in_view,
        }
    }

    /// The unit of its values.
    pub fn unit(&self) -> &str {
        if self.id.device {
            &self.device.unit
        } else {
            &self.lab.unit
        }
    }

    fn draw_cohort(&self, surface: &mut dyn Surface, frame: &Frame, scale: &Scale) {
        let Some(percentiles) = self.device.percentiles else {
            return;
        };
        let [p10, p25, p50, p75, p90] = percentiles.map(|value| scale.y(value));
        let (right, muted) = (frame.right(), frame.palette.muted);
        surface.fill((GUTTER, p90), (right, p10), muted.alpha(0.09));
        surface.fill((GUTTER, p75), (right, p25), muted.alpha(0.12));
        surface.line(&[(GUTTER, p50), (right, p50)], muted.alpha(0.6), 1.0);
    }

    fn draw_thresholds(&self, surface: &mut dyn Surface, frame: &Frame, scale: &Scale) {
        let (right, alert) = (frame.right(), frame.palette.alert);
        for level in &self.thresholds {
            let y = scale.y(*level);
            surface.dashes((GUTTER, y), (right, y), alert);
            let label_y = if y < 20.0 { y + 9.0 } else { y - 8.0 };
            surface.text(
                &figures::exact(*level),
                (right - 2.0, label_y),
                Align::Right,
                alert,
            );
        }
    }

    fn draw_labs(&self, surface: &mut dyn Surface, frame: &Frame, scale: &Scale) {
        let palette = &frame.palette;
        for at in self.lab.indices(frame.view.span()) {
            let x = frame.x_of(self.lab.days[at]);
            let y = scale.y(self.lab.values[at]);
            let reference = self.lab.references[at];
            if reference.low.or(reference.high).is_some() {
                let top = reference.high.map_or(0.0, |v| scale.y(v));
                let bottom = reference.low.map_or(scale.height, |v| scale.y(v));
                surface.fill((x - 6.0, top), (x + 6.0, bottom), palette.lab.alpha(0.22));
            }
            if reference.abnormal {
                surface.polygon(
                    &[(x, y - 6.0), (x + 6.0, y + 5.0), (x - 6.0, y + 5.0)],
                    palette.alert,
                );
            } else {
                surface.dot((x, y), 4.0, palette.lab);
            }
        }
    }

    /// For a record that is still arriving, of which no mean may be shown and nothing called missing.
    /// The bold line is then the readings themselves.
    pub fn while_loading(mut self, loading: &'static str) -> Self {
        self.means.clone_from(&self.device.values);
        self.labels.no_readings = loading;
        self
    }

    /// Draws the days in view, at this height.
    pub fn draw(&self, surface: &mut dyn Surface, frame: &Frame, height: f64) {
        let palette = &frame.palette;
        let right = frame.right();
        frame.backdrop(surface, height);
        let daily = runs(frame, &self.device.days, &self.device.values, 1);
        let means = runs(frame, &self.device.days, &self.means, MEAN_REACH);
        let labs = self.lab.indices(frame.view.span());
        let limits = self.lab.references[labs.clone()]
            .iter()
            .flat_map(|reference| [reference.low, reference.high])
            .flatten();
        let plotted = daily
            .iter()
            .chain(&means)
            .flat_map(|run| extent(run))
            .chain(self.lab.values[labs].iter().copied());
        let guides = limits
            .chain(self.keep_in_view.iter().copied())
            .chain(
                frame
                    .beside
                    .iter()
                    .flat_map(|span| {
                        self.device
                            .within(span.union(span.before(7)).union(Span::day(span.last + 1)))
                    })
                    .copied(),
            )
            .chain(marks::levels(frame, &self.id));
        let scale = plotted
            .clone()
            .next()
            .and_then(|_| Scale::fit(plotted.chain(guides), height));
        let Some(scale) = scale else {
            return surface.text(
                self.labels.no_readings,
                ((GUTTER + right) / 2.0, height / 2.0),
                Align::Centre,
                palette.muted,
            );
        };
        self.draw_cohort(surface, frame, &scale);
        scale.draw_grid(surface, frame);
        let has_room = frame.plot_width() / frame.view.days() >= 7.0;
        let in_view = self.device.indices(frame.view.span());
        // Readings that are days apart have no line to draw the eye.
        let is_sparse = (in_view.len() as f64) < frame.view.days() / 3.0;
        for index in in_view.filter(|_| has_room) {
            surface.dot(
                (
                    frame.x_of(self.device.days[index]),
                    scale.y(self.device.values[index]),
                ),
                if is_sparse { 3.5 } else { 2.0 },
                palette.accent.alpha(0.7),
            );
        }
        scale.stroke(surface, daily, palette.accent.alpha(0.36), 1.0);
        scale.stroke(surface, means, palette.accent, 2.0);
        self.draw_thresholds(surface, frame, &scale);
        self.draw_labs(surface, frame, &scale);
        marks::draw(surface, frame, &self.id, height, self.decimals, &|value| {
            scale.y(value)
        });
        if let Some((left, right)) = self.device.withheld.and_then(|span| frame.extent(span)) {
            surface.fill((left, 0.0), (right, height), palette.paper.alpha(0.72));
            surface.text(
                &super::surface::fitted(self.labels.withheld, right - left),
                ((left + right) / 2.0, height / 2.0),
                Align::Centre,
                palette.ink,
            );
        }
    }
}

/// A series in miniature, with no axes: for the picker and the minimap.
pub fn sparkline(surface: &mut dyn Surface, series: &Series, frame: &Frame, height: f64) {
    let means = if series.source == Source::Lab {
        series.values.clone()
    } else {
        measure::weekly_means(series)
    };
    let runs = runs(
        frame,
        &series.days,
        &means,
        if series.source == Source::Lab {
            i32::MAX
        } else {
            30
        },
    );
    if let Some(scale) = Scale::fit(means.into_iter(), height) {
        scale.stroke(
            surface,
            runs,
            if series.source == Source::Lab {
                frame.palette.lab
            } else {
                frame.palette.accent
            },
            1.0,
        );
    }
}
