//! Runs the user's judge over a run. Each verdict is stored as it arrives, so none is paid for
//! twice.

use super::Service;
use super::open_run::Change;
use crate::AppError;
use crate::Notice;
use crate::judge::{Judge, Plan, Ruling};
use std::cell::Cell;
use std::collections::HashSet;
use vitalscope_endpoint::{Bill, Endpoint};
use vitalscope_message::{Error, Result};
use vitalscope_model::Verdict;
use vitalscope_runner::Provider;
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

/// Where the tokens that a judge has used on a run are kept.
fn bill_key(endpoint: &Endpoint, run: &str) -> Result<String> {
    storage_key(endpoint, &format!("tokens {run}"))
}

impl Service<'_> {
    /// A judge that knows what it has cost on this run so far.
    async fn resumed_judge(&self, run: &str, provider: Provider) -> Result<Judge> {
        let judge = Judge::new(provider, self.voice.sayer())?;
        let stored = self
            .host
            .get(Area::Verdicts, &bill_key(judge.endpoint(), run)?)
            .await;
        if let Some(Ok(spent)) = stored.map(|bytes| json::parse::<Bill>(&bytes)) {
            judge.driver.resume_from(spent);
        }
        Ok(judge)
    }

    /// Whether storage took it. A failure is stored only with the run, so that it is asked again.
    async fn store_ruling(&self, run: &str, judge: &Judge, ruling: &Ruling) -> Result<bool> {
        let bill = serde_json::to_vec(&judge.driver.spent()).map_err(Error::internal)?;
        let mut entries = vec![(bill_key(judge.endpoint(), run)?, bill)];
        if ruling.verdict.score.is_some() {
            let verdict = serde_json::to_vec(&ruling.verdict).map_err(Error::internal)?;
            entries.push((storage_key(judge.endpoint(), &ruling.digest)?, verdict));
        }
        let mut is_stored = true;
        for (key, bytes) in entries {
            is_stored &= self.host.put(Area::Verdicts, &key, &bytes).await;
        }
        Ok(is_stored)
    }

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

    pub(super) async fn judge_plan(&self, run: String, provider: Provider) -> Result<Plan> {
        let judge = self.resumed_judge(&run, provider).await?;
        let (known, calls) = self.pending(&run, &judge).await?;
        judge.plan(&calls, known.len())
    }

    /// The caller stores the run afterwards, whether this ends, fails or is cancelled.
    pub(super) async fn judge(&self, run: String, provider: Provider) -> Result<()> {
        let judge = self.resumed_judge(&run, provider).await?;
        let (known, calls) = self.pending(&run, &judge).await?;
        let open = self.open(&run).await?;
        for (digest, verdict) in known {
            open.change(Change::Verdict { digest, verdict });
        }
        let (all, done) = (calls.len(), Cell::new(0));
        // Whoever goes on after being told that storage fails has chosen to do without it.
        let needs_storage = !self.state.knows_storage_fails.get();
        let say = self.voice.sayer();
        let keep = async |ruling: Ruling| {
            let is_stored = self.store_ruling(&run, &judge, &ruling).await?;
            let Ruling {
                digest, verdict, ..
            } = ruling;
            open.change(Change::Verdict { digest, verdict });
            done.set(done.get() + 1);
            let so_far = say(&Notice::JudgedSoFar {
                done: done.get(),
                all,
            }
            .into());
            let spending = say(&judge.driver.spending().into());
            self.host.progress(Progress {
                label: Some(format!("{so_far} · {spending}").into()),
                done: done.get() as f64,
                total: all as f64,
            });
            if needs_storage && !is_stored {
                self.state.knows_storage_fails.set(true);
                return Err(AppError::NotStored.into());
            }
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
