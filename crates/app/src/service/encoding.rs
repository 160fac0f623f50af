//! The bytes in which calls and replies pass between the page and its workers.

use serde::{Deserialize, Serialize};
use vitalscope_message::{Error, Result};

/// A value as compact bytes, which only the same build can read.
pub fn encode<T: Serialize>(value: &T) -> Result<Vec<u8>> {
    postcard::to_stdvec(value).map_err(Error::internal)
}

/// The value that [`encode`] wrote.
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(Error::internal)
}
