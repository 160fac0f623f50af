//! The file that a run appends its rows to, and resumes from.

use super::output::{open_locked, unwritable, write_file};
use crate::AppError;
use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::{Path, PathBuf};
use vitalscope_message::Result;
use vitalscope_runner::{Earlier, Register, Row};
use vitalscope_text::json;

/// How every row begins.
const ROW_START: &[u8] = b"{\"id\":";

/// A run's file. It stays locked, so that two runs cannot both pay for one question.
pub struct Ledger {
    path: PathBuf,
    file: File,
    register: Register,
}

/// What a run's file holds.
#[derive(Default)]
struct Contents {
    /// One for each question and repeat, in the order of their last tries.
    rows: Vec<Row>,
    /// Whether the file holds anything else, such as a row that another has replaced.
    is_untidy: bool,
}

/// Whether this is a row that a crash cut short.
fn is_unfinished(line: &[u8]) -> bool {
    let is_ours = line.starts_with(ROW_START) || ROW_START.starts_with(line);
    is_ours && !line.ends_with(b"\n") && json::value_length(line).is_none()
}

impl Ledger {
    fn lock(path: &Path, register: &Register) -> Result<Self> {
        Ok(Self {
            file: open_locked(path, |file| AppError::AlreadyRunning { file })?,
            path: path.into(),
            register: register.clone(),
        })
    }

    /// What the file has of this run. It refuses a file that holds anything else, and changes nothing.
    pub fn inspect(path: &Path, register: &Register) -> Result<Earlier> {
        if !path.is_file() {
            return Ok(Earlier::default());
        }
        Ok(Earlier::of(&Self::lock(path, register)?.contents()?.rows))
    }

    /// Makes the file, or makes it ready for more rows.
    pub fn open(path: &Path, register: &Register) -> Result<(Self, Earlier)> {
        Self::lock(path, register)?.tidied()
    }

    /// The row on a line. None for a line that is dropped.
    fn row(&self, line: &[u8], number: usize) -> Result<Option<Row>> {
        if line.trim_ascii().is_empty() || is_unfinished(line) {
            return Ok(None);
        }
        let file = self.path.display().to_string();
        let Some(row) = Row::read(line) else {
            return Err(AppError::NotOurRows { file, line: number }.into());
        };
        match self.register.continues(&row) {
            Ok(()) => Ok(Some(row)),
            // A run that only failed may start afresh, with the settings that it needed.
            Err(_) if row.answer.is_none() => Ok(None),
            Err(changed) => Err(AppError::CannotResume {
                file,
                reason: changed.into(),
            }
            .into()),
        }
    }

    fn contents(&self) -> Result<Contents> {
        // A device or a pipe can only be written to.
        if !self.path.is_file() {
            return Ok(Contents::default());
        }
        let failed = |error| unwritable(&self.path, error);
        let mut reader = BufReader::new(&self.file);
        reader.rewind().map_err(failed)?;
        let mut latest = HashMap::<_, (usize, Row)>::new();
        let (mut line, mut lines, mut is_ended) = (Vec::new(), 0, true);
        while reader.read_until(b'\n', &mut line).map_err(failed)? > 0 {
            lines += 1;
            is_ended = line.ends_with(b"\n");
            if let Some(mut row) = self.row(&line, lines)? {
                if let Some((_, earlier)) = latest.remove(&row.key()) {
                    row = earlier.followed_by(row);
                }
                latest.insert(row.key(), (lines, row));
            }
            line.clear();
        }
        let mut rows = Vec::from_iter(latest.into_values());
        rows.sort_by_key(|(line, _)| *line);
        Ok(Contents {
            is_untidy: rows.len() < lines || !is_ended,
            rows: rows.into_iter().map(|(_, row)| row).collect(),
        })
    }

    /// Leaves one row for each question and repeat, which bears the tokens of those that it replaces.
    /// The file is replaced in one step, so that a crash now loses nothing.
    pub fn tidied(self) -> Result<(Self, Earlier)> {
        let contents = self.contents()?;
        if !contents.is_untidy {
            return Ok((self, Earlier::of(&contents.rows)));
        }
        let Self {
            path,
            file,
            register,
        } = self;
        // Windows does not replace a file that is open.
        drop(file);
        let lines: String = contents.rows.iter().map(Row::line).collect();
        write_file(&path, lines.as_bytes())?;
        Ok((Self::lock(&path, &register)?, Earlier::of(&contents.rows)))
    }

    /// Writes a row at once.
    pub fn append(&self, row: &Row) -> Result<()> {
        let written = (&self.file).write_all(row.line().as_bytes());
        written.map_err(|error| unwritable(&self.path, error))
    }
}
