//! The operations that compute: statistics, arithmetic, smoothing, lines and correlations.

use super::items::{DECIMALS, Item, Items, Lack, Noun};
use super::recipe::{Calc, Stat};
use crate::exams::limits;
use vitalscope_model::measure::{self, deviation, mean, median, pearson};
use vitalscope_model::{Day, Span};

/// The first of the items that have the greatest key.
fn best<'i, 'a>(items: &'i Items<'a>, key: fn(f64) -> f64) -> Option<&'i Item<'a>> {
    let numbers = items.all.iter().filter(|item| item.value.is_finite());
    numbers.reduce(|best, item| {
        if key(item.value) > key(best.value) {
            item
        } else {
            best
        }
    })
}

fn entropy(counts: &[f64]) -> f64 {
    let total: f64 = counts.iter().sum();
    let shares = counts
        .iter()
        .filter(|count| **count > 0.0)
        .map(|count| count / total);
    -shares.map(|share| share * share.log2()).sum::<f64>()
}

/// For each day, of the line through the first item and the last.
fn slope(items: &Items) -> Option<f64> {
    let (first, last) = (items.all.first()?, items.all.last()?);
    Some((last.value - first.value) / f64::from(last.span.first.0 - first.span.first.0))
}

fn defined(value: f64) -> Result<f64, Lack> {
    if value.is_finite() {
        Ok(value)
    } else {
        Err(Lack::Undefined)
    }
}

pub(crate) fn stat<'a>(items: &Items<'a>, stat: Stat) -> Result<Items<'a>, Lack> {
    let values = items.values();
    let span = items.span().unwrap_or_default();
    let picked = |item: Option<&Item<'a>>| {
        Ok(Items {
            noun: Noun::Figure,
            ..items.like(vec![item.ok_or(Lack::Nothing)?.clone()])
        })
    };
    let figure = |value: Option<f64>, decimals| {
        Ok(Items::figure(
            defined(value.ok_or(Lack::Nothing)?)?,
            span,
            decimals,
        ))
    };
    let level = |value| {
        figure(value, DECIMALS).map(|level| Items {
            track: items.track,
            ..level
        })
    };
    let (highest, lowest) = (best(items, |value| value), best(items, |value| -value));
    match stat {
        Stat::Count => figure(Some(values.len() as f64), 0),
        Stat::Sum => figure(Some(values.iter().sum()), items.decimals),
        Stat::Mean => level(mean(&values)),
        Stat::Median => level(median(&values)),
        Stat::Range => figure(
            highest
                .zip(lowest)
                .map(|(high, low)| high.value - low.value),
            items.decimals,
        ),
        Stat::Sd => figure(deviation(&values, values.len()), DECIMALS),
        Stat::SampleSd => figure(deviation(&values, values.len().saturating_sub(1)), DECIMALS),
        Stat::Longest if values.is_empty() => figure(Some(0.0), 0),
        Stat::Max | Stat::Longest => picked(highest),
        Stat::Min => picked(lowest),
        Stat::Largest => picked(best(items, f64::abs)),
        Stat::First => picked(items.all.first()),
        Stat::Last => picked(items.all.last()),
        Stat::Slope => figure(slope(items), DECIMALS),
        Stat::FittedSlope => {
            let places: Vec<_> = (0..values.len()).map(|place| place as f64).collect();
            figure(measure::slope(&places, &values), DECIMALS)
        }
        Stat::Entropy => figure(Some(entropy(&values)), DECIMALS),
    }
}

fn apply(calc: Calc, a: &Item, b: &Item) -> f64 {
    match calc {
        Calc::Plus => a.value + b.value,
        Calc::Minus => a.value - b.value,
        Calc::Times => a.value * b.value,
        Calc::Ratio => a.value / b.value,
        Calc::Percent => a.value / b.value * 100.0,
        Calc::Change => (b.value - a.value) / a.value.abs() * 100.0,
        Calc::DaysBetween => f64::from(b.span.first.0) - f64::from(a.span.last.0),
        Calc::Overlap if a.span.overlaps(b.span) => {
            Span::new(a.span.first.max(b.span.first), a.span.last.min(b.span.last))
                .days()
                .into()
        }
        Calc::Overlap => 0.0,
        Calc::Size => a.value.abs(),
        Calc::NotBelowZero => a.value.max(0.0),
        Calc::HeldWithin(low, high) => a.value.clamp(low, high),
    }
}

