//! The usual mistakes, as changes to a recipe, to its slots, or to how the record is read.

use super::recipe::{Calc, Op, Period, Recipe, Stat};
use super::slots::Slots;
use super::solver::{Attempt, Misreadings};
use std::collections::BTreeSet;
use vitalscope_model::{Record, Source, glossary};

/// How many like-named indicators or events are tried. Each adds to the chance of a false match.
const MAX_LOOKALIKES: usize = 3;
/// The ways in which a window's two ends can be off by a day.
const MOVES: [(i32, i32); 6] = [(-1, -1), (1, 1), (-1, 0), (1, 0), (0, -1), (0, 1)];
/// A unit, and the factor to another in which its readings are often given.
const CONVERSIONS: [(&str, f64); 9] = [
    ("min", 1.0 / 60.0),
    ("minutes", 1.0 / 60.0),
    ("h", 60.0),
    ("hours", 60.0),
    ("s", 1.0 / 60.0),
    ("km", 1000.0),
    ("m", 0.001),
    ("kg", 2.204_62),
    ("kcal", 4.184),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    OffByADay,
    EventInBaseline,
    Swapped,
    MedianForMean,
    SampleSd,
    Percentage,
    Sign,
    Unit,
    OtherIndicator,
    OtherEvent,
    Borderline,
    Interruptions,
}

impl Slip {
    /// As addresses and the translation files have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::OffByADay => "off-by-a-day",
            Self::EventInBaseline => "event-in-baseline",
            Self::Swapped => "swapped",
            Self::MedianForMean => "median-for-mean",
            Self::SampleSd => "sample-sd",
            Self::Percentage => "percentage",
            Self::Sign => "wrong-sign",
            Self::Unit => "wrong-unit",
            Self::OtherIndicator => "other-indicator",
            Self::OtherEvent => "other-event",
            Self::Borderline => "borderline-as-abnormal",
            Self::Interruptions => "interruptions",
        }
    }
}

/// The recipe with `change` applied to every part of it.
fn rewritten(recipe: &Recipe, change: &impl Fn(&mut Recipe)) -> Recipe {
    let mut recipe = Recipe {
        op: recipe.op.clone(),
        inputs: recipe
            .inputs
            .iter()
            .map(|input| rewritten(input, change))
            .collect(),
    };
    change(&mut recipe);
    recipe
}

fn replaced(recipe: &Recipe, old: &Op, new: &Op) -> Recipe {
    rewritten(recipe, &|part| {
        if part.op == *old {
            part.op = new.clone();
        }
    })
}

fn add_periods(recipe: &Recipe, periods: &mut Vec<Period>) {
    if let Op::Window(period, _) = recipe.op
        && !periods.contains(&period)
    {
        periods.push(period);
    }
    for input in &recipe.inputs {
        add_periods(input, periods);
    }
}

/// The last operation that changes the value.
fn last_operation(recipe: &Recipe) -> &Op {
    match recipe.op {
        Op::Round(_) => last_operation(&recipe.inputs[0]),
        _ => &recipe.op,
    }
}

fn of_windows(recipe: &Recipe) -> Vec<(Slip, Recipe)> {
    let mut periods = Vec::new();
    add_periods(recipe, &mut periods);
    let mut slipped = Vec::new();
    for period in &periods {
        let window = Op::Window(*period, (0, 0));
        let moves = if let Period::Day(_) = period {
            &MOVES[..2]
        } else {
            &MOVES
        };
        for moved in moves {
            slipped.push((
                Slip::OffByADay,
                replaced(recipe, &window, &Op::Window(*period, *moved)),
            ));
        }
        if let Period::Before(days) = period {
            let longer = Op::Window(Period::BeforeAndDuring(*days), (0, 0));
            slipped.push((Slip::EventInBaseline, replaced(recipe, &window, &longer)));
        }
    }
    for both_ends in MOVES[..2].iter().filter(|_| periods.len() > 1) {
        let move_all = |part: &mut Recipe| {
            if let Op::Window(_, moved) = &mut part.op {
                *moved = *both_ends;
            }
        };
        slipped.push((Slip::OffByADay, rewritten(recipe, &move_all)));
    }
    slipped
}

/// Slips in the last sum of an answer that is one measured number.
fn of_the_figure(recipe: &Recipe, unit: &str) -> Vec<(Slip, Recipe)> {
    let times = |factor: f64| recipe.clone().calc(Calc::Times, factor);
    let last = last_operation(recipe);
    let mut slipped = Vec::new();
    match last {
        Op::Calc(Calc::Percent | Calc::Change | Calc::HeldWithin(..)) => {
            slipped.push((Slip::Percentage, times(0.01)))
        }
        Op::Calc(Calc::Ratio) => slipped.push((Slip::Percentage, times(100.0))),
        _ => {
            let conversions = CONVERSIONS.iter().filter(|(from, _)| *from == unit);
            slipped.extend(conversions.map(|(_, factor)| (Slip::Unit, times(*factor))));
        }
    }
    // For a difference, the wrong sign and the swap are one slip.
    if *last != Op::Calc(Calc::Minus) {
        slipped.push((Slip::Sign, times(-1.0)));
    }
    slipped
}

