//! Writes the file to submit, and says whether a run is fit to be one.

use super::output::{is_submission, require_free, write_file};
use crate::{AppError, Scored, Voice, WordedFinding};
use serde::Serialize;
use std::path::{Path, PathBuf};
use vitalscope_message::Result;
use vitalscope_scoring::readiness::Readiness;
use vitalscope_scoring::submission::Summary;

/// What the checks make of a run.
#[derive(Serialize)]
pub struct Checked {
    /// Whether no finding blocks it.
    pub passes: bool,
    /// Whether it is also complete, and can be uploaded as it is.
    pub ready: bool,
    /// The same in words.
    pub message: String,
    /// The blocking ones come first.
    pub findings: Vec<WordedFinding>,
    /// The ids of the questions that have no final reply.
    pub missing: Vec<String>,
}

/// Needs no gold answers.
pub fn check(scored: &Scored, voice: &dyn Voice) -> Checked {
    use Readiness::{NothingFound, OnlyWarnings, Ready, ReadyWithWarnings};
    let findings = scored.findings();
    let readiness = scored.readiness(&findings);
    let missing: Vec<_> = scored
        .to_ask_again()
        .iter()
        .map(|asked| asked.id.clone())
        .collect();
    Checked {
        passes: findings.iter().all(|finding| !finding.blocking),
        ready: missing.is_empty()
            && matches!(
                readiness,
                Ready | ReadyWithWarnings { .. } | NothingFound | OnlyWarnings { .. }
            ),
        message: voice.sayer()(&readiness.into()),
        findings: voice.findings(scored, &findings),
        missing,
    }
}

/// A run's clean submission. It fails if that would be empty.
pub fn lines(scored: &Scored, restate: bool) -> Result<(String, Summary)> {
    let (lines, summary) = scored.submission(restate);
    if summary.kept == 0 {
        let bank = scored.bank_name();
        return Err(AppError::NothingMatches { bank }.into());
    }
    Ok((lines, summary))
}

/// It replaces only an earlier submission, and none among the files and folders that were `read`.
pub fn write(path: &Path, lines: &str, read: &[PathBuf]) -> Result<()> {
    let mut read = read.iter().filter_map(|path| path.canonicalize().ok());
    if path
        .canonicalize()
        .is_ok_and(|file| read.any(|path| file.starts_with(path)))
    {
        let file = path.display().to_string();
        return Err(AppError::WouldOverwrite { file }.into());
    }
    require_free(path, is_submission)?;
    write_file(path, lines.as_bytes())
}
