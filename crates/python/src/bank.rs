//! A bank with its answers, which is never given to an agent.

use crate::WORDS;
use crate::question::{Question, Reader};
use crate::waiting::{briefly, raised};
use pyo3::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;
use vitalscope_app::agents::{Marking, parts};
use vitalscope_app::benchmarks;
use vitalscope_model as model;

/// So many rewards are given between two looks for Ctrl-C.
const REWARDS_AT_ONCE: usize = 1000;

#[pyclass(frozen, module = "vitalscope._native")]
pub struct Bank {
    marking: Marking,
    reader: Arc<Reader>,
}

impl Bank {
    pub fn inner(&self) -> &Arc<model::Bank> {
        &self.marking.bank
    }

    fn part(&self, bank: model::Bank) -> Self {
        Self {
            marking: Marking::new(bank),
            reader: Arc::clone(&self.reader),
        }
    }
}

#[pymethods]
impl Bank {
    #[new]
    fn new(py: Python<'_>, name: PathBuf, records: Option<PathBuf>) -> PyResult<Self> {
        let (reader, bank) = Reader::open(py, name, records)?;
        Ok(Self {
            marking: Marking::new(bank),
            reader: reader.into(),
        })
    }

    fn __len__(&self) -> usize {
        self.inner().questions.len()
    }

    /// As a reader knows it.
    fn title(&self) -> String {
        WORDS.source_of(&model::Provenance::of(self.inner()))
    }

    /// As the rows of a run name it.
    fn name(&self) -> &str {
        &self.inner().id.name
    }

    fn benchmark(&self) -> &str {
        &self.inner().id.benchmark
    }

    fn has_answers(&self) -> bool {
        self.inner().has_answers()
    }

    /// Whether its prompt leaves the record to the tools.
    fn has_tools(&self) -> bool {
        benchmarks::about(&self.inner().id).has_tools
    }

    fn place(&self, id: &str) -> PyResult<usize> {
        self.marking.place(id).map_err(raised)
    }

    fn question(&self, place: usize) -> Option<Question> {
        let question = self.inner().questions.get(place)?;
        Some(Question::new(&self.reader, question))
    }

    fn gold(&self, id: &str) -> PyResult<Option<String>> {
        self.marking.gold(id).map_err(raised)
    }

    fn needing_judge(&self, py: Python<'_>, is_needed: bool) -> PyResult<Vec<usize>> {
        briefly(py, || Ok(parts::needing_judge(self.inner(), is_needed)))
    }

    fn with_facets(&self, py: Python<'_>, filters: Vec<(String, String)>) -> PyResult<Self> {
        briefly(py, || {
            Ok(self.part(parts::with_facets(self.inner(), &filters)?))
        })
    }

    fn picked(&self, py: Python<'_>, places: Vec<usize>) -> PyResult<Self> {
        briefly(py, || Ok(self.part(parts::picked(self.inner(), &places)?)))
    }

    fn sample(&self, py: Python<'_>, size: usize, seed: u64) -> PyResult<Self> {
        briefly(py, || {
            Ok(self.part(parts::sample(self.inner(), size, seed)?))
        })
    }

    fn split(&self, py: Python<'_>, share: f64, seed: u64) -> PyResult<(Self, Self)> {
        briefly(py, || {
            Ok(parts::split(self.inner(), share, seed)?
                .map(|half| self.part(half))
                .into())
        })
    }

    /// For each id and its reply.
    fn rewards(&self, py: Python<'_>, replies: Vec<(String, String)>) -> PyResult<Vec<f64>> {
        let mut rewards = Vec::new();
        for some in replies.chunks(REWARDS_AT_ONCE) {
            let reward = |(id, reply): &(String, String)| self.marking.reward(id, reply);
            rewards.extend(briefly::<Vec<_>>(py, || some.iter().map(reward).collect())?);
            py.check_signals()?;
        }
        Ok(rewards)
    }

    /// The official score, what was read, and the rule that applied.
    fn grade(
        &self,
        py: Python<'_>,
        id: &str,
        reply: &str,
    ) -> PyResult<(Option<f64>, Option<String>, String)> {
        let grade = briefly(py, || self.marking.grade(id, reply))?;
        let reading = grade.map(|grade| grade.official).unwrap_or_default();
        Ok((reading.score, reading.read, WORDS.say_all(&reading.rules)))
    }
}
