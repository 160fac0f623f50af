//! Writing to the terminal, safely for any text and for a reader that stops early.

use crate::wording::Words;
use std::io::{self, BufWriter, StdoutLock, Write};
use vitalscope_message::{Error, Result};

/// Whether anyone is still reading. A closed pipe, as after `| head`, is no error.
pub fn print_with(
    write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>,
) -> Result<bool> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::input(Words::ENGLISH.cannot_write("stdout", error)))
        }
        written => Ok(written.is_ok()),
    }
}

pub fn print(output: &str) -> Result<bool> {
    print_with(|out| out.write_all(output.as_bytes()))
}

/// Text from a file must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}
