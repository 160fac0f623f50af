//! How small a gap a number of questions can detect, and how many questions a gap needs. To detect a
//! gap is to call it real, at the 95% level, 80 times in 100.

use crate::statistics::{Figure, influences, standard_error};
use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

const QUANTILES: [f64; 2] = [0.975, 0.8];
/// More questions than any bank will have.
const MAX_QUESTIONS: f64 = 1e9;

/// How much the difference between two runs varies from question to question.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Noise {
    pub(crate) variance: f64,
    /// Set where the questions about one person vary together. More questions then mean more people.
    pub(crate) questions_a_person: Option<f64>,
}

impl Noise {
    /// For two runs of this accuracy whose errors are unrelated, on independent questions.
    pub fn of_accuracy(accuracy: f64) -> Self {
        Self {
            variance: 2.0 * accuracy * (1.0 - accuracy),
            questions_a_person: None,
        }
    }

    /// From (person, difference) pairs. None with one person, or where nothing varies.
    pub(crate) fn of_differences(differences: &[(&str, f64)]) -> Option<Self> {
        let (_, influences) = influences(differences, 1.0);
        let (error, _, people) = standard_error(&influences);
        let n = differences.len() as f64;
        // People can agree by chance, so the noise is never taken for less than that of the questions.
        let plain: f64 = influences.iter().map(|(_, share)| share * share).sum();
        let variance = n * plain.max(error * error);
        (people > 1 && variance > 1e-12).then_some(Self {
            variance,
            questions_a_person: Some(n / people as f64),
        })
    }

    /// The smallest difference that so many questions detect.
    pub fn smallest_gap(self, questions: usize) -> f64 {
        let n = questions as f64;
        let freedom = self
            .questions_a_person
            .map(|each| (n / each - 1.0).max(1.0));
        let quantile = |share: &f64| match freedom.map(|freedom| StudentsT::new(0.0, 1.0, freedom))
        {
            Some(Ok(distribution)) if freedom < Some(1000.0) => distribution.inverse_cdf(*share),
            _ => Normal::standard().inverse_cdf(*share),
        };
        QUANTILES.iter().map(quantile).sum::<f64>() * (self.variance / n).sqrt()
    }

    /// None for a gap that is not above 0, or that no bank could detect.
    pub fn questions_for(self, gap: f64) -> Option<usize> {
        let (mut too_few, mut enough) = (0, MAX_QUESTIONS as usize);
        if gap.is_nan() || self.smallest_gap(enough) > gap || gap <= 0.0 {
            return None;
        }
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            if self.smallest_gap(middle) <= gap {
                enough = middle;
            } else {
                too_few = middle;
            }
        }
        Some(enough)
    }
}

/// Two made-up models, tested again and again on fresh questions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    /// What each scored in the first test.
    pub first_test: [Figure; 2],
    /// The share of the tests in which the first model did not come out ahead.
    pub misranked: f64,
    /// The smallest difference that a test of this size detects.
    pub smallest_gap: f64,
}

impl Contest {
    /// How many tests are simulated.
    pub const TESTS: usize = 1000;

    /// Two models with these true accuracies sit many tests.
    pub fn simulate(accuracies: [f64; 2], questions: usize, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut test = || {
            accuracies
                .map(|accuracy| Vec::from_iter((0..questions).map(|_| random.f64() < accuracy)))
        };
        let figure = |answers: Vec<bool>| {
            Figure::of(&Vec::from_iter(
                answers
                    .into_iter()
                    .map(|is_right| ("", f64::from(is_right))),
            ))
        };
        let first_test = test().map(figure);
        let mut misranked = 0.0;
        for _ in 0..Self::TESTS {
            let [first, second] =
                test().map(|answers| answers.into_iter().filter(|is_right| *is_right).count());
            misranked += f64::from(first <= second);
        }
        Self {
            first_test,
            misranked: misranked / Self::TESTS as f64,
            smallest_gap: Noise::of_accuracy(accuracies[0].midpoint(accuracies[1]))
                .smallest_gap(questions),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    const TRIALS: usize = 1500;

    /// The differences between two runs, whose gap varies by up to `spread` from person to person.
    fn draw<'a>(
        random: &mut Rng,
        people: &'a [String],
        each: usize,
        gap: f64,
        spread: f64,
    ) -> Vec<(&'a str, f64)> {
        let mut differences = Vec::new();
        for person in people {
            let own = gap + spread * (2.0 * random.f64() - 1.0);
            for _ in 0..each {
                let [first, second] =
                    [own, -own].map(|lead| f64::from(random.f64() < 0.5 + lead / 2.0));
                differences.push((person.as_str(), first - second));
            }
        }
        differences
    }

    /// How often a comparison calls the gap real.
    fn power(people: usize, each: usize, gap: f64, spread: f64) -> f64 {
        let (mut random, people) = (Rng::with_seed(1), names(people));
        let is_real = |_: &usize| {
            Figure::of_differences(&draw(&mut random, &people, each, gap, spread), 1).is_real()
        };
        (0..TRIALS).filter(is_real).count() as f64 / TRIALS as f64
    }

    fn names(people: usize) -> Vec<String> {
        (0..people).map(|person| person.to_string()).collect()
    }

    #[test]
    fn the_textbook_case_needs_969_questions() {
        let noise = Noise {
            variance: 1.0 / 9.0,
            questions_a_person: None,
        };
        assert_eq!(noise.questions_for(0.03), Some(969));
        assert_eq!(
            [0.0, -1.0, f64::NAN, 1e-9].map(|gap| noise.questions_for(gap)),
            [None; 4]
        );
    }

    #[test]
    fn the_questions_that_an_accuracy_needs_detect_the_gap_four_times_in_five() {
        let questions = Noise::of_accuracy(0.5).questions_for(0.15).unwrap();
        let power = power(questions, 1, 0.15, 0.0);
        assert!((0.76..0.84).contains(&power), "{power}");
    }

    #[test]
    fn so_do_the_figures_from_two_runs_whose_people_differ() {
        let (each, spread) = (20, 0.4);
        let pilot = names(2000);
        let noise =
            Noise::of_differences(&draw(&mut Rng::with_seed(2), &pilot, each, 0.15, spread))
                .unwrap();
        assert!(noise.variance > 2.0 * Noise::of_accuracy(0.5).variance);
        let people = noise.questions_for(0.15).unwrap().div_ceil(each);
        for power in [
            power(people, each, 0.15, spread),
            power(18, each, noise.smallest_gap(18 * each), spread),
        ] {
            assert!((0.76..0.85).contains(&power), "{power}");
        }
    }

    #[test]
    fn fifty_questions_often_misrank_close_models_and_thousands_do_not() {
        let misranked = |questions| Contest::simulate([0.6, 0.55], questions, 0).misranked;
        assert!((0.29..0.39).contains(&misranked(50)) && misranked(4000) < 0.01);
    }
}
