//! The first two gates, effect and robustness. They take millions of correlations, so a window is
//! ranked once, and a half, a bootstrap sample or a day left out is only a weight for each day.

use std::array;
use vitalscope_dice::Dice;
use vitalscope_model::{Series, Span};
use vitalscope_wearableqa::made::{Category, LEAST_RHO, SURVIVAL};
use vitalscope_wearableqa::raw::WINDOW_DAYS;

const DAYS: usize = WINDOW_DAYS as usize;
const BOOTSTRAP_SAMPLES: usize = 30;

/// How often each day counts.
pub type Weights = [i32; DAYS];
pub const EVERY_DAY: Weights = [1; DAYS];

/// For each day with a reading, how many of the window's readings are lower.
pub struct Ranked([Option<u8>; DAYS]);

impl Ranked {
    pub fn new(series: &Series, window: Span) -> Self {
        let values = series.within(window);
        let lower = |own: f64| values.iter().filter(|value| **value < own).count() as u8;
        Self(array::from_fn(|day| {
            series.on(window.first + day as i32).map(lower)
        }))
    }

    /// Twice each day's rank among the weighted days, less twice their mean rank.
    fn centred(&self, weights: &Weights) -> [i32; DAYS] {
        let levels = self.0.map(|level| usize::from(level.unwrap_or(0)));
        let mut counts = [0; DAYS];
        for (level, weight) in levels.iter().zip(weights) {
            counts[*level] += weight;
        }
        let (all, mut below) = (weights.iter().sum::<i32>(), 0);
        let ranks = counts.map(|count| {
            below += count;
            2 * below - count - all
        });
        levels.map(|level| ranks[level])
    }
}

/// Spearman's correlation over the weighted days on which both have a reading, or 0 if it has none.
pub fn rho(a: &Ranked, b: &Ranked, weights: &Weights) -> f64 {
    let shared: Weights = array::from_fn(|day| a.0[day].and(b.0[day]).map_or(0, |_| weights[day]));
    let (a, b) = (a.centred(&shared), b.centred(&shared));
    let moment = |a: &[i32; DAYS], b: &[i32; DAYS]| {
        f64::from(
            (0..DAYS)
                .map(|day| shared[day] * a[day] * b[day])
                .sum::<i32>(),
        )
    };
    let rho = moment(&a, &b) / (moment(&a, &a) * moment(&b, &b)).sqrt();
    if rho.is_finite() && shared.iter().sum::<i32>() >= 3 {
        rho
    } else {
        0.0
    }
}

/// The gate that removes a candidate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gate {
    Effect,
    Robustness,
    Reality,
}

/// A correlation that is through the first two gates.
#[derive(Clone, Copy, Debug)]
pub struct Passed {
    pub is_positive: bool,
    /// The share of bootstrap samples in which it holds.
    pub bootstrap: f64,
}

/// The bootstrap samples of one window's days.
pub struct Samples(Vec<Weights>);

impl Samples {
    pub fn new(mut dice: Dice) -> Self {
        let mut sample = |_| {
            let mut weights = [0; DAYS];
            for _ in 0..DAYS {
                weights[dice.between(0, WINDOW_DAYS - 1) as usize] += 1;
            }
            weights
        };
        Self((0..BOOTSTRAP_SAMPLES).map(&mut sample).collect())
    }

    /// The share of samples in which an effect holds, if it is robust.
    pub fn survival(&self, holds: impl Fn(&Weights) -> bool) -> Result<f64, Gate> {
        let without = |left_out| array::from_fn(|day| i32::from(day != left_out));
        if !(0..DAYS).all(|day| holds(&without(day))) {
            return Err(Gate::Robustness);
        }
        let held = self.0.iter().filter(|weights| holds(weights)).count();
        let share = held as f64 / BOOTSTRAP_SAMPLES as f64;
        (share >= SURVIVAL).then_some(share).ok_or(Gate::Robustness)
    }

