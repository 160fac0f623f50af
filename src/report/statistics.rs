//! Intervals and tests. Questions about one person are not independent, so errors are clustered by person.

use serde::{Deserialize, Serialize};
use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, StudentsT};
use std::collections::BTreeMap;

const Z: f64 = 1.959_963_984_540_054;

/// A mean with its 95% interval.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub mean: Option<f64>,
    pub n: usize,
    /// With one person nothing can be clustered, and the interval takes the questions as independent.
    pub people: usize,
    pub interval: Option<(f64, f64)>,
}

/// The standard error of an estimate from each item's share in its error, and the degrees of freedom.
fn standard_error(influences: &[(&str, f64)]) -> (f64, usize, usize) {
    let mut clusters = BTreeMap::<&str, f64>::new();
    for (person, influence) in influences {
        *clusters.entry(person).or_default() += influence;
    }
    let people = clusters.len();
    let sums: Vec<_> =
        if people > 1 { clusters.into_values().collect() } else { influences.iter().map(|(_, i)| *i).collect() };
    let count = sums.len() as f64;
    (
        (count / (count - 1.0) * sums.iter().map(|sum| sum * sum).sum::<f64>()).sqrt(),
        sums.len().saturating_sub(1),
        people,
    )
}

fn critical_t(freedom: usize) -> Option<f64> {
    thread_local!(static KNOWN: std::cell::RefCell<BTreeMap<usize, f64>> = const { std::cell::RefCell::new(BTreeMap::new()) });
    let distribution = StudentsT::new(0.0, 1.0, freedom as f64).ok()?;
    // The quantile is found by search, and hundreds of slices ask for the same few.
    Some(KNOWN.with_borrow_mut(|known| *known.entry(freedom).or_insert_with(|| distribution.inverse_cdf(0.975))))
}

pub fn wilson(share: f64, n: usize) -> (f64, f64) {
    let n = n as f64;
    let centre = share + Z * Z / (2.0 * n);
    let spread = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
    let bound = |value: f64| (value / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
    (bound(centre - spread), bound(centre + spread))
}

/// The exact two-sided p-value, given how many items only one run or only the other got right.
pub fn mcnemar(only_a: u64, only_b: u64) -> f64 {
    Binomial::new(0.5, only_a + only_b).map_or(1.0, |flips| (2.0 * flips.cdf(only_a.min(only_b))).min(1.0))
}

/// Each score's share in the error of their mean, scaled by `weight`.
pub fn influences<'a>(scores: &[(&'a str, f64)], weight: f64) -> (f64, Vec<(&'a str, f64)>) {
    let n = scores.len() as f64;
    let mean = scores.iter().map(|(_, score)| score).sum::<f64>() / n;
    (mean, scores.iter().map(|(person, score)| (*person, (score - mean) / n * weight)).collect())
}

impl Figure {
    /// For a figure that lies between `floor` and 1.
    pub fn new(value: f64, influences: &[(&str, f64)], floor: f64) -> Self {
        let (error, freedom, people) = standard_error(influences);
        let interval = critical_t(freedom).map(|t| ((value - t * error).max(floor), (value + t * error).min(1.0)));
        let n = influences.len();
        Self { mean: (n > 0).then_some(value), n, people, interval }
    }

    /// The mean of (person, score) pairs.
    pub fn of(scores: &[(&str, f64)]) -> Self {
        let (mean, influences) = influences(scores, 1.0);
        let figure = Self::new(mean, &influences, 0.0);
        // Scores that are all alike show no spread, which is not the same as certainty.
        let is_flat = figure.n > 0 && figure.interval.is_none_or(|(low, high)| high - low < 1e-12);
        if is_flat { Self { interval: Some(wilson(mean, figure.n)), ..figure } } else { figure }
    }

    /// The mean of (person, difference) pairs.
    pub fn of_differences(differences: &[(&str, f64)]) -> Self {
        let (mean, influences) = influences(differences, 1.0);
        Self::new(mean, &influences, -1.0)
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
        for (right, n, low, high) in [(17.0, 20, 0.6396, 0.9476), (5.0, 5, 0.5655, 1.0), (0.0, 10, 0.0, 0.2775)] {
            let found = wilson(right / n as f64, n);
            assert_near(found.0, low, 5e-5);
            assert_near(found.1, high, 5e-5);
        }
        assert_near(mcnemar(2, 10), 0.038_574, 5e-7);
        assert_near(critical_t(19).unwrap(), 2.093, 5e-4);
        let scores = [1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0];
        let error = |people: [&'static str; 3]| {
            let scores: Vec<_> = scores.iter().enumerate().map(|(index, score)| (people[index / 3], *score)).collect();
            standard_error(&influences(&scores, 1.0).1).0
        };
        assert_near(error(["a", "b", "c"]), 0.293_972, 5e-7);
        assert_near(error(["a"; 3]), 0.175_682, 5e-7);
    }

    #[test]
    fn a_perfect_slice_is_not_certain_and_an_empty_one_has_no_mean() {
        assert_near(Figure::of(&[("a", 1.0); 5]).interval.unwrap().0, 0.5655, 5e-5);
        assert_eq!(Figure::of(&[]), Figure::default());
    }
}
