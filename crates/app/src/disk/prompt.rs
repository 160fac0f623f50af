//! A system prompt that the user has written in a file.

use crate::AppError;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use vitalscope_message::Result;
use vitalscope_predictions::ReadError;

/// Every row of the run records it.
const MAX_BYTES: u64 = 100_000;

/// Its text, with the same line ends on every system.
pub fn read(path: &Path) -> Result<String> {
    let (file, mut bytes) = (path.display().to_string(), Vec::new());
    File::open(path)
        .and_then(|opened| opened.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| ReadError::cannot_read(&file, error))?;
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
    if is_garbled || text.contains('\0') || text.trim().is_empty() || bytes.len() as u64 > MAX_BYTES
    {
        return Err(AppError::BadSystemPrompt { file }.into());
    }
    Ok(text.trim().replace("\r\n", "\n"))
}
