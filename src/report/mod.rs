//! Turns a run into a report: each question's grade, the totals and slices, comparisons and
//! exports.

pub mod compare;
pub mod document;
mod item;
pub mod published;
pub mod statistics;
mod summary;
pub mod tables;
#[cfg(test)]
mod tests;

pub use item::{Attempt, Graded, Item, Outcome};
pub use summary::{Slice, Summary, Total, facet_order};
