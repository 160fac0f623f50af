//! A question as an agent gets it, and the thread that reads for it. No method here gives a gold.

use crate::WORDS;
use crate::table::Table;
use crate::waiting::{briefly, guarded, raised, refusal, start, to_json, wait};
use pollster::block_on;
use pyo3::prelude::*;

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use vitalscope_app::agents::{self, Desk};

use vitalscope_app::export::tidy::RecordTable;
use vitalscope_machine::loading::{bank_file, bank_with_hub};
use vitalscope_message::{Error, Result};
use vitalscope_model::{self as model, BankId, Evidence, Provenance};
use vitalscope_runner::Tools;

type Job = Box<dyn FnOnce(&mut Desk<'_>) + Send>;

/// What has been read of a dataset belongs to one thread, which does these jobs in turn.
pub struct Reader {
    jobs: mpsc::Sender<Job>,
    bank: BankId,
    process: u32,
}

impl Reader {
    pub fn open(
        py: Python<'_>,
        name: PathBuf,
        records: Option<PathBuf>,
    ) -> PyResult<(Self, model::Bank)> {
        let ((jobs, queue), (opened, receiver)) = (mpsc::channel::<Job>(), mpsc::channel());
        start(move || {
            let (bank, mut hub) = match bank_with_hub(&name) {
                Ok(found) => found,
                Err(error) => return drop(opened.send(Err(error))),
            };
            // The program may change its directory before it reads a record.
            hub.local = hub.local.and_then(|path| std::path::absolute(path).ok());
            let records = records.or_else(|| Desk::records_beside(bank_file(&name).0, &bank));
            let mut desk = Desk::new(hub.datasets(), Provenance::of(&bank), records.as_deref());
            let _ = opened.send(Ok(bank));
            for job in queue {
                job(&mut desk);
            }
        })?;
        let bank: model::Bank = wait(py, receiver)?;
        Ok((
            Self {
                jobs,
                bank: bank.id.clone(),
                process: std::process::id(),
            },
            bank,
        ))
    }
}

#[pyclass(frozen, module = "vitalscope._native")]
pub struct Question {
    blind: Arc<model::Question>,
    reader: Arc<Reader>,
}

impl Question {
    pub fn new(reader: &Arc<Reader>, question: &model::Question) -> Self {
        Self {
            blind: agents::blind(&reader.bank, question).into(),
            reader: Arc::clone(reader),
        }
    }

    fn read<T: Send + 'static>(
        &self,
        py: Python<'_>,
        read: impl AsyncFnOnce(&mut Desk<'_>, &model::Question) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        if self.reader.process != std::process::id() {
            return Err(refusal(WORDS.loaded_before_fork()));
        }
        let (question, (sender, receiver)) = (Arc::clone(&self.blind), mpsc::channel());
        let job = move |desk: &mut Desk<'_>| {
            drop(sender.send(guarded(|| block_on(read(desk, &question)))))
        };
        // If the thread has gone, so has the job's sender, which the wait notices.
        let _ = self.reader.jobs.send(Box::new(job));
        wait(py, receiver)
    }
}

#[pymethods]
impl Question {
    /// Its id, text, history, options and facets.
    fn json(&self) -> PyResult<String> {
        to_json(&*self.blind)
    }

    fn record_name(&self) -> &str {
        agents::record_name(&self.reader.bank, &self.blind)
    }

    fn prompt(&self, py: Python<'_>) -> PyResult<String> {
        to_json(&self.read(py, async |desk, question| desk.prompt(question).await)?)
    }

    fn case(&self, py: Python<'_>) -> PyResult<Case> {
        self.read(py, async |desk, question| desk.case(question).await)
            .map(Case)
    }

    fn copy_files(&self, py: Python<'_>, below: PathBuf) -> PyResult<Vec<PathBuf>> {
        self.read(py, async move |desk, question| {
            desk.copy_files(question, &below).await
        })
    }

    fn tool_definitions(&self) -> PyResult<String> {
        to_json(&agents::tool_definitions(&self.reader.bank))
    }

    fn toolbox(&self, py: Python<'_>) -> PyResult<Toolbox> {
        self.read(py, async |desk, question| desk.tools(question).await)
            .map(Toolbox)
    }
}

/// A question's record, with what it names there.
#[pyclass(frozen, module = "vitalscope._native")]
pub struct Case(vitalscope_scoring::Case);

#[pymethods]
impl Case {
    fn text(&self) -> &str {
        &self.0.text
    }

    fn profile(&self) -> PyResult<String> {
        to_json(
            &self
                .0
                .record
                .profile
                .as_ref()
                .map(|profile| profile.value()),
        )
    }

    fn table(&self, py: Python<'_>, name: &str) -> PyResult<Table> {
        let table = RecordTable::ALL
            .into_iter()
            .find(|table| table.name() == name);
        let table = table.ok_or_else(|| raised(Error::internal(name)))?;
        briefly(py, || {
            Table::new(table.of(std::slice::from_ref(&self.0.record)))
        })
    }

    /// A few lines, and an SVG picture of what the question names or else of the usual tracks.
    fn preview(&self, py: Python<'_>, is_of_question: bool) -> PyResult<(Vec<String>, String)> {
        let none = Evidence::default();
        let evidence = if is_of_question {
            &self.0.evidence
        } else {
            &none
        };
        let preview = briefly(py, || Ok(WORDS.preview_record(&self.0.record, evidence)))?;
        Ok((preview.lines, preview.picture))
    }
}

#[pyclass(frozen, module = "vitalscope._native")]
pub struct Toolbox(Arc<dyn Tools>);

#[pymethods]
impl Toolbox {
    fn call(&self, py: Python<'_>, name: &str, arguments: &str) -> PyResult<String> {
        let arguments =
            serde_json::from_str(arguments).map_err(|error| refusal(error.to_string()))?;
        briefly(py, || Ok(self.0.call(name, &arguments)))?.map_err(refusal)
    }
}
