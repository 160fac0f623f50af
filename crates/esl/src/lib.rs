//! All that is particular to ESL-Bench: its files, its readings of a reply, its evidence and its
//! workings. [`Esl`] is how the rest of the program uses them.

mod about;
mod advice;
mod agent;
pub mod audit;
pub mod bank;
mod careful;
mod case;
mod dates;

mod error;
mod estimate;
pub mod evidence;
mod exams;
mod gold;
pub mod loader;
pub mod local;
mod looks;
pub mod made;
pub mod manifest;
mod numeral;
mod official;
pub mod pack;
mod plugin;
mod repair;
mod rubric;
mod rule;
pub mod search;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod timeline;
mod traits;
mod unpublished;
pub mod working;

pub use about::{ABOUT, DIMENSIONS, RECORD_FILES, SITE, short_name};
pub use error::{EslDamage, EslError};
pub use exams::{add_exams, limits};
pub use plugin::Esl;
pub use rule::{EslRule, Tolerance};
