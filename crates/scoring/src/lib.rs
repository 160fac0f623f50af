//! Scores a run on any benchmark: it matches replies to questions, reads them, checks the run before
//! it is submitted, and works out the totals with their intervals.
//!
//! All that is particular to one benchmark comes through [`Benchmark`] and the traits beside it.

mod about;
pub mod account;
pub mod baselines;
mod benchmark;
pub mod causes;
pub mod choice;
pub mod compare;
mod concern;
pub mod coverage;
mod finder;
pub mod gate;
mod item;
pub mod judge;
mod matching;
mod paired;
pub mod power;
pub mod preflight;
pub mod profile;
pub mod readiness;
mod reading;
pub mod repeats;
pub mod standings;
pub mod statement;
pub mod statistics;
pub mod submission;
pub mod subset;
mod summary;
pub mod variants;
mod verdicts;
mod worth;

pub use about::{About, Finding};
pub use benchmark::{
    BankError, Benchmark, Case, Explained, Fitness, GivenRecord, Holding, HoldingKind, Look,
    Opening, Part, PersonFiles, Published, Quiz, Quizzes, Solution, Workings,
};
pub use concern::Concern;
pub use item::{Attempt, Graded, Item, Outcome};
pub use matching::Matched;
pub use reading::{Grade, ReadBy, Reading, Rule, Status};
pub use summary::{Slice, Summary, Total, facet_order};
pub use verdicts::{digest, judge_cases, record_verdict};
pub use worth::Worth;
