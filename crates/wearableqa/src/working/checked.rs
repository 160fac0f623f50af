//! `signal_summary`, the one category whose rules are known.

use super::Asked;
use super::sentences::Said;
use vitalscope_model::glossary::places;
use vitalscope_model::working::Step;
use vitalscope_text::figures;
use vitalscope_text::figures::worked;

pub struct Recomputed {
    pub steps: Vec<Step>,
    /// The one option that has the value, if just one does.
    pub option: Option<char>,
}

#[derive(Clone, Copy)]
pub enum Precision {
    Tenth,
    One,
    Hundred,
}

/// As Python rounds: the binary value, with ties to even.
pub fn round(value: f64, to: Precision) -> f64 {
    match to {
        // Multiplying by ten first would turn 7.35 into a tie.
        Precision::Tenth => format!("{value:.1}").parse().unwrap_or(value),
        Precision::One => value.round_ties_even(),
        Precision::Hundred => (value / 100.0).round_ties_even() * 100.0,
    }
}

/// The first number that directly follows the word "is".
fn value_of(option: &str) -> Option<f64> {
    places(option, "is").into_iter().find_map(|place| {
        let rest = option[place.end..]
            .strip_prefix(char::is_whitespace)?
            .trim_start();
        let length = rest
            .find(|c: char| !c.is_ascii_digit() && c != '.' && c != '-')
            .unwrap_or(rest.len());
        rest[..length].trim_end_matches(['.', '-']).parse().ok()
    })
}

fn heart_rate_per_step(asked: &Asked) -> Option<Vec<Step>> {
    let (rhr, steps) = (asked.signal("rhr")?, asked.signal("steps")?);
    let value = Some(1000.0 * rhr.mean / steps.mean).filter(|value| value.is_finite())?;
    let sum = format!(
        "1000 × {} ÷ {} = {}",
        worked(rhr.mean),
        worked(steps.mean),
        figures::exact(value)
    );
    let (rhr, steps) = (rhr.mean_step(), steps.mean_step());
    let division = Step {
        value: Some(value),
        marks: [&rhr.marks[..], &steps.marks[1..]].concat(),
        ..Step::saying(Said::PerStep { sum })
    };
    Some(vec![rhr, steps, division])
}

pub fn recompute(asked: &Asked) -> Option<Recomputed> {
    let stem = asked.stem.to_lowercase();
    let (mut steps, precision) =
        if stem.contains("daily heart rate per step") && stem.contains("dhrps") {
            (heart_rate_per_step(asked)?, Precision::Tenth)
        } else if stem.contains("mean nightly sleep duration") {
            (
                vec![asked.signal("sleep_duration")?.mean_step()],
                Precision::Tenth,
            )
        } else if stem.contains("median daily step count") {
            (
                vec![asked.signal("steps")?.median_step()],
                Precision::Hundred,
            )
        } else if stem.contains("mean daily step count") {
            (vec![asked.signal("steps")?.mean_step()], Precision::Hundred)
        } else if stem.contains("mean resting heart rate") {
            (vec![asked.signal("rhr")?.mean_step()], Precision::One)
        } else {
            return None;
        };
    let last = steps.last()?;
    let value = round(last.value?, precision);
    steps.push(Step {
        value: Some(value),
        marks: last.marks.clone(),
        ..Step::saying(Said::Rounded {
            value: worked(value),
        })
    });
    let mut matching = asked
        .options
        .iter()
        .filter(|(_, option)| value_of(option) == Some(value));
    let option = match (matching.next(), matching.next()) {
        (Some((letter, _)), None) => Some(*letter),
        _ => None,
    };
    Some(Recomputed { steps, option })
}
