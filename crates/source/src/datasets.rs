//! The datasets as one visit sees them: from the source that the user chose, and read only once.

use super::error::Result;
use super::fetch::Remote;
use super::host::Host;
use super::listing::{DEMO, Dataset, Listing, Origin};
use super::repository::Repository;
use super::transfer::safe_host;
use crate::error::FetchError;
use crate::pack::Pack;
use futures_util::lock::Mutex;
use serde::{Deserialize, Serialize};
use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::convert::Infallible;
use std::rc::Rc;

/// How many things that were read stay in memory.
const REMEMBERED: usize = 24;

/// Where the data comes from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The Hub's address.
    pub hub: String,
    /// The address of the demo's folder, and whether the demo is what is shown.
    pub demo_url: String,
    /// Whether the demo is what is shown.
    pub demo: bool,
    /// A folder that the user opened, in place of the Hub.
    pub folder: Option<Listing>,
    /// Where a pack may be, ending in a slash.
    pub pack_url: Option<String>,
    /// Replaces the address of a raw file, which is a whole dataset in one download.
    pub raw_url: Option<String>,
    /// Whether to read a dataset's raw file, and not its table.
    pub use_raw: bool,
    /// A file of the user's, in place of the Hub and the raw file.
    pub local: Option<Remote>,
}

impl Settings {
    /// The demo, or else the folder, or else the Hub.
    pub fn origin(&self) -> Origin {
        match &self.folder {
            _ if self.demo => Origin::Demo(self.demo_url.clone()),
            Some(listing) => Origin::Folder(listing.clone()),
            None => Origin::Hub(self.hub.clone()),
        }
    }
}

/// What was read lately.
#[derive(Default)]
pub struct Memory {
    /// The most recently used comes last.
    entries: RefCell<Vec<(String, Rc<dyn Any>)>>,
    /// Held while a value is being made, so that a second caller waits and does not download too.
    turns: RefCell<HashMap<String, Rc<Mutex<()>>>>,
}

impl Memory {
    /// Forgets everything.
    pub fn clear(&self) {
        self.entries.borrow_mut().clear();
    }

    fn take<T: 'static>(&self, key: &str) -> Option<Rc<T>> {
        let mut entries = self.entries.borrow_mut();
        let (_, value) = entries.extract_if(.., |(known, _)| known == key).last()?;
        value.downcast().ok()
    }

    fn keep(&self, key: String, value: Rc<dyn Any>) {
        let mut entries = self.entries.borrow_mut();
        entries.push((key, value));
        if entries.len() > REMEMBERED {
            entries.remove(0);
        }
    }
}

/// The datasets as one call sees them.
#[derive(Clone)]
pub struct Datasets<'a> {
    /// The network and the storage.
    pub host: &'a dyn Host,
    /// What was read lately.
    pub memory: &'a Memory,
    /// Which source.
    pub settings: Settings,
}

impl Datasets<'_> {
    /// The same with the demo as its source.
    pub fn demo(&self) -> Self {
        let mut demo = self.clone();
        demo.settings.demo = true;
        demo.settings.local = None;
        demo
    }

    /// The same, reading from where a run or a quiz was made. Another Hub is never contacted on a
    /// file's word.
    pub fn at(&self, origin: &str) -> Result<Self> {
        if origin == DEMO {
            return Ok(self.demo());
        }
        if origin != self.settings.origin().name() && safe_host(origin).is_some() {
            return Err(FetchError::OtherOrigin {
                origin: origin.into(),
            });
        }
        Ok(self.clone())
    }

    fn memory_key(&self, key: &str) -> String {
        let origin = self.settings.origin();
        let folder = match &origin {
            Origin::Folder(listing) => listing.files.first().and_then(|file| file.url.as_deref()),
            _ => None,
        };
        format!("{} {} {key}", origin.name(), folder.unwrap_or_default())
    }

    /// Whether this is in memory.
    pub fn remembers(&self, key: &str) -> bool {
        let key = self.memory_key(key);
        self.memory
            .entries
            .borrow()
            .iter()
            .any(|(known, _)| *known == key)
    }

    /// Runs `make`, unless its value is still in memory. `key` must say all that the value depends
    /// on, the origin aside.
    pub async fn remembered<T: 'static, E>(
        &self,
        key: &str,
        make: impl Future<Output = Result<T, E>>,
    ) -> Result<Rc<T>, E> {
        let key = self.memory_key(key);
        let turn = Rc::clone(
            self.memory
                .turns
                .borrow_mut()
                .entry(key.clone())
                .or_default(),
        );
        let _turn = turn.lock().await;
        let value = match self.memory.take(&key) {
            Some(value) => value,
            None => Rc::new(Box::pin(make).await?),
        };
        self.memory.keep(key, Rc::<T>::clone(&value));
        Ok(value)
    }

    /// The pack beside the site, if there is one.
    pub async fn pack(&self) -> Option<Rc<Pack>> {
        let address = self.settings.pack_url.as_ref()?;
        let open = async { Ok::<_, Infallible>(Pack::open(self.host, address).await.map(Rc::new)) };
        let Ok(pack) = self.remembered("pack", open).await;
        Option::clone(&pack)
    }

    /// With an empty commit, at the head.
    pub async fn repository(&self, dataset: &Dataset, commit: &str) -> Result<Rc<Repository>> {
        let key = format!("repository {} {commit}", dataset.repository);
        let origin = self.settings.origin();
        let open = Repository::open(self.host, &origin, dataset, commit, self.pack());
        self.remembered(&key, open).await
    }

    /// What a maker makes for an order, whatever the source in use.
    pub async fn made(&self, dataset: &Dataset, order: &str) -> Result<Rc<Repository>> {
        let origin = Origin::Made(order.into());
        let open = Repository::open(self.host, &origin, dataset, "", async { None });
        self.remembered(&format!("made {order}"), open).await
    }

    /// The repository at the commit that can serve this folder.
    pub async fn repository_of(
        &self,
        dataset: &Dataset,
        commit: &str,
        folder: &str,
    ) -> Result<Rc<Repository>> {
        let repository = self.repository(dataset, commit).await?;
        match repository.fallback(self.host, folder).await {
            Some(earlier) => self.repository(dataset, &earlier).await,
            None => Ok(repository),
        }
    }
}