    /// Puts one pair of signals through both gates.
    pub fn test(&self, a: &Ranked, b: &Ranked) -> Result<Passed, Gate> {
        let whole = rho(a, b, &EVERY_DAY);
        let signed = |weights: &Weights| whole.signum() * rho(a, b, weights);
        let half = |nth| array::from_fn(|day| i32::from(day / (DAYS / 2) == nth));
        if whole.abs() < LEAST_RHO || (0..2).any(|nth| signed(&half(nth)) <= 0.0) {
            return Err(Gate::Effect);
        }
        if whole.abs() < LEAST_RHO + Category::SignedCorrelation.dead_zone() {
            return Err(Gate::Robustness);
        }
        Ok(Passed {
            is_positive: whole > 0.0,
            bootstrap: self.survival(|weights| signed(weights) >= LEAST_RHO)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use vitalscope_model::measure::spearman;
    use vitalscope_model::{Day, Source};

    /// Two readings and a weight.
    type Row = (Option<i32>, Option<i32>, i32);

    const WINDOW: Span = Span {
        first: Day(0),
        last: Day(27),
    };

    fn series(points: impl IntoIterator<Item = (i32, f64)>) -> Series {
        let mut series = Series::new("", Source::Device, "");
        for (day, value) in points {
            series.push(Day(day), value);
        }
        series
    }

    /// The share of 2,000 windows that pass with a positive sign.
    fn passing(memory: f64, shared: f64) -> f64 {
        let mut dice = Dice::new(1, "test");
        let mut passes = |nth: &u64| {
            let mut walk = || {
                let mut level = dice.normal();
                let step = |_| {
                    level = memory * level + (1.0 - memory * memory).sqrt() * dice.normal();
                    level
                };
                Vec::from_iter((0..DAYS).map(step))
            };
            let (a, own) = (walk(), walk());
            let mixed = |(a, own): (&f64, f64)| shared * a + (1.0 - shared * shared).sqrt() * own;
            let b = Vec::from_iter(a.iter().zip(own).map(mixed));
            let [a, b] = [a, b].map(|values| Ranked::new(&series((0..).zip(values)), WINDOW));
            Samples::new(Dice::new(*nth, "test"))
                .test(&a, &b)
                .is_ok_and(|found| found.is_positive)
        };
        (0..2000).filter(&mut passes).count() as f64 / 2000.0
    }

    #[test]
    fn autocorrelated_noise_passes_now_and_then_and_a_true_relation_mostly() {
        let (noise, relation) = (passing(0.9, 0.0), passing(0.0, 0.72));
        assert!((0.02..0.07).contains(&noise), "{noise}");
        assert!((0.55..0.8).contains(&relation), "{relation}");
    }

    proptest! {
        #[test]
        fn a_weight_is_as_so_many_copies_of_the_day(
            days in prop::collection::vec((prop::option::of(0..9), prop::option::of(0..9), 0..3), DAYS),
        ) {
            let once = |of: fn(&Row) -> Option<i32>| {
                series((0..).zip(&days).filter_map(|(day, row)| Some((day, f64::from(of(row)?)))))
            };
            let copies = days.iter().flat_map(|(a, b, weight)| vec![a.zip(*b); *weight as usize]);
            let (a, b): (Vec<_>, Vec<_>) = copies.flatten().map(|(a, b)| (f64::from(a), f64::from(b))).unzip();
            let all = Span::new(Day(0), Day(99));
            let wanted = spearman(&series((0..).zip(a)), &series((0..).zip(b)), all).map_or(0.0, |found| found.0);
            let [a, b] = [once(|row| row.0), once(|row| row.1)].map(|own| Ranked::new(&own, WINDOW));
            prop_assert!((rho(&a, &b, &array::from_fn(|day| days[day].2)) - wanted).abs() < 1e-12);
        }
    }
}
