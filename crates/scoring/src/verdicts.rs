//! Which replies of a run need a judge, and how the run keeps their verdicts.

use super::benchmark::Benchmark;
use super::judge::Case;
use super::matching::Matched;
use serde_json::json;
use std::collections::HashSet;
use vitalscope_model::{Flaw, Question, Run, Verdict};
use vitalscope_source::sha256;

/// What a verdict is filed under in a run. Stored, so it must never change.
pub fn digest(question: &Question, reply: &str) -> String {
    let gold = question.gold.as_ref().map(|gold| gold.value().to_string());
    sha256(json!([question.text, gold, reply]).to_string().as_bytes())
}

/// Files a verdict. A failure never takes the place of a score.
pub fn record_verdict(run: &mut Run, digest: String, verdict: Verdict) {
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
pub fn judge_cases(benchmark: &dyn Benchmark, run: &Run) -> Vec<(String, Case)> {
    let matched = Matched::new(benchmark, &run.bank, &run.predictions);
    let mut seen = HashSet::new();
    let mut cases = Vec::new();
    for (question, slot) in run.bank.questions.iter().zip(&matched.slots) {
        for index in &slot.counted {
            let reply = &run.predictions.replies[*index];
            if question.gold.is_none()
                || reply.recorded.is_some()
                || matches!(reply.flaw, Some(Flaw::Failed | Flaw::OutOfSteps))
            {
                continue;
            }
            let Some(case) = benchmark.judge_case(question, &reply.text) else {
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
