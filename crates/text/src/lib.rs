//! Text as the datasets, their scorers and models write it. Every other crate reads such text, and
//! none of it depends on a benchmark.

pub mod figures;
pub mod json;
pub mod names;
pub mod phrases;
pub mod python;
