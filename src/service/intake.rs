//! From dropped files to a run: read them, find their bank, and keep the result.

use super::{Provenance, Service};
use crate::benchmark::Benchmark;
use crate::error::{Error, Result};
use crate::grading::choice::{Candidate, choose};
use crate::model::{Bank, BankId, FileNote, Predictions, Run};
use crate::predictions::{self, Dropped, Fields, Input};
use crate::source::{DEMO, Download, Remote};
use crate::{esl, text, wearableqa};
use foldhash::HashSet;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intake {
    Done {
        run: String,
    },
    /// The user must pick the bank. With no candidates, nothing in the files points at one.
    Choose {
        files: Vec<FileNote>,
        candidates: Vec<Candidate>,
        first_id: String,
    },
}

pub type Encoded = bytes::Bytes;

impl Service<'_> {
    /// The banks that the ids point at: those of the batches that their people are in, or
    /// WearableQA's.
    async fn likely_banks(&self, predictions: &Predictions) -> Result<Vec<Rc<Bank>>> {
        let ids = || predictions.replies.iter().map(|reply| reply.id.as_str());
        let people: HashSet<_> = ids().filter_map(esl::person_of).collect();
        let mut banks = Vec::new();
        if people.is_empty() && ids().any(|id| wearableqa::person_of(id).is_some()) {
            banks.push(self.bank(&wearableqa::bank_id(), "").await?);
        } else if !people.is_empty() {
            let batches = self.batches("").await?;
            for batch in batches.iter().filter(|batch| {
                batch
                    .people
                    .iter()
                    .any(|person| people.contains(person.as_str()))
            }) {
                let mut files = self.folder(&batch.id, "").await?.banks();
                let is_named = |name: &String| predictions.named_bank.as_ref() == Some(name);
                if files.iter().any(|bank| is_named(&bank.name)) {
                    files.retain(|bank| is_named(&bank.name));
                }
                for bank in files {
                    banks.push(
                        self.bank(
                            &BankId {
                                benchmark: Benchmark::Esl,
                                batch: batch.id.clone(),
                                name: bank.name,
                            },
                            "",
                        )
                        .await?,
                    );
                }
            }
        }
        Ok(banks)
    }

    async fn place(&self, predictions: &Predictions, chosen: Option<BankId>) -> Result<Intake> {
        let bank = match (chosen, &predictions.carried_bank) {
            (Some(id), _) => Bank::clone(&*self.bank(&id, "").await?),
            (None, Some(carried)) if carried.has_answers() => carried.clone(),
            (None, _) => {
                let banks = self.likely_banks(predictions).await?;
                let mut candidates: Vec<_> = banks
                    .iter()
                    .map(|bank| Candidate::new(bank, predictions))
                    .collect();
                let chosen = choose(&candidates)
                    .and_then(|chosen| banks.iter().find(|bank| bank.id == chosen.bank));
                let Some(bank) = chosen else {
                    candidates.sort_by_key(|candidate| {
                        (std::cmp::Reverse(candidate.held), candidate.questions)
                    });
                    let first_id = predictions
                        .replies
                        .first()
                        .map(|reply| reply.id.clone())
                        .unwrap_or_default();
                    return Ok(Intake::Choose {
                        files: predictions.files.clone(),
                        candidates,
                        first_id,
                    });
                };
                Bank::clone(bank)
            }
        };
        self.add_run(Run::new(bank, predictions.clone())).await
    }

    /// `upload` names this set of files, so that choosing a bank does not read them again. `read`
    /// is what the rare readers made of them, if this worker could not.
    pub(super) async fn intake(
        &self,
        upload: String,
        fields: Fields,
        bank: Option<BankId>,
        read: Option<Encoded>,
    ) -> Result<Intake> {
        let read = async {
            read.map_or_else(
                || predictions::read_dropped(self.files.take(), &fields, None),
                |read| super::decode(&read).map(Dropped::Predictions),
            )
        };
        match &*self
            .remembered(&format!("upload {upload} {fields:?}"), read)
            .await?
        {
            Dropped::Report(run) => self.add_run(Run::clone(run)).await,
            Dropped::Predictions(predictions) => self.place(predictions, bank).await,
        }
    }

    /// One of the demo's runs, always against the demo's bank.
    pub(super) async fn sample(&self, name: String) -> Result<Intake> {
        if !name
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b'-')
        {
            return Err(Error::missing(text::not_found(&name)));
        }
        let demo = self.at(&Provenance {
            origin: DEMO.into(),
            ..Provenance::default()
        })?;
        let name = format!("{name}.jsonl");
        let file = Remote {
            url: format!("{}predictions/{name}", self.settings.demo_url),
            name,
            ..Remote::default()
        };
        let bytes = Download::new(self.host, &file)
            .read(|bytes| Ok(bytes.to_vec()))
            .await?;
        demo.place(
            &predictions::read(
                vec![Input::bytes(&file.name, bytes)],
                &Fields::default(),
                None,
            )?,
            None,
        )
        .await
    }
}
