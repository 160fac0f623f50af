//! Made-up data for every benchmark, laid out as the Hub's repositories are.

use crate::disk::output::{require_free, write_file};
use crate::making::demo;
use std::path::Path;
use vitalscope_message::{Error, Result};
use vitalscope_model::demo::Files;
use vitalscope_source::{Entry, Listing, sha256};

const INDEX: &str = "index.json";

/// The index comes last. It stands in for the Hub's listing, which a static host cannot give.
pub fn generate(seed: u64) -> Result<Files> {
    let mut files = [demo::esl::files(seed), demo::wearableqa::files(seed)?].concat();
    let digests: String = files.iter().map(|(_, bytes)| sha256(bytes)).collect();
    let entry = |(path, bytes): &(String, Vec<u8>)| Entry {
        path: path.clone(),
        size: bytes.len() as u64,
        ..Entry::default()
    };
    let listing = Listing {
        commit: sha256(digests.as_bytes())[..40].into(),
        files: files.iter().map(entry).collect(),
    };
    files.push((
        INDEX.into(),
        serde_json::to_vec(&listing).map_err(Error::internal)?,
    ));
    Ok(files)
}

/// Writes the demo into a folder. It replaces an earlier demo, and nothing else.
pub fn write(folder: &Path, seed: u64) -> Result<()> {
    let is_listing = |path: &Path| {
        std::fs::read(path).is_ok_and(|bytes| serde_json::from_slice::<Listing>(&bytes).is_ok())
    };
    let index = folder.join(INDEX);
    require_free(&index, is_listing)?;
    let files = generate(seed)?;
    // Without its index the folder holds no earlier demo, so what is there is someone else's.
    for (path, bytes) in &files {
        let is_demos =
            |path: &Path| index.exists() || std::fs::read(path).is_ok_and(|own| own == *bytes);
        require_free(&folder.join(path), is_demos)?;
    }
    for (path, bytes) in &files {
        write_file(&folder.join(path), bytes)?;
    }
    Ok(())
}
