//! What the commands of the same names do with predictions.

use crate::WORDS;
use crate::bank::Bank;
use crate::waiting::{patiently, to_json};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;
use vitalscope_app::Scored;
use vitalscope_app::disk::{self, inputs};
use vitalscope_app::export::Export;
use vitalscope_app::intake::files;
use vitalscope_app::intake::names::Clues;
use vitalscope_app::lineup::Lineup;
use vitalscope_machine::host::Native;
use vitalscope_machine::loading::joined_with_clues;
use vitalscope_machine::{serving, site};
use vitalscope_message::Result;
use vitalscope_model::{self as model, Run};
use vitalscope_predictions::Fields;
use vitalscope_scoring::ReadBy;
use vitalscope_source::{Host, Input};

/// What replies that were given in memory are called in messages.
const IN_MEMORY: &str = "replies";

/// One run's files, or their content, not yet read.
#[pyclass(frozen, from_py_object, module = "vitalscope._native")]
#[derive(Clone)]
pub struct Predictions {
    paths: Vec<PathBuf>,
    content: Option<Arc<[u8]>>,
    bank: Option<Arc<model::Bank>>,
    fields: Fields,
}

#[pymethods]
impl Predictions {
    #[new]
    fn new(
        paths: Vec<PathBuf>,
        content: Option<&[u8]>,
        bank: Option<&Bank>,
        id_field: Option<String>,
        answer_field: Option<String>,
    ) -> Self {
        Self {
            paths,
            content: content.map(Arc::from),
            bank: bank.map(|bank| Arc::clone(bank.inner())),
            fields: Fields {
                id: id_field,
                answer: answer_field,
                ..Fields::default()
            },
        }
    }
}

impl Predictions {
    fn read(&self) -> Result<(Run, Clues)> {
        let mut inputs = inputs::open_all(&self.paths)?;
        inputs.extend(
            self.content
                .as_ref()
                .map(|content| Input::bytes(IN_MEMORY, content.to_vec())),
        );
        let dropped = files::read_as_one(inputs, &self.fields, WORDS.sayer())?;
        joined_with_clues(self.bank.as_deref().cloned(), dropped)
    }

    fn scored(&self) -> Result<Scored> {
        Ok(Scored::new(self.read()?.0))
    }
}

/// The report as JSON, and the lines and the picture that stand for it.
#[pyfunction]
pub fn score(
    py: Python<'_>,
    run: Predictions,
    needs_score: bool,
) -> PyResult<(String, Vec<String>, String)> {
    patiently(py, move || {
        let scored = run.scored()?;
        if needs_score {
            scored.require_score()?;
        }
        let preview = WORDS.preview_report(&scored);
        Ok((
            scored.export(&Export::Json, &WORDS)?,
            preview.lines,
            preview.picture,
        ))
    })
}

#[pyfunction]
pub fn check(py: Python<'_>, run: Predictions) -> PyResult<String> {
    to_json(&patiently(py, move || {
        Ok(disk::submission::check(&run.scored()?, &WORDS))
    })?)
}

/// Writes the clean file, and checks it as it was written.
#[pyfunction]
pub fn submission(
    py: Python<'_>,
    run: Predictions,
    out: PathBuf,
    restate: bool,
) -> PyResult<String> {
    to_json(&patiently(py, move || {
        let scored = run.scored()?;
        disk::submission::write(
            &out,
            &disk::submission::lines(&scored, restate)?.0,
            &run.paths,
        )?;
        let written = Predictions {
            paths: vec![out],
            content: None,
            bank: Some(scored.run.bank.clone().into()),
            fields: Fields::default(),
        };
        Ok(disk::submission::check(&written.scored()?, &WORDS))
    })?)
}

#[pyfunction]
pub fn compare(
    py: Python<'_>,
    runs: Vec<Predictions>,
    by: Option<String>,
    is_careful: bool,
) -> PyResult<String> {
    patiently(py, move || {
        let mut lineup = Lineup::new(if is_careful {
            ReadBy::Careful
        } else {
            ReadBy::Official
        });
        for predictions in runs {
            let (run, clues) = predictions.read()?;
            lineup.add(&Scored::new(run), clues, Native.now())?;
        }
        let compared = WORDS.compare(lineup, by.as_deref())?;
        Ok(compared.table.json(&compared.differences))
    })
}

/// Serves the site in a folder to this machine until the program ends, and gives the runs' address.
#[pyfunction]
pub fn serve(py: Python<'_>, folder: PathBuf, runs: Vec<Predictions>) -> PyResult<String> {
    patiently(py, move || {
        let mut files = site::site_in(&folder)?;
        let runs = runs.iter().map(Predictions::read).collect::<Result<_>>()?;
        let address = site::add_runs(&mut files, runs)?;
        let (listener, port) = serving::listen(None, false)?;
        std::thread::spawn(move || files.serve(listener));
        Ok(format!(
            "http://127.0.0.1:{port}/{}{}",
            site::query(),
            address.href()
        ))
    })
}
