//! How a run goes wrong: the slips that its wrong replies are consistent with.

use super::Service;
use super::questions::position;
use crate::Scored;
use crate::benchmarks;
use crate::slips::Slips;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vitalscope_message::Result;
use vitalscope_model::working::Diagnosis;
use vitalscope_model::{Provenance, Question, Run};
use vitalscope_scoring::Case;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SlipTotal {
    pub slip: String,
    pub items: usize,
    /// As a share of the total score.
    pub lost: f64,
}

/// What is known of a run's slips.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SlipsView {
    /// The people whose records are still needed, and the number of wrong replies about them.
    pub people: Vec<String>,
    /// How many wrong replies have not been worked again.
    pub waiting: usize,
    /// How many have.
    pub checked: usize,
    /// The costliest comes first.
    pub totals: Vec<SlipTotal>,
}

impl Service<'_> {
    pub(super) async fn found_slips(&self, id: &str, run: &Run) -> Slips {
        let found = self
            .recall(&Provenance::of(&run.bank), &format!("slips {id}"))
            .await;
        found.unwrap_or_default()
    }

    /// The run, with the slips that have been found so far.
    pub(super) async fn with_slips(&self, id: &str) -> Result<Scored> {
        let scored = self.scored(id).await?;
        Ok(Scored {
            slips: self.found_slips(id, &scored.run).await.into(),
            ..scored
        })
    }

    /// What is known so far. It downloads nothing.
    pub(super) async fn slips(&self, id: String) -> Result<SlipsView> {
        let scored = self.with_slips(&id).await?;
        let items = &scored.graded.items;
        let in_mean = items.iter().filter(|item| item.score.is_some()).count();
        let mut view = SlipsView::default();
        let mut totals = BTreeMap::<&str, (usize, f64)>::new();
        for (index, item) in items.iter().enumerate() {
            let Some((question, _)) = scored.wrong_reply(index) else {
                continue;
            };
            let Some(slip) = scored.slips.get(&question.id) else {
                view.waiting += 1;
                view.people.push(question.person().into());
                continue;
            };
            view.checked += 1;
            if let Some(slip) = slip {
                let (items, lost) = totals.entry(slip).or_default();
                *items += 1;
                *lost += (1.0 - item.score.unwrap_or(1.0)) / in_mean as f64;
            }
        }
        view.people.sort();
        view.people.dedup();
        for (slip, (items, lost)) in totals {
            view.totals.push(SlipTotal {
                slip: slip.into(),
                items,
                lost,
            });
        }
        view.totals.sort_by(|a, b| b.lost.total_cmp(&a.lost));
        Ok(view)
    }

    pub(super) async fn record_bytes(&self, run: String, people: Vec<String>) -> Result<u64> {
        let from = Provenance::of(&self.open(&run).await?.run().bank);
        benchmarks::published(&from.bank)
            .record_bytes(&self.datasets.at(&from.origin)?, &from, &people)
            .await
    }

    async fn case_in(&self, run: &Run, question: &Question) -> Result<Case> {
        self.case(Provenance::of(&run.bank), question.clone(), true)
            .await
    }

    /// Fetches one person's record, and works each wrong reply about them again.
    pub(super) async fn find_slips(&self, id: String, person: String) -> Result<SlipsView> {
        let scored = self.scored(&id).await?;
        if let Some(replies) = scored.wrong_replies().get(person.as_str()) {
            let case = self.case_in(&scored.run, replies[0].0).await?;
            let mut slips = self.found_slips(&id, &scored.run).await;
            slips.extend(scored.slips_in(&case, replies));
            let from = Provenance::of(&scored.run.bank);
            self.remember(&from, &format!("slips {id}"), &slips).await?;
        }
        self.slips(id).await
    }

    pub(super) async fn diagnosis(&self, run: String, id: String) -> Result<Option<Diagnosis>> {
        let scored = self.scored(&run).await?;
        let Some(reply) = scored.wrong_reply(position(&scored.run.bank, &id)?) else {
            return Ok(None);
        };
        let case = self.case_in(&scored.run, reply.0).await?;
        Ok(scored.diagnose(&case, &[reply]).pop().flatten())
    }
}
