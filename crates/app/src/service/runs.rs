//! The user's runs in storage. Each is written once, as `run/<id>`. What is done to it later is added
//! under keys of the form `change/<id>/…`, so that two tabs never overwrite each other's work. A
//! short `note/<id>` serves the list.

use super::Service;
use super::open_run::{Change, Open};
use crate::AppError;
use crate::Scored;
use crate::benchmarks;
use crate::export::report as document;
use crate::intake::names;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use vitalscope_message::{Error, Kind, Result};
use vitalscope_model::{BankId, Flag, Question, Reply, Run};
use vitalscope_scoring::{Outcome, ReadBy};
use vitalscope_source::{Area, DEMO, sha256};
use vitalscope_text::json;

const CHANGES_FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Changes {
    format: u32,
    changes: Vec<Change>,
}

/// Stored: add fields with a default, and rename none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunNote {
    /// The version that it was written in.
    pub format: u32,
    /// The run's id.
    pub id: String,
    /// The run's name.
    pub name: String,
    /// The bank that it answers.
    pub bank: BankId,
    /// Where that came from.
    pub origin: String,
    /// Its total. None where there is nothing to score.
    pub score: Option<f64>,
    /// Whether that total needs a judge.
    pub estimate: bool,
    /// The total with failed requests as 0, if it leaves some out.
    pub failures_as_zero: Option<f64>,
    /// The models that have judged it.
    pub judges: Vec<String>,
    /// How many requests failed.
    pub failed: usize,
    /// How many questions have no reply.
    pub missing: usize,
    /// What [`identity`] gives for the run. Empty in a note that was stored without it.
    pub identity: String,
    /// It differs after every change, by which a tab sees that another has made one.
    pub revision: String,
    /// Milliseconds since 1970.
    pub added: f64,
}

impl RunNote {
    /// Runs that share this stand in one table. It is as `#/runs` names their bank.
    pub fn table(&self) -> String {
        table_of(&self.bank, &self.origin)
    }
}

/// The demo's WearableQA has the real one's name, and other questions. Twins stand with their
/// originals.
pub fn table_of(bank: &BankId, origin: &str) -> String {
    let bank = &benchmarks::original(bank);
    match origin {
        DEMO => format!("{DEMO}/{}", benchmarks::path_of(bank)),
        _ => benchmarks::path_of(bank),
    }
}

/// A new run's id, by which the same replies to the same bank find the same run again, whatever
/// their files are called and whatever has been judged or marked since.
fn identity(run: &Run) -> Result<String> {
    let bank = &run.bank;
    let benchmark = benchmarks::of(&bank.id);
    // A commit pins the questions. Without one, they are part of the digest.
    let unpinned = bank.questions.iter().filter(|_| bank.commit.is_empty());
    let question = |asked: &Question| (asked.id.clone(), benchmark.gold(asked));
    let reply = |reply: &Reply| {
        let model = reply.trace.as_ref().map_or("", |trace| &trace.model);
        let place = (&reply.id, reply.row, reply.epoch);
        super::encode(&(place, &reply.text, reply.flaw, reply.recorded, model))
    };
    let mut bytes = super::encode(&(
        (&bank.id, &bank.origin, &bank.commit),
        Vec::from_iter(unpinned.map(question)),
    ))?;
    for each in &run.predictions.replies {
        bytes.extend(reply(each)?);
    }
    Ok(sha256(&bytes)[..16].to_owned())
}

fn note_of(id: &str, open: &Open) -> RunNote {
    let scored = open.scored();
    let Scored { run, summary, .. } = &scored;
    let has_score = scored.require_score().is_ok();
    RunNote {
        format: document::FORMAT,
        id: id.into(),
        name: run.name.clone(),
        bank: run.bank.id.clone(),
        origin: run.bank.origin.clone(),
        score: summary.total.score.filter(|_| has_score),
        estimate: summary.total.estimate,
        failures_as_zero: summary.failures_as_zero.mean,
        judges: summary.judges.clone(),
        failed: summary.count(Outcome::Failed),
        missing: summary.count(Outcome::Missing),
        added: open.added,
        ..RunNote::default()
    }
}

