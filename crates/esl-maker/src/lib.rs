//! Makes practice people and questions in ESL-Bench's manner. `docs/making.md` describes the rules.
//!
//! It follows the three stages that the benchmark's authors describe. `person` and `plan` draw
//! someone and their events from the `catalogue`. `life` simulates each day. `files` and `questions`
//! export the result. A [`MadeId`](vitalscope_esl::made::MadeId) decides every byte, on any platform.

mod catalogue;
mod course;
mod dice;
mod error;
mod event;
pub mod files;
mod life;
mod person;
mod plan;
pub mod questions;
pub mod sandbox;

pub use error::{EventFault, MakeError};
pub use life::Life;
