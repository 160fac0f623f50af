//! `vitalscope._native`, which the package in `python/` makes into Python's own objects. Its stubs
//! are there too. Whatever has a shape of its own crosses as JSON.

mod bank;
mod question;
mod runs;
mod sitting;
mod table;
mod waiting;

use pyo3::prelude::*;
use std::ffi::OsString;
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| vitalscope::run_command(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        bank::Bank,
        command,
        question::{Case, Question, Toolbox},
        runs::{Predictions, check, compare, score, serve, submission},
        sitting::Sitting,
        table::Table,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
