//! A run's totals and slices.

use super::statistics::{Figure, Scale, influences, wilson};
use super::{Graded, Item, Outcome};
use crate::grading::Status;
use crate::model::measure::mean;
use crate::model::{Question, Run};
use crate::{esl, wearableqa};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Values with an order of their own. Others are sorted by name.
#[rustfmt::skip]
const ORDERED: [&str; 22] = [
    "Lookup", "Trend", "Comparison", "Anomaly", "Explanation", "direct", "single_hop", "multi_hop",
    "multi_hop_temporal", "attribution", "easy", "mid", "hard", "single", "cross", "right", "partial", "wrong",
    "unreadable", "empty", "missing", "failed",
];

/// A sort key for a facet's values, in which `user_9` comes before `user_10`.
pub fn facet_order(facet: &str, value: &str) -> (usize, String) {
    let known = ORDERED
        .iter()
        .position(|known| *known == value)
        .filter(|_| facet != "kind");
    (
        known.unwrap_or(ORDERED.len() + if facet == "person" { value.len() } else { 0 }),
        value.into(),
    )
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Total {
    /// The mean over questions.
    pub score: Option<f64>,
    pub by_dimension: Option<f64>,
    /// The total if every item that needs a judge got 0, and if every one got 1.
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub estimate: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    /// The (facet, value) pairs that select its items.
    pub filter: Vec<(String, String)>,
    pub figure: Figure,
    pub estimate: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub total: Total,
    pub questions: usize,
    pub answered: usize,
    pub overall: Figure,
    pub by_dimension: Figure,
    /// Over the items that the rules alone decide.
    pub rule_scored: Figure,
    /// How many failures are left out of the total, and what it is with them as 0.
    pub failed: usize,
    pub failures_as_zero: Figure,
    /// Over the questions that have a reply.
    pub of_answered: Figure,
    /// For multiple choice, as its paper reports.
    pub wilson: Option<(f64, f64)>,
    /// The harmonic mean of the scores on false and on true premises.
    pub inducement: Figure,
    pub careful: Figure,
    /// Each as a share of the total, with its number of items.
    pub lost: (f64, usize),
    pub lucky: (f64, usize),
    /// Items whose careful reading is unsure, and so are neither.
    pub unsure: usize,
    pub need_judge: usize,
    /// The user's own judges, whose verdicts are in the total.
    pub judges: Vec<String>,
    /// Items that the harness which wrote the file scored otherwise.
    pub differ: usize,
    pub outcomes: Vec<(Outcome, usize)>,
    /// By facet, and then WearableQA's 2 × 2.
    pub slices: Vec<Slice>,
    /// For each letter, how often it was chosen and how often it is the gold.
    pub letters: Vec<(char, f64, usize)>,
}

type Pair<'a> = (&'a Question, &'a Item);

fn scores<'a>(pairs: impl IntoIterator<Item = &'a Pair<'a>>) -> Vec<(&'a str, f64)> {
    pairs
        .into_iter()
        .filter_map(|(question, item)| Some((question.person(), item.score?)))
        .collect()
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
            .map(|(facet, value)| facet_order(facet, value))
            .collect::<Vec<_>>()
    });
    groups
}

fn by_dimension(pairs: &[Pair]) -> Figure {
    let mut groups = grouped(pairs, |pair| pair.0, &["dimension"]);
    let is_one_of_five =
        |filter: &[(String, String)]| esl::DIMENSIONS.contains(&filter[0].1.as_str());
    let has_five = groups.iter().any(|(filter, _)| is_one_of_five(filter));
    groups.retain(|(filter, pairs)| {
        (!has_five || is_one_of_five(filter)) && !scores(pairs).is_empty()
    });
    let weight = 1.0 / groups.len() as f64;
    let (means, shares): (Vec<_>, Vec<_>) = groups
        .iter()
        .map(|(_, pairs)| influences(&scores(pairs), weight))
        .unzip();
    Figure::new(
        mean(&means).unwrap_or_default(),
        &shares.concat(),
        Scale::Score,
    )
}

