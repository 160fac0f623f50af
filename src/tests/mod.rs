//! Tests of several crates together.

mod conformance;
mod matching;
