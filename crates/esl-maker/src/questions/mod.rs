//! A person's questions: draw a candidate, compute its answer, and keep it only if that is beyond doubt.
//!
//! `kind` is a row of the catalogue. `draw` and `causes` fill its slots, and `wording` puts them into
//! words. `case` answers those words by the recipe that explains a published question of the kind.

mod case;
mod causes;
mod draw;
mod kind;
mod line;
mod twins;
mod wording;

pub use case::Failure;
pub(crate) use case::{Asked, Case, Records};
pub(crate) use kind::Kind;

use crate::Life;
use crate::catalogue::CATALOGUE;
use crate::dice::{Dice, dice_of};
use kind::Form;
use vitalscope_esl::DIMENSIONS;
use vitalscope_text::json;

/// How many questions of each tier a dimension has.
const TIERS: [(&str, usize); 3] = [("easy", 4), ("mid", 6), ("hard", 10)];
/// How many candidates of one kind are drawn before the next kind has its turn.
const DRAWS: usize = 1500;
/// How many of them may be worked in full, which is far slower.
const WORKINGS: usize = 25;
/// The most items that a list may have.
const MAX_ITEMS: usize = 12;

/// Whether an answer is one that guessing would not give.
fn is_worth_asking(asked: &Asked, wanted: f64) -> bool {
    let first = asked.answer.first().map_or("", String::as_str);
    match asked.kind.answer {
        Form::Boolean => first == (wanted < 0.5).to_string(),
        Form::Number | Form::Count => {
            // A floor that varies keeps small counts from gathering just above it.
            let floor = asked.kind.least * (1.0 + 4.0 * wanted);
            first
                .parse()
                .is_ok_and(|number: f64| number != 0.0 && number.abs() >= floor)
        }
        _ => {
            let distinct = std::collections::BTreeSet::from_iter(&asked.answer).len();
            distinct == asked.answer.len()
                && (1..=MAX_ITEMS).contains(&distinct)
                && distinct as f64 >= asked.kind.least
        }
    }
}

fn one(case: &Case, kind: &'static Kind, earlier: &[Asked], dice: &mut Dice) -> Option<Asked> {
    // Settled before any candidate is seen, so that no answer is commoner for being easier to find.
    let wanted = dice.share();
    (0..DRAWS)
        .filter_map(|_| draw::slots(kind.slots, case, wanted, dice))
        .filter(|slots| !earlier.iter().any(|asked| asked.is_like(kind, slots)))
        .take(WORKINGS)
        .filter_map(|slots| case.ask(kind, slots).ok())
        .find(|asked| is_worth_asking(asked, wanted))
}

/// 100 questions, or fewer where a user's events leave too little to ask about.
pub(crate) fn draw_all(case: &Case) -> Vec<Asked> {
    let mut all = Vec::new();
    for dimension in DIMENSIONS {
        for (tier, count) in TIERS {
            let dice = &mut dice_of(case.life.id(), &format!("questions {dimension} {tier}"));
            let kinds = CATALOGUE.kinds.iter();
            let kinds = dice
                .shuffled(kinds.filter(|kind| kind.dimension == dimension && kind.tier == tier));
            let quota = all.len() + count;
            // Each kind has its turn, up to three times for each question.
            for kind in kinds.iter().cycle().take(3 * count * kinds.len()) {
                if all.len() < quota {
                    all.extend(one(case, kind, &all, dice));
                }
            }
        }
    }
    all
}

/// A person's lines of `questions.jsonl`. Twins come last, and change none of the others.
pub fn lines(life: &Life, with_twins: bool) -> String {
    let records = Records::of(life);
    let case = Case::new(life, &records);
    let asked = draw_all(&case);
    let mut lines: Vec<_> = asked
        .iter()
        .zip(1..)
        .map(|(asked, number)| line::of(asked, life, number))
        .collect();
    if with_twins {
        lines.extend(twins::lines(&case));
    }
    lines.iter().map(json::line).collect()
}
