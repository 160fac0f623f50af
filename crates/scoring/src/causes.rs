//! Where a run's points went: replies that could earn nothing, and groups of questions on which it
//! does worse than chance would explain.

use crate::benchmark::Benchmark;
use crate::item::{Item, Outcome};
use crate::statistics::ln_chance_of_at_least;
use serde::{Deserialize, Serialize};
use statrs::distribution::{Binomial, DiscreteCDF};
use std::collections::BTreeMap;
use vitalscope_model::Facets;
use vitalscope_model::Question;
use vitalscope_model::measure::mean;

/// How often a run with no pattern may be told that it has one, over all the groups tried.
const FALSE_ALARMS: f64 = 0.05;
const SMALLEST_GROUP: usize = 4;
/// A group that is behind by less than this is not worth a sentence, however sure that is.
const SMALLEST_GAP: f64 = 0.1;
const MAX_CAUSES: usize = 5;
/// The share of random wrong numbers that fit some slip. It measures about half of this.
const SLIPS_BY_CHANCE: f64 = 0.02;

/// One reason why a run lost points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    /// The filter that selects its items.
    pub facet: String,
    /// That facet's value.
    pub value: String,
    /// How many it has.
    pub items: usize,
    /// As a share of the total. For a group, it is what scoring as well as the rest would gain.
    pub lost: f64,
    /// For a group, its mean score, and that of the questions in no such group.
    pub scores: Option<(f64, f64)>,
}

/// For each question, its facets and its traits.
pub fn groups(benchmark: &dyn Benchmark, questions: &[Question]) -> Vec<Facets> {
    let groups_of = |question: &Question| {
        let mut groups = benchmark.traits(question);
        for facet in benchmark.about().facets {
            groups.add(facet, question.facets.get(facet).unwrap_or_default());
        }
        groups
    };
    questions.iter().map(groups_of).collect()
}

/// One question of a run.
pub struct Subject<'a> {
    /// Its grade.
    pub item: &'a Item,
    /// Its facets and its traits.
    pub groups: &'a Facets,
    /// None until its reply has been worked again, and then the slip that it fits, if any.
    pub slip: Option<Option<&'a str>>,
}

impl Subject<'_> {
    fn shortfall(&self) -> f64 {
        1.0 - self.item.score.unwrap_or(1.0)
    }
}

/// `losses` has what each of its items lost.
fn counted(facet: &str, value: &str, losses: &[f64], scored: f64) -> Option<Cause> {
    let lost = losses.iter().sum::<f64>() / scored;
    (lost > 0.0).then(|| Cause {
        facet: facet.into(),
        value: value.into(),
        items: losses.len(),
        lost,
        scores: None,
    })
}

/// These are counted and not inferred, so they need no test.
fn plain_losses(subjects: &[Subject], scored: f64) -> Vec<Cause> {
    let mut causes = Vec::new();
    for outcome in [
        Outcome::Missing,
        Outcome::Failed,
        Outcome::Empty,
        Outcome::CutOff,
    ] {
        let own = subjects
            .iter()
            .filter(|subject| subject.item.outcome == outcome);
        let losses: Vec<_> = own.map(Subject::shortfall).collect();
        causes.extend(counted("outcome", outcome.name(), &losses, scored));
    }
    let gaps = subjects.iter().map(|subject| subject.item.gap());
    let gaps: Vec<_> = gaps.filter(|gap| *gap > 0.0).collect();
    causes.extend(counted("gap", "lost", &gaps, scored));
    causes
}

