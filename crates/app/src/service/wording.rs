//! The words of questions whose bank came without them, which take a large download of their own.

use super::Service;
use crate::benchmarks;
use std::collections::BTreeMap;
use vitalscope_message::{Kind, Result};
use vitalscope_model::{Bank, Provenance, Question};

const WORDING: &str = "wording";

#[derive(Default)]
pub struct Wording {
    by_id: BTreeMap<String, String>,
    /// Set while the download waits for the user to ask for it.
    pub(crate) bytes_to_load: Option<u64>,
}

impl Wording {
    pub(crate) fn texts_of<'a>(&'a self, bank: &'a Bank) -> Vec<&'a str> {
        bank.questions
            .iter()
            .map(|question| self.text_of(question))
            .collect()
    }

    pub fn text_of<'a>(&'a self, question: &'a Question) -> &'a str {
        self.by_id.get(&question.id).unwrap_or(&question.text)
    }
}

impl Service<'_> {
    async fn find_wording(
        &self,
        from: &Provenance,
        bank: &Bank,
        consent: bool,
    ) -> Result<BTreeMap<String, String>> {
        if let Some(known) = self.recall(from, WORDING).await {
            return Ok(known);
        }
        let datasets = self.datasets.at(&from.origin)?;
        let found = benchmarks::wording(&datasets, bank, consent).await?;
        self.remember(from, WORDING, &found).await?;
        Ok(found)
    }

    /// What is at hand. A list is of use without it, so this never fails.
    pub(super) async fn wording(&self, bank: &Bank) -> Wording {
        if bank
            .questions
            .iter()
            .all(|question| !question.text.is_empty())
        {
            return Wording::default();
        }
        match self.find_wording(&Provenance::of(bank), bank, false).await {
            Ok(by_id) => Wording {
                by_id,
                bytes_to_load: None,
            },
            Err(error) => Wording {
                by_id: BTreeMap::new(),
                bytes_to_load: if let Kind::Consent(bytes) = error.kind {
                    Some(bytes)
                } else {
                    None
                },
            },
        }
    }

    pub(super) async fn load_wording(&self, from: Provenance) -> Result<()> {
        let datasets = self.datasets.at(&from.origin)?;
        let bank = benchmarks::bank(&datasets, &from.bank, &from.commit).await?;
        self.find_wording(&from, &bank, true).await.map(drop)
    }
}
