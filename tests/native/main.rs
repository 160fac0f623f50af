//! The command line and the library, as their users meet them. They are one program, which links once.

// The helpers of tests may fail as tests do.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod ablations;
mod cohorts;
mod command_line;
mod files;
mod hub;
mod layers;
mod library;
mod making;
mod outputs;
mod pack;
mod paying;
mod running;
mod subsets;
mod support;
mod verdicts;
