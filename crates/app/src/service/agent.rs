//! What the third worker does: it asks a model questions, and stores each row of a run as it
//! arrives, so that none is paid for twice.

use super::encode;
use super::questions::position;
use super::sent::Sent;
use super::stored_rows::{StoredRows, Unstored};
use crate::asking::{Asking, Exam};
use crate::judge::at_bounded_pace;
use crate::{AppError, Notice, benchmarks};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::collections::HashSet;
use std::num::NonZeroU32;
use vitalscope_message::{Error, Kind, Message, Result, Say};
use vitalscope_model::{BankId, Trace};
use vitalscope_runner::{Earlier, Provider, Row, RunError, Selection, Settings, Step};
use vitalscope_source::{Datasets, Host, Memory, Progress};

/// Which model is asked which questions, and how.
#[derive(Clone, Serialize, Deserialize)]
pub struct Job {
    /// The bank to ask.
    pub bank: BankId,
    /// Which of its questions.
    pub selection: Selection,
    /// How each is put.
    pub settings: Settings,
    /// How often.
    pub repeats: NonZeroU32,
    /// The model, its server and the budget.
    pub provider: Provider,
}

impl Job {
    async fn exam<'a>(&self, datasets: Datasets<'a>) -> Result<Exam<'a>> {
        Ok(Exam {
            bank: benchmarks::bank(&datasets, &self.bank, "").await?,
            datasets,
            selection: self.selection.clone(),
            settings: self.settings.clone(),
            records: None,
        })
    }
}

/// What the page can ask of the third worker.
#[derive(Serialize, Deserialize)]
pub enum AgentCall {
    /// What asking one question would send. Answered with a [`Sent`], and needs no model.
    Preview(String),
    /// One question, by its id. Answered with an [`Asked`], which is not stored.
    One(String),
    /// Answered with a [`JobPlan`](crate::asking::JobPlan).
    Plan,
    /// Asks every question that has no reply. It fails unless each then has one, and is answered
    /// with what there is to say of its cost.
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
    /// Whether the model reached its limit on tokens.
    #[serde(default)]
    pub is_cut_off: bool,
}

/// What outlives a call.
#[derive(Default)]
pub struct AgentState {
    /// What was read of the datasets.
    pub memory: Memory,
    unstored: Unstored,
}

/// Answers the page's calls about one job.
pub struct Agent<'a> {
    state: &'a AgentState,
    asking: Asking<'a>,
    say: Say,
}

impl<'a> Agent<'a> {
    /// Opens the job's bank. `say` words the failures that rows keep.
    pub async fn new(
        state: &'a AgentState,
        datasets: Datasets<'a>,
        say: Say,
        job: Job,
    ) -> Result<Self> {
        let exam = job.exam(datasets).await?;
        let asking = Asking::new(exam, at_bounded_pace(job.provider), job.repeats, say)?;
        Ok(Self { state, asking, say })
    }

    /// Answers one call about a job. Only a preview does without a model that can be reached.
    pub async fn serve(
        state: &'a AgentState,
        datasets: Datasets<'a>,
        say: Say,
        (job, call): (Job, AgentCall),
        watch: &dyn Fn(Step),
    ) -> Result<Vec<u8>> {
        match call {
            AgentCall::Preview(id) => encode(&Sent::of(&job.exam(datasets).await?, &id).await?),
            call => {
                Self::new(state, datasets, say, job)
                    .await?
                    .answer(call, watch)
                    .await
            }
        }
    }

    fn host(&self) -> &dyn Host {
        self.asking.exam.datasets.host
    }