fn slips(subjects: &[Subject], scored: f64) -> Vec<Cause> {
    let mut losses = BTreeMap::<&str, Vec<f64>>::new();
    for subject in subjects {
        if let Some(Some(slip)) = subject.slip {
            losses.entry(slip).or_default().push(subject.shortfall());
        }
    }
    let checked = subjects
        .iter()
        .filter(|subject| subject.slip.is_some())
        .count();
    let Ok(by_chance) = Binomial::new(SLIPS_BY_CHANCE, checked as u64) else {
        return Vec::new();
    };
    // One reply is no pattern, however few were checked.
    losses.retain(|_, own| own.len() > 1 && by_chance.sf(own.len() as u64 - 1) < FALSE_ALARMS);
    let causes = losses
        .iter()
        .filter_map(|(slip, own)| counted("slip", slip, own, scored));
    causes.collect()
}

/// A question that has a reply and a score.
struct Answer {
    score: f64,
    is_missed: bool,
    /// Whether a group that has been found already holds it.
    is_explained: bool,
}

/// The answers that no group has yet explained.
#[derive(Default)]
struct Tally {
    answers: usize,
    misses: usize,
    score: f64,
}

impl Tally {
    fn of<'a>(answers: impl Iterator<Item = &'a Answer>) -> Self {
        let mut tally = Self::default();
        for answer in answers.filter(|answer| !answer.is_explained) {
            tally.answers += 1;
            tally.misses += usize::from(answer.is_missed);
            tally.score += answer.score;
        }
        tally
    }

    /// The logarithm of the chance that a random group of this size misses as many. None for a
    /// group that is too small, or not far behind the rest.
    fn ln_chance(&self, all: &Self) -> Option<f64> {
        let others = all.answers - self.answers;
        let gap = (all.score - self.score) / others as f64 - self.score / self.answers as f64;
        (self.answers.min(others) >= SMALLEST_GROUP && gap >= SMALLEST_GAP).then(|| {
            let [hits, drawn, marked, all] =
                [self.misses, self.answers, all.misses, all.answers].map(|count| count as u64);
            ln_chance_of_at_least(hits, drawn, marked, all)
        })
    }
}

/// Takes the least likely group, sets its questions aside, and looks again. So a group that only
/// overlaps a failing one is not reported too.
fn patterns(subjects: &[Subject], scored: f64) -> Vec<Cause> {
    let mut answers = Vec::new();
    let mut groups = BTreeMap::<&(String, String), Vec<usize>>::new();
    for Subject {
        item, groups: own, ..
    } in subjects
    {
        let Some(score) = item.score_if_answered() else {
            continue;
        };
        for group in &own.0 {
            groups.entry(group).or_default().push(answers.len());
        }
        answers.push(Answer {
            score,
            is_missed: item.outcome != Outcome::Right,
            is_explained: false,
        });
    }
    groups.retain(|_, members| members.len() >= SMALLEST_GROUP);
    let limit = (FALSE_ALARMS / groups.len() as f64).ln();

    let mut found = Vec::new();
    while found.len() < MAX_CAUSES {
        let all = Tally::of(answers.iter());
        let tested = groups.iter().filter_map(|(group, members)| {
            let own = Tally::of(members.iter().map(|member| &answers[*member]));
            Some((own.ln_chance(&all)?, *group, members))
        });
        let least_likely = tested.min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, group, members)) = least_likely.filter(|(chance, ..)| *chance < limit) else {
            break;
        };
        for member in members {
            answers[*member].is_explained = true;
        }
        found.push((group, members));
    }

    let rest = Tally::of(answers.iter());
    let rest = rest.score / rest.answers as f64;
    let mut causes = Vec::new();
    for ((facet, value), members) in found {
        let scores: Vec<_> = members
            .iter()
            .map(|member| answers[*member].score)
            .collect();
        let own = mean(&scores).unwrap_or_default();
        causes.push(Cause {
            facet: facet.clone(),
            value: value.clone(),
            items: members.len(),
            lost: (rest - own) * members.len() as f64 / scored,
            scores: Some((own, rest)),
        });
    }
    causes
}

