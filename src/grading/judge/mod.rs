//! The user's own judge, behind any OpenAI-compatible endpoint. A failure is never turned into a
//! score.

#[cfg(test)]
mod tests;

use super::Matched;
use crate::endpoint::{Client, Endpoint, Failure};
use crate::error::{Error, Kind, Result};
use crate::model::{Flaw, Question, Run, Verdict};
use crate::source::{Host, sha256};
use crate::{json, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The limit for a second try after a verdict was cut off. A reasoning model needs this much room.
const MORE_TOKENS: u32 = 16_000;
/// After so many the fault lies with the judge, and not with the replies.
const MAX_FAILURES_IN_A_ROW: usize = 5;
/// How many opening braces, from the last, are tried as the start of the verdict.
const MAX_OBJECTS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// The judge gives a score from 0 to 1.
    Score,
    /// The judge says how the reply treats a premise.
    Premise { holds: bool, needs_magnitude: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub instruction: &'static str,
    pub material: String,
    pub scale: Scale,
}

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

/// What a verdict is filed under in a run. Stored, so it must never change.
pub fn digest(question: &Question, reply: &str) -> String {
    let gold = question.gold.as_ref().map(|gold| gold.value().to_string());
    sha256(json!([question.text, gold, reply]).to_string().as_bytes())
}

/// Files a verdict. A failure never takes the place of a score.
pub fn record(run: &mut Run, digest: String, verdict: Verdict) {
    if verdict.score.is_some()
        || run
            .verdicts
            .get(&digest)
            .is_none_or(|known| known.score.is_none())
    {
        run.verdicts.insert(digest, verdict);
    }
}

/// The replies that the rules leave to a judge, each once, with their digests.
pub fn cases(run: &Run) -> Vec<(String, Case)> {
    let matched = Matched::new(&run.bank, &run.predictions);
    let mut seen = HashSet::new();
    let mut cases = Vec::new();
    for (question, slot) in run
        .bank
        .questions
        .iter()
        .zip(&matched.slots)
        .filter(|(q, _)| q.gold.is_some())
    {
        let replies = slot
            .counted
            .iter()
            .map(|index| &run.predictions.replies[*index]);
        for reply in
            replies.filter(|reply| reply.recorded.is_none() && reply.flaw != Some(Flaw::Failed))
        {
            let Some(case) = run
                .bank
                .id
                .benchmark
                .rules()
                .judge_case(question, &reply.text)
            else {
                continue;
            };
            let digest = digest(question, &reply.text);
            if seen.insert(digest.clone()) {
                cases.push((digest, case));
            }
        }
    }
    cases
}

/// Models write numbers and flags as strings too.
fn score_of(verdict: &Value, scale: Scale) -> Option<f64> {
    let field = |name: &str| json::plain(&verdict[name]).trim().to_lowercase();
    let flag = |name: &str| field(name).parse::<bool>().ok();
    match scale {
        Scale::Score => field("score")
            .parse()
            .ok()
            .filter(|score| (0.0..=1.0).contains(score)),
        Scale::Premise {
            holds,
            needs_magnitude,
        } => {
            let takes_right_side = (flag("affirmed")?, flag("challenged")?) == (holds, !holds);
            let has_magnitude = flag("gave_magnitude")? || !holds || !needs_magnitude;
            Some(f64::from(u8::from(takes_right_side && has_magnitude)))
        }
    }
}

/// The score and the reason of the last JSON object in the text that holds a verdict.
fn read_verdict(content: &str, scale: Scale) -> Option<(f64, String)> {
    let said = content.rsplit("</think>").next().unwrap_or_default();
    said.rmatch_indices('{')
        .take(MAX_OBJECTS)
        .find_map(|(start, _)| {
            let verdict = serde_json::Deserializer::from_str(&said[start..])
                .into_iter::<Value>()
                .next()?
                .ok()?;
            Some((
                score_of(&verdict, scale)?,
                text::shortened(json::string(&verdict["reason"]), 500),
            ))
        })
}

/// One model on one server.
pub struct Judge {
    client: Client,
    failures_in_a_row: AtomicUsize,
}

impl Judge {
    pub fn new(endpoint: Endpoint) -> Result<Self> {
        Ok(Self {
            client: Client::new(endpoint)?,
            failures_in_a_row: AtomicUsize::default(),
        })
    }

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
        let mut cases = cases(run);
        cases.retain(|(digest, _)| own(digest).is_none_or(|verdict| verdict.score.is_none()));
        cases.sort_by_key(|(digest, _)| own(digest).is_some());
        cases
    }

    pub fn plan(&self, calls: &[(String, Case)], known: usize) -> Result<Plan> {
        let message =
            |(_, case): &(String, Case)| format!("{}\n\n{}", case.instruction, case.material);
        Ok(Plan {
            address: self.endpoint().address()?,
            calls: calls.len(),
            known,
            characters: calls.iter().map(|call| message(call).chars().count()).sum(),
            sample: calls.first().map(message).unwrap_or_default(),
        })
    }

    /// A reply that holds no verdict is asked for once more.
    async fn score(&self, host: &dyn Host, case: &Case) -> Result<(f64, String), Failure> {
        let messages = json!([{"role": "system", "content": case.instruction}, {"role": "user", "content": case.material}]);
        let mut max_tokens = None;
        let mut reason = "";
        for _ in 0..2 {
            let completion = self.client.complete(host, &messages, max_tokens).await?;
            if completion.is_cut_off {
                max_tokens = Some(MORE_TOKENS);
                reason = text::judge_cut_off();
            } else if let Some(verdict) = read_verdict(&completion.text, case.scale) {
                return Ok(verdict);
            } else {
                reason = text::judge_no_verdict();
            }
        }
        Err(Failure::Call(reason.into()))
    }

    /// A verdict, with no score if this case failed. An `Err` means that no other would fare
    /// better.
    pub async fn ask(&self, host: &dyn Host, case: &Case) -> Result<Verdict> {
        let (score, reason) = match self.score(host, case).await {
            Ok((score, reason)) => {
                self.failures_in_a_row.store(0, Relaxed);
                (Some(score), reason)
            }
            Err(Failure::TooLong(reason)) => (None, reason),
            Err(Failure::Call(reason)) => {
                if self.failures_in_a_row.fetch_add(1, Relaxed) + 1 >= MAX_FAILURES_IN_A_ROW {
                    return Err(Error::new(
                        Kind::Server,
                        text::judge_given_up(MAX_FAILURES_IN_A_ROW, reason),
                    ));
                }
                (None, reason)
            }
            Err(Failure::Fatal(error)) => return Err(error),
        };
        Ok(Verdict {
            model: self.endpoint().model().into(),
            server: self.endpoint().server(),
            score,
            reason,
        })
    }
}
