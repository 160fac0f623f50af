//! A file that the user gave, whether it is on disk, in memory or dropped on the page.

use std::io::{Read, Seek};

/// The longest line that is read of any such file.
pub const MAX_LINE_BYTES: usize = 64_000_000;

/// What can be read again from its start.
pub trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

/// A file of the user's.
pub struct Input {
    /// For messages.
    pub name: String,
    /// In bytes.
    pub size: u64,
    /// Its content.
    pub reader: Box<dyn Seekable>,
}

impl Input {
    /// A file that is held in memory.
    pub fn bytes(name: &str, bytes: Vec<u8>) -> Self {
        Self {
            name: name.into(),
            size: bytes.len() as u64,
            reader: Box::new(std::io::Cursor::new(bytes)),
        }
    }
}
