//! Runs the user's judge over a run. Each verdict is stored as it arrives, so none is paid for
//! twice.

use super::Service;
use super::open_run::Change;
use crate::judge::{Judge, Plan};
use futures_util::{StreamExt, stream};
use std::cell::Cell;
use std::collections::HashSet;
use vitalscope_endpoint::{Endpoint, MAX_CONCURRENCY};
use vitalscope_message::{Error, Kind, Result};
use vitalscope_model::Verdict;
use vitalscope_scoring::judge::Case;
use vitalscope_source::{Area, Progress, sha256};
use vitalscope_text::json;

/// The leading 1 is the format of what is stored under the key.
fn storage_key(endpoint: &Endpoint, digest: &str) -> Result<String> {
    Ok(format!(
        "1 {} {digest}",
        sha256(format!("{} {}", endpoint.address()?, endpoint.model()).as_bytes())
    ))
}

impl Service<'_> {
    /// What is pending: the verdicts that storage has, and the cases that need a call.
    async fn pending(
        &self,
        run: &str,
        judge: &Judge,
    ) -> Result<(Vec<(String, Verdict)>, Vec<(String, Case)>)> {
        let mut known = Vec::new();
        let mut calls = Vec::new();
        let stored: HashSet<_> = self.host.keys(Area::Verdicts).await.into_iter().collect();
        for (digest, case) in judge.pending(&self.open(run).await?.run()) {
            let key = storage_key(judge.endpoint(), &digest)?;
            let bytes = if stored.contains(&key) {
                self.host.get(Area::Verdicts, &key).await
            } else {
                None
            };
            match bytes.and_then(|bytes| json::parse(&bytes).ok()) {
                Some(verdict) => known.push((
                    digest,
                    Verdict {
                        server: judge.endpoint().server(),
                        ..verdict
                    },
                )),
                None => calls.push((digest, case)),
            }
        }
        Ok((known, calls))
    }

    pub(super) async fn judge_plan(&self, run: String, endpoint: Endpoint) -> Result<Plan> {
        let judge = Judge::new(endpoint, self.words)?;
        let (known, calls) = self.pending(&run, &judge).await?;
        judge.plan(&calls, known.len())
    }

    /// The caller stores the run afterwards, whether this ends, fails or is cancelled.
    pub(super) async fn judge(&self, run: String, endpoint: Endpoint) -> Result<()> {
        let judge = Judge::new(endpoint, self.words)?;
        let (known, calls) = self.pending(&run, &judge).await?;
        let open = self.open(&run).await?;
        for (digest, verdict) in known {
            open.change(Change::Verdict { digest, verdict });
        }
        let total = calls.len();
        let done = Cell::new(0);
        let stop = std::cell::OnceCell::new();
        // Calls that are under way when one fails are let finish, as they are already being paid
        // for.
        let calls = stream::iter(calls).take_while(|_| std::future::ready(stop.get().is_none()));
        let one = async |(digest, case): (String, Case)| -> Result<()> {
            let verdict = judge.ask(self.host, &case).await?;
            let key = storage_key(judge.endpoint(), &digest)?;
            let stored = serde_json::to_vec(&verdict)
                .ok()
                .filter(|_| verdict.score.is_some());
            open.change(Change::Verdict { digest, verdict });
            if let Some(bytes) = stored {
                self.host.put(Area::Verdicts, &key, &bytes).await;
            }
            done.set(done.get() + 1);
            self.host.progress(Progress {
                label: Some(self.words.judged_so_far(done.get(), total).into()),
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
            .buffer_unordered(judge.endpoint().concurrency.clamp(1, MAX_CONCURRENCY))
            .for_each(note_failure)
            .await;
        match (stop.get(), judge.pending(&open.run()).len()) {
            (Some(error), _) => Err(error.clone()),
            (None, 0) => Ok(()),
            (None, unjudged) => Err(Error::new(
                Kind::Server,
                self.words.judge_fell_short(unjudged),
            )),
        }
    }

    /// Storage still has them, so judging by the same model again costs nothing.
    pub(super) async fn remove_verdicts(&self, run: String) -> Result<bool> {
        self.change_run(run, Change::RemoveVerdicts).await
    }
}
