//! Intervals and tests. Questions about one person are not independent, so errors are clustered by
//! person.

use crate::baselines::Floor;
use crate::reading::SAME;
use serde::{Deserialize, Serialize};
use statrs::distribution::Normal;
use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, StudentsT};
use statrs::function::factorial::ln_binomial;
use std::cell::RefCell;
use std::collections::BTreeMap;

const Z: f64 = 1.959_963_984_540_054;
/// With fewer people than this, their spread is itself too uncertain to rest an interval on.
const ENOUGH_PEOPLE: usize = 15;
/// With less than this of n times the variance, the mean is not near enough to normal.
const ENOUGH_SPREAD: f64 = 10.0;

/// A mean with its 95% interval.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// None for no scores.
    pub mean: Option<f64>,
    /// How many scores it is of.
    pub n: usize,
    /// With one person nothing can be clustered, and the interval takes the questions as
    /// independent.
    pub people: usize,
    /// Its 95% interval.
    pub interval: Option<(f64, f64)>,
    /// For a run's score, the best baseline on the same questions.
    pub floor: Option<Floor>,
}

/// The standard error of an estimate from each item's share in its error, and the degrees of
/// freedom.
pub(crate) fn standard_error(influences: &[(&str, f64)]) -> (f64, usize, usize) {
    let mut clusters = BTreeMap::<&str, f64>::new();
    for (person, influence) in influences {
        *clusters.entry(person).or_default() += influence;
    }
    let people = clusters.len();
    let sums: Vec<_> = if people > 1 {
        clusters.into_values().collect()
    } else {
        influences.iter().map(|(_, i)| *i).collect()
    };
    let count = sums.len() as f64;
    (
        (count / (count - 1.0) * sums.iter().map(|sum| sum * sum).sum::<f64>()).sqrt(),
        sums.len().saturating_sub(1),
        people,
    )
}

/// With `comparisons` above 1, each interval is widened so that all hold together 95 times in 100
/// (Bonferroni).
fn critical_t(freedom: usize, comparisons: usize) -> Option<f64> {
    thread_local!(static KNOWN: RefCell<BTreeMap<(usize, usize), f64>> = RefCell::default());
    let distribution = StudentsT::new(0.0, 1.0, freedom as f64).ok()?;
    // The quantile is found by search, and hundreds of slices ask for the same few.
    Some(KNOWN.with_borrow_mut(|known| {
        *known
            .entry((freedom, comparisons))
            .or_insert_with(|| distribution.inverse_cdf(upper_quantile(comparisons)))
    }))
}

fn upper_quantile(comparisons: usize) -> f64 {
    1.0 - 0.025 / comparisons.max(1) as f64
}

/// The logarithm of the chance that `drawn` of `all` items, taken at random, hold at least `hits` of
/// the `marked` ones (Fisher's exact test, one-sided). The chance itself can be too small to hold.
pub(crate) fn ln_chance_of_at_least(hits: u64, drawn: u64, marked: u64, all: u64) -> f64 {
    let ln_chance_of = |hits| {
        ln_binomial(marked, hits) + ln_binomial(all - marked, drawn - hits)
            - ln_binomial(all, drawn)
    };
    let terms: Vec<_> = (hits..=drawn.min(marked)).map(ln_chance_of).collect();
    let largest = terms.iter().copied().fold(f64::MIN, f64::max);
    largest
        + terms
            .iter()
            .map(|term| (term - largest).exp())
            .sum::<f64>()
            .ln()
}

