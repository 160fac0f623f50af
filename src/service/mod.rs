//! Everything that the page can ask for. It runs in the worker, and natively under test with
//! another [`Host`].
//!
//! Only the runs are state that matters, and they are stored. The rest is memory of what was read,
//! so a restarted worker carries on where the old one stopped.

mod calls;
mod esl;
mod intake;
mod judging;
mod people;
mod questions;
mod quiz;
mod reports;
mod runs;
#[cfg(test)]
mod tests;
mod wearableqa;

use crate::benchmark::Benchmark;
use crate::error::{Error, Kind, Result};
use crate::model::{Bank, BankId};
use crate::predictions::Input;
use crate::source::{DEMO, Host, Listing, Origin, Remote, Repository, Shelf};
use crate::text::{self, Language};
pub use calls::{Call, RareCall, Typed, call};
pub use esl::BatchView;
pub use intake::Intake;
pub use questions::{BankView, Case, Provenance, QuestionView};
pub use quiz::{QuizPlan, QuizSettings};
pub use reports::{Export, ItemView, ReportView};
pub use runs::RunNote;
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// How many things that were read stay in memory.
const REMEMBERED: usize = 24;

/// Where the data comes from. Sent with every call.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub language: Language,
    pub hub: String,
    /// The address of the demo's folder, and whether the demo is what is shown.
    pub demo_url: String,
    pub demo: bool,
    pub folder: Option<Listing>,
    /// Replaces the address of WearableQA's raw file.
    pub raw_url: Option<String>,
    pub use_raw: bool,
    /// A WearableQA file of the user's, in place of the Hub and the raw file.
    pub local: Option<Remote>,
}

impl Settings {
    pub fn origin(&self) -> Origin {
        match &self.folder {
            _ if self.demo => Origin::Demo(self.demo_url.clone()),
            Some(listing) => Origin::Folder(listing.clone()),
            None => Origin::Hub(self.hub.clone()),
        }
    }
}

/// What outlives a call.
#[derive(Default)]
pub struct State {
    /// Most recently used last.
    memory: RefCell<Vec<(String, Rc<dyn Any>)>>,
    runs: RefCell<HashMap<String, Rc<runs::Open>>>,
}

pub struct Service<'a> {
    pub host: &'a dyn Host,
    pub state: &'a State,
    pub settings: Settings,
    /// The files that came with the call.
    pub files: RefCell<Vec<Input>>,
}

impl<'a> Service<'a> {
    pub fn new(host: &'a dyn Host, state: &'a State, settings: Settings) -> Self {
        Self {
            host,
            state,
            settings,
            files: RefCell::default(),
        }
    }

    /// The same, reading from where a run or a quiz was made. Another Hub is never contacted on a
    /// file's word.
    fn at(&self, from: &Provenance) -> Result<Self> {
        let settings = match from.origin.as_str() {
            DEMO => Settings {
                demo: true,
                local: None,
                ..self.settings.clone()
            },
            origin if origin == self.settings.origin().name() => self.settings.clone(),
            origin if crate::source::safe_host(origin).is_some() => {
                return Err(Error::input(text::other_origin(origin)));
            }
            _ => self.settings.clone(),
        };
        Ok(Self::new(self.host, self.state, settings))
    }

    /// `key` must say all that the value depends on, the origin aside.
    async fn remembered<T: 'static>(
        &self,
        key: &str,
        make: impl Future<Output = Result<T>>,
    ) -> Result<Rc<T>> {
        let origin = self.settings.origin();
        let folder = if let Origin::Folder(listing) = &origin {
            listing.files.first().and_then(|file| file.url.as_deref())
        } else {
            None
        };
        let key = format!("{} {} {key}", origin.name(), folder.unwrap_or_default());
        let known = self
            .state
            .memory
            .borrow_mut()
            .extract_if(.., |(known, _)| *known == key)
            .last();
        let value = match known.and_then(|(_, value)| value.downcast().ok()) {
            Some(value) => value,
            None => Rc::new(Box::pin(make).await?),
        };
        let mut memory = self.state.memory.borrow_mut();
        memory.push((key, Rc::clone(&value) as Rc<dyn Any>));
        if memory.len() > REMEMBERED {
            memory.remove(0);
        }
        Ok(value)
    }

    async fn repository(&self, benchmark: Benchmark, commit: &str) -> Result<Rc<Repository>> {
        let key = format!("repository {benchmark:?} {commit}");
        let origin = self.settings.origin();
        self.remembered(
            &key,
            Repository::open(self.host, &origin, benchmark, commit),
        )
        .await
    }

    /// The repository at the commit that can serve this folder.
    async fn repository_of(
        &self,
        benchmark: Benchmark,
        commit: &str,
        folder: &str,
    ) -> Result<Rc<Repository>> {
        let repository = self.repository(benchmark, commit).await?;
        match repository.fallback(self.host, folder).await {
            Some(earlier) => self.repository(benchmark, &earlier).await,
            None => Ok(repository),
        }
    }

    /// With an empty commit, at the head.
    pub async fn bank(&self, id: &BankId, commit: &str) -> Result<Rc<Bank>> {
        match id.benchmark {
            Benchmark::Esl => self.esl_bank(id, commit).await,
            Benchmark::WearableQa => Ok(Rc::clone(&self.wearableqa(commit).await?.bank)),
        }
    }

    async fn cache_size(&self) -> Result<u64> {
        Ok(self.host.cache_size().await)
    }

    async fn clear_cache(&self) -> Result<()> {
        self.host.remove(Shelf::Cache, None).await;
        self.state.memory.borrow_mut().clear();
        Ok(())
    }
}

pub fn encode<T: Serialize>(value: &T) -> Result<Vec<u8>> {
    postcard::to_stdvec(value)
        .map_err(|error| Error::new(Kind::Crashed, text::worker_crashed(error)))
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    postcard::from_bytes(bytes)
        .map_err(|error| Error::new(Kind::Crashed, text::worker_crashed(error)))
}
