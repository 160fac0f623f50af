//! Which batches and people come from the maker, and not from the source that is in use.

use super::{Folder, Loader};
use crate::about::{ABOUT, person_of};
use crate::error::EslError;
use crate::made::MadeId;
use std::rc::Rc;
use vitalscope_message::Result;
use vitalscope_model::{Bank, Predictions};
use vitalscope_source::{Origin, made};

impl Loader<'_> {
    /// Whether the demo or the user's folder has a batch that passes the test. The Hub has no made
    /// batch, and is not asked.
    async fn own_source_has(&self, test: impl Fn(&crate::manifest::Batch) -> bool) -> bool {
        !matches!(self.datasets.settings.origin(), Origin::Hub(_))
            && self.batches("").await.is_ok_and(|all| all.iter().any(test))
    }

    /// `name` is that of a batch, or the id of one person.
    async fn made(&self, name: &str, batch: &str) -> Result<Folder> {
        let order = format!("{}/{name}/", ABOUT.slug);
        let repository = self.datasets.made(&ABOUT.dataset, &order).await?;
        self.folder_in(repository, batch).await
    }

    /// None for a batch that is not made, or that the user has opened as a folder.
    pub(super) async fn made_folder(&self, batch: &str, commit: &str) -> Result<Option<Folder>> {
        if made::seed_of(batch).is_none()
            || commit.is_empty() && self.own_source_has(|own| own.id == batch).await
        {
            return Ok(None);
        }
        let folder = self.made(batch, batch).await?;
        if !commit.is_empty() && commit != folder.repository.commit {
            return Err(EslError::OtherMaker.into());
        }
        Ok(Some(folder))
    }

    /// A batch of this person alone, for a bank that came as a file. None unless they were made.
    pub(super) async fn made_person(&self, person: &str) -> Result<Option<Folder>> {
        match MadeId::parse(person) {
            Some(id) if id.can_be_made() => Ok(Some(self.made(person, &id.batch()).await?)),
            Some(_) => Err(EslError::NeedsMadeFolder {
                person: person.into(),
            }
            .into()),
            None => Ok(None),
        }
    }

    /// The bank that a run's ids name. None if they are not made ones, or the source in use has them.
    pub(super) async fn made_bank(&self, predictions: &Predictions) -> Result<Option<Rc<Bank>>> {
        let made_id = |id| Some((id, MadeId::parse(person_of(id)?)?));
        let replies = predictions.replies.iter();
        let ids: Vec<_> = replies.filter_map(|reply| made_id(&reply.id)).collect();
        let Some((_, first)) = ids.first() else {
            return Ok(None);
        };
        let person = first.to_string();
        if self
            .own_source_has(|own| own.people.contains(&person))
            .await
        {
            return Ok(None);
        }
        // A twin's id has a T where a question's has a Q.
        let is_named = |id: &str, person: &MadeId| {
            person.is_in_named_bank() && person.seed == first.seed && !id.contains("_AT_demo_T")
        };
        if let Some((id, _)) = ids.iter().find(|(id, person)| !is_named(id, person)) {
            return Err(EslError::NeedsMadeBank { id: (*id).into() }.into());
        }
        let folder = self.made(&first.batch(), &first.batch()).await?;
        let id = ABOUT.bank_id(&first.batch(), made::BANK);
        Ok(Some(self.bank(&id, &folder.repository.commit).await?))
    }
}
