//! What a reply was read as, the score that this earns, and the rules that say why.

use serde::{Deserialize, Serialize};
use std::ops::Range;
use vitalscope_message::{Message, messages};
use vitalscope_text::{figures, python};

/// Scores that differ by less than this are the same.
pub(crate) const SAME: f64 = 1e-9;

messages! {
    /// The rules that any benchmark may give for a score. Each adds its own to these.
    pub enum Rule {
        Empty = "rule-empty",
        Missing = "rule-missing",
        Failed = "rule-error",
        OutOfSteps = "rule-out-of-steps",
        NoGold = "rule-no-gold",
        NeedsJudge = "rule-needs-judge",
        Recorded = "rule-recorded",
        Judged { model: String, reason: String } = "rule-judged",
        HarnessJudgeFailed = "rule-judge-failed",
        OwnJudgeFailed { model: String, reason: String } = "rule-own-judge-failed",
        Reads { given: String, gold: String } = "careful-reads",
        NoAnswer = "careful-nothing",
        Hedge = "careful-hedge",
        Refusal = "careful-refusal",
        CutOff = "careful-cut-off",
        Unsure = "careful-unsure",
    }
}

/// In order of how little is known: a question with repeats takes the greatest of their statuses
/// that has a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// No reply. Counts as 0.
    Missing,
    /// A failed request or judge, where the benchmark does not call that wrong. Left out of every mean.
    Error,
    /// The official rule decided it.
    Scored,
    /// A judge did.
    Judged,
    /// A text answer matched locally.
    Estimated,
    /// Needs a judge, or has no gold. Left out of the mean, and inside its bounds.
    Ungraded,
}

impl Status {
    /// As reports name it.
    pub fn name(self) -> &'static str {
        [
            "missing",
            "error",
            "scored",
            "judged",
            "estimated",
            "ungraded",
        ][self as usize]
    }
}

/// Which of the two readings of a reply is counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum ReadBy {
    /// What the publisher's scorer gives.
    #[default]
    Official,
    /// What the reply means to an attentive reader.
    Careful,
}

impl ReadBy {
    /// The one that it is not.
    pub fn other(self) -> Self {
        match self {
            Self::Official => Self::Careful,
            Self::Careful => Self::Official,
        }
    }
}

/// The longest `read` that a report keeps.
const MAX_READ: usize = 2000;

/// One way of reading one reply.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    /// From 0 to 1. None where the rule gives none.
    pub score: Option<f64>,
    /// The answer as it was taken. None if there was none to take.
    pub read: Option<String>,
    /// Where in the reply, in bytes.
    pub span: Option<Range<usize>>,
    /// The rules that decided it, each a sentence.
    pub rules: Vec<Message>,
    /// The gold's items, steps or facts, and whether each was found.
    pub facts: Vec<(String, bool)>,
    /// Whether the careful reading could not tell what the reply means.
    pub unsure: bool,
    /// Whether its score is only what the rules give to any wrong answer of its sort.
    pub is_consolation: bool,
}

impl Reading {
    /// With no score, for this reason.
    pub fn unscored(rule: impl Into<Message>) -> Self {
        Self {
            rules: vec![rule.into()],
            ..Self::default()
        }
    }

    /// The careful reading of a reply that it cannot be sure of.
    pub fn unsure() -> Self {
        Self {
            unsure: true,
            ..Self::unscored(Rule::Unsure)
        }
    }

    /// A score, and the rule that gave it.
    pub fn new(score: f64, rule: impl Into<Message>) -> Self {
        Self {
            score: Some(score),
            ..Self::unscored(rule)
        }
    }

    /// 1 if the answer is right, and otherwise 0.
    pub fn right_if(right: bool, rule: impl Into<Message>) -> Self {
        Self::new(f64::from(u8::from(right)), rule)
    }

    /// Scores by the harmonic mean of precision and recall.
    pub fn f1(precision: f64, recall: f64, rule: impl Into<Message>) -> Self {
        Self::new(
            if precision + recall > 0.0 {
                2.0 * precision * recall / (precision + recall)
            } else {
                0.0
            },
            rule,
        )
    }

    /// The same, with what was taken as the answer.
    pub fn read(self, read: impl AsRef<str>) -> Self {
        let read = Some(read.as_ref()).filter(|read| !read.trim().is_empty());
        Self {
            read: read.map(|read| figures::shortened(read, MAX_READ)),
            ..self
        }
    }

    /// `part` must be a slice of `reply`.
    pub fn at(self, reply: &str, part: Option<&str>) -> Self {
        Self {
            span: part.map(|part| python::place(reply, part)),
            ..self
        }
    }

    /// Marks the last place where the reply has what was read, if it has it to the letter.
    pub fn found_in(self, reply: &str) -> Self {
        Self {
            span: self
                .read
                .as_ref()
                .and_then(|read| reply.rfind(read).map(|at| at..at + read.len())),
            ..self
        }
    }

    /// The same, with a further rule that applied.
    pub fn also(mut self, rule: impl Into<Message>) -> Self {
        self.rules.push(rule.into());
        self
    }
}

/// Both readings of one reply.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    /// Who decided its score.
    pub status: Status,
    /// By the publisher's rules.
    pub official: Reading,
    /// By what the reply means.
    pub careful: Reading,
}

impl Grade {
    /// An unsure reading takes the official score, so that it is called neither lost nor lucky.
    pub fn scored(official: Reading, careful: Reading) -> Self {
        let score = if careful.unsure {
            official.score
        } else {
            careful.score
        };
        Self {
            status: Status::Scored,
            careful: Reading { score, ..careful },
            official,
        }
    }

    /// Its score by one reading.
    pub fn score_by(&self, reading: ReadBy) -> Option<f64> {
        match reading {
            ReadBy::Official => self.official.score,
            ReadBy::Careful => self.careful.score,
        }
    }

    /// For a reply on which the two readings cannot differ.
    pub fn alike(status: Status, reading: Reading) -> Self {
        Self {
            status,
            official: reading.clone(),
            careful: reading,
        }
    }
}