fn words(name: &str) -> BTreeSet<String> {
    let lower = glossary::words(name).to_lowercase();
    let (latin, other): (String, String) = lower.chars().partition(char::is_ascii);
    let latin = latin
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    latin
        .map(str::to_owned)
        .chain(other.chars().map(String::from))
        .collect()
}

/// The likeliest of the others, among those that share at least half of the two names' words.
fn lookalikes<'a, T>(name: &str, others: impl Iterator<Item = (T, &'a str)>) -> Vec<T> {
    let own = words(name);
    let likeness = |other: &str| {
        let other = words(other);
        2.0 * own.intersection(&other).count() as f64 / (own.len() + other.len()) as f64
    };
    let mut alike: Vec<_> = others
        .map(|(other, name)| (likeness(name), other))
        .collect();
    alike.retain(|(likeness, _)| *likeness >= 0.5);
    alike.sort_by(|a, b| b.0.total_cmp(&a.0));
    alike
        .into_iter()
        .take(MAX_LOOKALIKES)
        .map(|(_, other)| other)
        .collect()
}

fn of_slots(right: &Attempt, record: &Record) -> Vec<(Slip, Slots)> {
    let slots = &right.slots;
    let reads_labs = right.recipe.uses(&|op| matches!(op, Op::Labs(_)));
    let source = if reads_labs {
        Source::Lab
    } else {
        Source::Device
    };
    let mut slipped = Vec::new();
    for (nth, key) in slots.indicators.iter().enumerate() {
        let others = record
            .series
            .iter()
            .filter(|series| series.source == source && !slots.indicators.contains(&series.key));
        for other in lookalikes(key, others.map(|series| (&series.key, series.key.as_str()))) {
            let mut slots = slots.clone();
            slots.indicators[nth].clone_from(other);
            slipped.push((Slip::OtherIndicator, slots));
        }
    }
    for (nth, event) in slots.events.iter().enumerate() {
        let others = record
            .events
            .iter()
            .map(|event| event.name.as_str())
            .enumerate();
        for other in lookalikes(
            &record.events[*event].name,
            others.filter(|(other, _)| !slots.events.contains(other)),
        ) {
            let mut slots = slots.clone();
            slots.events[nth] = other;
            slipped.push((Slip::OtherEvent, slots));
        }
    }
    slipped
}

/// Every way of making one slip in a working. `is_measure` says that its answer is one number, and
/// not a count.
pub fn all(right: &Attempt, record: &Record, is_measure: bool) -> Vec<(Slip, Attempt)> {
    let recipe = &right.recipe;
    let swap = |part: &mut Recipe| {
        if let Op::Calc(Calc::Minus | Calc::Change) = part.op {
            part.inputs.reverse();
        }
    };
    let mut recipes = of_windows(recipe);
    recipes.extend([
        (Slip::Swapped, rewritten(recipe, &swap)),
        (
            Slip::MedianForMean,
            replaced(recipe, &Op::Stat(Stat::Mean), &Op::Stat(Stat::Median)),
        ),
        (
            Slip::SampleSd,
            replaced(recipe, &Op::Stat(Stat::Sd), &Op::Stat(Stat::SampleSd)),
        ),
    ]);
    if is_measure {
        let series = right
            .slots
            .indicators
            .first()
            .and_then(|key| record.find(Source::Device, key));
        recipes.extend(of_the_figure(
            recipe,
            series.map_or("", |series| &series.unit),
        ));
    }

    let mut slipped = Vec::new();
    for (slip, recipe) in recipes {
        slipped.push((
            slip,
            Attempt {
                recipe,
                ..right.clone()
            },
        ));
    }
    for (slip, slots) in of_slots(right, record) {
        slipped.push((
            slip,
            Attempt {
                slots,
                ..right.clone()
            },
        ));
    }
    for (slip, borderline_is_abnormal) in [(Slip::Borderline, true), (Slip::Interruptions, false)] {
        let misreadings = Misreadings {
            borderline_is_abnormal,
            interruptions_end_events: !borderline_is_abnormal,
        };
        slipped.push((
            slip,
            Attempt {
                misreadings,
                ..right.clone()
            },
        ));
    }
    slipped.retain(|(_, attempt)| attempt != right);
    slipped
}
