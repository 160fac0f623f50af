//! Reads predictions from whatever file a participant has. A file is recognised by its content,
//! never by its name.
//!
//! `container` unpacks, `encoding` decodes, `stream`, `table` and `workbook` yield records, and
//! `file` hands each record to the reader of its tool in `tools/` or, failing that, to `choice` and
//! `plain`.

mod choice;
mod container;
mod encoding;
mod file;
mod layouts;
mod plain;
mod stream;
mod table;
#[cfg(test)]
mod tests;
mod tools;
mod workbook;

use crate::error::{Error, Kind, Result};
use crate::model::{Format, Predictions, Problem, Run};
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::io::{Read, Seek};

/// A file's size, and the sum of what it unpacks to. A full lm-eval log is 718 MB.
pub const MAX_BYTES: u64 = 4_000_000_000;
/// What an Inspect log may unpack to. Each epoch of WearableQA is over 1 GB, nearly all of it
/// prompts.
const MAX_INSPECT_BYTES: u64 = 32_000_000_000;
pub const MAX_LINE_BYTES: usize = 64_000_000;
/// What must be held whole: a workbook, or an archive inside an archive.
const MAX_HELD_BYTES: u64 = 256_000_000;
const MAX_REPLY_BYTES: usize = 512_000_000;
const MAX_REPLIES: usize = 1_000_000;
const MAX_ARCHIVE_DEPTH: usize = 3;
/// Past so many bad lines a file is taken to be something else.
const MAX_PROBLEMS: usize = 1000;

pub trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

pub struct Input {
    pub name: String,
    pub size: u64,
    pub reader: Box<dyn Seekable>,
}

impl Input {
    pub fn bytes(name: &str, bytes: Vec<u8>) -> Self {
        Self {
            name: name.into(),
            size: bytes.len() as u64,
            reader: Box::new(std::io::Cursor::new(bytes)),
        }
    }
}

/// What the user has said about the files, where they do not settle it themselves.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fields {
    pub id: Option<String>,
    pub answer: Option<String>,
    /// How many times each question was asked, for a log that only counts its replies.
    pub repeats: Option<usize>,
}

/// The readers that few files need and that weigh the most. They are passed in, so that the page's
/// worker need not link them, and a second one is loaded only for such a file.
pub struct Rare {
    archive: fn(&mut Intake, Input, usize) -> Result<()>,
    columns: fn(&mut Intake, Input) -> Result<()>,
    encodings: fn(&[u8], bool) -> Option<encoding::Decode>,
}

pub const RARE: Option<&Rare> = Some(&Rare {
    archive: container::archive,
    columns: container::columns,
    encodings: encoding::decoder,
});

fn needs_rare() -> Error {
    Error::new(Kind::Readers, text::worker_not_loaded())
}

/// The run so far, and what it has used of the limits.
struct Intake<'a> {
    fields: &'a Fields,
    rare: Option<&'a Rare>,
    predictions: Predictions,
    unpacked: std::rc::Rc<std::cell::Cell<u64>>,
    /// What to ask the user if no file turns out to hold replies.
    question: Option<Error>,
}

fn over_limit(file: &str, limit: impl std::fmt::Display) -> Error {
    Error::new(Kind::Limit, text::over_limit(file, limit))
}

fn line_too_long(file: &str, line: usize) -> Error {
    over_limit(
        file,
        text::limit_line(line, text::size(MAX_LINE_BYTES as u64)),
    )
}

impl Intake<'_> {
    /// A file without replies, such as a tool's summary, is passed over if others have some.
    fn tolerate(
        &mut self,
        file: &str,
        result: Result<()>,
        first_error: &mut Option<Error>,
    ) -> Result<()> {
        match result {
            Err(error) if error.kind == Kind::Input => {
                self.predictions.problems.push(Problem {
                    file: file.into(),
                    line: 0,
                    detail: error.message.clone(),
                });
                first_error.get_or_insert(error);
                Ok(())
            }
            other => other,
        }
    }
}

/// Any JSON object can be read as a map from ids. Beside files with real ids, one without any is
/// something else.
fn drop_settings_files(predictions: &mut Predictions) {
    let with_ids = predictions
        .replies
        .iter()
        .filter(|reply| plain::looks_like_id(&reply.id));
    let with_ids: HashSet<_> = with_ids.map(|reply| reply.file).collect();
    for index in (0..predictions.files.len())
        .rev()
        .filter(|index| !with_ids.is_empty() && !with_ids.contains(index))
    {
        if predictions.files[index].format == Format::Map {
            let file = predictions.files.remove(index).name;
            predictions.problems.push(Problem {
                detail: text::empty_file(&file),
                file,
                line: 0,
            });
            predictions.replies.retain(|reply| reply.file != index);
            predictions
                .replies
                .iter_mut()
                .filter(|reply| reply.file > index)
                .for_each(|reply| reply.file -= 1);
        }
    }
}

/// The files together are one run.
pub fn read(inputs: Vec<Input>, fields: &Fields, rare: Option<&Rare>) -> Result<Predictions> {
    let mut intake = Intake {
        fields,
        rare,
        predictions: Predictions::default(),
        unpacked: std::rc::Rc::default(),
        question: None,
    };
    let mut first_error = None;
    for input in inputs {
        let name = input.name.clone();
        let result = container::read(&mut intake, input, 0);
        intake.tolerate(&name, result, &mut first_error)?;
    }
    if intake.predictions.replies.is_empty() {
        return Err(intake
            .question
            .or(first_error)
            .unwrap_or_else(|| Error::input(text::no_files())));
    }
    drop_settings_files(&mut intake.predictions);
    tools::join(&mut intake.predictions, fields)?;
    Ok(intake.predictions)
}

#[derive(Clone)]
pub enum Dropped {
    /// One of our own JSON reports, which holds a whole run.
    Report(Box<Run>),
    Predictions(Box<Predictions>),
}

/// As [`read`], but also opens a report that was exported earlier.
pub fn read_dropped(
    mut inputs: Vec<Input>,
    fields: &Fields,
    rare: Option<&Rare>,
) -> Result<Dropped> {
    let is_alone = inputs.len() == 1;
    for Input { name, size, reader } in &mut inputs {
        let unreadable = |error| container::io_error(name, error);
        let is_report = crate::report::document::is_report(&mut *reader);
        reader.rewind().map_err(unreadable)?;
        if !is_report {
            continue;
        } else if !is_alone {
            return Err(Error::input(text::report_among_files(name)));
        } else if *size > 2 * MAX_REPLY_BYTES as u64 {
            return Err(over_limit(
                name,
                text::limit_replies(text::size(MAX_REPLY_BYTES as u64)),
            ));
        } else {
            let mut bytes = Vec::new();
            reader.read_to_end(&mut bytes).map_err(unreadable)?;
            return crate::report::document::open(name, &bytes)
                .map(|run| Dropped::Report(run.into()));
        }
    }
    read(inputs, fields, rare).map(|predictions| Dropped::Predictions(predictions.into()))
}
