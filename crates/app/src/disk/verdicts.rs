//! The file in which a judge's verdicts are kept as they arrive, so that none is paid for twice.

use super::output::{first_line, open_locked, require_free, unwritable};
use crate::AppError;
use crate::judge::{Judge, Ruling};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use vitalscope_endpoint::Bill;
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
    #[serde(default)]
    tokens: Bill,
}

/// Its first line may have been cut short by an interruption.
fn is_verdicts(path: &Path) -> bool {
    let start = format!(r#"{{"format":{FORMAT},"digest":"#);
    first_line(path).is_some_and(|line| {
        let is_cut = line.starts_with(&start) || start.starts_with(&line) && line.len() > 1;
        is_cut || json::parse::<Line>(line.as_bytes()).is_ok()
    })
}

/// Gives a run what this judge has already said about its replies, and returns what that cost for
/// each of them. It refuses any other kind of file.
pub fn recall(path: &Path, run: &mut Run, judge: &Judge) -> Result<HashMap<String, Bill>> {
    require_free(path, is_verdicts)?;
    if !path.is_file() {
        return Ok(HashMap::new());
    }
    let unreadable = |error| ReadError::cannot_read(&path.display().to_string(), error);
    let kept = std::fs::read(path).map_err(unreadable)?;
    let wanted: HashSet<_> = judge
        .pending(run)
        .into_iter()
        .map(|(digest, _)| digest)
        .collect();
    let mut bills = HashMap::<_, Bill>::new();
    let lines = kept.split(|byte| *byte == b'\n');
    for line in lines.filter_map(|line| serde_json::from_slice::<Line>(line).ok()) {
        if judge.gave(&line.verdict) && wanted.contains(&line.digest) {
            *bills.entry(line.digest.clone()).or_default() += line.tokens;
            record_verdict(run, line.digest, line.verdict);
        }
    }
    Ok(bills)
}

/// The file, open for adding to. It stays locked, so that two judges cannot both pay for a verdict.
pub struct VerdictFile {
    path: PathBuf,
    file: File,
}

impl VerdictFile {
    /// Makes the file if there is none.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self {
            file: open_locked(path, |file| AppError::AlreadyJudging { file })?,
            path: path.into(),
        })
    }

    /// Adds a verdict at once.
    pub fn append(&self, ruling: &Ruling) -> Result<()> {
        let line = Line {
            format: FORMAT,
            digest: ruling.digest.clone(),
            verdict: ruling.verdict.clone(),
            tokens: ruling.bill,
        };
        let text = json::line(serde_json::to_string(&line).map_err(Error::internal)?);
        // The line end comes first, so that a line cut short by an interruption spoils no other.
        let written = (&self.file).write_all(format!("\n{}", text.trim_end()).as_bytes());
        written.map_err(|error| unwritable(&self.path, error))
    }
}
