//! The user's own judge, behind any OpenAI-compatible endpoint. A failure is never turned into a
//! score.

#[cfg(test)]
mod tests;

use crate::asking::forecast;
use crate::{AppError, benchmarks};
use futures_util::stream;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::num::NonZeroUsize;
use vitalscope_endpoint::{Bill, Call, Endpoint, MAX_CONCURRENCY, Options, Receipt};
use vitalscope_message::{Message, Result, Say};
use vitalscope_model::{Run, Verdict};
use vitalscope_runner::{Driver, Miss, Paid, Provider};
use vitalscope_scoring::judge::{Case, read_verdict};
use vitalscope_scoring::judge_cases;
use vitalscope_source::Host;

/// The limit for a second try after a verdict was cut off. A reasoning model needs this much room.
const MORE_TOKENS: u32 = 16_000;
const BYTES_A_TOKEN: usize = 4;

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
    /// What else the user should know first, such as the cost.
    pub notes: Vec<Message>,
}

/// What came of one case.
pub struct Ruling {
    /// Of the question, gold and reply that were judged.
    pub digest: String,
    /// With no score if the judge failed.
    pub verdict: Verdict,
    /// What it cost either way.
    pub bill: Bill,
}

/// One model on one server.
pub struct Judge {
    /// What makes its calls.
    pub driver: Driver,
    /// A verdict is stored with the reason for its failure, in words.
    say: Say,
}

fn tokens_of(case: &Case) -> u64 {
    ((case.instruction.len() + case.material.len()) / BYTES_A_TOKEN) as u64
}

/// The same, with no more calls at once than a page or a judge may have.
pub(crate) fn at_bounded_pace(mut provider: Provider) -> Provider {
    let most = NonZeroUsize::new(MAX_CONCURRENCY);
    provider.endpoint.concurrency = provider.endpoint.concurrency.min(most);
    provider
}

impl Judge {
    /// Sends nothing yet. `say` words the failures that verdicts keep.
    pub fn new(provider: Provider, say: Say) -> Result<Self> {
        Ok(Self {
            driver: Driver::new(at_bounded_pace(provider))?,
            say,
        })
    }

    /// The server and the model.
    pub fn endpoint(&self) -> &Endpoint {
        self.driver.endpoint()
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
        let tokens = calls.iter().map(|(_, case)| tokens_of(case)).sum();
        Ok(Plan {
            notes: forecast(&self.driver, tokens, calls.len()),
            address: address.split('?').next().unwrap_or_default().into(),
            calls: calls.len(),
            known,
            characters: calls.iter().map(|call| message(call).chars().count()).sum(),
            sample: calls.first().map(message).unwrap_or_default(),
        })
    }

    /// A reply that holds no verdict is asked for once more.
    async fn score(
        &self,
        host: &dyn Host,
        case: &Case,
        receipt: &mut Receipt,
    ) -> Result<(f64, String), Miss> {
        let messages = &[
            json!({"role": "system", "content": case.instruction}),
            json!({"role": "user", "content": case.material}),
        ];
        let mut options = Options::default();
        let mut fault = AppError::JudgeNoVerdict;
        for _ in 0..2 {
            let call = Call {
                messages,
                options: &options,
                tokens: tokens_of(case),
                on_text: &|_| (),
            };
            let completion = self.driver.complete(host, &call, receipt).await?;
            if completion.is_cut_off {
                options.max_tokens = Some(MORE_TOKENS);
                fault = AppError::JudgeCutOff;
            } else if let Some(verdict) = read_verdict(&completion.text, case.scale) {
                return Ok(verdict);
            } else {
                fault = AppError::JudgeNoVerdict;
            }
        }
        Err(Miss::Server(fault.into()))
    }

    async fn ask(&self, host: &dyn Host, digest: String, case: &Case) -> Paid<Ruling> {
        let mut receipt = Receipt::default();
        let outcome = self.score(host, case, &mut receipt).await;
        self.driver.settle(outcome, receipt.bill, |outcome| {
            let (score, reason) = match outcome {
                Ok((score, reason)) => (Some(score), reason),
                Err(failure) => (None, (self.say)(&failure)),
            };
            let verdict = Verdict {
                model: self.endpoint().model().into(),
                server: self.endpoint().server(),
                score,
                reason,
            };
            Ruling {
                digest,
                verdict,
                bill: receipt.bill,
            }
        })
    }

    /// Asks for each verdict, and gives it to `keep` as it arrives.
    pub async fn ask_all(
        &self,
        host: &dyn Host,
        calls: Vec<(String, Case)>,
        keep: impl AsyncFn(Ruling) -> Result<()>,
    ) -> Result<()> {
        let pay = async |(digest, case)| self.ask(host, digest, &case).await;
        let jobs = stream::iter(calls.into_iter().map(Ok));
        self.driver.drive(host, jobs, pay, keep).await
    }
}
