//! A bank's baselines, which are half the work of scoring a run and the same for every run on it.

use super::Service;
use crate::benchmarks;
use std::cell::RefCell;
use vitalscope_message::Result;
use vitalscope_model::{Bank, Provenance, Question, Run};
use vitalscope_scoring::baselines::Baselines;
use vitalscope_scoring::{Graded, ReadBy};

const BASELINES: &str = "baselines";

fn work_out(bank: &Bank) -> Baselines {
    Baselines::new(benchmarks::of(&bank.id), &bank.questions, ReadBy::Official)
}

/// The baselines of the questions that were last scored on, since runs of one bank come in sets.
#[derive(Default)]
pub struct KnownBaselines(RefCell<Option<(Vec<Question>, Baselines)>>);

impl KnownBaselines {
    fn are_of(&self, bank: &Bank) -> bool {
        matches!(&*self.0.borrow(), Some((questions, _)) if *questions == bank.questions)
    }

    pub(super) fn grade(&self, run: &Run) -> Graded {
        let mut known = self.0.borrow_mut();
        known.take_if(|(questions, _)| *questions != run.bank.questions);
        let (_, baselines) =
            known.get_or_insert_with(|| (run.bank.questions.clone(), work_out(&run.bank)));
        Graded::with_baselines(benchmarks::of(&run.bank.id), run, baselines)
    }
}

impl Service<'_> {
    /// Has them at hand for a run that is about to be scored, from the cache if that holds them.
    pub(super) async fn prepare_baselines(&self, bank: &Bank) -> Result<()> {
        let from = Provenance::of(bank);
        // Without a version, nothing pins the rules that the questions carry.
        if self.version(&from).is_empty() || self.state.baselines.are_of(bank) {
            return Ok(());
        }
        // The demo's folder is named after the build, and another build may have other rules.
        let build = &self.datasets.settings.demo_url;
        let cached: Option<(String, Baselines)> = self.recall(&from, BASELINES).await;
        let is_current = |(by, cached): &(String, Baselines)| {
            by == build && cached.are_of(benchmarks::of(&bank.id), &bank.questions)
        };
        let baselines = match cached.filter(is_current) {
            Some((_, cached)) => cached,
            None => {
                let new = work_out(bank);
                self.remember(&from, BASELINES, &(build, &new)).await?;
                new
            }
        };
        let known = (bank.questions.clone(), baselines);
        self.state.baselines.0.replace(Some(known));
        Ok(())
    }
}
