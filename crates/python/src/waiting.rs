//! Work that is done without the GIL, so that other threads run and Ctrl-C is obeyed.

use crate::WORDS;
use pyo3::prelude::*;
use serde::Serialize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use vitalscope_machine::hub::is_offline;
use vitalscope_message::{Error, Kind, Result};

mod exception {
    pyo3::import_exception!(vitalscope._errors, Error);
}

/// How often Python is let act on a signal.
const PATIENCE: Duration = Duration::from_millis(50);

/// A `vitalscope.Error`.
pub fn refusal(message: impl Into<String>) -> PyErr {
    exception::Error::new_err(message.into())
}

pub fn raised(error: Error) -> PyErr {
    let hint = match error.kind {
        Kind::Fields(_) => WORDS.field_arguments(),
        Kind::Network if is_offline() => WORDS.hub_is_offline(),
        _ => "",
    };
    refusal(format!("{} {hint}", WORDS.say(&error.message)).trim_end())
}

pub fn to_json(value: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(|error| raised(Error::internal(error)))
}

/// A panic would reach Python as an exception that `except Exception` lets through.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Error::internal("panic")))
}

/// For work that is over in a moment.
pub fn briefly<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T> + Send) -> PyResult<T> {
    py.detach(|| guarded(work)).map_err(raised)
}

/// Starts work on threads of its own, since a forked process has none of those that it would share.
pub fn start(work: impl FnOnce() + Send + 'static) -> PyResult<()> {
    let pool = rayon::ThreadPoolBuilder::new().panic_handler(drop).build();
    pool.map_err(|error| raised(Error::internal(error)))?
        .spawn(work);
    Ok(())
}

/// After Ctrl-C the work goes on to its end, and its result is dropped.
pub fn wait<T: Send>(py: Python<'_>, mut receiver: Receiver<Result<T>>) -> PyResult<T> {
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(PATIENCE)) {
            Ok(result) => return result.map_err(raised),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(gone) => return Err(raised(Error::internal(gone))),
        }
    }
}

/// For work that may take long.
pub fn patiently<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    start(move || drop(sender.send(work())))?;
    wait(py, receiver)
}
