//! A run on its way in and out: the files that it is read from, and the report and the tables that
//! are written of it. They hold sentences, which is why they are here and not with the scoring.

pub mod citation;
pub mod class;
pub mod document;
pub mod files;
pub mod joining;
pub mod names;
pub mod placing;
pub mod quiz_result;
mod run_exports;
pub mod run_table;
pub mod tables;
#[cfg(test)]
mod tests;
pub mod tidy;
