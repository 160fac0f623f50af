//! All the runs of one bank, side by side.

use super::listing::Rows;
use super::open_run::Open;
use super::runs::RunNote;
use super::{Service, decode, encode};
use crate::benchmarks;
use crate::report::run_table::RunLine;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use std::sync::Arc;
use vitalscope_message::{Error, Result};
use vitalscope_model::{Provenance, Run};
use vitalscope_scoring::ReadBy;
use vitalscope_scoring::standings::{Scorecard, Standings};
use vitalscope_scoring::statistics::Figure;
use vitalscope_source::Area;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunsView {
    pub from: Provenance,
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

/// The runs of a table, oldest first.
struct Field {
    notes: Vec<RunNote>,
    cards: Vec<Scorecard>,
    /// The one whose bank has the most questions, which are the table's.
    reference: Rc<Run>,
    golds: Vec<String>,
}

impl Field {
    fn standings(&self) -> Standings<'_> {
        let cards: Vec<_> = self.cards.iter().collect();
        Standings::new(&self.reference.bank.questions, &self.golds, &cards)
    }

    fn lead(&self, standings: &Standings) -> Option<([usize; 2], Figure)> {
        let total = |run: &usize| self.cards[*run].summary.total.score.unwrap_or_default();
        let mut runs: Vec<_> = (0..self.cards.len()).collect();
        runs.sort_by(|a, b| total(b).total_cmp(&total(a)));
        let best = *runs.first_chunk()?;
        Some((best, standings.lead(best)))
    }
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
        let (run, graded, _) = open.graded();
        let card = Scorecard::new(&run, &graded, reading);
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
        Ok(self
            .keep_scorecard(
                &note.id,
                &note.revision,
                &*self.open(&note.id).await?,
                reading,
            )
            .await)
    }

    async fn field(&self, table: &str, reading: ReadBy) -> Result<Field> {
        let mut notes = self.run_notes().await?;
        notes.retain(|note| note.score.is_some() && note.table() == table);
        notes.reverse();
        let mut cards = Vec::new();
        for note in &notes {
            cards.push(self.scorecard(note, reading).await?);
        }
        let largest = notes
            .iter()
            .zip(&cards)
            .max_by_key(|(_, card)| card.summary.questions);
        let (largest, _) = largest.ok_or_else(|| Error::missing(self.words.no_runs_of_bank()))?;
        let reference = self.open(&largest.id).await?.run();
        let benchmark = benchmarks::of(&reference.bank.id);
        let golds = reference
            .bank
            .questions
            .iter()
            .map(|question| benchmark.gold(question).unwrap_or_default());
        Ok(Field {
            golds: golds.collect(),
            notes,
            cards,
            reference,
        })
    }

    pub(super) async fn standings(&self, table: String, reading: ReadBy) -> Result<RunsView> {
        let field = self.field(&table, reading).await?;
        let (bank, standings) = (&field.reference.bank, field.standings());
        let about = benchmarks::about(&bank.id);
        let mut rows = Rows::new(&bank.questions, &self.wording(bank).await, about);
        rows.add_facet(
            about,
            "runs",
            (0..bank.questions.len()).map(|question| standings.agreement(question)),
        );
        let line = |(note, card): (&RunNote, &Scorecard)| RunLine {
            id: note.id.clone(),
            name: note.name.clone(),
            added: note.added,
            summary: card.summary.clone(),
            cost: card.cost,
            difference: None,
        };
        Ok(RunsView {
            from: Provenance::of(bank),
            reading,
            lines: field.notes.iter().zip(&field.cards).map(line).collect(),
            lead: field.lead(&standings),
            rows: rows.into(),
            scores: standings.scores,
        })
    }

    /// Each other run's id, and its difference from the baseline.
    pub(super) async fn differences(
        &self,
        table: String,
        baseline: String,
        reading: ReadBy,
    ) -> Result<Vec<(String, Figure)>> {
        let field = self.field(&table, reading).await?;
        let baseline = field.notes.iter().position(|note| note.id == baseline);
        let paired = field
            .standings()
            .against(baseline.ok_or_else(|| Error::missing(self.words.no_such_run()))?);
        let named = field.notes.into_iter().zip(paired);
        Ok(named
            .filter_map(|(note, paired)| Some((note.id, paired?)))
            .collect())
    }
}
