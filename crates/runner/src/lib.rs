//! Asks a model a benchmark's questions, for the command line and the page alike.
//!
//! A benchmark supplies prompts and tools through [`Runnable`]. [`Tasks`] makes a [`Task`] of each
//! question, and a [`Runner`] turns that into a [`Row`] of a predictions file.

mod driver;
mod error;
mod row;
mod runnable;
mod runner;
mod selection;
mod settings;
mod tasks;
#[cfg(test)]
mod tests;

pub use driver::drive;
pub use error::RunError;
pub use row::{Row, ToolUse, Usage};
pub use runnable::{Materials, Prompt, Runnable, Tools};
pub use runner::{Budget, Runner};
pub use selection::Selection;
pub use settings::{DEFAULT_MAX_STEPS, Label, Settings, questions_digest};
pub use tasks::{Plan, Task, Tasks};
