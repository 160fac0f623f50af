//! Discovers what could be asked about one person, and keeps what passes the gates.

use crate::cohort::{Pair, Person, Window};
use crate::gates::{EVERY_DAY, Gate, Passed, Weights, rho};
use crate::options;
use crate::survey::{self, Findings, Outcomes, Survey};
use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;
use vitalscope_dice::Dice;
use vitalscope_model::Span;
use vitalscope_wearableqa::made::{Asks, Category, Gates, LEAD, LEAST_RHO, Statistic, answer};
use vitalscope_wearableqa::raw::HISTORY_DAYS;

/// How many sets of five signals are compared in each window.
const COMPARISONS: usize = 4;
const SUMMARIES: [(&[&str], Statistic); 5] = [
    (&["rhr"], Statistic::Mean),
    (&["steps"], Statistic::Mean),
    (&["steps"], Statistic::Median),
    (&["sleep_duration"], Statistic::Mean),
    (&["rhr", "steps"], Statistic::PerThousand),
];

/// What became of one category's candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Funnel {
    /// How many there were.
    pub candidates: usize,
    /// How many the first gate removed, since they show no pattern that can be asked about.
    pub effect: usize,
    /// How many the second removed.
    pub robustness: usize,
    /// How many the third removed.
    pub reality: usize,
    /// How many of the rest are in the bank.
    pub kept: usize,
}

impl Funnel {
    pub(crate) fn add(&mut self, other: Self) {
        self.candidates += other.candidates;
        self.effect += other.effect;
        self.robustness += other.robustness;
        self.reality += other.reality;
    }
}

/// A question before it has words or options.
pub struct Candidate<'a> {
    pub person: &'a Person,
    pub window: Span,
    pub asks: Asks,
    pub answer: Value,
    pub gates: Option<Gates>,
}

/// All that was found of one person.
pub struct Discovery<'a> {
    person: &'a Person,
    seed: u64,
    pub candidates: Vec<Candidate<'a>>,
    pub funnels: BTreeMap<Category, Funnel>,
}

fn gates_of(survey: &Survey, pair: Pair, passed: Passed) -> Result<Gates, Gate> {
    Ok(Gates {
        bootstrap: passed.bootstrap,
        false_discovery_rate: survey.false_discovery_rate(pair, passed)?,
    })
}

