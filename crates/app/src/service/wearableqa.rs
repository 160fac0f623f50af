//! The calls that only WearableQA's own screens make.

use super::Service;
use vitalscope_message::Result;
use vitalscope_model::Record;
use vitalscope_wearableqa::loader::Loader;
use vitalscope_wearableqa::prompt::{Ending, Layout};

impl Service<'_> {
    pub(super) async fn participant(&self, person: String) -> Result<Record> {
        Loader::new(&self.datasets).participant(person).await
    }

    pub(super) async fn prompt(
        &self,
        id: String,
        layout: Layout,
        ending: Ending,
        consent: bool,
    ) -> Result<String> {
        Loader::new(&self.datasets)
            .prompt(id, layout, ending, consent)
            .await
    }

    pub(super) async fn prompt_lines(
        &self,
        ids: Vec<String>,
        layout: Layout,
        ending: Ending,
    ) -> Result<String> {
        Loader::new(&self.datasets)
            .prompt_lines(ids, layout, ending)
            .await
    }

    pub(super) async fn layout_samples(&self) -> Result<Vec<String>> {
        Loader::new(&self.datasets).layout_samples().await
    }
}
