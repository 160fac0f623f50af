//! Every point that a run lost, each under one cause, so that the parts add up to what is missing
//! from its total.

use crate::item::{Item, Outcome};
use crate::reading::{SAME, Status};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The causes that are not slips, in the order in which they are tried.
pub const CAUSES: [&str; 6] = [
    "missing",
    "failed",
    "cut-off",
    "awaiting-judge",
    "format",
    "wrong",
];

/// What one cause cost. It is a part of the JSON report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loss {
    /// One of [`CAUSES`], or a slip's name.
    pub cause: String,
    /// Out of 100.
    pub points: f64,
    /// Its questions, in the bank's order.
    pub ids: Vec<String>,
}

/// None for an item that has full marks, or is left out of the mean. `slip` is the one that its
/// reply is known to fit.
pub fn cause_of<'a>(item: &Item, slip: Option<&'a str>) -> Option<&'a str> {
    item.score.filter(|score| *score < 1.0)?;
    Some(match item.outcome {
        Outcome::Missing | Outcome::Empty => "missing",
        Outcome::Failed => "failed",
        Outcome::CutOff => "cut-off",
        _ if item.status == Status::Estimated => "awaiting-judge",
        // A reply that is only partly right would not win all of its points back.
        _ if item.careful > Some(1.0 - SAME) => "format",
        _ => slip.unwrap_or("wrong"),
    })
}

/// From each question's id, grade and slip. The costliest comes first.
pub fn of<'a>(items: impl Iterator<Item = (&'a str, &'a Item, Option<&'a str>)>) -> Vec<Loss> {
    let (mut by_cause, mut scored) = (BTreeMap::<_, (f64, Vec<String>)>::new(), 0.0);
    for (id, item, slip) in items {
        let Some(score) = item.score else { continue };
        scored += 1.0;
        if let Some(cause) = cause_of(item, slip) {
            let (shortfall, ids) = by_cause.entry(cause).or_default();
            *shortfall += 1.0 - score;
            ids.push(id.into());
        }
    }
    let loss = |(cause, (shortfall, ids)): (&str, (f64, _))| Loss {
        cause: cause.into(),
        points: 100.0 * shortfall / scored,
        ids,
    };
    let mut losses: Vec<_> = by_cause.into_iter().map(loss).collect();
    losses.sort_by(|a, b| b.points.total_cmp(&a.points));
    losses
}

/// Each loss to one decimal, such that they add up to 100 less the total as that is printed. The
/// tenths that rounding down leaves over go to the largest remainders.
pub fn rounded(losses: &[Loss]) -> Vec<f64> {
    let total = 100.0 - losses.iter().map(|loss| loss.points).sum::<f64>();
    let shown: f64 = vitalscope_text::figures::fixed(total, 1)
        .parse()
        .unwrap_or(total);
    let mut tenths: Vec<_> = losses
        .iter()
        .map(|loss| (loss.points * 10.0 + 1e-6).floor())
        .collect();
    let spare = ((100.0 - shown) * 10.0 - tenths.iter().sum::<f64>()).round() as usize;
    let remainder = |place: &usize| losses[*place].points * 10.0 - tenths[*place];
    let mut places = Vec::from_iter(0..losses.len());
    places.sort_by(|a, b| remainder(b).total_cmp(&remainder(a)));
    for place in places.into_iter().take(spare) {
        tenths[place] += 1.0;
    }
    tenths.iter().map(|tenths| tenths / 10.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_thirds_are_printed_as_a_hundred() {
        let third = Loss {
            cause: String::new(),
            points: 100.0 / 3.0,
            ids: Vec::new(),
        };
        assert_eq!(
            rounded(&[third.clone(), third.clone(), third]),
            [33.4, 33.3, 33.3]
        );
    }
}
