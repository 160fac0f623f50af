//! Finds the one slip that reproduces a wrong reply, where chance would not explain the match.

use super::answer::Answer;
use super::facts::Facts;
use super::slips::{self, Slip};
use super::solver::{Attempt, solve};
use crate::careful::{list, number};
use crate::gold::{AnswerType, Gold};
use crate::numeral::Number;
use serde_json::json;
use vitalscope_model::working::Diagnosis;
use vitalscope_scoring::statement::{Stated, Visible};
use vitalscope_text::figures;

/// A reply must lie at least this many units of its own last digit from the right answer. Nearer
/// than that there are so few values that a slip would hit one by chance, as with small counts.
const MIN_UNITS_OFF: f64 = 4.0;

/// Digits beyond these depend on the order in which a sum was done.
const MAX_DECIMALS: usize = 6;

fn is_same_number(given: &Number, right: &Answer, slipped: &Answer) -> bool {
    let (Some((right, decimals)), Some((slipped, _))) = (right.number(), slipped.number()) else {
        return false;
    };
    // Zeros after a count's point add nothing to it.
    let decimals = if decimals == 0 {
        0
    } else {
        given.decimals.min(MAX_DECIMALS)
    };
    let unit = 0.1f64.powi(decimals as i32);
    let meant = if given.is_fall && right < 0.0 {
        -given.value.abs()
    } else {
        given.value
    };
    // Too many slips end in 0.
    meant != 0.0
        && (meant - slipped).abs() <= unit * 0.500_001
        && (meant - right).abs() >= unit * (MIN_UNITS_OFF - 0.5)
}

fn is_same_list(reply: &Visible, right: &Answer, slipped: &Answer) -> bool {
    let is_listed = |answer: &Answer| {
        let gold = Gold::new(json!({"answer_type": "list", "expected_value": answer.lines()}));
        list::score("", &gold, reply).score == Some(1.0)
    };
    // To leave one item out is too common a fault to be put down to any one slip.
    let adds_an_item = slipped.rows.iter().any(|row| !right.rows.contains(row));
    let drops_several = right.rows.len() >= slipped.rows.len() + 2;
    !slipped.rows.is_empty()
        && (adds_an_item || drops_several)
        && is_listed(slipped)
        && !is_listed(right)
}

/// `right` is the way of working that agrees with the published answer.
pub fn diagnose(
    facts: &Facts,
    right: &Attempt,
    question: &str,
    answer_type: AnswerType,
    reply: &str,
) -> Option<Diagnosis> {
    let answer = solve(facts, right, false).0.ok()?;
    let reply = Visible::of(reply);
    let given = match (answer_type, number::answer(&reply, question)) {
        (AnswerType::Number, Stated::One(given)) => Some(given),
        (AnswerType::List, _) => None,
        _ => return None,
    };
    let is_measure = answer.number().is_some_and(|(_, decimals)| decimals > 0);
    let mut found: Option<(Slip, Attempt)> = None;
    for (slip, attempt) in slips::all(right, facts.record, is_measure) {
        let Ok(slipped) = solve(facts, &attempt, false).0 else {
            continue;
        };
        let reproduces = match &given {
            Some(given) => is_same_number(given, &answer, &slipped),
            None => is_same_list(&reply, &answer, &slipped),
        };
        match &found {
            Some((earlier, _)) if reproduces && *earlier != slip => return None,
            None if reproduces => found = Some((slip, attempt)),
            _ => {}
        }
    }
    let (slip, attempt) = found?;
    let (answer, steps) = solve(facts, &attempt, true);
    let answer = answer.ok()?;
    let answer = match (answer.number(), given) {
        (Some((value, _)), Some(given)) => {
            figures::rounded(value, given.decimals.min(MAX_DECIMALS))
        }
        _ => answer.to_string(),
    };
    Some(Diagnosis {
        slip: slip.name().into(),
        steps,
        answer,
    })
}
