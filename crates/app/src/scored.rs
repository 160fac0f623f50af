//! A run with its scores: the one value from which reports, tables, gates and exports all read.

use crate::slips::Slips;
use crate::{AppError, benchmarks};
use std::sync::Arc;
use vitalscope_message::Result;
use vitalscope_model::{Bank, Question, Run};
use vitalscope_scoring::account::{self, Loss};
use vitalscope_scoring::causes::{self, Cause, Subject};
use vitalscope_scoring::compare::{self, Comparison};
use vitalscope_scoring::gate::{self, Change, Ruling};
use vitalscope_scoring::preflight::{self, Finding};
use vitalscope_scoring::readiness::{self, Readiness};
use vitalscope_scoring::standings::Scorecard;
use vitalscope_scoring::{About, Benchmark, Graded, ReadBy, Summary, submission};

/// A run, graded and summed up. It is cheap to clone.
#[derive(Clone)]
pub struct Scored {
    /// The bank and the replies.
    pub run: Arc<Run>,
    /// Each question's grade.
    pub graded: Arc<Graded>,
    /// The totals and the slices.
    pub summary: Arc<Summary>,
    /// The slips that have been found in it.
    pub slips: Arc<Slips>,
}

impl Scored {
    /// Scores a run by the rules of its bank's benchmark.
    pub fn new(run: Run) -> Self {
        Self::by(benchmarks::of(&run.bank.id), run)
    }

    /// Scores a run by the rules of a benchmark that need not be registered.
    pub fn by(benchmark: &'static dyn Benchmark, run: Run) -> Self {
        let graded = Graded::new(benchmark, &run);
        Self::of_graded(run.into(), graded)
    }

    pub(crate) fn of_graded(run: Arc<Run>, graded: Graded) -> Self {
        Self {
            summary: Summary::new(&run, &graded).into(),
            graded: graded.into(),
            slips: Arc::default(),
            run,
        }
    }

    /// Refuses a bank whose answers are withheld.
    pub fn require_answers(about: &About, bank: &Bank) -> Result<()> {
        if bank.has_answers() {
            return Ok(());
        }
        let bank = about.name_of(&bank.id);
        Err(AppError::WithheldCannotScore { bank }.into())
    }

    /// The facts about its benchmark.
    pub fn about(&self) -> &'static About {
        self.graded.benchmark.about()
    }

    /// Its bank's name in full.
    pub fn bank_name(&self) -> String {
        self.about().name_of(&self.run.bank.id)
    }

    /// Fails where there is nothing to score: the answers are withheld, or no reply matches.
    pub fn require_score(&self) -> Result<()> {
        Self::require_answers(self.about(), &self.run.bank)?;
        if self.graded.matched.answered() == 0 {
            let bank = self.bank_name();
            return Err(AppError::NothingMatches { bank }.into());
        }
        Ok(())
    }

    /// What would go wrong if the run were submitted.
    pub fn findings(&self) -> Vec<Finding> {
        preflight::check(self.graded.benchmark, &self.run, &self.graded.matched)
    }

    /// Whether the run can be submitted, given its findings.
    pub fn readiness(&self, findings: &[Finding]) -> Readiness {
        readiness::of(self.about(), &self.run.bank, findings)
    }

    /// The questions that have no final reply.
    pub fn to_ask_again(&self) -> Vec<&Question> {
        self.graded
            .matched
            .to_run_again(self.graded.benchmark, &self.run)
    }

    /// The clean file to submit, and what became of each reply. `restate` adds answer lines.
    pub fn submission(&self, restate: bool) -> (String, submission::Summary) {
        submission::write(
            self.graded.benchmark,
            &self.run,
            &self.graded.matched,
            restate,
        )
    }

    pub(crate) fn slip_of(&self, question: &Question) -> Option<&str> {
        self.slips.get(&question.id)?.as_deref()
    }

    /// Every lost point, under one cause.
    pub fn account(&self) -> Vec<Loss> {
        let items = self.run.bank.questions.iter().zip(&self.graded.items);
        account::of(
            items.map(|(question, item)| (question.id.as_str(), item, self.slip_of(question))),
        )
    }

    /// What is most worth fixing, in that order.
    pub fn causes(&self) -> Vec<Cause> {
        let questions = &self.run.bank.questions;
        let groups = causes::groups(self.graded.benchmark, questions);
        let mut subjects = Vec::new();
        for ((item, groups), question) in self.graded.items.iter().zip(&groups).zip(questions) {
            subjects.push(Subject {
                item,
                groups,
                slip: self.slips.get(&question.id).map(Option::as_deref),
            });
        }
        causes::find(&subjects)
    }

    /// This run against another of the same bank, item by item.
    pub fn compare(&self, other: &Self, reading: ReadBy) -> Result<Comparison> {
        let comparison = compare::compare(self.parts(), other.parts(), reading);
        let (a, b) = (self.bank_name(), other.bank_name());
        Ok(comparison.ok_or(AppError::DifferentBanks { a, b })?)
    }

    /// The gate that asks for at least so many points out of 100.
    pub fn reaches(&self, least: f64) -> Ruling {
        gate::threshold(&self.graded, least)
    }

    /// The gate that asks for no fall from a baseline. None where they share no scored question.
    pub fn change_from(&self, baseline: &Self) -> Option<Change> {
        Change::new(self.parts(), baseline.parts())
    }

    /// All that a table of runs needs of it.
    pub fn scorecard(&self, reading: ReadBy) -> Scorecard {
        Scorecard::new(&self.run, &self.graded, reading)
    }

    fn parts(&self) -> (&Run, &Graded) {
        (&self.run, &self.graded)
    }
}
