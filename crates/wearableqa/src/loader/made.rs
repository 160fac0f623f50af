//! Made banks, which a maker makes of the raw file once, and which are then kept in the cache.

use super::{Dataset, Loader, Prompts, checked_digest};
use crate::ABOUT;
use crate::error::WearableQaError;
use crate::made::{MAKER, Stamp};
use crate::raw::Raw;
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_model::{Bank, Predictions};
use vitalscope_source::made::Recipe;
use vitalscope_source::{Area, Download, sha256};

impl Loader<'_> {
    /// The bytes of the raw file in use, whose people a made bank is about.
    pub async fn cohort_file(&self) -> Result<Vec<u8>> {
        let (file, _) = self.raw_file();
        self.require_safe(&file)?;
        let check = |bytes: &[u8]| {
            checked_digest(&file, bytes)?;
            Raw::read(bytes).map(|_| bytes.to_vec())
        };
        Ok(Download::new(self.datasets.host, &file).read(check).await?)
    }

    async fn make(&self, name: &str) -> Result<Dataset> {
        let (host, (file, origin)) = (self.datasets.host, self.raw_file());
        let read = |bytes: &[u8]| Raw::read(bytes).map(|raw| (raw, sha256(bytes)));
        let key = file
            .key
            .map(|source| format!("{name} v{MAKER} of {source}"));
        let cached = match &key {
            Some(key) => host
                .get(Area::Cache, key)
                .await
                .and_then(|bytes| read(&bytes).ok()),
            None => None,
        };
        let (raw, digest) = match cached {
            Some(found) => found,
            None => {
                let order = format!("{}/{name}", ABOUT.slug);
                let bytes = host.make_from(&order, self.cohort_file().await?).await?;
                if let Some(key) = &key {
                    host.put(Area::Cache, key, &bytes).await;
                }
                read(&bytes).map_err(|damage| damage.in_file(name))?
            }
        };
        let bank = Bank {
            id: ABOUT.bank_id("", name),
            origin: origin.into(),
            commit: format!("sha256:{digest}"),
            questions: raw.questions(),
        };
        Ok(Dataset {
            bank: bank.into(),
            prompts: Prompts::Raw(name.into(), raw),
        })
    }

    /// The bank that a recipe makes of the raw file in use.
    pub async fn made(&self, recipe: Recipe) -> Result<Rc<Dataset>> {
        let name = recipe.name();
        let key = format!("{name} of {}", self.raw_file().0.url);
        self.datasets.remembered(&key, self.make(&name)).await
    }

    /// A made question is in the user's own file, or else in the bank that its id names.
    pub(super) async fn dataset_holding(&self, id: &str, commit: &str) -> Result<Rc<Dataset>> {
        let Some(stamp) = Stamp::of(id) else {
            return self.dataset(commit).await;
        };
        let holding = |dataset: Rc<Dataset>| dataset.bank.position(id).map(|_| dataset);
        let mut found = None;
        if self.datasets.settings.local.is_some() {
            found = holding(self.dataset(commit).await?);
        }
        if found.is_none() && stamp.maker == MAKER {
            found = holding(self.made(stamp.recipe).await?);
        }
        Ok(found.ok_or(WearableQaError::NeedsMadeFile { id: id.into() })?)
    }

    /// The bank that a run's ids name. None if they are not made ones.
    pub(crate) async fn made_bank(&self, predictions: &Predictions) -> Result<Option<Rc<Bank>>> {
        let mut ids = predictions.replies.iter().map(|reply| &reply.id);
        match ids.find(|id| Stamp::of(id).is_some()) {
            Some(id) => Ok(Some(Rc::clone(&self.dataset_holding(id, "").await?.bank))),
            None => Ok(None),
        }
    }
}
