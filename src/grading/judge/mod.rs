//! The user's own judge, behind any OpenAI-compatible endpoint. A failure is never turned into a score.

#[cfg(test)]
mod tests;

use super::Matched;
use crate::error::{Error, Kind, Result};
use crate::model::{Flaw, Question, Run, Verdict};
use crate::source::{Host, Request, sha256, status_kind};
use crate::{json, text};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::HashSet;

pub const MAX_CONCURRENCY: usize = 16;
/// A reasoning model needs room: far smaller limits cut many verdicts off.
const MAX_TOKENS: u32 = 2000;
/// The waits before the second and the third try.
const WAITS_MS: [u32; 2] = [1000, 4000];
const MAX_REPLY_BYTES: usize = 4 << 20;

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

/// Deliberately neither `Debug` nor part of any stored type, so that the key stays in memory.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Endpoint {
    pub url: String,
    pub model: String,
    pub key: String,
    pub concurrency: usize,
}

impl Endpoint {
    /// The address that is called. Takes a base such as `http://localhost:11434/v1`, or the whole.
    pub fn address(&self) -> Result<String> {
        let base = self.url.trim().trim_end_matches('/').trim_end_matches("/chat/completions");
        if !self.key.trim().bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Error::input(text::judge_bad_key()));
        }
        let host = crate::source::safe_host(base).filter(|_| !self.model.trim().is_empty());
        let has_path = base.matches('/').count() > 2;
        let path = if has_path { "/chat/completions" } else { "/v1/chat/completions" };
        host.map(|_| format!("{base}{path}")).ok_or_else(|| Error::input(text::judge_bad_endpoint()))
    }
}

/// What a verdict is filed under in a run. Stored, so it must never change.
pub fn digest(question: &Question, reply: &str) -> String {
    let gold = question.gold.as_ref().map(|gold| gold.value().to_string());
    sha256(json!([question.text, gold, reply]).to_string().as_bytes())
}

/// The replies that still need a verdict, each once, with their digests.
pub fn pending(run: &Run) -> Vec<(String, Case)> {
    let matched = Matched::new(&run.bank, &run.predictions);
    let mut seen = HashSet::new();
    let mut cases = Vec::new();
    for (question, slot) in run.bank.questions.iter().zip(&matched.slots).filter(|(q, _)| q.gold.is_some()) {
        let replies = slot.counted.iter().map(|index| &run.predictions.replies[*index]);
        for reply in replies.filter(|reply| reply.recorded.is_none() && reply.flaw != Some(Flaw::Failed)) {
            let Some(case) = run.bank.id.benchmark.rules().judge_case(question, &reply.text) else { continue };
            let digest = digest(question, &reply.text);
            if run.verdicts.get(&digest).is_none_or(|verdict| verdict.score.is_none()) && seen.insert(digest.clone()) {
                cases.push((digest, case));
            }
        }
    }
    cases
}

/// The score and reason in a chat completion, or why there is none.
fn read_verdict(body: &[u8], scale: Scale) -> Result<(f64, String), &'static str> {
    let completion: Value = json::parse(body).map_err(|_| text::judge_not_json())?;
    let choice = &completion["choices"][0];
    if choice["finish_reason"] == "length" {
        return Err(text::judge_cut_off());
    }
    let content = json::string(&choice["message"]["content"]).rsplit("</think>").next().unwrap_or_default();
    let object = content.find('{').zip(content.rfind('}')).and_then(|(start, end)| content.get(start..=end));
    let verdict: Value = object.and_then(|object| json::parse(object.as_bytes()).ok()).ok_or(text::judge_not_json())?;
    let flag = |name: &str| verdict[name].as_bool();
    let score = match scale {
        Scale::Score => verdict["score"].as_f64().filter(|score| (0.0..=1.0).contains(score)),
        Scale::Premise { holds, needs_magnitude } => {
            flag("affirmed").zip(flag("challenged")).zip(flag("gave_magnitude")).map(|(stance, magnitude)| {
                f64::from(u8::from(stance == (holds, !holds) && (magnitude || !holds || !needs_magnitude)))
            })
        }
    };
    Ok((score.ok_or(text::judge_no_verdict())?, text::shortened(json::string(&verdict["reason"]), 500)))
}

async fn post(host: &dyn Host, endpoint: &Endpoint, body: &Value) -> Result<(u16, Vec<u8>)> {
    let url = endpoint.address()?;
    let key = endpoint.key.trim();
    let bearer = (!key.is_empty()).then(|| key.to_owned());
    let request = Request { url: url.clone(), body: Some(body.to_string()), bearer, ..Request::default() };
    let mut response =
        host.send(request).await.map_err(|_| Error::new(Kind::Network, text::judge_unreachable(&url)))?;
    let mut bytes = Vec::new();
    let cut = |_| Error::new(Kind::Server, text::judge_cut_off());
    while let Some(chunk) = response.body.next().await.map_err(cut)?.filter(|_| bytes.len() < MAX_REPLY_BYTES) {
        bytes.extend(chunk);
    }
    Ok((response.status, bytes))
}

/// One verdict, tried three times. An `Err` means that no other case would fare better, so judging should stop.
pub async fn ask(host: &dyn Host, endpoint: &Endpoint, case: &Case) -> Result<Verdict> {
    let model = endpoint.model.trim();
    let messages = json!([{"role": "system", "content": case.instruction}, {"role": "user", "content": case.material}]);
    let mut body = json!({"model": model, "messages": messages, "max_tokens": MAX_TOKENS, "temperature": 0});
    let mut waits = WAITS_MS.into_iter();
    loop {
        let failure = match post(host, endpoint, &body).await {
            Ok((200, bytes)) => match read_verdict(&bytes, case.scale) {
                Ok((score, reason)) => return Ok(Verdict { model: model.into(), score: Some(score), reason }),
                Err(reason) => Error::new(Kind::Server, reason),
            },
            // OpenAI's reasoning models refuse both settings, and other servers do not know the newer name.
            Ok((400, _)) if body.get("max_tokens").is_some() => {
                body = json!({"model": model, "messages": messages, "max_completion_tokens": MAX_TOKENS});
                continue;
            }
            Ok((400, _)) => return Ok(Verdict { model: model.into(), score: None, reason: text::judge_status(400) }),
            // The server's own words are left out, since they can quote the key.
            Ok((status, _)) => match status_kind(status) {
                Kind::Denied => return Err(Error::new(Kind::Denied, text::judge_denied(status))),
                Kind::Missing => return Err(Error::missing(text::judge_missing(endpoint.address()?, model))),
                kind => Error::new(kind, text::judge_status(status)),
            },
            Err(error) => error,
        };
        match (waits.next(), &failure.kind) {
            (Some(wait), Kind::RateLimited) => host.sleep(wait * 3).await,
            (Some(wait), Kind::Server | Kind::Network) => host.sleep(wait).await,
            (None, Kind::Server) => return Ok(Verdict { model: model.into(), score: None, reason: failure.message }),
            _ => return Err(failure),
        }
    }
}
