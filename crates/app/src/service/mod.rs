//! Everything that the page can ask for. It runs in the worker, and natively under test with
//! another [`Host`].
//!
//! Only the runs are state that matters, and they are stored. The rest is memory of what was read,
//! so a restarted worker carries on where the old one stopped.

mod agent;
mod banks;
mod calls;
mod cases;
mod class;
mod encoding;
mod esl;
mod findings;
mod floors;
mod growing;
mod intake;
mod items;
mod judging;
mod lesson;
pub mod listing;
mod markdown;
mod open_run;
mod questions;
mod quiz;
mod reports;
mod runs;
mod sandbox;
pub mod sent;
mod slips;
mod standings;
mod stored_rows;
mod wearableqa;
mod wording;

use crate::{Voice, benchmarks};
pub use agent::{Agent, AgentCall, AgentState, Asked, Job};
pub use calls::{Call, ReaderCall, Typed, call};
pub use encoding::{decode, encode};
pub use intake::Intake;
pub use items::{ItemView, ReplyView};
pub use lesson::{ACCURACIES, Tried};
pub use questions::{BankView, QuestionView};
pub use quiz::{QUIZ_EDITION, QuizPlan, QuizSettings};
pub use reports::{FindingView, Lead, Losses, ReportView};
pub use runs::{RunNote, table_of};
pub use slips::SlipsView;
pub use standings::RunsView;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_model::{Bank, BankId};
use vitalscope_source::{Area, Datasets, Host, Input, Memory, Settings};

/// What outlives a call.
#[derive(Default)]
pub struct State {
    memory: Memory,
    runs: RefCell<HashMap<String, Rc<open_run::Open>>>,
    findings: RefCell<HashMap<String, Vec<u8>>>,
    baselines: Rc<floors::KnownBaselines>,
    /// Calls for a part of a record take turns, so that the later finds the earlier's files cached.
    part_turn: futures_util::lock::Mutex<()>,
    /// Whether the user has been told that storage takes no verdicts.
    knows_storage_fails: Cell<bool>,
}

/// Answers one of the page's calls.
pub struct Service<'a> {
    host: &'a dyn Host,
    state: &'a State,
    datasets: Datasets<'a>,
    voice: &'a dyn Voice,
    /// The files that came with the call.
    pub files: RefCell<Vec<Input>>,
}

impl<'a> Service<'a> {
    /// Over a worker's state, with the page's source and language.
    pub fn new(
        host: &'a dyn Host,
        state: &'a State,
        settings: Settings,
        voice: &'a dyn Voice,
    ) -> Self {
        let datasets = Datasets {
            host,
            memory: &state.memory,
            settings,
        };
        Self {
            host,
            state,
            datasets,
            voice,
            files: RefCell::default(),
        }
    }

    /// With an empty commit, at the head.
    async fn bank(&self, id: &BankId, commit: &str) -> Result<Rc<Bank>> {
        benchmarks::bank(&self.datasets, id, commit).await
    }

    async fn cache_size(&self) -> Result<u64> {
        Ok(self.host.cache_size().await)
    }

    async fn clear_cache(&self) -> Result<()> {
        self.host.remove(Area::Cache, None).await;
        self.state.memory.clear();
        self.state.findings.borrow_mut().clear();
        Ok(())
    }
}
