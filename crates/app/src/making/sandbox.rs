//! The sandbox's requests, as the maker receives and answers them.

use super::Batch;
use crate::service::encode;
use serde::{Deserialize, Serialize};
use std::io::{Cursor, Write};
use vitalscope_esl::made::MadeId;
use vitalscope_esl_maker::sandbox::{self, Focus};
use vitalscope_esl_maker::{Life, MakeError, files, questions};
use vitalscope_message::{Error, Result};
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

/// What can be downloaded of an edited person.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SandboxFile {
    /// `events.json`, from which the command line makes them again.
    Events,
    /// All that the command line would write, as a zip file.
    Archive,
}

#[derive(Serialize, Deserialize)]
pub enum Wanted {
    Scene(Focus),
    Changes,
    File(SandboxFile),
}

/// It travels as JSON.
#[derive(Serialize, Deserialize)]
pub struct SandboxOrder {
    pub person: String,
    pub edits: Vec<String>,
    pub wanted: Wanted,
}

fn archive(life: &Life) -> ZipResult<Vec<u8>> {
    let batch = Batch {
        name: life.id().batch(),
        people: vec![life.id().clone()],
    };
    let shared = [
        (Batch::MANIFEST.into(), batch.manifest()),
        (batch.bank_path(), questions::lines(life, false)),
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in shared.into_iter().chain(batch.files_of(life)) {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(content.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

impl SandboxOrder {
    pub fn parse(order: &str) -> Option<Self> {
        serde_json::from_str(order).ok()
    }

    /// A file's bytes, or any other reply encoded.
    pub fn answer(self) -> Result<Vec<u8>> {
        let Self {
            person,
            edits,
            wanted,
        } = self;
        let id = MadeId::parse(&person).filter(MadeId::can_be_made);
        let id = id.ok_or(MakeError::CannotBeMade { person })?;
        match wanted {
            Wanted::Scene(focus) => encode(&sandbox::scene(id, &edits, &focus)?),
            Wanted::Changes => encode(&sandbox::changes(id, &edits)?),
            Wanted::File(SandboxFile::Archive) => {
                archive(&sandbox::edited(id, &edits)?).map_err(Error::internal)
            }
            Wanted::File(SandboxFile::Events) => {
                Ok(files::events_json(&sandbox::edited(id, &edits)?).into())
            }
        }
    }
}
