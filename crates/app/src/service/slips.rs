//! How a run goes wrong: the slips that its wrong replies are consistent with.

use super::Service;
use super::questions::position;
use crate::Scored;
use crate::benchmarks;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vitalscope_message::Result;
use vitalscope_model::working::Diagnosis;
use vitalscope_model::{Provenance, Question, Run};
use vitalscope_scoring::{Graded, Outcome};

/// For each wrong reply that has been worked again, by its question's id, the slip that it fits.
pub type Found = BTreeMap<String, Option<String>>;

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

/// The reply to the question at `index`, if it is wrong by both readings and could fit a slip.
fn wrong_reply<'r>(run: &'r Run, graded: &Graded, index: usize) -> Option<(&'r Question, &'r str)> {
    let (question, item) = (&run.bank.questions[index], &graded.items[index]);
    let attempt = item.attempts.last()?;
    let is_wrong = matches!(item.outcome, Outcome::Wrong | Outcome::Partial)
        && attempt.grade.careful.score.is_some_and(|score| score < 1.0);
    (is_wrong && benchmarks::workings(&run.bank.id).can_diagnose(question)).then(|| {
        (
            question,
            run.predictions.replies[attempt.reply].text.as_str(),
        )
    })
}

impl Service<'_> {
    pub(super) async fn found_slips(&self, id: &str, run: &Run) -> Found {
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
        let Scored { run, graded, .. } = self.scored(&id).await?;
        let found = self.found_slips(&id, &run).await;
        let scored = graded
            .items
            .iter()
            .filter(|item| item.score.is_some())
            .count();
        let mut view = SlipsView::default();
        let mut totals = BTreeMap::<&str, (usize, f64)>::new();
        for (index, item) in graded.items.iter().enumerate() {
            let Some((question, _)) = wrong_reply(&run, &graded, index) else {
                continue;
            };
            let Some(slip) = found.get(&question.id) else {
                view.waiting += 1;
                view.people.push(question.person().into());
                continue;
            };
            view.checked += 1;
            if let Some(slip) = slip {
                let (items, lost) = totals.entry(slip).or_default();
                *items += 1;
                *lost += (1.0 - item.score.unwrap_or(1.0)) / scored as f64;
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

    async fn diagnose(
        &self,
        run: &Run,
        replies: &[(&Question, &str)],
    ) -> Result<Vec<Option<Diagnosis>>> {
        let from = Provenance::of(&run.bank);
        benchmarks::workings(&from.bank)
            .diagnose(&self.datasets.at(&from.origin)?, &from, replies)
            .await
    }

    /// Fetches one person's record, and works each wrong reply about them again.
    pub(super) async fn find_slips(&self, id: String, person: String) -> Result<SlipsView> {
        let Scored { run, graded, .. } = self.scored(&id).await?;
        let theirs =
            (0..graded.items.len()).filter(|index| run.bank.questions[*index].person() == person);
        let replies: Vec<_> = theirs
            .filter_map(|index| wrong_reply(&run, &graded, index))
            .collect();
        let diagnoses = self.diagnose(&run, &replies).await?;
        let mut found = self.found_slips(&id, &run).await;
        for ((question, _), diagnosis) in replies.iter().zip(diagnoses) {
            found.insert(
                question.id.clone(),
                diagnosis.map(|diagnosis| diagnosis.slip),
            );
        }
        self.remember(&Provenance::of(&run.bank), &format!("slips {id}"), &found)
            .await?;
        self.slips(id).await
    }

    pub(super) async fn diagnosis(&self, run: String, id: String) -> Result<Option<Diagnosis>> {
        let Scored { run, graded, .. } = self.scored(&run).await?;
        let Some(reply) = wrong_reply(&run, &graded, position(&run.bank, &id)?) else {
            return Ok(None);
        };
        Ok(self.diagnose(&run, &[reply]).await?.pop().flatten())
    }
}
