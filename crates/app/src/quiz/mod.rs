//! What students hand in of a quiz, and what a class's results come to.

mod class;
mod result;

pub use class::{Class, ClassTally, Entry};
pub use result::{FORMAT, Given, QuizAnswer, QuizResult};
