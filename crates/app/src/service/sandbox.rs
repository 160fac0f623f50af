//! The sandbox's calls, which the maker answers.

use super::intake::Encoded;
use super::{Service, decode};
use crate::making::{SandboxFile, SandboxOrder, Wanted};
use vitalscope_esl_maker::sandbox::{Changes, Focus, Scene};
use vitalscope_message::{Error, Result};

impl Service<'_> {
    async fn order(&self, person: String, edits: Vec<String>, wanted: Wanted) -> Result<Vec<u8>> {
        let order = serde_json::to_string(&SandboxOrder {
            person,
            edits,
            wanted,
        });
        self.host.make(&order.map_err(Error::internal)?).await
    }

    pub(super) async fn sandbox_scene(
        &self,
        person: String,
        edits: Vec<String>,
        focus: Focus,
    ) -> Result<Scene> {
        decode(&self.order(person, edits, Wanted::Scene(focus)).await?)
    }

    pub(super) async fn sandbox_changes(
        &self,
        person: String,
        edits: Vec<String>,
    ) -> Result<Changes> {
        decode(&self.order(person, edits, Wanted::Changes).await?)
    }

    pub(super) async fn sandbox_file(
        &self,
        person: String,
        edits: Vec<String>,
        file: SandboxFile,
    ) -> Result<Encoded> {
        Ok(self.order(person, edits, Wanted::File(file)).await?.into())
    }
}
