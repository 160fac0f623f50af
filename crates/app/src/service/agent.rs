//! What the third worker does: it asks a model questions. Each reply of a run is stored as it
//! arrives, as `asked/<its label's digest>/<question>`, so that none is paid for twice.

use super::encode;
use super::questions::position;
use crate::AppError;
use crate::Notice;
use crate::asking::{Asking, Earlier, Exam};
use crate::benchmarks;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};
use vitalscope_endpoint::{Endpoint, MAX_CONCURRENCY};
use vitalscope_message::{Error, Kind, Result, Say};
use vitalscope_model::{BankId, ToolCall, Trace};
use vitalscope_runner::{Row, RunError, Selection, Settings, ToolUse};
use vitalscope_source::{Area, Datasets, Host, Memory, Progress};
use vitalscope_text::json;

/// Which model is asked which questions, and how.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    /// The bank to ask.
    pub bank: BankId,
    /// Which of its questions.
    pub selection: Selection,
    /// How each is put.
    pub settings: Settings,
    /// The model and its server.
    pub endpoint: Endpoint,
    /// No question is begun once the run has used so many.
    pub max_total_tokens: Option<u64>,
}

/// What the page can ask of the third worker.
#[derive(Serialize, Deserialize)]
pub enum AgentCall {
    /// One question, by its id. Answered with an [`Asked`], which is not stored.
    One(String),
    /// Answered with a [`JobPlan`](crate::asking::JobPlan).
    Plan,
    /// Asks every question that has no reply. It fails unless each then has one.
    Run,
    /// Answered with the predictions so far, as JSONL.
    Rows,
    /// Deletes the job's stored replies.
    Forget,
}

/// A model's reply to one question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    /// The reply, without its reasoning.
    pub reply: String,
    /// How it came about.
    pub trace: Trace,
    /// Whether the server seems to have dropped part of the prompt.
    pub prompt_seems_cut: bool,
}

/// What outlives a call.
#[derive(Default)]
pub struct AgentState {
    /// What was read of the datasets.
    pub memory: Memory,
    /// Rows that failed, or that storage would not take, by their keys.
    unstored: RefCell<BTreeMap<String, Row>>,
}

/// Answers the page's calls about one job.
pub struct Agent<'a> {
    state: &'a AgentState,
    asking: Asking<'a>,
    say: Say,
}

fn shown(used: &ToolUse) -> ToolCall {
    ToolCall {
        name: used.name.clone(),
        arguments: json::plain(&used.args),
        result: used.result.clone(),
    }
}

impl<'a> Agent<'a> {
    /// Opens the job's bank. `say` words the failures that rows keep.
    pub async fn new(
        state: &'a AgentState,
        datasets: Datasets<'a>,
        say: Say,
        mut job: Job,
    ) -> Result<Self> {
        let exam = Exam {
            bank: benchmarks::bank(&datasets, &job.bank, "").await?,
            datasets,
            selection: job.selection,
            settings: job.settings,
            records: None,
        };
        job.endpoint.concurrency = job.endpoint.concurrency.min(MAX_CONCURRENCY);
        let asking = Asking::new(exam, job.endpoint, job.max_total_tokens, say)?;
        Ok(Self { state, asking, say })
    }

    fn host(&self) -> &dyn Host {
        self.asking.exam.datasets.host
    }

    fn key(&self, id: &str) -> String {
        format!("asked/{}/{id}", self.asking.runner.label().digest())
    }

    async fn one(&self, id: &str, on_tool: &dyn Fn(ToolCall)) -> Result<Asked> {
        let Asking { exam, runner, .. } = &self.asking;
        let task = exam
            .tasks()
            .of(&exam.bank.questions[position(&exam.bank, id)?])
            .await?;
        self.host().progress(Progress {
            label: Some(
                Notice::WaitingFor {
                    model: runner.endpoint().model().to_string(),
                }
                .into(),
            ),
            ..Progress::default()
        });
        let row = runner
            .ask(self.host(), &task, &|used| on_tool(shown(used)))
            .await?;
        if row.ran_out_of_steps() {
            let steps = exam.settings.max_steps;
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
        for question in self.asking.exam.questions()? {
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

    async fn earlier(&self) -> Result<Earlier> {
        let mut earlier = Earlier::default();
        for row in self.rows().await? {
            earlier.add(&row);
        }
        Ok(earlier)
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

    fn show_progress(&self, done: usize, all: usize, seems_cut: bool) {
        let mut label = (self.say)(&Notice::AskedSoFar { done, all }.into());
        if seems_cut {
            label = format!("{label} {}", (self.say)(&Notice::PromptSeemsCut.into()));
        }
        self.host().progress(Progress {
            label: Some(label.into()),
            done: done as f64,
            total: all as f64,
        });
    }

    async fn run(&self) -> Result<()> {
        let earlier = self.earlier().await?;
        let all = self.asking.pending(&earlier)?.len();
        let (done, seems_cut) = (Cell::new(0), Cell::new(false));
        self.show_progress(0, all, false);
        let keep = async |row: Row| {
            seems_cut.set(seems_cut.get() || row.prompt_seems_cut);
            self.keep(row).await;
            done.set(done.get() + 1);
            self.show_progress(done.get(), all, seems_cut.get());
            Ok(())
        };
        self.asking.run(self.host(), &earlier, keep).await?;
        let rows = self.rows().await?;
        let errors: Vec<_> = rows.iter().filter_map(|row| row.error.as_ref()).collect();
        match errors.first() {
            Some(first) => Err(AppError::SomeUnanswered {
                n: errors.len(),
                reason: first.to_string(),
            }
            .into()),
            None => Ok(()),
        }
    }

    async fn forget(&self) -> Result<()> {
        for question in self.asking.exam.questions()? {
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
            AgentCall::Plan => encode(&self.asking.plan(&self.earlier().await?).await?),
            AgentCall::Run => encode(&self.run().await?),
            AgentCall::Rows => encode(&String::from_iter(self.rows().await?.iter().map(Row::line))),
            AgentCall::Forget => encode(&self.forget().await?),
        }
    }
}