/// Wilson's 95% interval for a share of `n`.
pub fn wilson(share: f64, n: f64) -> (f64, f64) {
    let centre = share + Z * Z / (2.0 * n);
    let spread = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
    let bound = |value: f64| (value / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
    (bound(centre - spread), bound(centre + spread))
}

/// The exact two-sided p-value, given how many items only one run or only the other got right.
pub fn mcnemar(only_a: u64, only_b: u64) -> f64 {
    Binomial::new(0.5, only_a + only_b)
        .map_or(1.0, |flips| (2.0 * flips.cdf(only_a.min(only_b))).min(1.0))
}

/// Each score's share in the error of their mean, scaled by `weight`.
pub(crate) fn influences<'a>(scores: &[(&'a str, f64)], weight: f64) -> (f64, Vec<(&'a str, f64)>) {
    let n = scores.len() as f64;
    let mean = scores.iter().map(|(_, score)| score).sum::<f64>() / n;
    (
        mean,
        scores
            .iter()
            .map(|(person, score)| (*person, (score - mean) / n * weight))
            .collect(),
    )
}

/// Wilson's interval on as many independent questions as the clustered ones are worth (Korn and
/// Graubard).
fn cautious_score_interval(value: f64, n: f64, error: f64, t: f64) -> (f64, f64) {
    let worth = if error > 0.0 {
        (value * (1.0 - value) / (error * error)).min(n)
    } else {
        n
    };
    wilson(value, worth * (Z / t).powi(2))
}

/// The interval of independent differences, with one win added for each side (as Agresti and Min
/// do).
fn cautious_difference_interval(value: f64, n: f64, variance: f64, t: f64) -> (f64, f64) {
    let centre = value * n / (n + 2.0);
    let mean_square = (n * (variance + value * value) + 2.0) / (n + 2.0);
    let spread = t * ((mean_square - centre * centre) / (n + 2.0)).sqrt();
    (centre - spread, centre + spread)
}

/// What a figure's values are, which bounds its interval.
#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// From 0 to 1.
    Score,
    /// From -1 to 1, and one of so many differences that are looked at together.
    Difference {
        /// How many comparisons must hold together.
        comparisons: usize,
    },
}

impl Figure {
    /// The clustered t-interval. A few people, or a few flips, can agree by chance and show no
    /// spread, so it is then widened to hold an interval that does not depend on their spread.
    pub fn new(value: f64, influences: &[(&str, f64)], scale: Scale) -> Self {
        let comparisons = match scale {
            Scale::Score => 1,
            Scale::Difference { comparisons } => comparisons,
        };
        let z = match comparisons {
            0 | 1 => Z,
            _ => Normal::standard().inverse_cdf(upper_quantile(comparisons)),
        };
        let (error, freedom, people) = standard_error(influences);
        let n = influences.len() as f64;
        let t = critical_t(freedom, comparisons).unwrap_or(z);
        let error = if freedom > 0 && error > 1e-12 {
            error
        } else {
            0.0
        };
        let variance = n * influences
            .iter()
            .map(|(_, influence)| influence * influence)
            .sum::<f64>();
        let (mut low, mut high) = (value - t * error, value + t * error);
        if people < ENOUGH_PEOPLE || n * variance < ENOUGH_SPREAD || error == 0.0 {
            let t = if people > 1 { t } else { z };
            let cautious = match scale {
                Scale::Score => cautious_score_interval(value, n, error, t),
                Scale::Difference { .. } => cautious_difference_interval(value, n, variance, t),
            };
            (low, high) = (low.min(cautious.0), high.max(cautious.1));
        }
        let interval = (
            low.max(if scale == Scale::Score { 0.0 } else { -1.0 }),
            high.min(1.0),
        );
        let n = influences.len();
        Self {
            mean: (n > 0).then_some(value),
            n,
            people,
            interval: (n > 0).then_some(interval),
            floor: None,
        }
    }

    /// The mean of (person, score) pairs.
    pub fn of(scores: &[(&str, f64)]) -> Self {
        let (mean, influences) = influences(scores, 1.0);
        Self::new(mean, &influences, Scale::Score)
    }

    /// The mean of (person, difference) pairs, as one of so many comparisons.
    pub(crate) fn of_differences(differences: &[(&str, f64)], comparisons: usize) -> Self {
        let (mean, influences) = influences(differences, 1.0);
        Self::new(mean, &influences, Scale::Difference { comparisons })
    }

    /// Whether a score is no better than its floor. A full score never is.
    pub fn is_at_floor(&self) -> bool {
        let both = self.mean.zip(self.floor);
        both.is_some_and(|(mean, floor)| mean <= floor.score + SAME && mean < 1.0 - SAME)
    }