/// The item of a list in order of days that falls on this one.
pub(crate) fn on_day<'i, 'a>(items: &'i [Item<'a>], day: Day) -> Option<&'i Item<'a>> {
    let index = items
        .binary_search_by_key(&day, |item| item.span.first)
        .ok()?;
    Some(&items[index])
}

/// A single figure meets every item of a list, and two lists meet day by day. For a sum that takes
/// one input, `left` and `right` are the same.
pub(crate) fn calc<'a>(calc: Calc, left: &Items<'a>, right: &Items<'a>) -> Result<Items<'a>, Lack> {
    let decimals = match calc {
        Calc::Ratio | Calc::Percent | Calc::Change => DECIMALS,
        Calc::DaysBetween | Calc::Overlap => 0,
        _ => left.decimals.max(right.decimals),
    };
    if let ([a], [b]) = (&left.all[..], &right.all[..])
        && (left.noun == Noun::Figure || right.noun == Noun::Figure || left.noun == Noun::Event)
    {
        return Ok(Items::figure(defined(apply(calc, a, b))?, a.span, decimals));
    }
    let list = if left.noun == Noun::Figure {
        right
    } else {
        left
    };
    let mut all = Vec::new();
    for item in &list.all {
        let value = match (left.noun, right.noun) {
            _ if std::ptr::eq(left, right) => Some(apply(calc, item, item)),
            (Noun::Figure, _) => Some(apply(calc, left.first()?, item)),
            (_, Noun::Figure) => Some(apply(calc, item, right.first()?)),
            _ => on_day(&right.all, item.span.first).map(|other| apply(calc, item, other)),
        };
        if let Some(value) = value.filter(|value| value.is_finite()) {
            all.push(Item {
                value,
                ..item.clone()
            });
        }
    }
    Ok(Items {
        decimals,
        ..list.derived(all)
    })
}

/// The mean of each reading and up to six before it.
pub fn smooth<'a>(readings: &Items<'a>) -> Items<'a> {
    let values = readings.values();
    let mut all = readings.all.clone();
    for (at, item) in all.iter_mut().enumerate() {
        item.value = mean(&values[at.saturating_sub(6)..=at]).unwrap_or_default();
    }
    readings.like(all)
}

/// The value on a day of the line through the first reading and the last.
pub(crate) fn line_at(readings: &Items, day: Day) -> Result<f64, Lack> {
    let first = readings.first()?;
    let slope = defined(slope(readings).ok_or(Lack::Nothing)?)?;
    Ok(first.value + slope * f64::from(day.0 - first.span.first.0))
}

pub(crate) fn residuals<'a>(readings: &Items<'a>, fitted: &Items) -> Result<Items<'a>, Lack> {
    let mut all = readings.all.clone();
    for item in &mut all {
        item.value = (item.value - line_at(fitted, item.span.first)?).abs();
    }
    Ok(readings.derived(all))
}

fn distance_outside(item: &Item, relative: bool) -> Option<f64> {
    let (low, high) = limits(&item.result?.range);
    if !item.value.is_finite() || low.or(high).is_none() {
        return None;
    }
    let under = low.map_or(0.0, |low| low - item.value);
    let over = high.map_or(0.0, |high| item.value - high);
    let width = if relative { high? - low? } else { 1.0 };
    defined(under.max(over).max(0.0) / width).ok()
}

/// Results that are phrases, or that have no fitting range, are left out.
pub(crate) fn deviations<'a>(results: &Items<'a>, relative: bool) -> Items<'a> {
    let mut all = Vec::new();
    for item in &results.all {
        if let Some(value) = distance_outside(item, relative) {
            all.push(Item {
                value,
                ..item.clone()
            });
        }
    }
    results.derived(all)
}

/// For each lag, the size of r between the readings and the other indicator's of that many days
/// before.
pub fn correlate<'a>(readings: &Items<'a>, lagged: &Items, most_days: i32) -> Items<'a> {
    let mut all = Vec::new();
    for lag in 1..=most_days {
        let pair = |item: &Item| {
            Some((
                item.value,
                on_day(&lagged.all, item.span.first - lag)?.value,
            ))
        };
        let (own, earlier): (Vec<_>, Vec<_>) = readings.all.iter().filter_map(pair).unzip();
        if let Some(r) = pearson(&own, &earlier) {
            all.push(Item {
                name: lag.to_string().into(),
                span: readings.span().unwrap_or_default(),
                value: r.abs(),
                ..Item::default()
            });
        }
    }
    Items {
        noun: Noun::Group,
        ..readings.derived(all)
    }
}
