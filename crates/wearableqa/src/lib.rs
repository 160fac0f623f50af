//! All that is particular to WearableQA: its files, its prompts, its readings of a reply, its
//! evidence and its demo. [`WearableQa`] is how the rest of the program uses them.

mod about;
mod careful;
pub mod context;
#[cfg(not(target_arch = "wasm32"))]
mod demo;
mod error;
mod evidence;
mod letter;
pub mod loader;
mod metrics;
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