impl Service<'_> {
    async fn stored_note(&self, key: &str) -> Option<RunNote> {
        json::parse(&self.host.get(Area::Runs, key).await?).ok()
    }

    /// In order of their names.
    async fn keys_under(&self, prefix: &str) -> Vec<String> {
        let mut keys = self.host.keys(Area::Runs).await;
        keys.retain(|key| key.starts_with(prefix));
        keys.sort();
        keys
    }

    /// Makes the stored changes that this tab has not seen, oldest first.
    async fn catch_up(&self, id: &str, open: &Open) -> Result<()> {
        for key in self.keys_under(&format!("change/{id}/")).await {
            if open.applied.borrow().contains(&key) {
                continue;
            }
            let Some(bytes) = self.host.get(Area::Runs, &key).await else {
                continue;
            };
            let stored = json::parse::<Changes>(&bytes).ok();
            let stored = stored.filter(|stored| stored.format <= CHANGES_FORMAT);
            let stored = stored.ok_or_else(|| {
                Error::from(AppError::UnreadableChanges {
                    run: id.to_string(),
                })
            })?;
            if open.applied.borrow_mut().insert(key) {
                for change in stored.changes {
                    open.apply(change);
                }
            }
        }
        Ok(())
    }

    async fn load(&self, id: &str, added: f64) -> Result<Rc<Open>> {
        let stored = self.host.get(Area::Runs, &format!("run/{id}")).await;
        let bytes = stored.ok_or_else(|| Error::from(AppError::NoSuchRun))?;
        let run = document::open(id, &bytes)?;
        self.prepare_baselines(&run.bank).await?;
        let open = Open::new(run, added, true, &self.state.baselines);
        // Another call may have loaded it meanwhile.
        let mut runs = self.state.runs.borrow_mut();
        Ok(Rc::clone(runs.entry(id.into()).or_insert(open)))
    }

    /// Storage is the truth, since another tab may have changed or deleted a run that this one has
    /// in memory.
    pub(super) async fn open(&self, id: &str) -> Result<Rc<Open>> {
        let known = self.state.runs.borrow().get(id).cloned();
        if let Some(open) = known.as_ref().filter(|open| !open.is_stored.get()) {
            return Ok(Rc::clone(open));
        }
        let note = self.stored_note(&format!("note/{id}")).await;
        if note.is_none() && !self.host.has(Area::Runs, &format!("run/{id}")).await {
            self.state.runs.borrow_mut().remove(id);
            return Err(AppError::NoSuchRun.into());
        }
        let note = note.unwrap_or_default();
        let open = match known {
            Some(open) => open,
            None => self.load(id, note.added).await?,
        };
        if open.revision.borrow().as_ref() != Some(&note.revision) {
            self.catch_up(id, &open).await?;
            open.revision.replace(Some(note.revision));
        }
        Ok(open)
    }

    pub(super) async fn scored(&self, id: &str) -> Result<Scored> {
        Ok(self.open(id).await?.scored())
    }

    /// The id of the run that has this identity, if there is one that can be read.
    async fn find_run(
        &self,
        wanted: &str,
        bank: &BankId,
        notes: &[RunNote],
    ) -> Result<Option<String>> {
        // Oldest first, since that is the one that later copies were made of.
        for note in notes.iter().rev().filter(|note| note.bank == *bank) {
            let is_same = note.id == wanted || note.identity == wanted;
            if !is_same && !note.identity.is_empty() {
                continue;
            }
            let Ok(open) = self.open(&note.id).await else {
                continue;
            };
            if is_same || identity(&open.run())? == wanted {
                return Ok(Some(note.id.clone()));
            }
            // Its note gains its identity, so that it need not be opened again.
            self.keep_run(note.id.clone()).await?;
        }
        Ok(None)
    }

    /// Returns its id. A run that this browser already has keeps its name, and gains any new marks
    /// and verdicts.
    pub(super) async fn add_run(&self, mut run: Run) -> Result<String> {
        let notes = self.run_notes().await?;
        let mut id = identity(&run)?;
        if let Some(known) = self.find_run(&id, &run.bank.id, &notes).await? {
            id = known;
        }
        let open = loop {
            match self.open(&id).await {
                Ok(open) => break Some(open),
                Err(error) if error.kind == Kind::Missing => break None,
                // What cannot be read may be a later release's, and is left as it is.
                Err(_) => id = sha256(id.as_bytes())[..16].to_owned(),
            }
        };
        let mut outgrown = None;
        if let Some(open) = open {
            let changes = Change::from_copy(&open.run(), run);
            if changes.is_empty() && notes.iter().any(|note| note.id == id) && open.saved.get() {
                return Ok(id);
            }
            for change in changes {
                open.change(change);
            }
        } else {
            outgrown = self.inherit(&mut run, &notes).await;
            if outgrown.is_none() {
                run.name =
                    names::free_name(&run.name, |name| notes.iter().any(|note| note.name == name));
            }
            self.prepare_baselines(&run.bank).await?;
            let open = Open::new(run, self.host.now(), false, &self.state.baselines);
            self.state.runs.borrow_mut().insert(id.clone(), open);
        }
        let is_stored = self.keep_run(id.clone()).await?;
        if let Some(earlier) = outgrown.filter(|_| is_stored) {
            self.delete_run(earlier).await?;
        }
        Ok(id)
    }

    /// Writes the run if storage lacks it, and otherwise only its changes. Gives the key, if it did.
    async fn write(&self, id: &str, open: &Open) -> Option<String> {
        let changes = Changes {
            format: CHANGES_FORMAT,
            changes: open.unsaved.take(),
        };
        let (key, bytes) = if open.is_stored.get() {
            let bytes = serde_json::to_vec(&changes).ok()?;
            // The count orders the changes, and the time and the digest tell two tabs' apart.
            let (count, now) = (open.applied.borrow().len(), self.host.now());
            let digest = &sha256(&bytes)[..8];
            (format!("change/{id}/{count:08}-{now:.0}-{digest}"), bytes)
        } else {
            (format!("run/{id}"), document::stored(&open.run()).ok()?)
        };
        if open.is_stored.get() && changes.changes.is_empty() {
            return Some(key);
        }
        open.applied.borrow_mut().insert(key.clone());
        if !self.host.put(Area::Runs, &key, &bytes).await {
            open.applied.borrow_mut().remove(&key);
            open.unsaved.borrow_mut().splice(..0, changes.changes);
            return None;
        }
        if !open.is_stored.replace(true) {
            open.applied.borrow_mut().clear();
        }
        Some(key)
    }

    /// Whether it was stored. If not, it stays in memory until the page is closed.
    pub(super) async fn keep_run(&self, run: String) -> Result<bool> {
        let open = self.open(&run).await?;
        // The note needs the score, which is worked out while the browser writes.
        let grading = async { open.scored() };
        let (key, _) = futures_util::future::join(self.write(&run, &open), grading).await;
        let Some(revision) = key else {
            open.saved.set(false);
            return Ok(false);
        };
        self.catch_up(&run, &open).await?;
        let note = RunNote {
            identity: identity(&open.run())?,
            revision,
            ..note_of(&run, &open)
        };
        let bytes = serde_json::to_vec(&note).map_err(Error::internal)?;
        let saved = self
            .host
            .put(Area::Runs, &format!("note/{run}"), &bytes)
            .await;
        open.saved.set(saved);
        if saved {
            self.keep_scorecard(&run, &note.revision, &open, ReadBy::Official)
                .await;
        }
        Ok(saved)
    }

    /// Newest first.
    pub(super) async fn run_notes(&self) -> Result<Vec<RunNote>> {
        let mut notes = Vec::new();
        for (id, open) in self.state.runs.borrow().iter() {
            if !open.saved.get() {
                notes.push(note_of(id, open));
            }
        }
        for key in self.keys_under("note/").await {
            let note = self.stored_note(&key).await;
            notes.extend(note.filter(|note| notes.iter().all(|known| known.id != note.id)));
        }
        notes.sort_by(|a, b| b.added.total_cmp(&a.added));
        Ok(notes)
    }

    /// Whether it was stored.
    pub(super) async fn change_run(&self, run: String, change: Change) -> Result<bool> {
        self.open(&run).await?.change(change);
        self.keep_run(run).await
    }

    pub(super) async fn rename_run(&self, run: String, name: String) -> Result<bool> {
        self.change_run(run, Change::Rename(name)).await
    }

    pub(super) async fn mark_item(
        &self,
        run: String,
        question: String,
        flag: Flag,
    ) -> Result<bool> {
        self.change_run(run, Change::Mark { question, flag }).await
    }

    pub(super) async fn delete_run(&self, run: String) -> Result<()> {
        self.state.runs.borrow_mut().remove(&run);
        self.forget_scorecard(&run).await;
        let changes = self.keys_under(&format!("change/{run}/")).await;
        for key in [format!("note/{run}"), format!("run/{run}")]
            .iter()
            .chain(&changes)
        {
            self.host.remove(Area::Runs, Some(key)).await;
        }
        Ok(())
    }
}
