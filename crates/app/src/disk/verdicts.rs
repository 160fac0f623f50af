//! The file in which a judge's verdicts are kept as they arrive, so that none is paid for twice.

use super::output::{first_line, require_free, unwritable};
use crate::judge::Judge;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use vitalscope_message::{Error, Result};
use vitalscope_model::{Run, Verdict};
use vitalscope_predictions::ReadError;
use vitalscope_scoring::record_verdict;
use vitalscope_text::json;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Line {
    format: u32,
    digest: String,
    verdict: Verdict,
}

/// Its first line may have been cut short by an interruption.
fn is_verdicts(path: &Path) -> bool {
    let start = format!(r#"{{"format":{FORMAT},"digest":"#);
    first_line(path).is_some_and(|line| {
        let is_cut = line.starts_with(&start) || start.starts_with(&line) && line.len() > 1;
        is_cut || json::parse::<Line>(line.as_bytes()).is_ok()
    })
}

/// Gives a run what this judge has already said about its replies. It refuses any other kind of file.
pub fn recall(path: &Path, run: &mut Run, judge: &Judge) -> Result<()> {
    require_free(path, is_verdicts)?;
    let kept = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        read => read.map_err(|error| ReadError::cannot_read(&path.display().to_string(), error))?,
    };
    let wanted: HashSet<_> = judge
        .pending(run)
        .into_iter()
        .map(|(digest, _)| digest)
        .collect();
    let lines = kept.split(|byte| *byte == b'\n');
    for line in lines.filter_map(|line| serde_json::from_slice::<Line>(line).ok()) {
        if judge.gave(&line.verdict) && wanted.contains(&line.digest) {
            record_verdict(run, line.digest, line.verdict);
        }
    }
    Ok(())
}

/// The file, open for adding to.
pub struct VerdictFile {
    path: PathBuf,
    file: File,
}

impl VerdictFile {
    /// Makes the file if there is none.
    pub fn open(path: &Path) -> Result<Self> {
        let file = OpenOptions::new().create(true).append(true).open(path);
        Ok(Self {
            file: file.map_err(|error| unwritable(path, error))?,
            path: path.into(),
        })
    }

    /// Adds the verdict on the reply that has this digest.
    pub fn append(&self, digest: &str, verdict: &Verdict) -> Result<()> {
        let line = Line {
            format: FORMAT,
            digest: digest.into(),
            verdict: verdict.clone(),
        };
        let text = json::line(serde_json::to_string(&line).map_err(Error::internal)?);
        // The line end comes first, so that a line cut short by an interruption spoils no other.
        let written = (&self.file).write_all(format!("\n{}", text.trim_end()).as_bytes());
        written.map_err(|error| unwritable(&self.path, error))
    }
}
