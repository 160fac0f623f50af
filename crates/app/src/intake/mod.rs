//! From the files that a user gives to runs, each with its bank and its name.

pub mod files;
pub(crate) mod joining;
pub mod names;
mod placing;

pub use placing::place;
