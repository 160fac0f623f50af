//! Makes practice questions in WearableQA's manner, and twins of its published ones.
//! `docs/making-wearableqa.md` describes the rules.
//!
//! `cohort` reads the people, and `survey` puts every pair of signals through the `gates`. From
//! that, `candidates` discovers patterns, `balance` chooses among them, and `options` and `wording`
//! write each as a question. A seed and a cohort decide every byte, on any platform.

mod balance;
mod bank;
mod candidates;
mod cohort;
pub mod demo;
mod error;
mod file;
mod gates;
mod kinds;
mod options;
mod survey;
mod twins;
mod wording;

pub use bank::{Made, QUESTIONS, Request, fresh};
pub use candidates::Funnel;
pub use error::MakeError;
pub use twins::twins;
