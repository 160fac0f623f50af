//! Vitalscope shows the ESL-Bench and WearableQA benchmarks, and scores predictions on them.
//!
//! The interfaces to build on are the command line, its JSON report and the site's addresses. This library holds
//! their code, and exports only their entry points. `docs/architecture.md` is the map.

// Each program uses a part of the library. Dead code shows where both halves of the site are built together.
#![cfg_attr(not(all(feature = "page", feature = "worker")), allow(dead_code, unused_imports))]

mod address;
mod benchmark;
mod chart;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(test)]
mod conformance;
mod demo;
mod endpoint;
mod error;
mod esl;
#[cfg(fuzzing)]
mod fuzzing;
mod grading;
mod json;
mod listing;
mod markdown;
mod model;
mod parallel;
mod predictions;
mod python;
mod report;
mod service;
mod source;
#[cfg(test)]
mod testing;
mod text;
#[cfg(all(target_arch = "wasm32", feature = "page"))]
mod ui;
mod unpack;
mod wearableqa;
#[cfg(target_arch = "wasm32")]
mod worker;

/// Runs the `vitalscope` command line on this process's arguments.
#[cfg(not(target_arch = "wasm32"))]
pub fn run_command_line() -> std::process::ExitCode {
    cli::run()
}

#[doc(hidden)]
#[cfg(all(target_arch = "wasm32", feature = "page"))]
pub use ui::start as start_page;
#[doc(hidden)]
#[cfg(all(target_arch = "wasm32", feature = "worker"))]
pub use worker::serve::{start_reader, start_worker};

#[doc(hidden)]
#[cfg(fuzzing)]
pub use fuzzing::fuzz;
