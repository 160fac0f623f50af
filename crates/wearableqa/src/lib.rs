//! All that is particular to WearableQA: its files, its prompts, its readings of a reply, its
//! evidence and its workings. [`WearableQa`] is how the rest of the program uses them.

mod about;
mod band;
mod careful;
pub mod context;
mod details;
mod error;
mod evidence;
mod letter;
pub mod loader;
pub mod made;
mod metrics;
pub mod pairs;
pub mod parse;
mod plugin;
pub mod prompt;
pub mod published;
mod question;
pub mod raw;
mod rule;
mod running;
mod table;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod working;

pub use about::{ABOUT, PAPER, QUESTIONS};
pub use error::WearableQaError;
pub use plugin::WearableQa;
pub use rule::{LetterPlace, WearableQaRule};