    fn stored(&self) -> StoredRows<'_> {
        StoredRows {
            host: self.host(),
            runner: &self.asking.runner,
            unstored: &self.state.unstored,
        }
    }

    async fn one(&self, id: &str, watch: &dyn Fn(Step)) -> Result<Asked> {
        let Asking { exam, runner, .. } = &self.asking;
        let task = exam
            .tasks()
            .of(&exam.bank.questions[position(&exam.bank, id)?])
            .await?;
        let model = runner.register.label.model.clone();
        self.host().progress(Progress {
            label: Some(Notice::WaitingFor { model }.into()),
            ..Progress::default()
        });
        let paid = runner.ask(self.host(), &task, watch).await;
        let row = match (paid.stop, paid.record) {
            (None, Some(row)) => row,
            (stop, _) => return Err(stop.unwrap_or(RunError::Stopped.into())),
        };
        if row.ran_out_of_steps() {
            let steps = exam.settings.max_steps;
            return Err(RunError::OutOfSteps { steps }.into());
        }
        if let Some(error) = row.error {
            return Err(Error::new(Kind::Server, error));
        }
        Ok(Asked {
            is_cut_off: row.is_cut_off(),
            prompt_seems_cut: row.prompt_seems_cut,
            reply: row.answer.unwrap_or_default(),
            trace: Trace {
                model: row.label.model,
                runner: row.runner,
                reasoning: row.reasoning,
                tool_calls: row.tool_calls.iter().map(Into::into).collect(),
                tokens: row.usage.map(|usage| usage.total()),
                output_tokens: row.usage.map(|usage| usage.completion_tokens),
                seconds: Some(row.seconds),
                ..Trace::default()
            },
        })
    }

    async fn earlier(&self) -> Earlier {
        Earlier::of(&self.stored().merged().await)
    }

    fn wanted(&self) -> Result<HashSet<(String, u32)>> {
        let wanted = self.asking.wanted()?.into_iter();
        Ok(wanted
            .map(|(question, repeat)| (question.id.clone(), repeat))
            .collect())
    }

    /// Those of the job's questions, whether they have a reply or failed.
    async fn rows(&self) -> Result<Vec<Row>> {
        let (mut rows, wanted) = (self.stored().merged().await, self.wanted()?);
        rows.retain(|row| wanted.contains(&row.key()));
        // Some may have been asked as part of another sample.
        for row in &mut rows {
            row.label
                .bank
                .clone_from(&self.asking.runner.register.label.bank);
        }
        Ok(rows)
    }

    fn show_progress(&self, done: usize, all: usize, seems_cut: bool) {
        let mut parts: Vec<Message> = vec![Notice::AskedSoFar { done, all }.into()];
        parts.extend((done > 0).then(|| self.asking.runner.driver.spending().into()));
        parts.extend(seems_cut.then(|| Notice::PromptSeemsCut.into()));
        let label = Vec::from_iter(parts.iter().map(self.say)).join(" · ");
        self.host().progress(Progress {
            label: Some(label.into()),
            done: done as f64,
            total: all as f64,
        });
    }

    async fn run(&self) -> Result<Vec<Message>> {
        let earlier = self.earlier().await;
        let all = self.asking.pending(&earlier)?.len();
        let (done, seems_cut) = (Cell::new(0), Cell::new(false));
        // Whoever goes on after being told that storage fails has chosen to do without it.
        let needs_storage = self.state.unstored.borrow().is_empty();
        self.show_progress(0, all, false);
        let keep = async |row: Row| {
            seems_cut.set(seems_cut.get() || row.prompt_seems_cut);
            let is_stored = self.stored().keep(row).await;
            done.set(done.get() + 1);
            self.show_progress(done.get(), all, seems_cut.get());
            if needs_storage && !is_stored {
                return Err(AppError::NotStored.into());
            }
            Ok(())
        };
        self.asking.run(self.host(), &earlier, keep).await?;
        let rows = self.rows().await?;
        let errors: Vec<_> = rows.iter().filter_map(|row| row.error.as_ref()).collect();
        if let Some(first) = errors.first() {
            let (n, reason) = (errors.len(), first.to_string());
            return Err(AppError::SomeUnanswered { n, reason }.into());
        }
        self.asking.account(&self.earlier().await)
    }

    /// The reply, encoded.
    pub async fn answer(&self, call: AgentCall, watch: &dyn Fn(Step)) -> Result<Vec<u8>> {
        match call {
            AgentCall::Preview(id) => encode(&Sent::of(&self.asking.exam, &id).await?),
            AgentCall::One(id) => encode(&self.one(&id, watch).await?),
            AgentCall::Plan => encode(&self.asking.plan(&self.earlier().await).await?),
            AgentCall::Run => encode(&self.run().await?),
            AgentCall::Rows => encode(&String::from_iter(self.rows().await?.iter().map(Row::line))),
            AgentCall::Forget => {
                self.stored().forget(&self.wanted()?).await;
                encode(&())
            }
        }
    }
}
