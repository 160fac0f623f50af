//! The file that a run appends its rows to, and resumes from.

use crate::cli::output::{unwritable, write_file};
use crate::wording::Words;
use std::collections::HashSet;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use vitalscope_message::{Error, Result};
use vitalscope_runner::{Label, Row};
use vitalscope_text::json;

const WORDS: Words = Words::ENGLISH;
/// How every row begins.
const ROW_START: &[u8] = b"{\"id\":";

/// What the file held when the command began.
#[derive(Default)]
pub struct Earlier {
    path: PathBuf,
    /// Open, and so locked, if it exists.
    file: Option<File>,
    /// What the file should hold before more is added, where it holds something else.
    mended: Option<Vec<u8>>,
    pub answered: HashSet<String>,
    pub tokens: u64,
}

pub struct Ledger {
    path: PathBuf,
    /// It stays locked, so that two runs cannot both pay for one question.
    file: File,
    pub replies_added: usize,
    pub tool_calls_added: usize,
}

fn open_locked(path: &Path) -> Result<File> {
    let opened = OpenOptions::new()
        .create(true)
        .read(true)
        .append(true)
        .open(path);
    let file = opened.map_err(|error| unwritable(path, error))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::input(WORDS.already_running(path.display()))),
        // Some network file systems have no locks.
        _ => Ok(file),
    }
}

/// Whether this is a row that a crash cut short.
fn is_unfinished(line: &[u8]) -> bool {
    let is_ours = line.starts_with(ROW_START) || ROW_START.starts_with(line);
    is_ours && !line.ends_with(b"\n") && json::value_length(line).is_none()
}

impl Earlier {
    /// Refuses a file that holds anything but this run's rows, and changes nothing in it.
    pub fn read(path: &Path, label: &Label) -> Result<Self> {
        let mut earlier = Self {
            path: path.into(),
            ..Self::default()
        };
        let mut found = Vec::new();
        if path.is_file() {
            let read = earlier
                .file
                .insert(open_locked(path)?)
                .read_to_end(&mut found);
            read.map_err(|error| unwritable(path, error))?;
        }
        let mut kept = Vec::new();
        for (line, number) in found.split_inclusive(|byte| *byte == b'\n').zip(1..) {
            if line.trim_ascii().is_empty() || is_unfinished(line) {
                continue;
            }
            let foreign = || Error::input(WORDS.not_our_rows(path.display(), number));
            let row = Row::read(line).ok_or_else(foreign)?;
            // A question that failed is asked again, perhaps with the settings that it needed.
            if row.answer.is_some() {
                label.continues(&row.label).map_err(|changed| {
                    Error::input(WORDS.cannot_resume(path.display(), WORDS.say(&changed.into())))
                })?;
                earlier.tokens = earlier.tokens.saturating_add(row.tokens());
                earlier.answered.insert(row.id);
                kept.extend([line.trim_ascii_end(), b"\n"].concat());
            }
        }
        earlier.mended = (kept != found).then_some(kept);
        Ok(earlier)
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
            replies_added: 0,
            tool_calls_added: 0,
        })
    }
}

impl Ledger {
    pub fn append(&mut self, row: &Row) -> Result<()> {
        let written = self.file.write_all(row.line().as_bytes());
        written.map_err(|error| unwritable(&self.path, error))?;
        self.replies_added += usize::from(row.answer.is_some());
        self.tool_calls_added += row.tool_calls.len();
        Ok(())
    }
}
