//! From dropped files to runs: read them, find their banks, and keep the results.

use super::{RunNote, Service};
use crate::intake::{files, place};
use serde::{Deserialize, Serialize};
use vitalscope_message::Error;
use vitalscope_message::Result;
use vitalscope_model::{Bank, BankId, FileNote, Predictions, Run};
use vitalscope_predictions::Fields;
use vitalscope_scoring::choice::Candidate;
use vitalscope_source::{DEFAULT_HUB, safe_host};
use vitalscope_source::{Download, FetchError, Input, Remote};

/// What became of some dropped files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intake {
    /// The ids of the runs that the files became.
    Done {
        /// In the order of their files.
        runs: Vec<String>,
    },
    /// The user must pick the bank. With no candidates, nothing in the files points at one.
    Choose {
        /// What each file was read as.
        files: Vec<FileNote>,
        /// The banks that their ids fit, likeliest first.
        candidates: Vec<Candidate>,
        /// The id of the first reply, as an example.
        first_id: String,
    },
}

pub type Encoded = bytes::Bytes;

/// What a set of files holds.
struct Found {
    /// Each is a whole run already.
    reports: Vec<Run>,
    predictions: Vec<Predictions>,
}

impl Service<'_> {
    /// The bank that a run's files settle on, or else what to ask the user.
    async fn place(&self, predictions: &Predictions) -> Result<Result<Bank, Intake>> {
        let candidates = match place(&self.datasets, predictions).await? {
            Ok(bank) => return Ok(Ok(bank)),
            Err(candidates) => candidates,
        };
        let first = predictions.replies.first();
        Ok(Err(Intake::Choose {
            files: predictions.files.clone(),
            candidates,
            first_id: first.map(|reply| reply.id.clone()).unwrap_or_default(),
        }))
    }

    /// Keeps nothing until every run has its bank. Among several, `chosen` is for those that need it.
    async fn keep_all(&self, found: &Found, chosen: Option<BankId>) -> Result<Intake> {
        let mut placed = Vec::new();
        for predictions in &found.predictions {
            let bank = match &chosen {
                Some(id) if found.predictions.len() == 1 => Bank::clone(&*self.bank(id, "").await?),
                _ => match (self.place(predictions).await?, &chosen) {
                    (Ok(bank), _) => bank,
                    (Err(_), Some(id)) => Bank::clone(&*self.bank(id, "").await?),
                    (Err(question), None) => return Ok(question),
                },
            };
            placed.push((bank, predictions.clone()));
        }
        let mut runs = Vec::new();
        for run in found
            .reports
            .iter()
            .cloned()
            .chain(files::named_runs(placed)?)
        {
            runs.push(self.add_run(run).await?);
        }
        runs.dedup();
        Ok(Intake::Done { runs })
    }

    fn read_files(
        &self,
        mut inputs: Vec<Input>,
        fields: &Fields,
        read: Option<Encoded>,
    ) -> Result<Found> {
        let reports = files::read_reports(&mut inputs)?;
        let contents = match read {
            Some(read) => serde_json::from_slice(&read).map_err(Error::internal)?,
            None if inputs.is_empty() && !reports.is_empty() => Vec::new(),
            None => files::read_runs(inputs, fields, None)?,
        };
        let predictions = contents
            .into_iter()
            .map(|contents| files::predictions_of(contents, self.voice.sayer()));
        Ok(Found {
            reports,
            predictions: predictions.collect(),
        })
    }

    /// Loads the bank of the newest run while the user looks for a file, which mostly answers it too.
    pub(super) async fn expect_run(&self) -> Result<()> {
        let notes = self.run_notes().await?;
        let is_from_here = |note: &&RunNote| note.origin == self.datasets.settings.origin().name();
        if let Some(newest) = notes.first().filter(is_from_here) {
            let bank = self.bank(&newest.bank, "").await?;
            self.prepare_baselines(&bank).await?;
        }
        Ok(())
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
        let key = format!("upload {upload} {fields:?}");
        let read = async { self.read_files(self.files.take(), &fields, read) };
        self.keep_all(&*self.datasets.remembered(&key, read).await?, bank)
            .await
    }

    /// A run's file from an address that the user has agreed to.
    pub(super) async fn fetch_file(&self, url: String) -> Result<Encoded> {
        if safe_host(&url).is_none() {
            return Err(FetchError::BadAddress { url }.into());
        }
        // The address that a browser shows for a file on the Hub is that of a page about it.
        let is_on_hub =
            url.starts_with(DEFAULT_HUB) || url.starts_with(&self.datasets.settings.hub);
        let file = Remote {
            url: if is_on_hub {
                url.replacen("/blob/", "/resolve/", 1)
            } else {
                url.clone()
            },
            name: url,
            ..Remote::default()
        };
        Ok(Download::new(self.host, &file)
            .stream::<Vec<u8>>(None)
            .await?
            .sink
            .into())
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
        demo.keep_all(&demo.read_files(inputs, &Fields::default(), None)?, None)
            .await
    }
}
