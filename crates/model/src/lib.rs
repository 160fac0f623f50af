//! What all benchmarks share: a person's record, questions, a bank, and a run of predictions.

mod day;
pub mod demo;
mod ending;
mod evidence;
pub mod filter;
pub mod glossary;
pub mod measure;
mod portrait;
mod question;
mod record;
mod run;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod trace;
pub mod working;

pub use day::{Day, Span};
pub use ending::Ending;
pub use evidence::{Evidence, Mention, Panel, Target};
pub use portrait::Portrait;
pub use question::{
    Bank, BankId, Facets, LoggedQuestion, MADE_FROM, Provenance, Question, TWIN_OF, Turn,
    WITH_ANSWERS, bank_name,
};
pub use record::{Event, Exam, LabResult, Record, Reference, Series, Source};
pub use run::{
    FileNote, Flag, Flaw, Format, OUT_OF_STEPS, Predictions, Problem, Reply, Run, Verdict,
};
pub use trace::{Cost, ToolCall, Trace};
