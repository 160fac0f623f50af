//! What took long to download or to work out, kept so that it survives Back and a
//! reload. It can always be found again, so it lives in the cache.

use super::{Service, decode, encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use vitalscope_message::Result;
use vitalscope_model::Provenance;
use vitalscope_source::Area;
use vitalscope_source::DEMO;

/// Part of every key. Raise it whenever a recipe, a slip or a type that is kept here changes.
const FINDINGS_FORMAT: u32 = 5;

impl Service<'_> {
    /// What pins the files' content: their commit or, for the demo, this build's own folder.
    pub(super) fn version<'v>(&'v self, from: &'v Provenance) -> &'v str {
        match from.origin.as_str() {
            DEMO => &self.datasets.settings.demo_url,
            _ => &from.commit,
        }
    }

    fn key(&self, from: &Provenance, what: &str) -> String {
        let Provenance { bank, origin, .. } = from;
        // Each folder that is opened has addresses of its own.
        let folder = self.datasets.settings.folder.as_ref();
        let folder = folder.and_then(|folder| folder.files.first()?.url.as_deref());
        let version = Some(self.version(from)).filter(|version| !version.is_empty());
        let version = version.or(folder).unwrap_or_default();
        format!(
            "findings {FINDINGS_FORMAT} {origin} {version} {} {} {what}",
            bank.batch, bank.name
        )
    }

    pub(super) async fn recall<T: DeserializeOwned>(
        &self,
        from: &Provenance,
        what: &str,
    ) -> Option<T> {
        let key = self.key(from, what);
        let in_memory = self.state.findings.borrow().get(&key).cloned();
        let bytes = match in_memory {
            Some(bytes) => bytes,
            None => self.host.get(Area::Cache, &key).await?,
        };
        decode(&bytes).ok()
    }

    /// Without a version the files may change, so it lasts only as long as the page.
    pub(super) async fn remember<T: Serialize>(
        &self,
        from: &Provenance,
        what: &str,
        found: &T,
    ) -> Result<()> {
        let (key, bytes) = (self.key(from, what), encode(found)?);
        if !self.version(from).is_empty() {
            self.host.put(Area::Cache, &key, &bytes).await;
        }
        self.state.findings.borrow_mut().insert(key, bytes);
        Ok(())
    }
}
