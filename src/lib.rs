//! Vitalscope shows the ESL-Bench and WearableQA benchmarks, and scores predictions on them.
//!
//! To score a run from Rust, open a [`Bank`] of questions and a [`Run`] of replies, and call
//! [`score`]:
//!
//! ```
//! let bank = vitalscope::Bank::open("tests/fixtures/bank.jsonl")?;
//! let run = vitalscope::Run::open(["tests/fixtures/run.jsonl"])?;
//! let report = vitalscope::score(&bank, &run)?;
//! assert_eq!(report.total(), Some(0.75));
//! println!("{}", report.to_json());
//! # Ok::<(), vitalscope::Error>(())
//! ```
//!
//! The rest of this crate is the site and the command line. `docs/architecture.md` is its map.

// Each program uses a part of the library. Dead code shows where both halves of the site are built
// together.
#![cfg_attr(
    not(all(feature = "page", feature = "worker")),
    allow(dead_code, unused_imports)
)]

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
#[cfg(not(target_arch = "wasm32"))]
mod library;
mod listing;
#[cfg(not(target_arch = "wasm32"))]
mod local;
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

#[cfg(not(target_arch = "wasm32"))]
pub use library::{Bank, Error, Report, Run, score};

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
