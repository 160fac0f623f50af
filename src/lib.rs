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
//! `examples/third_benchmark.rs` shows how to score a benchmark of your own.
//!
//! The rest of this crate is the site and the command line. `docs/architecture.md` is its map.

// Each program uses a part of the library. Dead code shows where both halves of the site are built
// together.
#![cfg_attr(
    not(all(feature = "page", feature = "worker")),
    allow(dead_code, unused_imports)
)]

mod address;
mod benchmarks;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod judge;
#[cfg(not(target_arch = "wasm32"))]
mod library;
mod report;
mod service;
#[cfg(test)]
mod tests;
#[cfg(all(target_arch = "wasm32", feature = "page"))]
mod ui;
mod wording;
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
pub use ui::{start as start_page, start_front};
#[doc(hidden)]
#[cfg(all(target_arch = "wasm32", feature = "worker"))]
pub use worker::serve::{start_agent, start_reader, start_worker};
