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

#[cfg(not(target_arch = "wasm32"))]
mod cli;
#[cfg(not(target_arch = "wasm32"))]
mod library;
#[cfg(all(target_arch = "wasm32", feature = "page"))]
mod ui;
#[cfg(target_arch = "wasm32")]
mod worker;

#[cfg(not(target_arch = "wasm32"))]
pub use library::{Bank, Error, Report, Run, score};

/// Runs the `vitalscope` command line on this process's arguments.
#[cfg(not(target_arch = "wasm32"))]
pub fn run_command_line() -> std::process::ExitCode {
    cli::run(std::env::args_os()).into()
}

#[doc(hidden)]
#[cfg(not(target_arch = "wasm32"))]
pub use cli::run as run_command;

#[doc(hidden)]
#[cfg(all(target_arch = "wasm32", feature = "page"))]
pub use ui::{start as start_page, start_front};
#[doc(hidden)]
#[cfg(all(target_arch = "wasm32", feature = "worker"))]
pub use worker::serve::{make, make_from, start_agent, start_reader, start_worker};
