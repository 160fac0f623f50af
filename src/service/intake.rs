//! From dropped files to a run: read them, find their bank, and keep the result.

use super::Service;
use crate::benchmarks;
use crate::report::files::{self, Dropped};
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_model::{Bank, BankId, FileNote, Predictions, Run};
use vitalscope_predictions::Fields;
use vitalscope_scoring::choice::{Candidate, choose};
use vitalscope_source::{Download, FetchError, Input, Remote};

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
    /// The banks that the ids point at, in the first benchmark that knows them.
    async fn likely_banks(&self, predictions: &Predictions) -> Result<Vec<Rc<Bank>>> {
        for benchmark in benchmarks::all() {
            let banks = benchmark.likely_banks(&self.datasets, predictions).await?;
            if !banks.is_empty() {
                return Ok(banks);
            }
        }
        Ok(Vec::new())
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
    /// is what the second worker made of them, if this worker could not.
    pub(super) async fn intake(
        &self,
        upload: String,
        fields: Fields,
        bank: Option<BankId>,
        read: Option<Encoded>,
    ) -> Result<Intake> {
        let read = async {
            match read {
                Some(read) => {
                    let predictions = files::predictions_of(super::decode(&read)?, self.words);
                    Ok(Dropped::Predictions(predictions.into()))
                }
                None => files::read(self.files.take(), &fields, None, self.words),
            }
        };
        match &*self
            .datasets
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
            return Err(FetchError::NotFound { file: name }.into());
        }
        let demo = Service {
            datasets: self.datasets.demo(),
            files: Default::default(),
            ..*self
        };
        let name = format!("{name}.jsonl");
        let file = Remote {
            url: format!("{}predictions/{name}", self.datasets.settings.demo_url),
            name,
            ..Remote::default()
        };
        let bytes = Download::new(self.host, &file)
            .read(|bytes| Ok(bytes.to_vec()))
            .await?;
        let inputs = vec![Input::bytes(&file.name, bytes)];
        let contents =
            vitalscope_predictions::read(inputs, &Fields::default(), files::setup(None))?;
        demo.place(&files::predictions_of(contents, self.words), None)
            .await
    }
}
