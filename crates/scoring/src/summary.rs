//! A run's totals and slices.

use super::about::About;
use super::baselines::{self, Floor};
use super::benchmark::Benchmark;
use super::item::{Graded, Item, Outcome};
use super::reading::{ReadBy, Status};
use super::repeats::Repeats;
use super::statistics::{Figure, Scale, influences, wilson};
use super::variants;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vitalscope_model::measure::mean;
use vitalscope_model::{Question, Run};

/// A score rests on luck if more than this share of it, and so many points, are lucky.
const LUCKY_SHARE: f64 = 0.5;
const LUCKY_POINTS: f64 = 0.05;

/// A sort key for a facet's values, in which `user_9` comes before `user_10`.
pub fn facet_order(about: &About, facet: &str, value: &str) -> (usize, String) {
    let place = match facet {
        "person" => Some(value.len()),
        "outcome" => Outcome::ALL
            .iter()
            .position(|outcome| outcome.name() == value),
        "kind" | "status" => None,
        _ => about
            .ordered_values
            .iter()
            .position(|known| *known == value),
    };
    (place.unwrap_or(usize::MAX), value.into())
}

/// A run's headline figures, from 0 to 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Total {
    /// The mean over questions.
    pub score: Option<f64>,
    /// The mean over the dimensions, where the benchmark has them.
    pub by_dimension: Option<f64>,
    /// The total if every item that needs a judge got 0, and if every one got 1.
    pub low: Option<f64>,
    /// The second of those.
    pub high: Option<f64>,
    /// Whether any item needs a judge.
    pub estimate: bool,
}

/// The score on some of the questions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    /// The (facet, value) pairs that select its items.
    pub filter: Vec<(String, String)>,
    /// Their mean, with its interval and floor.
    pub figure: Figure,
    /// Whether any of them needs a judge.
    pub estimate: bool,
}

/// All of a run's totals and slices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The headline figures.
    pub total: Total,
    /// How many the bank has.
    pub questions: usize,
    /// How many have a reply.
    pub answered: usize,
    /// The mean over questions.
    pub overall: Figure,
    /// The mean over the dimensions.
    pub by_dimension: Figure,
    /// Over the items that the rules alone decide.
    pub rule_scored: Figure,
    /// How many failures are left out of the total, and what it is with them as 0.
    pub failed: usize,
    /// The mean with failed requests as 0, if the total leaves some out.
    pub failures_as_zero: Figure,
    /// Over the questions that have a reply.
    pub of_answered: Figure,
    /// For multiple choice, as its paper reports.
    pub wilson: Option<(f64, f64)>,
    /// The harmonic mean of the scores on false and on true premises.
    pub inducement: Figure,
    /// Each variant of the questions, less the plain one.
    pub variants: Vec<(String, Figure)>,
    /// None where each question was asked once.
    pub repeats: Option<Repeats>,
    /// It has no floor, since the baselines are read carefully only on request.
    pub careful: Figure,
    /// Each as a share of the total, with its number of items.
    pub lost: (f64, usize),
    /// The share of the total that the official rules give too generously, and on how many items.
    pub lucky: (f64, usize),
    /// Items whose careful reading is unsure, and so are neither.
    pub unsure: usize,
    /// How many items wait for a judge.
    pub need_judge: usize,
    /// The user's own judges, whose verdicts are in the total.
    pub judges: Vec<String>,
    /// Items that the harness which wrote the file scored otherwise.
    pub differ: usize,
    /// How many items have each outcome.
    pub outcomes: Vec<(Outcome, usize)>,
    /// By facet, and then by crossed facets.
    pub slices: Vec<Slice>,
    /// For each letter, how often it was chosen and how often it is the gold.
    pub letters: Vec<(char, f64, usize)>,
    /// Each over the questions that are in the total.
    pub baselines: Vec<Floor>,
    /// A digest of the bank's questions and answers.
    pub bank_digest: String,
}

type Pair<'a> = (&'a Question, &'a Item);

fn scores<'a>(pairs: impl IntoIterator<Item = &'a Pair<'a>>) -> Vec<(&'a str, f64)> {
    pairs
        .into_iter()
        .filter_map(|(question, item)| Some((question.person(), item.score?)))
        .collect()
}

/// Each baseline's mean over those of the questions that have a score.
fn baselines_of(pairs: &[Pair]) -> Vec<Floor> {
    let scored = pairs.iter().filter(|(_, item)| item.score.is_some());
    baselines::means(scored.map(|(_, item)| &item.baselines))
}

fn mean_of(pairs: &[Pair], figure: fn(&Item) -> Option<f64>) -> Option<f64> {
    mean(
        &pairs
            .iter()
            .filter_map(|(_, item)| figure(item))
            .collect::<Vec<_>>(),
    )
}

/// The rows that some (facet, value) pairs select.
type Group<T> = (Vec<(String, String)>, Vec<T>);

