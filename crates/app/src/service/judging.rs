//! Runs the user's judge over a run. Each verdict is stored as it arrives, so none is paid for
//! twice.

use super::Service;
use super::open_run::Change;
use crate::AppError;
use crate::Notice;
use crate::judge::{Judge, Plan};
use std::cell::Cell;
use std::collections::HashSet;
use vitalscope_endpoint::Endpoint;
use vitalscope_message::{Error, Result};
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
        let judge = Judge::new(endpoint, self.voice.sayer())?;
        let (known, calls) = self.pending(&run, &judge).await?;
        judge.plan(&calls, known.len())
    }

    /// The caller stores the run afterwards, whether this ends, fails or is cancelled.
    pub(super) async fn judge(&self, run: String, endpoint: Endpoint) -> Result<()> {
        let judge = Judge::new(endpoint, self.voice.sayer())?;
        let (known, calls) = self.pending(&run, &judge).await?;
        let open = self.open(&run).await?;
        for (digest, verdict) in known {
            open.change(Change::Verdict { digest, verdict });
        }
        let (all, done) = (calls.len(), Cell::new(0));
        let keep = async |digest: String, verdict: Verdict| {
            let key = storage_key(judge.endpoint(), &digest)?;
            let bytes = serde_json::to_vec(&verdict).map_err(Error::internal)?;
            let has_score = verdict.score.is_some();
            open.change(Change::Verdict { digest, verdict });
            if has_score {
                self.host.put(Area::Verdicts, &key, &bytes).await;
            }
            done.set(done.get() + 1);
            self.host.progress(Progress {
                label: Some(
                    Notice::JudgedSoFar {
                        done: done.get(),
                        all,
                    }
                    .into(),
                ),
                done: done.get() as f64,
                total: all as f64,
            });
            Ok(())
        };
        judge.ask_all(self.host, calls, keep).await?;
        match judge.pending(&open.run()).len() {
            0 => Ok(()),
            n => Err(AppError::JudgeFellShort { n }.into()),
        }
    }

    /// Storage still has them, so judging by the same model again costs nothing.
    pub(super) async fn remove_verdicts(&self, run: String) -> Result<bool> {
        self.change_run(run, Change::RemoveVerdicts).await
    }
}