fn pairs_of<'a>(keys: &'a [&'static str]) -> impl Iterator<Item = Pair> + 'a {
    keys.iter().tuple_combinations().map(|(a, b)| [*a, *b])
}

impl<'a> Discovery<'a> {
    pub fn of(person: &'a Person, findings: &Findings, survey: &Survey, seed: u64) -> Self {
        let mut found = Self {
            person,
            seed,
            candidates: Vec::new(),
            funnels: BTreeMap::new(),
        };
        for (window, outcomes) in person.windows.iter().zip(&findings.outcomes) {
            found.add_without_correlation(window);
            found.add_correlations(window, outcomes, survey);
            found.add_predictions(window, findings, survey);
        }
        // Windows overlap, so one pattern would otherwise be asked about twice.
        let mut dice = Dice::new(seed, &format!("{} candidates", person.id));
        let pattern = |one: &Candidate| {
            (
                one.asks.category as u8,
                one.asks.signals.clone(),
                one.answer.to_string(),
            )
        };
        found.candidates = dice
            .shuffled(found.candidates)
            .into_iter()
            .unique_by(pattern)
            .collect();
        found
    }

    fn count(&mut self, category: Category, removed_by: Option<Gate>) {
        let funnel = self.funnels.entry(category).or_default();
        funnel.candidates += 1;
        match removed_by {
            Some(Gate::Effect) => funnel.effect += 1,
            Some(Gate::Robustness) => funnel.robustness += 1,
            Some(Gate::Reality) => funnel.reality += 1,
            None => {}
        }
    }

    /// The answer, if it is one that options can state and is clear of every dead zone.
    fn label(&self, window: Span, asks: &Asks) -> Result<Value, Gate> {
        let view = self.person.view(window);
        let found = answer(view, asks).filter(|found| options::can_state(asks, &found.value));
        let mut found = found.ok_or(Gate::Effect)?;
        if let (Category::CrossSignalPrediction, [_, withheld]) = (asks.category, &asks.signals[..])
        {
            let real = view
                .extreme_weeks(withheld, 1.0)
                .filter(|real| real.value == found.value);
            found.margin = found.margin.min(real.ok_or(Gate::Effect)?.margin);
        }
        let is_clear = found.margin >= asks.category.dead_zone();
        is_clear.then_some(found.value).ok_or(Gate::Robustness)
    }

    fn offer(&mut self, window: &Window, asks: Asks, gates: Option<Gates>) {
        let labelled = self.label(window.span, &asks);
        self.count(asks.category, labelled.as_ref().err().copied());
        if let Ok(answer) = labelled {
            let (person, window) = (self.person, window.span);
            self.candidates.push(Candidate {
                person,
                window,
                asks,
                answer,
                gates,
            });
        }
    }

    fn offer_gated(&mut self, window: &Window, asks: Asks, gates: Result<Gates, Gate>) {
        match gates {
            Ok(gates) => self.offer(window, asks, Some(gates)),
            Err(gate) => self.count(asks.category, Some(gate)),
        }
    }

    fn add_without_correlation(&mut self, window: &Window) {
        use Category::*;
        let keys: Vec<_> = window.signals.keys().copied().collect();
        let mut all = Vec::new();
        for (signals, statistic) in SUMMARIES {
            all.push(Asks {
                statistic: Some(statistic),
                ..Asks::new(SignalSummary, signals)
            });
        }
        for key in &keys {
            let categories = [ExcursionCount, AnomalyEpisodes, RecoveryTime, TrendShape];
            all.extend(categories.map(|category| Asks::new(category, &[key])));
            let series = self.person.view(window.span).series(key);
            if series.is_some_and(|series| series.percentiles.is_some()) {
                all.push(Asks::new(CohortRelativeRisk, &[key]));
            }
        }
        all.push(Asks::new(FitnessPrediction, &["rhr", "steps"]));
        all.push(Asks::new(MultimodalPhenotype, &["rhr", "steps"]));
        let mut dice = self.person.dice(self.seed, window.span, "concordance");
        all.extend(some_of(&keys, 3, &mut dice).map(|three| Asks::new(SignalConcordance, &three)));
        for asks in all {
            if asks.signals.iter().all(|key| keys.contains(&key.as_str())) {
                self.offer(window, asks, None);
            }
        }
    }

    fn add_correlations(&mut self, window: &Window, outcomes: &Outcomes, survey: &Survey) {
        for (pair, outcome) in outcomes {
            let gates = outcome.and_then(|passed| gates_of(survey, *pair, passed));
            self.offer_gated(window, Asks::new(Category::SignedCorrelation, pair), gates);
        }
        let keys: Vec<_> = window.signals.keys().copied().collect();
        let mut dice = self.person.dice(self.seed, window.span, "comparisons");
        for five in (0..COMPARISONS).filter_map(|_| some_of(&keys, 5, &mut dice)) {
            for (category, size) in [
                (Category::StrongestPair, 2),
                (Category::StrongestTriplet, 3),
            ] {
                let gates = self.comparison(window, outcomes, survey, (&five, size));
                self.offer_gated(window, Asks::new(category, &five), gates);
            }
        }
    }

    /// The winner must lead robustly, and each of its pairs must pass every gate by itself.
    fn comparison(
        &self,
        window: &Window,
        outcomes: &Outcomes,
        survey: &Survey,
        (keys, size): (&[&'static str], usize),
    ) -> Result<Gates, Gate> {
        let groups: Vec<_> = keys.iter().copied().combinations(size).collect();
        let strengths = |weights: &Weights| {
            let size_of = |[a, b]: Pair| rho(&window.signals[a], &window.signals[b], weights).abs();
            let sizes: BTreeMap<_, _> = pairs_of(keys).map(|pair| (pair, size_of(pair))).collect();
            let sum = |group: &Vec<_>| pairs_of(group).map(|pair| sizes[&pair]).sum::<f64>();
            let pairs = pairs_of(&groups[0]).count() as f64;
            Vec::from_iter(groups.iter().map(|group| sum(group) / pairs))
        };
        let whole = strengths(&EVERY_DAY);
        let best = whole
            .iter()
            .position_max_by(|a, b| a.total_cmp(b))
            .ok_or(Gate::Effect)?;
        let leads = |all: &[f64]| {
            all[best] >= LEAST_RHO
                && (0..all.len()).all(|nth| nth == best || all[best] - all[nth] >= LEAD)
        };
        if !leads(&whole) {
            return Err(Gate::Effect);
        }
        let own = pairs_of(&groups[best]).map(|pair| Ok((pair, outcomes[&pair]?)));
        let own: Vec<_> = own.collect::<Result<_, Gate>>()?;
        let samples = survey::samples(self.person, window, self.seed);
        let bootstrap = samples.survival(|weights| leads(&strengths(weights)))?;
        let mut false_discovery_rate = 0.0;
        for (pair, passed) in own {
            false_discovery_rate = survey
                .false_discovery_rate(pair, passed)?
                .max(false_discovery_rate);
        }
        Ok(Gates {
            bootstrap,
            false_discovery_rate,
        })
    }

    /// Each pair is taken from the latest earlier window in which it passed.
    fn add_predictions(&mut self, window: &Window, findings: &Findings, survey: &Survey) {
        // The authors' renderer withholds the day before the window too.
        let shown = Span::new(window.span.first - HISTORY_DAYS, window.span.first - 2);
        let mut latest = BTreeMap::new();
        for (earlier, outcomes) in self.person.windows.iter().zip(&findings.outcomes) {
            if shown.contains(earlier.span.first) && shown.contains(earlier.span.last) {
                let passes = outcomes
                    .iter()
                    .filter_map(|(pair, outcome)| Some((*pair, outcome.ok()?)));
                latest.extend(passes.map(|(pair, passed)| (pair, (earlier.span, passed))));
            }
        }
        latest.retain(|pair, _| pair.iter().all(|key| window.signals.contains_key(key)));
        for ([a, b], (earlier, passed)) in latest {
            for signals in [[a, b], [b, a]] {
                let asks = Asks {
                    earlier_end: Some(earlier.last.to_string()),
                    ..Asks::new(Category::CrossSignalPrediction, &signals)
                };
                self.offer_gated(window, asks, gates_of(survey, [a, b], passed));
            }
        }
    }
}

/// So many of the keys, in their order. None if there are too few.
fn some_of(keys: &[&'static str], count: usize, dice: &mut Dice) -> Option<Vec<&'static str>> {
    let drawn = dice.shuffled(keys.iter().copied());
    Some(drawn.get(..count)?.iter().copied().sorted().collect())
}
