//! Runs a model on a bank. The caller keeps each row as it arrives, so that none is paid for twice.

use crate::{AppError, benchmarks};
use futures_util::stream;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;
use vitalscope_endpoint::Endpoint;
use vitalscope_message::{Result, Say};
use vitalscope_model::{Bank, Provenance, Question};
use vitalscope_runner::{
    Budget, Materials, Plan, Row, Runner, Selection, Settings, Task, Tasks, drive,
};
use vitalscope_source::{Datasets, Host};

/// Which questions are asked, and how.
pub struct Exam<'a> {
    /// Where the prompts and records come from.
    pub datasets: Datasets<'a>,
    /// The bank that the questions are of.
    pub bank: Rc<Bank>,
    /// Which of its questions.
    pub selection: Selection,
    /// How each is put.
    pub settings: Settings,
    /// A folder with a folder for each person, in place of the dataset's records.
    pub records: Option<&'a Path>,
}

/// A selection's filters with each person's id in full. It refuses a facet that the bank lacks.
pub fn filters_for(bank: &Bank, given: &[(String, String)]) -> Result<Vec<(String, String)>> {
    let about = benchmarks::about(&bank.id);
    let filter = |(facet, value): &(String, String)| match facet.as_str() {
        "person" => Ok((
            facet.clone(),
            benchmarks::short_name(value).to_owned() + about.person_suffix,
        )),
        known if about.facets.contains(&known) => Ok((facet.clone(), value.clone())),
        _ => Err(AppError::BadFilter {
            facets: about.facets.join(", "),
        }
        .into()),
    };
    given.iter().map(filter).collect()
}

impl Exam<'_> {
    /// In the order in which they are asked.
    pub fn questions(&self) -> Result<Vec<&Question>> {
        Ok(self.selection.of(&self.bank)?)
    }

    pub(crate) fn tasks(&self) -> Tasks<'_> {
        let materials = Materials {
            datasets: self.datasets.clone(),
            from: Provenance::of(&self.bank),
            records: self.records,
        };
        Tasks::new(
            benchmarks::runnable(&self.bank.id),
            materials,
            &self.settings,
        )
    }
}

/// What a run had done before it was resumed.
#[derive(Default)]
pub struct Earlier {
    answered: HashSet<String>,
    tokens: u64,
}

impl Earlier {
    /// Takes account of one of its rows.
    pub fn add(&mut self, row: &Row) {
        self.tokens = self.tokens.saturating_add(row.tokens());
        if row.answer.is_some() {
            self.answered.insert(row.id.clone());
        }
    }
}

/// What is left of a run, shown before anything is spent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobPlan {
    /// For the questions that have no reply yet.
    pub plan: Plan,
    /// How many have one.
    pub known: usize,
}

/// One model sitting one exam.
pub struct Asking<'a> {
    /// What it is asked.
    pub exam: Exam<'a>,
    /// What asks it.
    pub runner: Runner,
    max_total_tokens: Option<u64>,
}

impl<'a> Asking<'a> {
    /// Sends nothing yet. `say` words the failures that rows keep.
    pub fn new(
        exam: Exam<'a>,
        endpoint: Endpoint,
        max_total_tokens: Option<u64>,
        say: Say,
    ) -> Result<Self> {
        let tools = benchmarks::runnable(&exam.bank.id).tool_definitions();
        let runner = Runner::new(endpoint, &exam.bank, &exam.settings, tools, say)?
            .naming_bank(benchmarks::name_asked(&exam.bank, &exam.selection)?);
        Ok(Self {
            exam,
            runner,
            max_total_tokens,
        })
    }

    /// The questions that have no reply yet.
    pub fn pending(&self, earlier: &Earlier) -> Result<Vec<&Question>> {
        let mut questions = self.exam.questions()?;
        questions.retain(|question| !earlier.answered.contains(&question.id));
        Ok(questions)
    }

    /// Fails if the run may spend no more.
    pub fn keep_within_budget(&self, earlier: &Earlier) -> Result<()> {
        let budget = Budget {
            limit: self.max_total_tokens,
            spent_earlier: earlier.tokens,
        };
        Ok(self.runner.keep_within(budget)?)
    }

    /// Fails if a record is missing, so that this is known before anything is spent.
    pub async fn plan(&self, earlier: &Earlier) -> Result<JobPlan> {
        let pending = self.pending(earlier)?;
        Ok(JobPlan {
            plan: self.exam.tasks().plan(&pending).await?,
            known: self.exam.questions()?.len() - pending.len(),
        })
    }

    /// Asks every pending question over `network`, and gives each row to `keep`.
    pub async fn run(
        &self,
        network: &dyn Host,
        earlier: &Earlier,
        keep: impl AsyncFn(Row) -> Result<()>,
    ) -> Result<()> {
        let start = (self.exam.tasks(), self.pending(earlier)?.into_iter());
        let tasks = stream::unfold(start, async |(mut tasks, mut rest)| {
            let task = tasks.of(rest.next()?).await;
            Some((task, (tasks, rest)))
        });
        let pay = async |task: Task| {
            self.keep_within_budget(earlier)?;
            keep(self.runner.ask(network, &task, &|_| ()).await?).await
        };
        drive(tasks, self.runner.endpoint().concurrency, pay).await
    }
}
