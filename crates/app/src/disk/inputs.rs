//! Opens the paths that were given: files, pipes, whole folders, and `-` for standard input.

use std::io::Read;
use std::path::{Path, PathBuf};
use vitalscope_message::Result;
use vitalscope_predictions::{MAX_BYTES, ReadError};
use vitalscope_scoring::PersonFiles;
use vitalscope_source::Input;
use walkdir::WalkDir;

/// A pipe cannot be rewound, so it is held in memory.
fn from_pipe(name: &str, pipe: impl Read) -> Result<Input> {
    let mut bytes = Vec::new();
    pipe.take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| ReadError::cannot_read(name, error))?;
    Ok(Input::bytes(name, bytes))
}

/// Opens a file or a pipe, or standard input for `-`.
pub fn open(path: &Path) -> Result<Input> {
    if path == Path::new("-") {
        return from_pipe("standard input", std::io::stdin());
    }
    let name = path.display().to_string();
    let opened = std::fs::File::open(path).and_then(|file| Ok((file.metadata()?, file)));
    match opened.map_err(|error| ReadError::cannot_read(&name, error))? {
        (metadata, file) if metadata.is_file() => Ok(Input {
            name,
            size: metadata.len(),
            reader: Box::new(file),
        }),
        (_, pipe) => from_pipe(&name, pipe),
    }
}

/// A folder stands for the files below it, by name, without the hidden ones.
pub fn open_all(paths: &[PathBuf]) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        if !path.is_dir() {
            inputs.push(open(path)?);
            continue;
        }
        let walk = WalkDir::new(path)
            .min_depth(1)
            .sort_by_file_name()
            .into_iter();
        for entry in
            walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        {
            let entry = entry
                .map_err(|error| ReadError::cannot_read(&path.display().to_string(), error))?;
            if entry.path().is_file() {
                inputs.push(open(entry.path())?);
            }
        }
    }
    Ok(inputs)
}

/// The files that lie directly in one person's folder.
pub fn open_person(folder: &Path) -> Result<PersonFiles> {
    let path = folder.display().to_string();
    let unreadable = |error| ReadError::cannot_read(&path, error);
    let mut files = Vec::new();
    for entry in folder.read_dir().map_err(unreadable)? {
        let file = entry.map_err(unreadable)?.path();
        if file.is_file() {
            files.push(open(&file)?);
        }
    }
    // So that `.` has a name too.
    let whole = std::path::absolute(folder).map_err(unreadable)?;
    let name = whole
        .file_name()
        .unwrap_or(whole.as_os_str())
        .display()
        .to_string();
    Ok(PersonFiles { path, name, files })
}