/// The costliest comes first. Two causes can share items, so their points do not add up.
pub fn find(subjects: &[Subject]) -> Vec<Cause> {
    let scored = subjects
        .iter()
        .filter(|subject| subject.item.score.is_some())
        .count() as f64;
    let mut causes = plain_losses(subjects, scored);
    causes.extend(slips(subjects, scored));
    causes.extend(patterns(subjects, scored));
    causes.sort_by(|a, b| b.lost.total_cmp(&a.lost));
    causes.truncate(MAX_CAUSES);
    causes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reading::Status;
    use fastrand::Rng;

    fn item(is_right: bool) -> Item {
        let score = Some(f64::from(u8::from(is_right)));
        Item {
            status: Status::Scored,
            outcome: if is_right {
                Outcome::Right
            } else {
                Outcome::Wrong
            },
            score,
            careful: score,
            bounds: None,
            recorded: None,
            attempts: Vec::new(),
            baselines: Vec::new(),
        }
    }

    /// Kinds 0 to 2 are those about a month.
    fn bank() -> Vec<Facets> {
        let question = |n: usize| {
            let mut facets = Facets::default();
            facets.add("person", &(n / 50).to_string());
            facets.add("kind", &(n % 37).to_string());
            facets.add("window", if n % 37 < 3 { "month" } else { "day" });
            facets
        };
        (0..900).map(question).collect()
    }

    fn causes(
        mut is_right: impl FnMut(&Facets) -> bool,
        slip: fn(usize) -> Option<&'static str>,
    ) -> Vec<Cause> {
        let bank = bank();
        let items: Vec<_> = bank.iter().map(|facets| item(is_right(facets))).collect();
        let subject = |(n, (item, groups))| Subject {
            item,
            groups,
            slip: Some(slip(n)),
        };
        find(
            &items
                .iter()
                .zip(&bank)
                .enumerate()
                .map(subject)
                .collect::<Vec<_>>(),
        )
    }

    #[test]
    fn planted_failures_are_found_and_what_only_overlaps_them_is_not() {
        let mut rng = Rng::with_seed(1);
        let fails = |facets: &Facets| {
            facets.get("window") == Some("month") || facets.get("person") == Some("7")
        };
        let found = causes(|facets| !fails(facets) && rng.f64() < 0.7, |_| None);
        let named: Vec<_> = found
            .iter()
            .map(|cause| (&*cause.facet, &*cause.value, cause.items))
            .collect();
        assert_eq!(named, [("window", "month", 75), ("person", "7", 50)]);
        let (own, rest) = found[0].scores.unwrap();
        assert!(own == 0.0 && (rest - 0.7).abs() < 0.04);
        assert!((found[0].lost - rest * 75.0 / 900.0).abs() < 1e-12);
    }

    #[test]
    fn random_runs_yield_none_more_than_nine_times_in_ten() {
        let mut rng = Rng::with_seed(2);
        let is_alarm = |nth: &u32| {
            let accuracy = 0.1 + 0.008 * f64::from(*nth);
            !causes(|_| rng.f64() < accuracy, |_| None).is_empty()
        };
        let alarms = (0..100).filter(is_alarm).count();
        assert!(alarms < 10, "{alarms}");
    }

    #[test]
    fn a_slip_is_a_cause_only_if_it_fits_more_replies_than_chance_would() {
        let slip = |n| match n {
            0..60 => Some("swapped"),
            60..70 => Some("wrong-sign"),
            _ => None,
        };
        let found = causes(|_| false, slip);
        assert_eq!(
            Vec::from_iter(found.iter().map(|cause| &*cause.value)),
            ["swapped"]
        );
    }

    #[test]
    fn the_exact_test_gives_the_chance_of_the_tea_tasting() {
        assert!((ln_chance_of_at_least(4, 4, 4, 8).exp() - 1.0 / 70.0).abs() < 1e-12);
        assert!((ln_chance_of_at_least(3, 4, 4, 8).exp() - 17.0 / 70.0).abs() < 1e-12);
    }
}
