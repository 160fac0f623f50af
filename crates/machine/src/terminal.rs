//! Writing to the terminal, safely for any text and for a reader that stops early.

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::sync::LazyLock;
use vitalscope_app::AppError;
use vitalscope_message::Result;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Whether anyone is still reading. A closed pipe, as after `| head`, is no error.
pub fn print_with(
    write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>,
) -> Result<bool> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(AppError::CannotWrite {
            file: "stdout".to_string(),
            detail: error.to_string(),
        }
        .into()),
        written => Ok(written.is_ok()),
    }
}

/// Writes to standard output.
pub fn print(output: &str) -> Result<bool> {
    print_with(|out| out.write_all(output.as_bytes()))
}

/// Text from a file must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// Writes a line to standard error, above any bar.
pub fn note(message: &str) {
    let _ = BARS.suspend(|| writeln!(io::stderr(), "{}", printable(message)));
}

/// A progress bar on standard error, if that is a terminal. It goes when it is dropped.
pub fn bar(template: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
    BARS.add(ProgressBar::new(length).with_style(style))
}

/// A table whose first column is text, and whose others are figures.
pub fn aligned(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        let cells = rows.iter().map(|row| row[column].chars().count());
        cells.max().unwrap_or_default()
    };
    let cell = |(column, text): (usize, &String)| match (column, width(column)) {
        (0, width) => format!("{text:width$}"),
        (_, width) => format!("  {text:>width$}"),
    };
    let line = |row: &Vec<String>| row.iter().enumerate().map(cell).collect::<String>() + "\n";
    rows.iter().map(line).collect()
}
