//! The ten values that a question's options state.

use crate::candidates::Candidate;
use crate::kinds::KINDS;
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};
use std::sync::LazyLock;
use vitalscope_dice::Dice;
use vitalscope_wearableqa::made::{Asks, Category, answer};

pub const OPTIONS: usize = 10;
/// Numbers lie one or two steps of rounding apart.
const WIDEST_GAP: i32 = 2;

/// Every answer that a category can have, each with its opposite. Options come in these twos, so
/// that having an opposite gives nothing away.
static ANSWERS: LazyLock<Vec<Vec<[Value; 2]>>> =
    LazyLock::new(|| KINDS.iter().map(|kind| answers(kind.category)).collect());

fn with_reverse(numbers: impl Iterator<Item = (i32, i32)>) -> Vec<[Value; 2]> {
    numbers
        .map(|(a, b)| [json!([a, b]), json!([b, a])])
        .collect()
}

/// Each way that three things can go down, stay or go up, but for all staying.
fn three_changes(names: [&str; 3]) -> Vec<[Value; 2]> {
    let all = Vec::from_iter(iproduct!(names, names, names).map(|three| json!(three)));
    let opposites = all.iter().zip(all.iter().rev()).take(all.len() / 2);
    opposites.map(|(a, b)| [a.clone(), b.clone()]).collect()
}

fn answers(category: Category) -> Vec<[Value; 2]> {
    use Category::*;
    let (sides, ways) = (["above", "below"], ["higher", "lower"]);
    match category {
        SignalSummary | StrongestPair | StrongestTriplet => Vec::new(),
        ExcursionCount => {
            let unequal = (0..=5)
                .tuple_combinations()
                .filter(|(a, b)| (2..=5).contains(&(a + b)));
            [with_reverse(unequal), vec![[json!([1, 1]), json!([2, 2])]]].concat()
        }
        AnomalyEpisodes => iproduct!(2..=3, 1..=4)
            .map(|(longest, runs)| sides.map(|side| json!([side, longest, runs])))
            .collect(),
        RecoveryTime => (1..=5)
            .map(|days| sides.map(|side| json!([side, days])))
            .collect(),
        TrendShape => three_changes(["falls", "holds", "rises"]),
        SignedCorrelation => iproduct!(["moderate", "strong"], ["earlier", "similar", "later"])
            .map(|(size, halves)| ["positive", "negative"].map(|sign| json!([sign, size, halves])))
            .collect(),
        CrossSignalPrediction => with_reverse((1..=4).tuple_combinations()),
        CohortRelativeRisk => [
            "below p10",
            "p10 to p25",
            "p25 to p75",
            "p75 to p90",
            "above p90",
        ]
        .map(|place| ways.map(|way| json!([place, way])))
        .into(),
        FitnessPrediction => iproduct!(ways, ["below p25", "p25 to p75", "above p75"])
            .map(|(steps, place)| ways.map(|heart| json!([heart, steps, place])))
            .collect(),
        SignalConcordance => three_changes(["lower", "steady", "higher"]),
        MultimodalPhenotype => iproduct!(sides, ["none", "one", "several"])
            .map(|(steps, flags)| sides.map(|heart| json!([heart, steps, flags])))
            .collect(),
    }
}

/// A summary's value, in steps of its rounding.
fn steps_of(asks: &Asks, value: &Value) -> Option<i32> {
    Some((value.as_f64()? / asks.precision()).round() as i32).filter(|steps| *steps < 1_000_000)
}

/// Whether ten options can be written around this answer.
pub fn can_state(asks: &Asks, value: &Value) -> bool {
    match asks.category {
        Category::SignalSummary => {
            steps_of(asks, value).is_some_and(|steps| steps >= WIDEST_GAP * OPTIONS as i32)
        }
        Category::StrongestPair | Category::StrongestTriplet => true,
        category => ANSWERS[category as usize]
            .iter()
            .any(|two| two.contains(value)),
    }
}

/// Ten numbers, of which `rank` lie below the right one.
fn numbers(right: i32, neighbour: Option<i32>, rank: usize, dice: &mut Dice) -> Vec<i32> {
    let mut all = vec![right];
    for (count, way) in [(rank, -1), (OPTIONS - 1 - rank, 1)] {
        let mut last = right;
        for _ in 0..count {
            let next = last + way * dice.between(1, WIDEST_GAP);
            // The neighbouring window's answer is never stepped over.
            last = neighbour.filter(|own| *own == last + way).unwrap_or(next);
            all.push(last);
        }
    }
    all
}

/// The right value, its opposite, the answer for the window before, and others of the wrong size.
/// `rank` is the place of a right number among its options.
pub fn values(candidate: &Candidate, rank: usize, dice: &mut Dice) -> Option<Vec<Value>> {
    let Candidate {
        asks,
        answer: right,
        ..
    } = candidate;
    let neighbour = answer(candidate.person.view(candidate.window).before(), asks);
    let neighbour = neighbour.map(|found| found.value).unwrap_or_default();
    let groups = |size| {
        asks.signals
            .iter()
            .combinations(size)
            .map(|group| json!(group))
            .collect()
    };
    Some(match asks.category {
        Category::SignalSummary => {
            let all = numbers(
                steps_of(asks, right)?,
                steps_of(asks, &neighbour),
                rank,
                dice,
            );
            let tenths = |steps: i32| (f64::from(steps) * asks.precision() * 10.0).round();
            all.into_iter()
                .map(|steps| json!(tenths(steps) / 10.0))
                .collect()
        }
        Category::StrongestPair => groups(2),
        Category::StrongestTriplet => groups(3),
        category => {
            let mut twos = dice.shuffled(&ANSWERS[category as usize]);
            twos.sort_by_key(|two| (!two.contains(right), !two.contains(&neighbour)));
            twos.into_iter().flatten().take(OPTIONS).cloned().collect()
        }
    })
}
