//! One metric's readings in a question's window, and the steps that describe it alone.

use super::sentences::Said;
use crate::band::Band;
use vitalscope_message::Message;
use vitalscope_model::measure::{mean, median};
use vitalscope_model::working::{Inset, Mark, Shape, Step, Used};
use vitalscope_model::{Day, Record, Series, Source, Span};
use vitalscope_text::figures::worked;

const PERCENTILES: [&str; 5] = ["p10", "p25", "p50", "p75", "p90"];

pub struct Signal {
    /// Only the readings in the window that the prompt shows.
    pub series: Series,
    pub(crate) window: Span,
    pub mean: f64,
    /// The readings before the window.
    earlier: Vec<f64>,
}

impl Signal {
    /// None if the prompt shows no reading of it in the window.
    pub fn new(record: &Record, key: &str, window: Span) -> Option<Self> {
        let mut whole = record.find(Source::Device, key)?.clone();
        whole.drop_withheld();
        let mut series = Series {
            percentiles: whole.percentiles,
            ..Series::new(key, Source::Device, &whole.unit)
        };
        let mut earlier = Vec::new();
        for (day, value) in whole.days.iter().zip(&whole.values) {
            if window.contains(*day) {
                series.push(*day, *value);
            } else if *day < window.first {
                earlier.push(*value);
            }
        }
        Some(Self {
            mean: mean(&series.values)?,
            series,
            window,
            earlier,
        })
    }

    pub fn name(&self) -> Message {
        Message::Indicators(vec![self.series.key.clone()])
    }

    pub fn points(&self, span: Span) -> Vec<(Day, f64)> {
        let series = &self.series;
        series
            .indices(span)
            .map(|at| (series.days[at], series.values[at]))
            .collect()
    }

    pub fn mark(&self, shape: Shape) -> Mark {
        Mark::on(&self.series, shape)
    }

    pub fn used(&self, points: &[(Day, f64)]) -> Vec<Used> {
        let row = |(day, value): &(Day, f64)| Used {
            span: Some(Span::day(*day)),
            value: Some(*value),
            ..Used::default()
        };
        points.iter().map(row).collect()
    }

    pub fn level_step(&self, sentence: Said, value: f64) -> Step {
        Step {
            value: Some(value),
            marks: vec![
                Mark::across(Shape::Window(self.window)),
                self.mark(Shape::Level(self.window, value)),
            ],
            used: self.used(&self.points(self.window)),
            ..Step::saying(sentence)
        }
    }

    pub(crate) fn mean_step(&self) -> Step {
        let sentence = Said::Mean {
            signal: self.name(),
            n: self.series.values.len(),
            span: self.window.to_string(),
            value: worked(self.mean),
        };
        self.level_step(sentence, self.mean)
    }

    pub(crate) fn median_step(&self) -> Step {
        let median = median(&self.series.values).unwrap_or(self.mean);
        let sentence = Said::Median {
            signal: self.name(),
            n: self.series.values.len(),
            span: self.window.to_string(),
            value: worked(median),
        };
        self.level_step(sentence, median)
    }

    pub(crate) fn add_band(&self, step: &mut Step, band: &Band) {
        step.sentences.push(
            Said::Band {
                low: worked(band.low),
                high: worked(band.high),
                sd: worked(band.sd),
            }
            .into(),
        );
        step.marks
            .push(self.mark(Shape::Band(self.window, band.low, band.high)));
    }

    /// Names the interval, since a percentile between two published ones would be a guess.
    pub(crate) fn add_ruler(&self, step: &mut Step) {
        let Some(percentiles) = self.series.percentiles else {
            return;
        };
        let sentence = match percentiles
            .iter()
            .filter(|level| **level <= self.mean)
            .count()
        {
            0 => Said::BelowAll,
            5 => Said::AboveAll,
            passed => Said::Between {
                low: PERCENTILES[passed - 1].into(),
                high: PERCENTILES[passed].into(),
            },
        };
        step.sentences.push(sentence.into());
        step.inset = Some(Inset::Ruler {
            ticks: PERCENTILES
                .map(String::from)
                .into_iter()
                .zip(percentiles)
                .collect(),
            value: self.mean,
        });
    }

    /// Its mean, against its band, its earlier history and the cohort.
    pub fn overview(&self) -> Step {
        let mut step = self.mean_step();
        if let Some(band) = Band::of(&self.series.values) {
            self.add_band(&mut step, &band);
        }
        if let Some(earlier) = mean(&self.earlier) {
            step.sentences.push(
                Said::Earlier {
                    n: self.earlier.len(),
                    value: worked(earlier),
                }
                .into(),
            );
        }
        self.add_ruler(&mut step);
        step
    }
}
