//! The banks and records that can be downloaded by name, and their files.

use super::{Folder, Loader};
use crate::about::{ABOUT, short_name};
use std::collections::BTreeSet;
use vitalscope_message::{Kind, Result};
use vitalscope_model::{BankId, Question};
use vitalscope_scoring::{Holding, HoldingKind, subset};
use vitalscope_source::Remote;

fn files_of(folder: &Folder, person: &str) -> Vec<Remote> {
    let files = folder.record_files(person).into_iter();
    files.map(|(_, file)| file).collect()
}

impl Loader<'_> {
    async fn holdings_of(&self, batch: &str, with_people: bool) -> Result<Vec<Holding>> {
        let listing = self.batch(batch.into()).await?;
        let holding = |name: &str, size, kind| Holding {
            id: ABOUT.bank_id(batch, name),
            size: Some(size),
            kind,
        };
        let mut all = Vec::new();
        for bank in &listing.banks {
            let kind = if bank.has_answers {
                HoldingKind::Bank
            } else {
                HoldingKind::WithheldBank
            };
            all.push(holding(&bank.name, bank.size, kind));
        }
        for (person, size, _) in listing.people.iter().filter(|_| with_people) {
            all.push(holding(short_name(person), *size, HoldingKind::Record));
        }
        Ok(all)
    }

    pub(crate) async fn holdings(&self, batch: Option<&str>) -> Result<Vec<Holding>> {
        if let Some(batch) = batch {
            return self.holdings_of(batch, true).await;
        }
        let mut all = Vec::new();
        for batch in self.batches("").await?.iter() {
            match self.holdings_of(&batch.id, false).await {
                // The manifest may name a batch before its folder is published.
                Err(error) if error.kind == Kind::Missing => {}
                own => all.extend(own?),
            }
        }
        Ok(all)
    }

    pub(crate) async fn files(&self, id: &BankId) -> Result<Vec<Remote>> {
        let folder = self.folder(&id.batch, "").await?;
        let is_them = |person: &&String| short_name(person) == short_name(&id.name);
        if let Some(person) = folder.batch.people.iter().find(is_them) {
            return Ok(files_of(&folder, person));
        }
        let files = folder.bank(&id.name)?.files.into_iter();
        Ok(files.map(|file| folder.repository.remote(&file)).collect())
    }

    pub(crate) async fn record_files(&self, id: &BankId) -> Result<Vec<Remote>> {
        let bank = self.bank(&subset::whole(id), "").await?;
        let folder = self.folder(&id.batch, "").await?;
        let people: BTreeSet<_> = bank.questions.iter().map(Question::person).collect();
        Ok(people
            .iter()
            .flat_map(|person| files_of(&folder, person))
            .collect())
    }
}
