//! Asks a model a benchmark's questions, for the command line and the page alike.
//!
//! A benchmark supplies prompts and tools through [`Runnable`]. [`Tasks`] makes a [`Task`] of each
//! question, and a [`Runner`] turns that into a [`Row`] of a predictions file. Every
//! paid call, a judge's too, goes through a [`Driver`].

mod budget;
mod context;
mod driver;
mod earlier;
mod error;
mod register;
mod row;
mod runnable;
mod runner;
mod selection;
mod settings;
#[cfg(not(target_arch = "wasm32"))]
pub mod sql;
mod tasks;
#[cfg(test)]
mod tests;
pub mod tools;

pub use budget::{Budget, Spending};
pub use driver::{Driver, Miss, Paid, Provider};
pub use earlier::{Earlier, Tally};
pub use error::RunError;
pub use register::Register;
pub use row::{Row, ToolUse};
pub use runnable::{Materials, Prompt, Runnable, Tools};
pub use runner::{Runner, Step};
pub use selection::Selection;
pub use settings::{DEFAULT_MAX_STEPS, Label, Settings, questions_digest};
pub use tasks::{Plan, Task, Tasks};
