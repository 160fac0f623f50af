//! Grades every question of a run.

use super::baselines::{Baselines, Earned};
use super::benchmark::Benchmark;
use super::matching::Matched;
use super::reading::{Grade, ReadBy, Reading, Rule, SAME, Status};
use super::verdicts::digest;
use super::worth::Worth;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use vitalscope_model::measure::mean;
use vitalscope_model::{Flaw, Question, Reply, Run};

/// Why a question has the score that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    /// It has full marks.
    Right,
    /// Some of it is right.
    Partial,
    /// None of it is.
    Wrong,
    /// The official rule found no answer in it.
    Unreadable,
    /// The reply has no text.
    Empty,
    /// The reply reached a limit on tokens.
    CutOff,
    /// There is no reply.
    Missing,
    /// The request failed.
    Failed,
    /// It waits for a judge, or has no gold.
    Ungraded,
}

impl Outcome {
    /// In the order in which they are shown.
    pub const ALL: [Self; 9] = [
        Self::Right,
        Self::Partial,
        Self::Wrong,
        Self::Unreadable,
        Self::Empty,
        Self::CutOff,
        Self::Missing,
        Self::Failed,
        Self::Ungraded,
    ];

    /// As addresses and exports name it.
    pub fn name(self) -> &'static str {
        [
            "right",
            "partial",
            "wrong",
            "unreadable",
            "empty",
            "cut-off",
            "missing",
            "failed",
            "ungraded",
        ][self as usize]
    }
}

/// One reply to a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// An index into the run's replies.
    pub reply: usize,
    /// Both readings of it.
    pub grade: Grade,
}

/// One question's grade.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// Who decided its score.
    pub status: Status,
    /// Why it has that score.
    pub outcome: Outcome,
    /// Each a mean over the attempts.
    pub score: Option<f64>,
    /// The same by the careful reading.
    pub careful: Option<f64>,
    /// The least and the most that a judge could make of it. None where it is left out whatever a
    /// judge says.
    pub bounds: Option<(f64, f64)>,
    /// The harness's own score, where our rules give another.
    pub recorded: Option<f64>,
    /// Several where the run has repeats.
    pub attempts: Vec<Attempt>,
    /// What each baseline gets for it.
    pub baselines: Vec<Earned>,
}

impl Item {
    /// Its score by one reading.
    pub fn score_by(&self, reading: ReadBy) -> Option<f64> {
        match reading {
            ReadBy::Official => self.score,
            ReadBy::Careful => self.careful,
        }
    }

    /// For setting runs side by side, where none may gain by failing.
    pub(crate) fn score_or_failure(&self, reading: ReadBy) -> Option<f64> {
        let failure = (self.status == Status::Error).then_some(0.0);
        self.score_by(reading).or(failure)
    }

    /// None also for a question with no reply, whose score is 0.
    pub(crate) fn score_if_answered(&self) -> Option<f64> {
        self.score.filter(|_| self.status != Status::Missing)
    }

    /// The one that is shown where there is room for only one.
    pub fn last_grade(&self) -> Option<&Grade> {
        self.attempts.last().map(|attempt| &attempt.grade)
    }

    /// Whether the careful reading is unsure of any attempt.
    pub fn is_unsure(&self) -> bool {
        self.attempts
            .iter()
            .any(|attempt| attempt.grade.careful.unsure)
    }

