//! What was found in records that took long to download, kept so that it survives Back and a
//! reload. It can always be found again, so it lives in the cache.

use super::{Service, decode, encode};
use serde::Serialize;
use serde::de::DeserializeOwned;
use vitalscope_message::Result;
use vitalscope_model::Provenance;
use vitalscope_source::Area;

/// Part of every key. Raise it whenever a recipe, a slip or a type that is kept here changes.
const FINDINGS_FORMAT: u32 = 1;

fn key(from: &Provenance, what: &str) -> String {
    let Provenance {
        bank,
        origin,
        commit,
    } = from;
    format!(
        "findings {FINDINGS_FORMAT} {origin} {commit} {} {} {what}",
        bank.batch, bank.name
    )
}

impl Service<'_> {
    pub(super) async fn recall<T: DeserializeOwned>(
        &self,
        from: &Provenance,
        what: &str,
    ) -> Option<T> {
        let key = key(from, what);
        let in_memory = self.state.findings.borrow().get(&key).cloned();
        let bytes = match in_memory {
            Some(bytes) => bytes,
            None => self.host.get(Area::Cache, &key).await?,
        };
        decode(&bytes).ok()
    }

    /// Without a commit the files may change, so it lasts only as long as the page.
    pub(super) async fn remember<T: Serialize>(
        &self,
        from: &Provenance,
        what: &str,
        found: &T,
    ) -> Result<()> {
        let (key, bytes) = (key(from, what), encode(found)?);
        if !from.commit.is_empty() {
            self.host.put(Area::Cache, &key, &bytes).await;
        }
        self.state.findings.borrow_mut().insert(key, bytes);
        Ok(())
    }
}
