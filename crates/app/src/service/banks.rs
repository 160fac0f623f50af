//! What can be told of a whole bank, and what can be exported of one.

use super::Service;
use crate::benchmarks;
use crate::export::tidy;
use std::collections::HashSet;
use vitalscope_message::Result;
use vitalscope_model::{Bank, BankId, Provenance};
use vitalscope_scoring::power::Noise;
use vitalscope_scoring::profile::{Overlap, Profile};
use vitalscope_source::parquet::Table;

impl Service<'_> {
    pub(super) async fn bank_profile(&self, id: BankId) -> Result<Profile> {
        let bank = self.bank(&id, "").await?;
        let people = benchmarks::published(&id)
            .people_published(&self.datasets, &Provenance::of(&bank))
            .await?;
        let wording = self.wording(&bank).await;
        Ok(Profile::new(
            benchmarks::workings(&id),
            &bank,
            &wording.texts_of(&bank),
            people,
        ))
    }

    pub(super) async fn bank_overlap(&self, first: BankId, second: BankId) -> Result<Overlap> {
        let banks = [self.bank(&first, "").await?, self.bank(&second, "").await?];
        Ok(Overlap::new(benchmarks::of(&first), &banks[0], &banks[1]))
    }

    /// The smallest gap that so many questions detect, and how many questions this gap needs.
    pub(super) async fn sample_size(
        &self,
        noise: Noise,
        questions: usize,
        gap: f64,
    ) -> Result<(f64, Option<usize>)> {
        Ok((noise.smallest_gap(questions), noise.questions_for(gap)))
    }

    /// Of the questions with these ids.
    pub(super) async fn question_table(&self, id: BankId, shown: Vec<String>) -> Result<Table> {
        let mut bank = Bank::clone(&*self.bank(&id, "").await?);
        let wording = self.wording(&bank).await;
        let shown: HashSet<_> = shown.into_iter().collect();
        bank.questions
            .retain(|question| shown.contains(&question.id));
        let details = benchmarks::details(&self.datasets, &bank).await;
        Ok(tidy::questions(&bank, &wording.texts_of(&bank), details))
    }

    pub(super) async fn bank_file(&self, id: BankId) -> Result<String> {
        let bank = self.bank(&id, "").await?;
        benchmarks::bank_file(&self.datasets, &bank).await
    }
}
