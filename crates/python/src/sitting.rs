//! The file of an agent's run, which any thread may add to.

use crate::WORDS;
use crate::bank::Bank;
use crate::waiting::briefly;
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Mutex;
use vitalscope_app::agents;
use vitalscope_machine::host::Native;
use vitalscope_message::Error;
use vitalscope_source::Host;

#[pyclass(frozen, module = "vitalscope._native")]
pub struct Sitting {
    /// None once it is closed.
    open: Mutex<Option<agents::Sitting>>,
    /// The places of the questions that are still to ask.
    #[pyo3(get)]
    pending: Vec<usize>,
}

#[pymethods]
impl Sitting {
    #[new]
    fn new(py: Python<'_>, out: PathBuf, bank: &Bank, agent: &str) -> PyResult<Self> {
        let (sitting, pending) = briefly(py, || agents::Sitting::open(&out, bank.inner(), agent))?;
        Ok(Self {
            open: Some(sitting).into(),
            pending,
        })
    }

    /// Saves an attempt, and gives why it failed if it did.
    fn keep(&self, py: Python<'_>, attempt: &str) -> PyResult<Option<String>> {
        briefly(py, || {
            let attempt = serde_json::from_str(attempt).map_err(Error::internal)?;
            let open = self.open.lock().map_err(Error::internal)?;
            open.as_ref().map_or(Ok(None), |sitting| {
                sitting.keep(attempt, Native.now(), WORDS.sayer())
            })
        })
    }

    fn close(&self, py: Python<'_>) -> PyResult<()> {
        briefly(py, || {
            self.open
                .lock()
                .map_err(Error::internal)?
                .take()
                .map_or(Ok(()), agents::Sitting::close)
        })
    }
}
