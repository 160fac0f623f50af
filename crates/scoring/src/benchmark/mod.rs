//! What a benchmark supplies, in one trait for each kind of caller. [`Benchmark`] is enough to score
//! a run on a file of questions. Every method of the others has a default.

mod published;
mod quizzes;
mod rules;
mod workings;

pub use published::{Holding, HoldingKind, PersonFiles, Published};
pub use quizzes::{Fitness, Quiz, Quizzes};
pub use rules::{BankError, Benchmark, Opening, Solution};
pub use workings::{Case, Explained, GivenRecord, Look, Part, Workings};
