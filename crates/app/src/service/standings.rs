//! All the runs of one bank, side by side.

use super::listing::Rows;
use super::open_run::Open;
use super::runs::RunNote;
use super::{Service, decode, encode};
use crate::AppError;
use crate::ablation::Contrast;
use crate::benchmarks;
use crate::field::{Entrant, Field, RunLine};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::sync::Arc;
use vitalscope_message::Result;
use vitalscope_model::Provenance;
use vitalscope_scoring::ReadBy;
use vitalscope_scoring::standings::Scorecard;
use vitalscope_scoring::statistics::Figure;
use vitalscope_source::Area;

/// The runs of one bank, side by side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunsView {
    /// Which bank, from where.
    pub from: Provenance,
    /// The reading that the scores are by.
    pub reading: ReadBy,
    /// Oldest first, and without their differences.
    pub lines: Vec<RunLine>,
    /// The two with the highest totals, as indices into `lines`, and the first less the second.
    pub lead: Option<([usize; 2], Figure)>,
    /// The questions, with how the runs stand on each as the facet `runs`.
    pub rows: Arc<Rows>,
    /// By line, and then by row.
    pub scores: Vec<Vec<Option<f64>>>,
}

fn key(run: &str, reading: ReadBy) -> String {
    match reading {
        ReadBy::Official => format!("scorecard {run}"),
        ReadBy::Careful => format!("scorecard {run} careful"),
    }
}

impl Service<'_> {
    /// A scorecard holds for one state of its run, and for one build, whose rules scored it.
    fn stamp(&self, revision: &str) -> String {
        format!("{} {revision}", self.datasets.settings.demo_url)
    }

    /// Reading and scoring twenty whole runs takes seconds, so each leaves its scorecard in the cache.
    pub(super) async fn keep_scorecard(
        &self,
        id: &str,
        revision: &str,
        open: &Open,
        reading: ReadBy,
    ) -> Scorecard {
        let card = open.scored().scorecard(reading);
        if let Ok(bytes) = encode(&(self.stamp(revision), &card)) {
            self.host.put(Area::Cache, &key(id, reading), &bytes).await;
        }
        card
    }

    pub(super) async fn forget_scorecard(&self, id: &str) {
        for reading in [ReadBy::Official, ReadBy::Careful] {
            self.host.remove(Area::Cache, Some(&key(id, reading))).await;
        }
    }

    async fn scorecard(&self, note: &RunNote, reading: ReadBy) -> Result<Scorecard> {
        // A run that could not be stored has no revision to tell its changes by.
        if !note.revision.is_empty()
            && let Some(bytes) = self.host.get(Area::Cache, &key(&note.id, reading)).await
            && let Ok((stamp, card)) = decode::<(&str, _)>(&bytes)
            && stamp == self.stamp(&note.revision)
        {
            return Ok(card);
        }
        let was_open = self.state.runs.borrow().contains_key(&note.id);
        let open = self.open(&note.id).await?;
        let card = self
            .keep_scorecard(&note.id, &note.revision, &open, reading)
            .await;
        // A table keeps scores and not replies.
        if !was_open && Rc::strong_count(&open) == 2 && open.unsaved.borrow().is_empty() {
            self.state.runs.borrow_mut().remove(&note.id);
        }
        Ok(card)
    }

    /// The runs of a table, oldest first, on the largest of their banks.
    async fn field(&self, table: &str, reading: ReadBy) -> Result<Field> {
        let mut notes = self.run_notes().await?;
        notes.retain(|note| note.score.is_some() && note.table() == table);
        let mut entrants = Vec::new();
        for note in notes.into_iter().rev() {
            entrants.push(Entrant {
                card: self.scorecard(&note, reading).await?,
                id: note.id,
                name: note.name,
                added: note.added,
            });
        }
        let largest = entrants
            .iter()
            .max_by_key(|entrant| (!entrant.card.is_on_twins, entrant.card.summary.questions));
        let largest = self
            .open(&largest.ok_or(AppError::NoRunsOfBank)?.id)
            .await?;
        Ok(Field {
            bank: largest.run().bank.clone(),
            entrants,
        })
    }

    pub(super) async fn standings(&self, table: String, reading: ReadBy) -> Result<RunsView> {
        let field = self.field(&table, reading).await?;
        let (bank, standings) = (&field.bank, field.standings());
        let about = benchmarks::about(&bank.id);
        let mut rows = Rows::new(&bank.questions, &self.wording(bank).await, about);
        rows.add_facet(
            about,
            "runs",
            (0..bank.questions.len()).map(|question| standings.agreement(question)),
        );
        Ok(RunsView {
            from: Provenance::of(bank),
            reading,
            lines: field.lines(None),
            lead: field.leaders().map(|best| (best, standings.lead(best))),
            rows: rows.into(),
            scores: standings.scores,
        })
    }

    pub(super) async fn ablations(
        &self,
        table: String,
        facet: Option<String>,
        reading: ReadBy,
    ) -> Result<Vec<Contrast>> {
        Ok(self
            .field(&table, reading)
            .await?
            .ablations(facet.as_deref()))
    }

    /// Each other run's id, and its difference from the baseline.
    pub(super) async fn differences(
        &self,
        table: String,
        baseline: String,
        reading: ReadBy,
    ) -> Result<Vec<(String, Figure)>> {
        let field = self.field(&table, reading).await?;
        let baseline = field
            .entrants
            .iter()
            .position(|entrant| entrant.id == baseline);
        let lines = field
            .lines(Some(baseline.ok_or(AppError::NoSuchRun)?))
            .into_iter();
        Ok(lines
            .filter_map(|line| Some((line.id, line.difference?)))
            .collect())
    }
}
