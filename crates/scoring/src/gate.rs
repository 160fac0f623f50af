//! The conditions on which a run fails a build. Both count a missing reply and a failed request as
//! 0, and both fail where they cannot decide.

use crate::item::{Graded, Outcome};
use crate::paired::{Paired, shared_items};
use crate::reading::{ReadBy, SAME, Status};
use vitalscope_message::messages;
use vitalscope_model::Run;
use vitalscope_text::figures::{points, rounded};

/// With fewer people than this, an interval over people is too wide to show any fall.
const MIN_PEOPLE: usize = 5;
/// A run that scores less than its baseline does not pass while it may be this much worse.
const LARGE_FALL: f64 = 0.25;

messages! {
    /// What a gate made of a run.
    pub enum Ruling {
        Reached { score: String, least: String } = "gate-reached",
        Missed { score: String, least: String } = "gate-missed",
        NeedsJudge { score: String, least: String, n: usize } = "gate-needs-judge",
        NoRegression = "gate-no-regression",
        Regression = "gate-regression",
        TooFewQuestions = "gate-too-few-questions",
        BrokenBaseline { n: usize, all: usize } = "gate-broken-baseline",
    }
}

impl Ruling {
    /// Whether the build may go on.
    pub fn passes(&self) -> bool {
        matches!(self, Self::Reached { .. } | Self::NoRegression)
    }
}

/// Whether the score by question is at least `least` out of 100.
pub fn threshold(graded: &Graded, least: f64) -> Ruling {
    let items = graded.items.iter();
    let scores: Vec<_> = items
        .filter_map(|item| item.score_or_failure(ReadBy::Official))
        .collect();
    let sum: f64 = scores.iter().sum();
    let reaches = |questions: usize| sum / questions.max(1) as f64 + SAME >= least / 100.0;
    let (score, least) = (points(sum / scores.len().max(1) as f64), rounded(least, 4));
    if !reaches(scores.len()) {
        Ruling::Missed { score, least }
    } else if !reaches(graded.items.len()) {
        let n = graded.items.len() - scores.len();
        Ruling::NeedsJudge { score, least, n }
    } else {
        Ruling::Reached { score, least }
    }
}

/// A run set against an earlier one.
pub struct Change {
    /// The run less the baseline, on the questions that the baseline has a score for.
    pub difference: f64,
    /// The 95% interval of that.
    pub interval: (f64, f64),
    /// How many questions those are.
    pub questions: usize,
    /// Whether the interval is over questions, there being too few people for one over them.
    pub is_by_question: bool,
    /// What the gate made of it.
    pub ruling: Ruling,
}

impl Change {
    /// None where no question has a score in both.
    pub fn new(run: (&Run, &Graded), baseline: (&Run, &Graded)) -> Option<Self> {
        let items = shared_items(run, baseline);
        let (shared, mut unanswered) = (items.len(), 0);
        let mut paired = Paired::default();
        for [(question, item), (_, earlier)] in items {
            if earlier.status == Status::Missing || earlier.outcome == Outcome::Failed {
                unanswered += 1;
            } else if let Some((own, earlier)) =
                item.score_or_failure(ReadBy::Official).zip(earlier.score)
            {
                paired.0.push((question, own, earlier));
            }
        }

        let mut difference = paired.difference(1);
        let is_by_question = difference.people < MIN_PEOPLE;
        if is_by_question {
            difference = paired.difference_by_question();
        }
        let (mean, (low, high)) = difference.mean.zip(difference.interval)?;
        let ruling = if high < 0.0 {
            Ruling::Regression
        } else if 2 * unanswered > shared {
            Ruling::BrokenBaseline {
                n: unanswered,
                all: shared,
            }
        } else if mean < -SAME && low < -LARGE_FALL {
            Ruling::TooFewQuestions
        } else {
            Ruling::NoRegression
        };
        Some(Self {
            difference: mean,
            interval: (low, high),
            questions: difference.n,
            is_by_question,
            ruling,
        })
    }
}