fn failures_as_zero(pairs: &[Pair]) -> Figure {
    let score = |item: &Item| item.score.or((item.status == Status::Error).then_some(0.0));
    let scores: Vec<_> = pairs
        .iter()
        .filter_map(|(question, item)| Some((question.person(), score(item)?)))
        .collect();
    Figure::of(&scores)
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

fn letters(pairs: &[Pair]) -> Vec<(char, f64, usize)> {
    let mut letters = wearableqa::LETTERS.map(|letter| (letter, 0.0, 0));
    for (question, item) in pairs {
        let gold = wearableqa::gold_letter(question);
        for (letter, chosen, golds) in &mut letters {
            let reads = item
                .attempts
                .iter()
                .filter_map(|attempt| attempt.grade.official.read.as_ref());
            *chosen += reads.filter(|read| read.starts_with(*letter)).count() as f64
                / item.attempts.len().max(1) as f64;
            *golds += usize::from(gold == Some(*letter));
        }
    }
    letters.into()
}

impl Summary {
    pub fn new(run: &Run, graded: &Graded) -> Self {
        let about = run.bank.id.benchmark.about();
        let pairs: Vec<Pair> = run.bank.questions.iter().zip(&graded.items).collect();
        let count = |pairs: &[Pair], is: fn(&Item) -> bool| {
            pairs.iter().filter(|(_, item)| is(item)).count()
        };
        let needs_judge: fn(&Item) -> bool = |item| item.status >= Status::Estimated;
        let with =
            |is: fn(&Item) -> bool| Figure::of(&scores(pairs.iter().filter(|(_, item)| is(item))));
        let overall = with(|_| true);
        let by_dimension = by_dimension(&pairs);
        let need_judge = count(&pairs, needs_judge);
        let failed = count(&pairs, |item| item.status == Status::Error);
        let gap = |sign: f64| {
            let gaps: Vec<_> = graded
                .items
                .iter()
                .map(|item| item.gap() * sign)
                .filter(|gap| *gap > 0.0)
                .collect();
            (
                gaps.iter().sum::<f64>().abs() / overall.n.max(1) as f64,
                gaps.len(),
            )
        };
        let slice = |(filter, pairs): (_, Vec<Pair>)| Slice {
            filter,
            figure: Figure::of(&scores(&pairs)),
            estimate: count(&pairs, needs_judge) > 0,
        };
        let groupings = about
            .facets
            .iter()
            .map(std::slice::from_ref)
            .chain([&["group", "signal"][..]]);
        let mut outcomes = BTreeMap::new();
        graded
            .items
            .iter()
            .for_each(|item| *outcomes.entry(item.outcome).or_default() += 1);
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
            rule_scored: with(|item| item.status == Status::Scored),
            failed,
            failures_as_zero: if failed > 0 {
                failures_as_zero(&pairs)
            } else {
                Figure::default()
            },
            of_answered: with(|item| item.status != Status::Missing),
            wilson: about
                .chance
                .and(overall.mean)
                .map(|share| wilson(share, overall.n as f64)),
            inducement: inducement(&pairs),
            careful: Figure::of(
                &pairs
                    .iter()
                    .filter_map(|(question, item)| Some((question.person(), item.careful?)))
                    .collect::<Vec<_>>(),
            ),
            lost: gap(1.0),
            lucky: gap(-1.0),
            unsure: count(&pairs, Item::is_unsure),
            differ: count(&pairs, |item| item.recorded.is_some()),
            outcomes: outcomes.into_iter().collect(),
            slices: groupings
                .flat_map(|facets| grouped(&pairs, |pair| pair.0, facets))
                .map(slice)
                .collect(),
            letters: if about.chance.is_some() {
                letters(&pairs)
            } else {
                Vec::new()
            },
            overall,
            by_dimension,
            need_judge,
            judges: run.judges(),
        }
    }

    /// The slices by exactly these facets.
    pub fn slices_by(&self, facets: &[&str]) -> Vec<Slice> {
        let is_by = |slice: &&Slice| slice.filter.iter().map(|(facet, _)| facet).eq(facets);
        self.slices.iter().filter(is_by).cloned().collect()
    }
}

impl Slice {
    pub fn label(&self) -> String {
        crate::text::filter_label(&self.filter)
    }
}
