//! A question's record, in the order in which a reader needs it: what the first view shows, what has
//! arrived so far, the whole, and then the next question's.

use super::Service;
use super::questions::position;
use crate::benchmarks;
use vitalscope_chart::opening::Opening;
use vitalscope_message::Result;
use vitalscope_model::{BankId, Provenance, Question};
use vitalscope_scoring::{Case, Part};
use vitalscope_source::{DEMO, Datasets, Offline};

impl Service<'_> {
    /// The question with its whole record. `consent` allows a large download.
    pub async fn case(
        &self,
        mut from: Provenance,
        question: Question,
        consent: bool,
    ) -> Result<Case> {
        if from.is_raw_file() && from.origin != DEMO {
            // The raw file is no Hub, and whichever source is in use has the same questions.
            from.origin.clear();
        }
        let datasets = self.datasets.at(&from.origin)?;
        benchmarks::workings(&from.bank)
            .case(&datasets, &from, &question, consent)
            .await
    }

    async fn case_in_part(
        &self,
        from: &Provenance,
        question: &Question,
        mut tracks: Vec<String>,
    ) -> Option<Case> {
        let _turn = self.state.part_turn.lock().await;
        let datasets = self.datasets.at(&from.origin).ok()?;
        let benchmark = benchmarks::workings(&from.bank);
        let case = benchmark
            .case_in_part(&datasets, from, question, &tracks)
            .await?;
        let Some(Part::WithoutTracks(unloaded)) = &case.part else {
            return Some(case);
        };
        // One that names only a day opens on every value of that day.
        if Opening::new(&case.record, &case.evidence).day.is_some() {
            return None;
        }
        // A question that names no indicator opens on the usual tracks.
        let drawn = [&case.evidence]
            .into_iter()
            .chain(&case.with_gold)
            .flat_map(|evidence| Opening::new(&case.record, evidence).tracks);
        tracks.extend(drawn.map(|track| track.key));
        if tracks.iter().any(|key| unloaded.contains(key)) {
            return benchmark
                .case_in_part(&datasets, from, question, &tracks)
                .await;
        }
        Some(case)
    }

    /// The case with as much of its record as its first view needs, and these further tracks.
    pub async fn first_case(
        &self,
        from: Provenance,
        question: Question,
        tracks: Vec<String>,
        consent: bool,
    ) -> Result<Case> {
        if let Some(case) = self.case_in_part(&from, &question, tracks).await {
            return Ok(case);
        }
        if let Ok(datasets) = self.datasets.at(&from.origin) {
            benchmarks::workings(&from.bank)
                .expect(&datasets, &from, question.person(), &question.text)
                .await;
        }
        self.case(from, question, consent).await
    }

    /// The page asks this again and again while it waits, so it sends no request of its own.
    pub(super) async fn so_far(
        &self,
        from: Provenance,
        person: String,
        question: String,
    ) -> Result<Option<Case>> {
        let datasets = Datasets {
            host: &Offline(self.host),
            ..self.datasets.at(&from.origin)?
        };
        let benchmark = benchmarks::workings(&from.bank);
        Ok(benchmark.so_far(&datasets, &from, &person, &question).await)
    }

    /// Fetches what a link to a question shows first, while the page is still on its way.
    pub(super) async fn start_early(&self, bank: BankId, id: String) -> Result<()> {
        benchmarks::published(&bank)
            .start_early(&self.datasets, &bank, &id)
            .await?;
        if benchmarks::about(&bank).has_batches {
            let bank = self.bank(&bank, "").await?;
            let question = &bank.questions[position(&bank, &id)?];
            self.case_in_part(&Provenance::of(&bank), question, Vec::new())
                .await;
        }
        Ok(())
    }

    /// Fetches the record of a question that the reader may open next.
    pub(super) async fn read_ahead(&self, from: Provenance, id: String) -> Result<()> {
        let datasets = self.datasets.at(&from.origin)?;
        let bank = benchmarks::bank(&datasets, &from.bank, &from.commit).await?;
        let question = &bank.questions[position(&bank, &id)?];
        // Only a batch's records are slow to come. Making a person would hold up the reader's own calls.
        if question.is_made() || !benchmarks::about(&bank.id).has_batches {
            return Ok(());
        }
        let in_part = self.case_in_part(&from, question, Vec::new()).await;
        if !matches!(
            in_part.and_then(|case| case.part),
            Some(Part::WithoutTracks(_))
        ) {
            self.case(from, question.clone(), false).await?;
        }
        Ok(())
    }
}
