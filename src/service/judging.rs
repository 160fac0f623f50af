//! Runs the user's judge over a run. Each verdict is stored as it arrives, so none is paid for twice.

use super::Service;
use crate::error::Result;
use crate::grading::judge::{self, Case, Endpoint};
use crate::model::Verdict;
use crate::source::{Progress, Shelf, sha256};
use crate::{json, text};
use futures_util::{StreamExt, stream};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::collections::HashSet;

/// What judging would send, shown before anything is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub address: String,
    pub calls: usize,
    /// Verdicts that this judge has already given.
    pub known: usize,
    pub characters: usize,
    /// The first call's two messages.
    pub sample: String,
}

impl Plan {
    pub fn new(endpoint: &Endpoint, calls: &[(String, Case)], known: usize) -> Result<Self> {
        let message = |(_, case): &(String, Case)| format!("{}\n\n{}", case.instruction, case.material);
        let characters = calls.iter().map(|call| message(call).chars().count()).sum();
        Ok(Self {
            address: endpoint.address()?,
            calls: calls.len(),
            known,
            characters,
            sample: calls.first().map(message).unwrap_or_default(),
        })
    }
}

/// The leading 1 is the format of what is stored under the key.
fn shelf_key(endpoint: &Endpoint, digest: &str) -> Result<String> {
    Ok(format!("1 {} {digest}", sha256(format!("{} {}", endpoint.address()?, endpoint.model.trim()).as_bytes())))
}

impl Service<'_> {
    /// What is pending: the verdicts that storage has, and the cases that need a call.
    async fn pending(&self, run: &str, endpoint: &Endpoint) -> Result<(Vec<(String, Verdict)>, Vec<(String, Case)>)> {
        let mut known = Vec::new();
        let mut calls = Vec::new();
        let stored: HashSet<_> = self.host.keys(Shelf::Verdicts).await.into_iter().collect();
        for (digest, case) in judge::pending(&self.open(run).await?.run()) {
            let key = shelf_key(endpoint, &digest)?;
            let bytes = if stored.contains(&key) { self.host.get(Shelf::Verdicts, &key).await } else { None };
            match bytes.and_then(|bytes| json::parse(&bytes).ok()) {
                Some(verdict) => known.push((digest, verdict)),
                None => calls.push((digest, case)),
            }
        }
        Ok((known, calls))
    }

    pub(super) async fn judge_plan(&self, run: String, endpoint: Endpoint) -> Result<Plan> {
        let (known, calls) = self.pending(&run, &endpoint).await?;
        Plan::new(&endpoint, &calls, known.len())
    }

    /// The caller stores the run afterwards, whether this ends, fails or is cancelled.
    pub(super) async fn judge(&self, run: String, endpoint: Endpoint) -> Result<()> {
        let (known, calls) = self.pending(&run, &endpoint).await?;
        let open = self.open(&run).await?;
        open.change(|run| run.verdicts.extend(known));
        let total = calls.len();
        let done = Cell::new(0);
        let stop = std::cell::OnceCell::new();
        // Calls that are under way when one fails are let finish, as they are already being paid for.
        let calls = stream::iter(calls).take_while(|_| std::future::ready(stop.get().is_none()));
        let one = async |(digest, case): (String, Case)| -> Result<()> {
            let verdict = judge::ask(self.host, &endpoint, &case).await?;
            let key = shelf_key(&endpoint, &digest)?;
            let stored = serde_json::to_vec(&verdict).ok().filter(|_| verdict.score.is_some());
            open.change(|run| drop(run.verdicts.insert(digest, verdict)));
            if let Some(bytes) = stored {
                self.host.put(Shelf::Verdicts, &key, &bytes).await;
            }
            done.set(done.get() + 1);
            self.host.progress(Progress {
                label: text::judged_so_far(done.get(), total),
                done: done.get() as f64,
                total: total as f64,
            });
            Ok(())
        };
        let note_failure = async |result: Result<()>| {
            let _ = result.map_err(|error| stop.set(error));
        };
        calls
            .map(one)
            .buffer_unordered(endpoint.concurrency.clamp(1, judge::MAX_CONCURRENCY))
            .for_each(note_failure)
            .await;
        stop.get().cloned().map_or(Ok(()), Err)
    }
}
