//! `vitalscope demo`: made-up data for every benchmark, laid out as the Hub's repositories are.

use crate::benchmarks;
use crate::wording::Words;
use std::path::Path;
use vitalscope_message::{Error, Result};
use vitalscope_model::demo::Files;
use vitalscope_source::{Entry, Listing, sha256};

/// `index.json` comes last. It stands in for the Hub's listing, which a static host cannot give.
pub fn generate(seed: u64) -> Result<Files> {
    let mut files = Files::new();
    for benchmark in benchmarks::all() {
        files.extend(benchmark.demo(seed)?);
    }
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
        "index.json".into(),
        serde_json::to_vec(&listing).unwrap_or_default(),
    ));
    Ok(files)
}

pub fn write(folder: &Path, seed: u64) -> Result<()> {
    for (path, bytes) in generate(seed)? {
        let path = folder.join(path);
        let written = std::fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| std::fs::write(&path, bytes));
        written
            .map_err(|error| Error::input(Words::ENGLISH.cannot_write(path.display(), error)))?;
    }
    Ok(())
}
