//! What an ESL-Bench reply means to an attentive reader: one answer, right or wrong, with no
//! consolation.

pub mod boolean;
mod forms;
pub mod list;
pub mod number;
mod units;

#[cfg(test)]
mod tests;

use super::estimate;
use super::gold::{AnswerType, Gold};
use super::official::{self, close};
use crate::numeral::{self, Number};
use crate::rule::EslRule;
use vitalscope_scoring::statement::Visible;
use vitalscope_scoring::{Reading, Rule};
use vitalscope_text::figures;

fn score_number(gold: &Gold, given: Number) -> Reading {
    let tolerance = gold.tolerance();
    let wanted = numeral::all(&gold.text());
    let [wanted] = &wanted[..] else {
        return Reading::unsure();
    };
    let is_near = |value: f64| close(wanted.value, value, tolerance);
    let is_right = |value: f64| {
        is_near(value)
            || given.is_percent && is_near(value / 100.0)
            || given.is_fraction && is_near(value * 100.0)
    };
    let falls_to_it = given.is_fall && is_right(-given.value);
    // The record's unit is not at hand, so an amount that is right in another may be right.
    let in_other_units = units::conversions(given.value, &given.unit);
    if !falls_to_it && !is_right(given.value) && in_other_units.into_iter().any(is_near) {
        return Reading::unsure();
    }
    let read = if falls_to_it {
        format!("-{}", given.text)
    } else {
        given.text.clone()
    };
    let rule = EslRule::CarefulNumber {
        given: read.clone(),
        gold: gold.text(),
        tolerance: figures::exact(tolerance * 100.0),
    };
    Reading::right_if(falls_to_it || is_right(given.value), rule).read(read)
}

pub fn score(question: &str, gold: &Gold, reply: &str) -> Reading {
    let visible = Visible::of(reply);
    let reading = match gold.answer_type {
        AnswerType::Number => {
            number::answer(&visible, question).reading(|given| score_number(gold, given))
        }
        AnswerType::Boolean => boolean::answer(&visible, question).reading(|given| {
            Reading::right_if(
                given == gold.is_true(),
                Rule::Reads {
                    given: given.to_string(),
                    gold: gold.is_true().to_string(),
                },
            )
            .read(given.to_string())
        }),
        AnswerType::List => list::score(question, gold, &visible),
        AnswerType::Text if gold.is_rubric() => Reading::unsure(),
        AnswerType::Text => estimate::sure_score(question, gold, &visible),
        AnswerType::Behavioural => {
            let statement = visible.marked_text().unwrap_or_default();
            let scored =
                official::contract_score(gold, &statement).filter(|reading| reading.read.is_some());
            scored.unwrap_or_else(Reading::unsure)
        }
    };
    reading.found_in(reply)
}
