//! The calls that only ESL-Bench's own screens make.

use super::Service;
use vitalscope_esl::audit::Finding;
use vitalscope_esl::loader::{BatchView, Catalogue, Loader};
use vitalscope_message::Result;
use vitalscope_model::Record;

impl Service<'_> {
    pub(super) async fn catalogue(&self) -> Result<Catalogue> {
        Loader::new(&self.datasets).catalogue().await
    }

    pub(super) async fn batch(&self, batch: String) -> Result<BatchView> {
        Loader::new(&self.datasets).batch(batch).await
    }

    pub(super) async fn record(&self, batch: String, person: String) -> Result<Record> {
        let person = Loader::new(&self.datasets)
            .person(&batch, &person, "")
            .await?;
        Ok(person.record.clone())
    }

    pub(super) async fn audit(&self, batch: String, person: String) -> Result<Vec<Finding>> {
        Loader::new(&self.datasets).audit(batch, person).await
    }
}