    /// Whether a difference is more than chance would give. With one person it cannot be told.
    pub fn is_real(&self) -> bool {
        self.people > 1
            && self
                .interval
                .is_some_and(|(low, high)| low > 0.0 || high < 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(found: f64, wanted: f64, within: f64) {
        assert!((found - wanted).abs() < within, "{found} is not {wanted}");
    }

    #[test]
    fn matches_the_reference_values() {
        for (right, n, low, high) in [
            (17.0, 20, 0.6396, 0.9476),
            (5.0, 5, 0.5655, 1.0),
            (0.0, 10, 0.0, 0.2775),
        ] {
            let found = wilson(right / f64::from(n), n.into());
            assert_near(found.0, low, 5e-5);
            assert_near(found.1, high, 5e-5);
        }
        assert_near(mcnemar(2, 10), 0.038_574, 5e-7);
        assert_near(critical_t(19, 1).unwrap(), 2.093, 5e-4);
        let scores = [1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0];
        let error = |people: [&'static str; 3]| {
            let scores: Vec<_> = scores
                .iter()
                .enumerate()
                .map(|(index, score)| (people[index / 3], *score))
                .collect();
            standard_error(&influences(&scores, 1.0).1).0
        };
        assert_near(error(["a", "b", "c"]), 0.293_972, 5e-7);
        assert_near(error(["a"; 3]), 0.175_682, 5e-7);
    }

    #[test]
    fn one_flip_each_for_two_people_is_no_real_difference() {
        let differences: Vec<_> = (0..40)
            .map(|n| (["a", "b"][n % 2], f64::from(u8::from(n < 2))))
            .collect();
        let (low, high) = Figure::of_differences(&differences, 1).interval.unwrap();
        assert!(low < 0.0 && high > 0.05, "{low} {high}");
    }

    /// How often the interval holds the truth, where each person's chance of a 1 lies evenly within
    /// `spread` of `rate`. For differences, a loss has the chance `losses`.
    fn coverage(people: usize, each: usize, rate: f64, spread: f64, losses: Option<f64>) -> f64 {
        const TRIALS: usize = 1000;
        let mut random = fastrand::Rng::with_seed(1);
        let names: Vec<_> = (0..people).map(|person| person.to_string()).collect();
        let truth = rate - losses.unwrap_or(0.0);
        let mut held = 0;
        for _ in 0..TRIALS {
            let mut values = Vec::new();
            for name in &names {
                let own_rate = rate + spread * (2.0 * random.f64() - 1.0);
                for draw in std::iter::repeat_with(|| random.f64()).take(each) {
                    let is_loss = 1.0 - draw < losses.unwrap_or(0.0);
                    values.push((
                        name.as_str(),
                        if draw < own_rate {
                            1.0
                        } else {
                            -f64::from(u8::from(is_loss))
                        },
                    ));
                }
            }
            let figure = if losses.is_some() {
                Figure::of_differences(&values, 1)
            } else {
                Figure::of(&values)
            };
            held += usize::from(
                figure
                    .interval
                    .is_some_and(|(low, high)| (low..=high).contains(&truth)),
            );
        }
        held as f64 / TRIALS as f64
    }

    #[test]
    fn intervals_hold_the_truth_95_times_in_100_however_few_the_people() {
        let scores = [(0.5, 0.3, None), (0.95, 0.04, None), (0.1, 0.0, None)];
        let differences = [
            (0.02, 0.0, Some(0.02)),
            (0.03, 0.02, Some(0.0)),
            (0.2, 0.15, Some(0.1)),
        ];
        for people in [2, 3, 5, 10, 20] {
            for (rate, spread, losses) in scores.into_iter().chain(differences) {
                let found = coverage(people, 10, rate, spread, losses);
                // Three standard errors of the simulation below 0.95.
                assert!(
                    found >= 0.929,
                    "{people} people, rate {rate}, losses {losses:?}: {found}"
                );
            }
        }
    }

    #[test]
    fn a_perfect_slice_is_not_certain_and_an_empty_one_has_no_mean() {
        assert_near(
            Figure::of(&[("a", 1.0); 5]).interval.unwrap().0,
            0.5655,
            5e-5,
        );
        assert_eq!(Figure::of(&[]), Figure::default());
    }
}