/// Groups by the values of some facets, leaving out what lacks one.
pub fn grouped<'a, T: Copy>(
    about: &About,
    rows: &[T],
    question: impl Fn(T) -> &'a Question,
    facets: &[&str],
) -> Vec<Group<T>> {
    let mut groups = BTreeMap::<Vec<&str>, Vec<T>>::new();
    for row in rows {
        if let Some(values) = facets
            .iter()
            .map(|facet| question(*row).facets.get(facet))
            .collect()
        {
            groups.entry(values).or_default().push(*row);
        }
    }
    let filter = |values: Vec<&str>| {
        facets
            .iter()
            .zip(values)
            .map(|(facet, value)| ((*facet).to_owned(), value.to_owned()))
            .collect()
    };
    let mut groups: Vec<Group<T>> = groups
        .into_iter()
        .map(|(values, rows)| (filter(values), rows))
        .collect();
    groups.sort_by_cached_key(|(filter, _)| {
        filter
            .iter()
            .map(|(facet, value)| facet_order(about, facet, value))
            .collect::<Vec<_>>()
    });
    groups
}

fn by_dimension(about: &About, pairs: &[Pair]) -> Figure {
    let mut groups = grouped(about, pairs, |pair| pair.0, &["dimension"]);
    let is_listed = |filter: &[(String, String)]| about.dimensions.contains(&filter[0].1.as_str());
    let has_listed = groups.iter().any(|(filter, _)| is_listed(filter));
    groups
        .retain(|(filter, pairs)| (!has_listed || is_listed(filter)) && !scores(pairs).is_empty());
    let weight = 1.0 / groups.len() as f64;
    let (means, shares): (Vec<_>, Vec<_>) = groups
        .iter()
        .map(|(_, pairs)| influences(&scores(pairs), weight))
        .unzip();
    let mut floors = Vec::<Floor>::new();
    for floor in groups.iter().flat_map(|(_, pairs)| baselines_of(pairs)) {
        let score = floor.score * weight;
        match floors.iter_mut().find(|known| known.name == floor.name) {
            Some(known) => known.score += score,
            None => floors.push(Floor { score, ..floor }),
        }
    }
    Figure {
        floor: baselines::best(&floors),
        ..Figure::new(
            mean(&means).unwrap_or_default(),
            &shares.concat(),
            Scale::Score,
        )
    }
}

fn failures_as_zero(pairs: &[Pair]) -> Figure {
    figure_by(pairs, |item| item.score_or_failure(ReadBy::Official))
}

fn inducement(pairs: &[Pair]) -> Figure {
    let on = |premise| {
        scores(
            pairs
                .iter()
                .filter(|(question, _)| question.facets.get("premise") == Some(premise)),
        )
    };
    let on_false = on("false");
    let on_true = on("true");
    let a = influences(&on_false, 1.0).0;
    let b = influences(&on_true, 1.0).0;
    if a.is_nan() || b.is_nan() {
        return Figure::default();
    }
    // The delta method: each rate's error counts by the harmonic mean's slope in it.
    let sum = (a + b).max(f64::MIN_POSITIVE);
    let shares = [
        influences(&on_false, 2.0 * (b / sum).powi(2)).1,
        influences(&on_true, 2.0 * (a / sum).powi(2)).1,
    ];
    Figure::new(2.0 * a * b / sum, &shares.concat(), Scale::Score)
}

fn letters(benchmark: &dyn Benchmark, pairs: &[Pair]) -> Vec<(char, f64, usize)> {
    let mut letters: Vec<_> = benchmark
        .about()
        .letters
        .iter()
        .map(|letter| (*letter, 0.0, 0))
        .collect();
    if letters.is_empty() {
        return letters;
    }
    for (question, item) in pairs {
        let gold = benchmark
            .solution(question)
            .unwrap_or_default()
            .answer
            .concat();
        for (letter, chosen, golds) in &mut letters {
            let reads = item
                .attempts
                .iter()
                .filter_map(|attempt| attempt.grade.official.read.as_ref());
            let times = reads.filter(|read| read.starts_with(*letter)).count();
            *chosen += times as f64 / item.attempts.len().max(1) as f64;
            *golds += usize::from(gold.starts_with(*letter));
        }
    }
    letters
}

fn count(pairs: &[Pair], is_counted: impl Fn(&Item) -> bool) -> usize {
    pairs.iter().filter(|(_, item)| is_counted(item)).count()
}

/// The mean over the questions for which `score` has one, with its floor.
fn figure_by(pairs: &[Pair], score: impl Fn(&Item) -> Option<f64>) -> Figure {
    let (mut scores, mut earned) = (Vec::new(), Vec::new());
    for (question, item) in pairs {
        if let Some(score) = score(item) {
            scores.push((question.person(), score));
            earned.push(&item.baselines);
        }
    }
    Figure {
        floor: baselines::best(&baselines::means(earned)),
        ..Figure::of(&scores)
    }
}

