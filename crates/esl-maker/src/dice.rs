//! The random draws for one person.

pub use vitalscope_dice::Dice;
use vitalscope_esl::made::MadeId;

pub fn dice_of(person: &MadeId, purpose: &str) -> Dice {
    Dice::new(person.seed, &format!("{} {purpose}", person.number))
}