    /// Whether it is a wrong answer that the official rule gave most of the credit.
    pub fn is_lucky(&self) -> bool {
        self.score > Some(0.5) && self.careful.is_some_and(|careful| careful < 0.5)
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

/// Every question's grade.
#[derive(Clone)]
pub struct Graded {
    /// Whose rules gave them.
    pub benchmark: &'static dyn Benchmark,
    /// Which reply answers which question.
    pub matched: Matched,
    /// In bank order.
    pub items: Vec<Item>,
    /// A digest of the bank's questions and answers.
    pub bank_digest: String,
}

fn grade(benchmark: &dyn Benchmark, run: &Run, question: &Question, reply: &Reply) -> Grade {
    let grade = match reply.flaw {
        _ if question.gold.is_none() => {
            return Grade::alike(Status::Ungraded, Reading::unscored(Rule::NoGold));
        }
        Some(Flaw::Failed) => return benchmark.failed(),
        Some(Flaw::OutOfSteps) => {
            return Grade::alike(Status::Scored, Reading::new(0.0, Rule::OutOfSteps));
        }
        Some(Flaw::Absent) => {
            return Grade::alike(Status::Missing, Reading::new(0.0, Rule::Missing));
        }
        _ => benchmark.grade(question, &reply.text),
    };
    if grade.status < Status::Estimated {
        return grade;
    }
    let verdict = (!run.verdicts.is_empty())
        .then(|| run.verdicts.get(&digest(question, &reply.text)))
        .flatten();
    let ruled = |status, score, rule: Rule| {
        Grade::alike(
            status,
            Reading {
                score,
                rules: vec![rule.into()],
                facts: Vec::new(),
                ..grade.official.clone()
            },
        )
    };
    match (reply.recorded, verdict) {
        (Some(score), _) => ruled(Status::Judged, Some(score), Rule::Recorded),
        (None, Some(verdict)) if verdict.score.is_some() => ruled(
            Status::Judged,
            verdict.score,
            Rule::Judged {
                model: verdict.model.clone(),
                reason: verdict.reason.clone(),
            },
        ),
        _ if reply.flaw == Some(Flaw::Unjudged) => {
            ruled(Status::Error, None, Rule::HarnessJudgeFailed)
        }
        (None, Some(failed)) => Grade::alike(
            grade.status,
            grade.official.also(Rule::OwnJudgeFailed {
                model: failed.model.clone(),
                reason: failed.reason.clone(),
            }),
        ),
        (None, None) => grade,
    }
}

/// The mean of a figure over the attempts that have it. A question with no reply counts as 0.
fn averaged(attempts: &[Attempt], figure: impl Fn(&Grade) -> Option<f64>) -> Option<f64> {
    if attempts.is_empty() {
        return Some(0.0);
    }
    let figures: Vec<_> = attempts
        .iter()
        .filter_map(|attempt| figure(&attempt.grade))
        .collect();
    mean(&figures)
}

/// The score if a judge gave `verdict` to every attempt that needs one.
fn bound(attempts: &[Attempt], verdict: f64) -> Option<f64> {
    averaged(attempts, |grade| {
        if grade.status >= Status::Estimated {
            Some(verdict)
        } else {
            grade.official.score
        }
    })
}

fn status(attempts: &[Attempt], score: Option<f64>) -> Status {
    let statuses = attempts.iter().map(|attempt| attempt.grade.status);
    match statuses
        .filter(|status| *status != Status::Error || score.is_none())
        .max()
    {
        Some(Status::Ungraded) if score.is_some() => Status::Estimated,
        Some(status) => status,
        None => Status::Missing,
    }
}

/// The official rules give some points to answers that have nothing right in them.
fn is_at_all_right(grade: &Grade) -> bool {
    let Grade {
        official, careful, ..
    } = grade;
    let is_whole = official.score > Some(1.0 - SAME);
    is_whole || official.score > Some(0.0) && careful.score != Some(0.0) && !official.is_consolation
}

fn outcome(
    benchmark: &dyn Benchmark,
    run: &Run,
    attempts: &[Attempt],
    status: Status,
    score: Option<f64>,
) -> Outcome {
    let replies = || {
        attempts
            .iter()
            .map(|attempt| &run.predictions.replies[attempt.reply])
    };
    if status == Status::Missing {
        return Outcome::Missing;
    }
    let all_are = |worth| replies().all(|reply| Worth::of(benchmark, reply) == worth);
    if status == Status::Error || all_are(Worth::Failed) {
        return Outcome::Failed;
    }
    let is_unread = attempts
        .iter()
        .all(|attempt| attempt.grade.official.read.is_none());
    let mut short = attempts.iter().zip(replies()).filter(|(attempt, _)| {
        attempt
            .grade
            .official
            .score
            .is_some_and(|score| score < 1.0 - SAME)
    });
    match score {
        None => Outcome::Ungraded,
        Some(score) if score > 1.0 - SAME => Outcome::Right,
        _ if short.all(|(_, reply)| reply.flaw == Some(Flaw::CutOff)) => Outcome::CutOff,
        _ if attempts
            .iter()
            .any(|attempt| is_at_all_right(&attempt.grade)) =>
        {
            Outcome::Partial
        }
        _ if all_are(Worth::OutOfSteps) => Outcome::Wrong,
        _ if replies().all(|reply| reply.text.trim().is_empty()) => Outcome::Empty,
        _ if status == Status::Scored && is_unread => Outcome::Unreadable,
        _ => Outcome::Wrong,
    }
}

/// The score that a harness recorded for the attempt, if our rules give another.
fn differing_record(run: &Run, attempt: &Attempt) -> Option<f64> {
    let recorded = run.predictions.replies[attempt.reply].recorded?;
    let ours = attempt.grade.official.score?;
    ((ours - recorded).abs() > 1e-3).then_some(recorded)
}

fn item(
    benchmark: &dyn Benchmark,
    run: &Run,
    question: &Question,
    replies: &[usize],
    baselines: &[Earned],
) -> Item {
    let mut attempts = Vec::new();
    for index in replies {
        let grade = grade(benchmark, run, question, &run.predictions.replies[*index]);
        attempts.push(Attempt {
            reply: *index,
            grade,
        });
    }
    let score = averaged(&attempts, |grade| grade.official.score);
    let status = status(&attempts, score);
    Item {
        status,
        outcome: outcome(benchmark, run, &attempts, status, score),
        score,
        careful: averaged(&attempts, |grade| grade.careful.score),
        bounds: bound(&attempts, 0.0).zip(bound(&attempts, 1.0)),
        recorded: attempts
            .iter()
            .find_map(|attempt| differing_record(run, attempt)),
        attempts,
        baselines: baselines.into(),
    }
}

impl Graded {
    /// Grades a run.
    pub fn new(benchmark: &'static dyn Benchmark, run: &Run) -> Self {
        Self::with_baselines(
            benchmark,
            run,
            &Baselines::new(benchmark, &run.bank.questions, ReadBy::Official),
        )
    }

    /// `baselines` must be those of the run's bank.
    pub fn with_baselines(
        benchmark: &'static dyn Benchmark,
        run: &Run,
        baselines: &Baselines,
    ) -> Self {
        let matched = Matched::new(benchmark, &run.bank, &run.predictions);
        let questions = run
            .bank
            .questions
            .par_iter()
            .zip(&matched.slots)
            .zip(&baselines.earned);
        let items = questions
            .map(|((question, slot), earned)| item(benchmark, run, question, &slot.counted, earned))
            .collect();
        Self {
            benchmark,
            matched,
            items,
            bank_digest: baselines.digest.clone(),
        }
    }

    /// The same with a score of 0 for each failure, which the official total leaves out.
    pub fn with_failures_as_zero(mut self) -> Self {
        for item in &mut self.items {
            item.careful = item.score_or_failure(ReadBy::Careful);
            item.score = item.score_or_failure(ReadBy::Official);
        }
        self
    }

    /// The same with this reading's scores as the scores, and the other's as the careful ones.
    pub fn read_by(mut self, reading: ReadBy, run: &Run) -> Self {
        if reading == ReadBy::Careful {
            let baselines = Baselines::new(self.benchmark, &run.bank.questions, reading);
            for (item, earned) in self.items.iter_mut().zip(baselines.earned) {
                std::mem::swap(&mut item.score, &mut item.careful);
                item.baselines = earned;
            }
        }
        self
    }
}
