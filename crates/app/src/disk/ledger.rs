//! The file that a run appends its rows to, and resumes from.

use super::output::{unwritable, write_file};
use crate::AppError;
use crate::asking::Earlier;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use vitalscope_message::{Error, Result};
use vitalscope_runner::{Label, Row};
use vitalscope_text::json;

/// How every row begins.
const ROW_START: &[u8] = b"{\"id\":";

/// A run's file as it was found.
#[derive(Default)]
pub struct Found {
    path: PathBuf,
    /// Open, and so locked, if it exists.
    file: Option<File>,
    /// What the file should hold before more is added, where it holds something else.
    mended: Option<Vec<u8>>,
    /// What its rows have done.
    pub earlier: Earlier,
}

/// A run's file, open for adding rows.
pub struct Ledger {
    path: PathBuf,
    /// It stays locked, so that two runs cannot both pay for one question.
    file: File,
}

fn open_locked(path: &Path) -> Result<File> {
    let opened = OpenOptions::new()
        .create(true)
        .read(true)
        .append(true)
        .open(path);
    let file = opened.map_err(|error| unwritable(path, error))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(AppError::AlreadyRunning {
            file: path.display().to_string(),
        }
        .into()),
        // Some network file systems have no locks.
        _ => Ok(file),
    }
}

/// Whether this is a row that a crash cut short.
fn is_unfinished(line: &[u8]) -> bool {
    let is_ours = line.starts_with(ROW_START) || ROW_START.starts_with(line);
    is_ours && !line.ends_with(b"\n") && json::value_length(line).is_none()
}

impl Found {
    /// Refuses a file that holds anything but this run's rows, and changes nothing in it.
    pub fn read(path: &Path, label: &Label) -> Result<Self> {
        let mut own = Self {
            path: path.into(),
            ..Self::default()
        };
        let mut found = Vec::new();
        if path.is_file() {
            let read = own.file.insert(open_locked(path)?).read_to_end(&mut found);
            read.map_err(|error| unwritable(path, error))?;
        }
        let mut kept = Vec::new();
        for (line, number) in found.split_inclusive(|byte| *byte == b'\n').zip(1..) {
            if line.trim_ascii().is_empty() || is_unfinished(line) {
                continue;
            }
            let foreign = || {
                Error::from(AppError::NotOurRows {
                    file: path.display().to_string(),
                    line: number,
                })
            };
            let row = Row::read(line).ok_or_else(foreign)?;
            // A question that failed is asked again, perhaps with the settings that it needed.
            if row.answer.is_some() {
                label.continues(&row.label).map_err(|changed| {
                    Error::from(AppError::CannotResume {
                        file: path.display().to_string(),
                        reason: changed.into(),
                    })
                })?;
                own.earlier.add(&row);
                kept.extend([line.trim_ascii_end(), b"\n"].concat());
            }
        }
        own.mended = (kept != found).then_some(kept);
        Ok(own)
    }

    /// Drops failed and unfinished rows, which would otherwise stand beside their replacements. The
    /// file is replaced in one step, so that a crash now loses nothing.
    pub fn continued(self) -> Result<Ledger> {
        drop(self.file);
        if let Some(content) = &self.mended {
            write_file(&self.path, content)?;
        }
        Ok(Ledger {
            file: open_locked(&self.path)?,
            path: self.path,
        })
    }
}

impl Ledger {
    /// Writes a row at once.
    pub fn append(&self, row: &Row) -> Result<()> {
        let written = (&self.file).write_all(row.line().as_bytes());
        written.map_err(|error| unwritable(&self.path, error))
    }
}
