//! The third gate, reality: a pattern must pass far more often within people than between them.

use crate::cohort::{Pair, Person, Window};
use crate::error::MakeError;
use crate::gates::{Gate, Passed, Samples};
use itertools::Itertools;
use std::collections::BTreeMap;
use vitalscope_wearableqa::made::MOST_FALSE;

/// How many windows of other people each window is set against.
const MISMATCHES: usize = 5;
/// A rate that rests on fewer passes within people is not trusted.
const LEAST_PASSES: u32 = 20;

/// How one pair of signals fared in some windows.
#[derive(Clone, Copy, Default)]
struct Tally {
    tried: u32,
    /// With a negative sign, and with a positive one.
    passed: [u32; 2],
}

impl Tally {
    fn count(&mut self, outcome: Result<Passed, Gate>) {
        self.tried += 1;
        if let Ok(found) = outcome {
            self.passed[usize::from(found.is_positive)] += 1;
        }
    }

    fn add(&mut self, other: Self) {
        self.tried += other.tried;
        self.passed = [0, 1].map(|sign| self.passed[sign] + other.passed[sign]);
    }
}

/// What the first two gates made of each pair of a window's signals.
pub type Outcomes = BTreeMap<Pair, Result<Passed, Gate>>;

/// One person's part of the survey.
pub struct Findings {
    /// One for each of their windows.
    pub outcomes: Vec<Outcomes>,
    mismatched: BTreeMap<Pair, Tally>,
}

pub fn samples(person: &Person, window: &Window, seed: u64) -> Samples {
    Samples::new(person.dice(seed, window.span, "bootstrap"))
}

impl Findings {
    /// `cohort` holds the person, and each of its people has a window.
    pub fn of(person: &Person, cohort: &[Person], seed: u64) -> Self {
        let mut mismatched = BTreeMap::<_, Tally>::new();
        let mut outcomes = Vec::new();
        for window in &person.windows {
            let samples = samples(person, window, seed);
            let pairs = window.signals.iter().tuple_combinations();
            outcomes.push(
                pairs
                    .map(|(a, b)| ([*a.0, *b.0], samples.test(a.1, b.1)))
                    .collect(),
            );

            let mut dice = person.dice(seed, window.span, "mismatches");
            for _ in 0..MISMATCHES {
                let other = dice.pick(cohort.iter().filter(|other| other.id != person.id));
                let Some(other) = other.and_then(|other| dice.pick(&other.windows)) else {
                    continue;
                };
                let pairs = window.signals.iter().cartesian_product(&other.signals);
                for (a, b) in pairs.filter(|(a, b)| a.0 < b.0) {
                    mismatched
                        .entry([*a.0, *b.0])
                        .or_default()
                        .count(samples.test(a.1, b.1));
                }
            }
        }
        Self {
            outcomes,
            mismatched,
        }
    }
}

/// The false discovery rate of each pattern that is real: a pair, and whether its sign is positive.
pub struct Survey(BTreeMap<(Pair, bool), f64>);

impl Survey {
    pub fn new(findings: &[Findings]) -> Self {
        let (mut within, mut between) = (BTreeMap::<_, Tally>::new(), BTreeMap::<_, Tally>::new());
        for own in findings {
            for (pair, outcome) in own.outcomes.iter().flatten() {
                within.entry(*pair).or_default().count(*outcome);
            }
            for (pair, tally) in &own.mismatched {
                between.entry(*pair).or_default().add(*tally);
            }
        }
        let rate = |((pair, real), sign): ((&Pair, &Tally), usize)| {
            let chance = between.get(pair)?;
            let by_chance = f64::from(chance.passed[sign] + 1) / f64::from(chance.tried);
            let rate = by_chance / (f64::from(real.passed[sign]) / f64::from(real.tried));
            let is_real = real.passed[sign] >= LEAST_PASSES && rate <= MOST_FALSE;
            is_real.then_some(((*pair, sign == 1), rate))
        };
        let patterns = within.iter().cartesian_product(0..2);
        Self(
            patterns
                .filter(|_| findings.len() > MISMATCHES)
                .filter_map(rate)
                .collect(),
        )
    }

    pub fn false_discovery_rate(&self, pair: Pair, passed: Passed) -> Result<f64, Gate> {
        self.0
            .get(&(pair, passed.is_positive))
            .copied()
            .ok_or(Gate::Reality)
    }

    /// Why the cohort gets no correlation questions, if it gets none.
    pub fn shortfall(&self, cohort: &[Person]) -> Option<MakeError> {
        let (people, windows) = (MISMATCHES + 1, LEAST_PASSES as usize);
        let at_hand: usize = cohort.iter().map(|person| person.windows.len()).sum();
        if cohort.len() < people || at_hand < windows {
            return Some(MakeError::TooFewForReality { people, windows });
        }
        self.0.is_empty().then_some(MakeError::NothingIsReal)
    }
}
