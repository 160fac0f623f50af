//! How much input is taken. Past one of these a file is refused, so that none can hang the page.

use crate::error::{Limit, ReadError};
use vitalscope_message::Size;
use vitalscope_source::MAX_LINE_BYTES;

/// A file's size, and the sum of what it unpacks to. A full lm-eval log is 718 MB.
pub const MAX_BYTES: u64 = 4_000_000_000;

/// What an Inspect log may unpack to. Each epoch of WearableQA is over 1 GB, nearly all of it
/// prompts.
pub(crate) const MAX_INSPECT_BYTES: u64 = 32_000_000_000;

/// What must be held whole: a workbook, or an archive inside an archive.
pub(crate) const MAX_HELD_BYTES: u64 = 256_000_000;

/// The most that a run's replies may take together.
pub const MAX_REPLY_BYTES: usize = 512_000_000;

pub(crate) const MAX_REPLIES: usize = 1_000_000;

pub(crate) const MAX_ARCHIVE_DEPTH: usize = 3;

/// Past so many bad lines a file is taken to be something else.
pub(crate) const MAX_PROBLEMS: usize = 1000;

/// What is kept of how a reply came about. Past these, text is left out and nothing is refused,
/// since no score depends on it.
pub(crate) const MAX_REASONING_CHARACTERS: usize = 20_000;
pub(crate) const MAX_TOOL_CHARACTERS: usize = 1000;
pub(crate) const MAX_TOOL_CALLS: usize = 200;
pub(crate) const MAX_TRACE_BYTES: usize = 64_000_000;

pub(crate) fn line_too_long(file: &str, line: usize) -> ReadError {
    ReadError::over_limit(
        file,
        Limit::Line {
            line,
            size: Size(MAX_LINE_BYTES as u64),
        },
    )
}

/// The refusal of a file that passes that.
pub fn too_many_reply_bytes(file: &str) -> ReadError {
    ReadError::over_limit(
        file,
        Limit::Replies {
            size: Size(MAX_REPLY_BYTES as u64),
        },
    )
}
