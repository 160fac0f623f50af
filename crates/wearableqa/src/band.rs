//! A person's own usual range, and the runs of days outside it.

use std::cmp::Ordering;
use vitalscope_model::Day;
use vitalscope_model::measure::{deviation, mean};

/// The one personal threshold that the authors are known to use.
const DEVIATIONS: f64 = 1.5;
const MIN_READINGS: usize = 7;

pub type Point = (Day, f64);

pub struct Band {
    pub mean: f64,
    /// Of a sample.
    pub(crate) sd: f64,
    pub low: f64,
    pub high: f64,
}

impl Band {
    pub fn of(values: &[f64]) -> Option<Self> {
        let mean = mean(values).filter(|_| values.len() >= MIN_READINGS)?;
        let sd = deviation(values, values.len() - 1)?;
        (sd > 0.0).then_some(Self {
            mean,
            sd,
            low: mean - DEVIATIONS * sd,
            high: mean + DEVIATIONS * sd,
        })
    }

    /// `Equal` is inside. A value on the edge is outside.
    pub fn side(&self, value: f64) -> Ordering {
        if value >= self.high {
            Ordering::Greater
        } else if value <= self.low {
            Ordering::Less
        } else {
            Ordering::Equal
        }
    }

    /// Consecutive days outside the band on one side.
    pub fn runs<'p>(&self, points: &'p [Point]) -> Vec<&'p [Point]> {
        let stretches = points.chunk_by(|a, b| a.0 + 1 == b.0 && self.side(a.1) == self.side(b.1));
        stretches
            .filter(|run| self.side(run[0].1).is_ne())
            .collect()
    }

    pub fn distance(&self, point: &Point) -> f64 {
        (point.1 - self.mean).abs()
    }

    /// A run of several days outranks any single day. A tie goes to the earliest.
    pub fn largest<'p>(&self, runs: &[&'p [Point]]) -> Option<&'p [Point]> {
        let size = |run: &[Point]| {
            (
                run.len() > 1,
                run.iter().map(|point| self.distance(point)).sum::<f64>(),
            )
        };
        runs.iter()
            .copied()
            .reduce(|best, run| if size(run) > size(best) { run } else { best })
    }

    pub fn peak(&self, run: &[Point]) -> Option<Point> {
        run.iter().copied().reduce(|best, point| {
            if self.distance(&point) > self.distance(&best) {
                point
            } else {
                best
            }
        })
    }
}