fn figure_of(pairs: &[Pair], is_counted: impl Fn(&Item) -> bool) -> Figure {
    figure_by(pairs, |item| item.score.filter(|_| is_counted(item)))
}

fn needs_judge(item: &Item) -> bool {
    item.status >= Status::Estimated
}

/// The share of the total by which the two readings differ in one direction, and on how many items.
fn gap(items: &[Item], sign: f64, scored: usize) -> (f64, usize) {
    let gaps: Vec<_> = items
        .iter()
        .map(|item| item.gap() * sign)
        .filter(|gap| *gap > 0.0)
        .collect();
    (
        gaps.iter().sum::<f64>().abs() / scored.max(1) as f64,
        gaps.len(),
    )
}

fn outcomes(items: &[Item]) -> Vec<(Outcome, usize)> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item.outcome).or_default() += 1;
    }
    counts.into_iter().collect()
}

fn slices(about: &About, pairs: &[Pair]) -> Vec<Slice> {
    let single_facets = about.facets.iter().map(std::slice::from_ref);
    let mut slices = Vec::new();
    for facets in single_facets.chain(about.crossed_facets.iter().copied()) {
        for (filter, pairs) in grouped(about, pairs, |pair| pair.0, facets) {
            slices.push(Slice {
                filter,
                figure: figure_of(&pairs, |_| true),
                estimate: count(&pairs, needs_judge) > 0,
            });
        }
    }
    slices
}

impl Summary {
    /// Without the people and the kinds, which are too many for a table.
    pub fn main_slices(&self) -> impl Iterator<Item = &Slice> {
        let slices = self.slices.iter();
        slices.filter(|slice| !["person", "kind"].contains(&slice.filter[0].0.as_str()))
    }

    /// Sums up a graded run.
    pub fn new(run: &Run, graded: &Graded) -> Self {
        let about = graded.benchmark.about();
        let pairs: Vec<Pair> = run.bank.questions.iter().zip(&graded.items).collect();
        let overall = figure_of(&pairs, |_| true);
        let by_dimension = by_dimension(about, &pairs);
        let need_judge = count(&pairs, needs_judge);
        let failed = count(&pairs, |item| item.status == Status::Error);
        Self {
            total: Total {
                score: overall.mean,
                by_dimension: by_dimension.mean,
                low: mean_of(&pairs, |item| item.bounds.map(|bounds| bounds.0)),
                high: mean_of(&pairs, |item| item.bounds.map(|bounds| bounds.1)),
                estimate: need_judge > 0,
            },
            questions: pairs.len(),
            answered: count(&pairs, |item| item.status != Status::Missing),
            rule_scored: figure_of(&pairs, |item| item.status == Status::Scored),
            failed,
            failures_as_zero: if failed > 0 {
                failures_as_zero(&pairs)
            } else {
                Figure::default()
            },
            of_answered: figure_of(&pairs, |item| item.status != Status::Missing),
            wilson: about
                .chance()
                .and(overall.mean)
                .map(|share| wilson(share, overall.n as f64)),
            inducement: inducement(&pairs),
            variants: variants::against_plain(&pairs),
            repeats: Repeats::of(&pairs),
            careful: Figure {
                floor: None,
                ..figure_by(&pairs, |item| item.careful)
            },
            lost: gap(&graded.items, 1.0, overall.n),
            lucky: gap(&graded.items, -1.0, overall.n),
            unsure: count(&pairs, Item::is_unsure),
            differ: count(&pairs, |item| item.recorded.is_some()),
            outcomes: outcomes(&graded.items),
            slices: slices(about, &pairs),
            letters: letters(graded.benchmark, &pairs),
            overall,
            by_dimension,
            need_judge,
            judges: run.judges(),
            baselines: baselines_of(&pairs),
            bank_digest: graded.bank_digest.clone(),
        }
    }

    /// How many questions have this outcome.
    pub fn count(&self, outcome: Outcome) -> usize {
        let own = self.outcomes.iter().find(|(own, _)| *own == outcome);
        own.map_or(0, |(_, count)| *count)
    }

    /// Whether most of the official score is points that a careful reader would not give.
    pub fn rests_on_luck(&self) -> bool {
        let (lucky, _) = self.lucky;
        lucky >= LUCKY_POINTS
            && self
                .total
                .score
                .is_some_and(|total| lucky > LUCKY_SHARE * total)
    }

    /// The slices by exactly these facets.
    pub fn slices_by(&self, facets: &[&str]) -> Vec<Slice> {
        let is_by = |slice: &&Slice| slice.filter.iter().map(|(facet, _)| facet).eq(facets);
        self.slices.iter().filter(is_by).cloned().collect()
    }
}
