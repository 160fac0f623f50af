//! Writing files, so that neither a slip in a path nor a failed write loses what was there.

use super::{banks, inputs};
use crate::AppError;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::fs::{OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use vitalscope_message::{Error, Result};
use vitalscope_text::json;

pub(crate) fn unwritable(path: &Path, error: io::Error) -> Error {
    Error::from(AppError::CannotWrite {
        file: path.display().to_string(),
        detail: error.to_string(),
    })
}

/// Another process sees the old file or the new one, and never a part of either.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let existing = path.metadata().ok();
    if existing
        .as_ref()
        .is_some_and(|existing| !existing.is_file())
    {
        // Such as /dev/stdout, which can be written to but not replaced.
        return fs::write(path, content);
    }
    // A link stays a link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    // Made as any new file is, since a temporary file would be private.
    let mut copy = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    copy.write_all(content)?;
    if let Some(existing) = existing {
        copy.as_file().set_permissions(existing.permissions())?;
        copy.as_file().sync_all()?;
    }
    copy.persist(&path)?;
    Ok(())
}

/// Makes its folder too.
pub fn write_file(path: &Path, content: &[u8]) -> Result<()> {
    replace(path, content).map_err(|error| unwritable(path, error))
}

/// Where a dataset's file goes below a folder. It refuses a name that would lead out of that.
pub fn path_below(folder: &Path, name: &str) -> Result<PathBuf> {
    let stays_inside = |part| matches!(part, Component::Normal(_));
    if !Path::new(name).components().all(stays_inside) {
        return Err(AppError::UnsafePath { path: name.into() }.into());
    }
    Ok(folder.join(name))
}

/// Refuses a path that holds a file, unless that is empty or of the kind that is to be written.
pub fn require_free(path: &Path, is_same_kind: impl FnOnce(&Path) -> bool) -> Result<()> {
    let holds_data = path
        .metadata()
        .is_ok_and(|file| file.is_file() && file.len() > 0);
    if holds_data && !is_same_kind(path) {
        return Err(AppError::OtherKindOfFile {
            file: path.display().to_string(),
        }
        .into());
    }
    Ok(())
}

/// The first line that is not blank.
pub fn first_line(path: &Path) -> Option<String> {
    let lines = BufReader::new(File::open(path).ok()?).lines();
    lines
        .map_while(io::Result::ok)
        .find(|line| !line.trim().is_empty())
}

/// Whether a file holds only ids and answers.
pub fn is_submission(path: &Path) -> bool {
    let row = first_line(path).and_then(|line| json::parse(line.as_bytes()).ok());
    row.is_some_and(|row: BTreeMap<String, IgnoredAny>| row.keys().eq(["answer", "id"]))
}

/// Whether a file can be read as a bank.
pub fn is_bank(path: &Path) -> bool {
    inputs::open(path).and_then(banks::read_bank).is_ok()
}

/// The names of the columns of a Parquet or a CSV file.
pub fn columns(path: &Path) -> Option<Vec<String>> {
    let mut file = File::open(path).ok()?;
    let mut magic = [0; 4];
    file.read_exact(&mut magic).ok()?;
    if magic == *b"PAR1" {
        let reader = parquet::file::metadata::ParquetMetaDataReader::new();
        let metadata = reader.parse_and_finish(&file).ok()?;
        let columns = metadata.file_metadata().schema_descr().columns().iter();
        return Some(columns.map(|column| column.name().into()).collect());
    }
    let mut reader = csv::Reader::from_path(path).ok()?;
    Some(reader.headers().ok()?.iter().map(String::from).collect())
}

/// Opens or makes a file to add to, and locks it. `in_use` is the error if another program has.
pub(crate) fn open_locked(path: &Path, in_use: fn(String) -> AppError) -> Result<std::fs::File> {
    let opened = OpenOptions::new()
        .create(true)
        .read(true)
        .append(true)
        .open(path);
    let file = opened.map_err(|error| unwritable(path, error))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(in_use(path.display().to_string()).into()),
        // Some network file systems have no locks.
        _ => Ok(file),
    }
}
