//! What a paper needs in order to say where a score came from.

use crate::wording::Words;
use serde::{Deserialize, Serialize};
use vitalscope_model::Run;
use vitalscope_scoring::{About, Summary};
use vitalscope_text::figures::{count, points_or_dash};

pub const SCORER: &str = concat!("vitalscope ", env!("CARGO_PKG_VERSION"));

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Citation {
    pub bank: String,
    pub bank_digest: String,
    /// None where the bank came from a file.
    pub commit: Option<String>,
    pub scorer: String,
    pub method: String,
    pub bibtex: String,
}

/// The dataset's commit. A raw file has a digest in that place, which is no commit.
pub fn commit_of(revision: &str) -> Option<&str> {
    Some(revision).filter(|revision| !revision.is_empty() && !revision.contains(':'))
}

impl Citation {
    pub fn new(about: &About, run: &Run, summary: &Summary, words: Words) -> Self {
        let bank = about.name_of(&run.bank.id);
        let commit = commit_of(&run.bank.commit);
        let mut copy = words.digest_is(&summary.bank_digest);
        if let Some(commit) = commit {
            copy = format!("{copy}, {}", words.commit(commit));
        }
        let rules = Some(about.rules)
            .filter(|rules| !rules.is_empty())
            .unwrap_or(about.title());
        let sentences = [
            Some(words.method(count(summary.questions), &bank, copy, SCORER, rules)),
            (summary.overall.people > 1).then(|| words.method_clustered(summary.overall.people)),
            (summary.answered < summary.questions)
                .then(|| words.method_missing(count(summary.questions - summary.answered))),
            (summary.failed > 0).then(|| words.failures_left_out(count(summary.failed))),
            (!summary.judges.is_empty()).then(|| words.judged_by_own(summary.judges.join(", "))),
            summary
                .total
                .estimate
                .then(|| words.method_estimated(count(summary.need_judge))),
            summary
                .overall
                .floor
                .map(|floor| words.method_floor(points_or_dash(Some(floor.score)))),
        ];
        Self {
            bank,
            bank_digest: summary.bank_digest.clone(),
            commit: commit.map(String::from),
            scorer: SCORER.into(),
            method: sentences
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" "),
            bibtex: about.bibtex.into(),
        }
    }
}
