//! The calls that only ESL-Bench's own screens make.

use super::Service;
use super::listing::Rows;
use super::questions::{OUTCOMES, Outcomes};
use super::wording::Wording;
use vitalscope_esl::ABOUT;
use vitalscope_esl::audit::Audit;
use vitalscope_esl::loader::{BatchView, Catalogue, Loader};
use vitalscope_esl::search::{Found, LinedUp, Offer, Query, Search};
use vitalscope_message::Result;
use vitalscope_model::Portrait;
use vitalscope_model::Provenance;
use vitalscope_model::Record;

impl Service<'_> {
    pub(super) async fn catalogue(&self) -> Result<Catalogue> {
        Loader::new(&self.datasets).catalogue().await
    }

    pub(super) async fn batch(&self, batch: String) -> Result<BatchView> {
        Loader::new(&self.datasets).batch(batch).await
    }

    pub(super) async fn record(&self, batch: String, person: String) -> Result<Record> {
        let loader = Loader::new(&self.datasets);
        loader.expect(&batch, &person, "", "").await;
        Ok(loader.person(&batch, &person, "").await?.record.clone())
    }

    /// A profile that cannot be read is told of on its person's page, and leaves a blank here.
    pub(super) async fn portraits(
        &self,
        batch: String,
        people: Vec<String>,
    ) -> Result<Vec<Portrait>> {
        let loader = Loader::new(&self.datasets);
        let portraits = people.iter().map(|person| loader.portrait(&batch, person));
        let portraits = futures_util::future::join_all(portraits).await;
        Ok(portraits
            .into_iter()
            .map(Result::unwrap_or_default)
            .collect())
    }

    /// What all the banks of a batch ask about one person, with `bank` as a further facet.
    pub(super) async fn person_rows(&self, batch: String, person: String) -> Result<Rows> {
        let (mut questions, mut banks) = (Vec::new(), Vec::new());
        for files in Loader::new(&self.datasets)
            .folder(&batch, "")
            .await?
            .banks()
        {
            let bank = self.bank(&ABOUT.bank_id(&batch, &files.name), "").await?;
            questions.extend(
                bank.questions
                    .iter()
                    .filter(|question| question.person() == person)
                    .cloned(),
            );
            banks.resize(questions.len(), files.name);
        }
        let mut rows = Rows::new(&questions, &Wording::default(), &ABOUT);
        rows.add_facet(&ABOUT, "bank", banks.iter().map(|bank| Some(bank.as_str())));
        Ok(rows)
    }

    pub(super) async fn can_search(&self) -> Result<bool> {
        Ok(Search::pack_of(&self.datasets).await.is_some())
    }

    pub(super) async fn search_offer(&self) -> Result<Offer> {
        Ok(Search::open(&self.datasets).await?.offer())
    }

    pub(super) async fn search_people(&self, query: Query) -> Result<Vec<Found>> {
        Ok(Search::open(&self.datasets).await?.people(&query))
    }

    pub(super) async fn line_up(&self, query: Query) -> Result<LinedUp> {
        Search::open(&self.datasets).await?.line_up(&query).await
    }

    /// The batch as the source has it now.
    async fn copy_of(&self, batch: &str) -> Result<(BatchView, Provenance)> {
        let listing = self.batch(batch.into()).await?;
        let from = Provenance {
            bank: ABOUT.bank_id(batch, ""),
            origin: self.datasets.settings.hub.clone(),
            commit: listing.commit.clone(),
            ..Provenance::default()
        };
        Ok((listing, from))
    }

    pub(super) async fn audit(&self, batch: String, person: String) -> Result<Audit> {
        let audit = Loader::new(&self.datasets)
            .audit(batch.clone(), person.clone())
            .await?;
        let (_, from) = self.copy_of(&batch).await?;
        self.remember(&from, &format!("audit {person}"), &audit)
            .await?;
        for answers in audit.answers.chunk_by(|a, b| a.bank == b.bank) {
            let bank = self
                .bank(&ABOUT.bank_id(&batch, &answers[0].bank), "")
                .await?;
            let from = Provenance::of(&bank);
            let mut outcomes: Outcomes = self.recall(&from, OUTCOMES).await.unwrap_or_default();
            outcomes.extend(
                answers
                    .iter()
                    .map(|answer| (answer.id.clone(), answer.working.outcome)),
            );
            self.remember(&from, OUTCOMES, &outcomes).await?;
        }
        Ok(audit)
    }

    /// The people who have already been checked, with what was found.
    pub(super) async fn audited(&self, batch: String) -> Result<Vec<(String, Audit)>> {
        let (listing, from) = self.copy_of(&batch).await?;
        let mut known = Vec::new();
        for (person, ..) in listing.people {
            if let Some(audit) = self.recall(&from, &format!("audit {person}")).await {
                known.push((person, audit));
            }
        }
        Ok(known)
    }
}
