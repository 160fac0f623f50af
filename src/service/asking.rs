//! What the third worker does: it asks a model questions. Each reply of a run is stored as it
//! arrives, as `asked/<its label's digest>/<question>`, so that none is paid for twice.

use super::encode;
use crate::benchmarks;
use crate::wording::Words;
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;
use vitalscope_endpoint::{Endpoint, MAX_CONCURRENCY};
use vitalscope_message::{Error, Kind, Result};
use vitalscope_model::{Bank, BankId, Provenance, Question, ToolCall, Trace};
use vitalscope_runner::{
    Budget, Materials, Plan, Row, RunError, Runner, Selection, Settings, Task, Tasks, ToolUse,
};
use vitalscope_scoring::BankError;
use vitalscope_source::{Area, Datasets, Host, Memory, Progress};
use vitalscope_text::json;

/// Which model is asked which questions, and how.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    pub bank: BankId,
    pub selection: Selection,
    pub settings: Settings,
    pub endpoint: Endpoint,
    pub max_total_tokens: Option<u64>,
}

#[derive(Serialize, Deserialize)]
pub enum AgentCall {
    /// One question, by its id. Answered with an [`Asked`], which is not stored.
    One(String),
    /// Answered with a [`JobPlan`].
    Plan,
    /// Asks every question that has no reply. It fails unless each then has one.
    Run,
    /// Answered with the predictions so far, as JSONL.
    Rows,
    Forget,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobPlan {
    /// For the questions that have no reply yet.
    pub plan: Plan,
    pub known: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    pub reply: String,
    pub trace: Trace,
    pub prompt_seems_cut: bool,
}

/// What outlives a call.
#[derive(Default)]
pub struct AgentState {
    pub memory: Memory,
    /// Rows that failed, or that storage would not take, by their keys.
    unstored: RefCell<BTreeMap<String, Row>>,
}

pub struct Agent<'a> {
    state: &'a AgentState,
    datasets: Datasets<'a>,
    words: Words,
    job: Job,
    bank: Rc<Bank>,
    runner: Runner,
}

fn shown(used: &ToolUse) -> ToolCall {
    ToolCall {
        name: used.name.clone(),
        arguments: json::plain(&used.args),
        result: used.result.clone(),
    }
}

impl<'a> Agent<'a> {
    pub async fn new(
        state: &'a AgentState,
        datasets: Datasets<'a>,
        words: Words,
        job: Job,
    ) -> Result<Self> {
        let bank = benchmarks::bank(&datasets, &job.bank, "").await?;
        let tools = benchmarks::runnable(&job.bank).tool_definitions();
        let say = move |message: &_| words.say(message);
        let runner = Runner::new(job.endpoint.clone(), &bank, &job.settings, tools, say)?
            .naming_bank(benchmarks::name_asked(&bank, &job.selection)?);
        Ok(Self {
            state,
            datasets,
            words,
            job,
            bank,
            runner,
        })
    }

    fn host(&self) -> &dyn Host {
        self.datasets.host
    }

