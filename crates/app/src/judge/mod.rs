//! The user's own judge, behind any OpenAI-compatible endpoint. A failure is never turned into a
//! score.

#[cfg(test)]
mod tests;

use crate::AppError;
use crate::benchmarks;
use futures_util::stream;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use vitalscope_endpoint::{Client, Endpoint, Failure, MAX_CONCURRENCY, Options};
use vitalscope_message::{Result, Say};
use vitalscope_model::{Run, Verdict};
use vitalscope_runner::drive;
use vitalscope_scoring::judge::{Case, read_verdict};
use vitalscope_scoring::judge_cases;
use vitalscope_source::Host;

/// The limit for a second try after a verdict was cut off. A reasoning model needs this much room.
const MORE_TOKENS: u32 = 16_000;
/// After so many the fault lies with the judge, and not with the replies.
const MAX_FAILURES_IN_A_ROW: usize = 5;

/// What judging would send, shown before anything is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// Where the calls go, without any query.
    pub address: String,
    /// How many would be made.
    pub calls: usize,
    /// Verdicts that this judge has already given.
    pub known: usize,
    /// The length of all that would be sent.
    pub characters: usize,
    /// The first call's two messages.
    pub sample: String,
}

/// What a judge that could be reached said about one case.
enum Answer {
    Verdict { score: f64, reason: String },
    CutOff,
    NoVerdict,
}

/// One model on one server.
pub struct Judge {
    client: Client,
    /// A verdict is stored with the reason for its failure, in words.
    say: Say,
    failures_in_a_row: AtomicUsize,
}

impl Judge {
    /// Sends nothing yet. `say` words the failures that verdicts keep.
    pub fn new(endpoint: Endpoint, say: Say) -> Result<Self> {
        Ok(Self {
            client: Client::new(endpoint)?,
            say,
            failures_in_a_row: AtomicUsize::default(),
        })
    }

    /// The server and the model.
    pub fn endpoint(&self) -> &Endpoint {
        &self.client.endpoint
    }

    /// A verdict that names no server is taken for this one's, so that none that was paid for is
    /// lost.
    pub fn gave(&self, verdict: &Verdict) -> bool {
        let endpoint = self.endpoint();
        verdict.model == endpoint.model()
            && (verdict.server.is_empty() || verdict.server == endpoint.server())
    }

    /// The cases that this judge has not scored. Those that it has failed on come last, so they
    /// cannot hold up the rest.
    pub fn pending(&self, run: &Run) -> Vec<(String, Case)> {
        let own = |digest: &String| {
            run.verdicts
                .get(digest)
                .filter(|verdict| self.gave(verdict))
        };
        let mut cases = judge_cases(benchmarks::of(&run.bank.id), run);
        cases.retain(|(digest, _)| own(digest).is_none_or(|verdict| verdict.score.is_none()));
        cases.sort_by_key(|(digest, _)| own(digest).is_some());
        cases
    }

    /// What these calls would send. `known` verdicts need none.
    pub fn plan(&self, calls: &[(String, Case)], known: usize) -> Result<Plan> {
        let message =
            |(_, case): &(String, Case)| format!("{}\n\n{}", case.instruction, case.material);
        // The query may hold a key.
        let address = self.endpoint().address()?;
        Ok(Plan {
            address: address.split('?').next().unwrap_or_default().into(),
            calls: calls.len(),
            known,
            characters: calls.iter().map(|call| message(call).chars().count()).sum(),
            sample: calls.first().map(message).unwrap_or_default(),
        })
    }

    /// A reply that holds no verdict is asked for once more.
    async fn score(&self, host: &dyn Host, case: &Case) -> Result<Answer, Failure> {
        let messages = [
            json!({"role": "system", "content": case.instruction}),
            json!({"role": "user", "content": case.material}),
        ];
        let mut options = Options::default();
        let mut answer = Answer::NoVerdict;
        for _ in 0..2 {
            let completion = self.client.complete(host, &messages, &options).await?;
            if completion.is_cut_off {
                options.max_tokens = Some(MORE_TOKENS);
                answer = Answer::CutOff;
            } else if let Some((score, reason)) = read_verdict(&completion.text, case.scale) {
                return Ok(Answer::Verdict { score, reason });
            } else {
                answer = Answer::NoVerdict;
            }
        }
        Ok(answer)
    }

    /// Counts a failure, and gives up on a judge that has had too many in a row.
    fn failed(&self, reason: String) -> Result<(Option<f64>, String)> {
        if self.failures_in_a_row.fetch_add(1, Relaxed) + 1 >= MAX_FAILURES_IN_A_ROW {
            return Err(AppError::JudgeGivenUp {
                n: MAX_FAILURES_IN_A_ROW,
                reason: reason.to_string(),
            }
            .into());
        }
        Ok((None, reason))
    }

    /// A verdict, with no score if this case failed. An `Err` means that no other would fare
    /// better.
    pub async fn ask(&self, host: &dyn Host, case: &Case) -> Result<Verdict> {
        let (score, reason) = match self.score(host, case).await {
            Ok(Answer::Verdict { score, reason }) => {
                self.failures_in_a_row.store(0, Relaxed);
                (Some(score), reason)
            }
            Ok(Answer::CutOff) => self.failed((self.say)(&AppError::JudgeCutOff.into()))?,
            Ok(Answer::NoVerdict) => self.failed((self.say)(&AppError::JudgeNoVerdict.into()))?,
            Err(Failure::Call(error)) => self.failed((self.say)(&error.into()))?,
            Err(Failure::TooLong(error)) => (None, (self.say)(&error.into())),
            Err(Failure::Fatal(error)) => return Err(error.into()),
        };
        Ok(Verdict {
            model: self.endpoint().model().into(),
            server: self.endpoint().server(),
            score,
            reason,
        })
    }

    /// Asks for each verdict, and gives it to `keep` with its digest as it arrives.
    pub async fn ask_all(
        &self,
        host: &dyn Host,
        calls: Vec<(String, Case)>,
        keep: impl AsyncFn(String, Verdict) -> Result<()>,
    ) -> Result<()> {
        let at_once = self.endpoint().concurrency.min(MAX_CONCURRENCY);
        let pay = async |(digest, case)| keep(digest, self.ask(host, &case).await?).await;
        drive(stream::iter(calls.into_iter().map(Ok)), at_once, pay).await
    }
}
