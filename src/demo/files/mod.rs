//! Writes the demo's files, laid out as the Hub's repositories are.

mod esl;
mod esl_questions;
mod runs;
mod table;
mod wearableqa;
mod wearableqa_questions;

use crate::error::Result;
use crate::source::{Entry, Listing, sha256};
use serde_json::Value;
#[cfg(test)]
pub use table::write_table;

/// Paths and contents.
type Files = Vec<(String, Vec<u8>)>;

fn lines<'a>(values: impl IntoIterator<Item = &'a Value>) -> Vec<u8> {
    values
        .into_iter()
        .flat_map(|value| format!("{value}\n").into_bytes())
        .collect()
}

fn round(value: f64, decimals: i32) -> f64 {
    (value * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}

/// `index.json` comes last. It stands in for the Hub's listing, which a static host cannot give.
pub fn generate(seed: u64) -> Result<Files> {
    let mut files = esl::files(seed);
    files.extend(wearableqa::files(seed)?);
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