    fn tasks(&self) -> Tasks<'_> {
        let materials = Materials {
            datasets: self.datasets.clone(),
            from: Provenance::of(&self.bank),
            records: None,
        };
        Tasks::new(
            benchmarks::runnable(&self.bank.id),
            materials,
            &self.job.settings,
        )
    }

    fn key(&self, id: &str) -> String {
        format!("asked/{}/{id}", self.runner.label().digest())
    }

    async fn one(&self, id: &str, on_tool: &dyn Fn(ToolCall)) -> Result<Asked> {
        let absent =
            || BankError::no_such_question(benchmarks::about(&self.bank.id), &self.bank.id, id);
        let question = &self.bank.questions[self.bank.position(id).ok_or_else(absent)?];
        let task = self.tasks().of(question).await?;
        self.host().progress(Progress {
            label: Some(self.words.waiting_for(self.job.endpoint.model()).into()),
            ..Progress::default()
        });
        let row = self
            .runner
            .ask(self.host(), &task, &|used| on_tool(shown(used)))
            .await?;
        if row.ran_out_of_steps() {
            let steps = self.job.settings.max_steps;
            return Err(RunError::OutOfSteps { steps }.into());
        }
        Ok(Asked {
            reply: row
                .answer
                .ok_or_else(|| Error::new(Kind::Server, row.error.unwrap_or_default()))?,
            prompt_seems_cut: row.prompt_seems_cut,
            trace: Trace {
                model: row.label.model,
                runner: row.runner,
                reasoning: row.reasoning,
                tool_calls: row.tool_calls.iter().map(shown).collect(),
                tokens: row.usage.map(|usage| usage.total()),
                output_tokens: row.usage.map(|usage| usage.completion_tokens),
                seconds: Some(row.seconds),
            },
        })
    }

    /// Those of the job's questions, whether they have a reply or failed.
    async fn rows(&self) -> Result<Vec<Row>> {
        let stored: HashSet<_> = self.host().keys(Area::Runs).await.into_iter().collect();
        let mut rows = Vec::new();
        for question in self.job.selection.of(&self.bank)? {
            let key = self.key(&question.id);
            rows.extend(if stored.contains(&key) {
                let line = self.host().get(Area::Runs, &key).await;
                line.and_then(|line| Row::read(&line))
            } else {
                self.state.unstored.borrow().get(&key).cloned()
            });
        }
        Ok(rows)
    }

    fn pending(&self, rows: &[Row]) -> Result<Vec<&Question>> {
        let answered = rows.iter().filter(|row| row.answer.is_some());
        let answered: HashSet<_> = answered.map(|row| &row.id).collect();
        let mut questions = self.job.selection.of(&self.bank)?;
        questions.retain(|question| !answered.contains(&question.id));
        Ok(questions)
    }

    async fn plan(&self) -> Result<JobPlan> {
        let rows = self.rows().await?;
        Ok(JobPlan {
            plan: self.tasks().plan(&self.pending(&rows)?).await?,
            known: rows.iter().filter(|row| row.answer.is_some()).count(),
        })
    }

    async fn keep(&self, row: Row) {
        let key = self.key(&row.id);
        if row.answer.is_none()
            || !self
                .host()
                .put(Area::Runs, &key, row.line().as_bytes())
                .await
        {
            self.state.unstored.borrow_mut().insert(key, row);
        }
    }

    fn show_progress(&self, done: usize, total: usize, seems_cut: bool) {
        let warning = if seems_cut {
            self.words.prompt_seems_cut()
        } else {
            ""
        };
        let label = format!("{} {warning}", self.words.asked_so_far(done, total));
        self.host().progress(Progress {
            label: Some(label.trim_end().into()),
            done: done as f64,
            total: total as f64,
        });
    }

    /// After an error nothing new starts. What is under way is paid for, and so is let finish.
    async fn ask_all(&self, questions: &[&Question], budget: Budget) -> Result<()> {
        let stopped = OnceCell::new();
        let (done, seems_cut) = (Cell::new(0), Cell::new(false));
        let prepared = stream::unfold(
            (self.tasks(), questions.iter()),
            async |(mut tasks, mut rest)| {
                let question = rest.next().filter(|_| stopped.get().is_none())?;
                Some((tasks.of(question).await, (tasks, rest)))
            },
        );
        let ask = async |task: Result<Task>| -> Result<()> {
            self.runner.keep_within(budget)?;
            self.show_progress(done.get(), questions.len(), seems_cut.get());
            let row = self.runner.ask(self.host(), &task?, &|_| ()).await?;
            seems_cut.set(seems_cut.get() || row.prompt_seems_cut);
            self.keep(row).await;
            done.set(done.get() + 1);
            self.show_progress(done.get(), questions.len(), seems_cut.get());
            Ok(())
        };
        let at_once = self.job.endpoint.concurrency.clamp(1, MAX_CONCURRENCY);
        {
            let mut outcomes = std::pin::pin!(prepared.map(ask).buffer_unordered(at_once));
            while let Some(outcome) = outcomes.next().await {
                if let Err(error) = outcome {
                    stopped.get_or_init(|| error);
                }
            }
        }
        stopped.into_inner().map_or(Ok(()), Err)
    }

    async fn run(&self) -> Result<()> {
        let earlier = self.rows().await?;
        let budget = Budget {
            limit: self.job.max_total_tokens,
            spent_earlier: earlier.iter().map(Row::tokens).fold(0, u64::saturating_add),
        };
        self.ask_all(&self.pending(&earlier)?, budget).await?;
        let rows = self.rows().await?;
        let errors: Vec<_> = rows.iter().filter_map(|row| row.error.as_ref()).collect();
        match errors.first() {
            Some(first) => Err(Error::new(
                Kind::Server,
                self.words.some_unanswered(errors.len(), first),
            )),
            None => Ok(()),
        }
    }

    async fn forget(&self) -> Result<()> {
        for question in self.job.selection.of(&self.bank)? {
            let key = self.key(&question.id);
            self.state.unstored.borrow_mut().remove(&key);
            self.host().remove(Area::Runs, Some(&key)).await;
        }
        Ok(())
    }

    /// The reply, encoded.
    pub async fn answer(&self, call: AgentCall, on_tool: &dyn Fn(ToolCall)) -> Result<Vec<u8>> {
        match call {
            AgentCall::One(id) => encode(&self.one(&id, on_tool).await?),
            AgentCall::Plan => encode(&self.plan().await?),
            AgentCall::Run => encode(&self.run().await?),
            AgentCall::Rows => encode(&String::from_iter(self.rows().await?.iter().map(Row::line))),
            AgentCall::Forget => encode(&self.forget().await?),
        }
    }
}
