//! Grades every question of a run.

use crate::grading::{Grade, Matched, Reading, Status, judge};
use crate::model::measure::mean;
use crate::model::{Flaw, Question, Reply, Run};
use crate::{parallel, text};
use serde::{Deserialize, Serialize};

/// Scores that differ by less than this are the same.
pub const SAME: f64 = 1e-9;

/// Why a question has the score that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Right,
    Partial,
    Wrong,
    Unreadable,
    Empty,
    Missing,
    Failed,
    Ungraded,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        [
            "right",
            "partial",
            "wrong",
            "unreadable",
            "empty",
            "missing",
            "failed",
            "ungraded",
        ][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// An index into the run's replies.
    pub reply: usize,
    pub grade: Grade,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub status: Status,
    pub outcome: Outcome,
    /// Each a mean over the attempts.
    pub score: Option<f64>,
    pub careful: Option<f64>,
    /// The least and the most that a judge could make of it. None where it is left out whatever a
    /// judge says.
    pub bounds: Option<(f64, f64)>,
    /// The harness's own score, where our rules give another.
    pub recorded: Option<f64>,
    pub attempts: Vec<Attempt>,
}

impl Item {
    /// The one that is shown where there is room for only one.
    pub fn last_grade(&self) -> Option<&Grade> {
        self.attempts.last().map(|attempt| &attempt.grade)
    }

    pub fn is_unsure(&self) -> bool {
        self.attempts
            .iter()
            .any(|attempt| attempt.grade.careful.unsure)
    }

    /// Positive where formatting cost points, negative where the official rule was generous.
    pub fn gap(&self) -> f64 {
        self.careful
            .zip(self.score)
            .map(|(careful, score)| careful - score)
            .filter(|gap| gap.abs() > SAME)
            .unwrap_or(0.0)
    }
}

pub struct Graded {
    pub matched: Matched,
    /// In bank order.
    pub items: Vec<Item>,
}

fn grade(run: &Run, question: &Question, reply: &Reply) -> Grade {
    let rules = run.bank.id.benchmark.rules();
    let grade = match reply.flaw {
        _ if question.gold.is_none() => {
            return Grade::alike(Status::Ungraded, Reading::unscored(text::rule_no_gold()));
        }
        Some(Flaw::Failed) => return rules.failed(),
        Some(Flaw::Absent) => {
            return Grade::alike(Status::Missing, Reading::new(0.0, text::rule_missing()));
        }
        _ => rules.grade(question, &reply.text),
    };
    if grade.status < Status::Estimated {
        return grade;
    }
    let verdict = (!run.verdicts.is_empty())
        .then(|| run.verdicts.get(&judge::digest(question, &reply.text)))
        .flatten();
    let ruled = |status, score, rule: String| {
        Grade::alike(
            status,
            Reading {
                score,
                rule,
                facts: Vec::new(),
                ..grade.official.clone()
            },
        )
    };
    match (reply.recorded, verdict) {
        (Some(score), _) => ruled(Status::Judged, Some(score), text::rule_recorded().into()),
        (None, Some(verdict)) if verdict.score.is_some() => ruled(
            Status::Judged,
            verdict.score,
            text::rule_judged(&verdict.model, &verdict.reason),
        ),
        _ if reply.flaw == Some(Flaw::Unjudged) => {
            ruled(Status::Error, None, text::rule_judge_failed().into())
        }
        (None, Some(failed)) => Grade::alike(
            grade.status,
            grade
                .official
                .also(&text::rule_own_judge_failed(&failed.model, &failed.reason)),
        ),
        (None, None) => grade,
    }
}

fn item(run: &Run, question: &Question, replies: &[usize]) -> Item {
    let reply = |attempt: &Attempt| &run.predictions.replies[attempt.reply];
    let attempt = |index: &usize| Attempt {
        reply: *index,
        grade: grade(run, question, &run.predictions.replies[*index]),
    };
    let attempts: Vec<_> = replies.iter().map(attempt).collect();
    let averaged = |figure: &dyn Fn(&Grade) -> Option<f64>| match &attempts[..] {
        [] => Some(0.0),
        all => mean(
            &all.iter()
                .filter_map(|attempt| figure(&attempt.grade))
                .collect::<Vec<_>>(),
        ),
    };
    let bound = |open: f64| {
        averaged(&|grade| {
            if grade.status >= Status::Estimated {
                Some(open)
            } else {
                grade.official.score
            }
        })
    };
    let score = averaged(&|grade| grade.official.score);
    let statuses = attempts.iter().map(|attempt| attempt.grade.status);
    let status = match (
        statuses
            .filter(|status| *status != Status::Error || score.is_none())
            .max(),
        score,
    ) {
        (Some(Status::Ungraded), Some(_)) => Status::Estimated,
        (status, _) => status.unwrap_or(Status::Missing),
    };
    let all = |is: &dyn Fn(&Attempt) -> bool| attempts.iter().all(is);
    let outcome = match (status, score) {
        (Status::Missing, _) => Outcome::Missing,
        _ if status == Status::Error
            || all(&|attempt| reply(attempt).flaw == Some(Flaw::Failed)) =>
        {
            Outcome::Failed
        }
        (_, None) => Outcome::Ungraded,
        (_, Some(score)) if score > 1.0 - SAME => Outcome::Right,
        (_, Some(score)) if score > 0.0 => Outcome::Partial,
        _ if all(&|attempt| reply(attempt).text.trim().is_empty()) => Outcome::Empty,
        (Status::Scored, _) if all(&|attempt| attempt.grade.official.read.is_none()) => {
            Outcome::Unreadable
        }
        _ => Outcome::Wrong,
    };
    let differs = |attempt: &Attempt| {
        reply(attempt).recorded.filter(|recorded| {
            attempt
                .grade
                .official
                .score
                .is_some_and(|ours| (ours - recorded).abs() > 1e-3)
        })
    };
    let careful = averaged(&|grade| grade.careful.score);
    let recorded = attempts.iter().find_map(differs);
    Item {
        status,
        outcome,
        score,
        careful,
        bounds: bound(0.0).zip(bound(1.0)),
        recorded,
        attempts,
    }
}

impl Graded {
    pub fn new(run: &Run) -> Self {
        let matched = Matched::new(&run.bank, &run.predictions);
        let pairs: Vec<_> = run.bank.questions.iter().zip(&matched.slots).collect();
        let items = parallel::map(&pairs, |(question, slot)| {
            item(run, question, &slot.counted)
        });
        Self { matched, items }
    }
}
