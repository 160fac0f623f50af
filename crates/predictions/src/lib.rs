//! Reads predictions from whatever files a participant has. A file is recognised by its content,
//! never by its name.
//!
//! `container` unpacks, `encoding` decodes, `stream`, `table` and `workbook` yield records, and
//! `file` hands each record to the reader of its tool in `tools/` or, failing that, to `choice` and
//! `plain`. `grouping` then tells which files are one run.

mod choice;
mod container;
mod encoding;
mod error;
mod file;
mod grouping;
mod intake;
mod layouts;
mod limits;
mod own;
mod plain;
mod stream;
mod table;
#[cfg(test)]
mod tests;
mod tools;
mod trace;
mod workbook;

pub use container::BINARY_READERS;
pub use encoding::to_utf8;
pub use error::{Candidates, FieldNames, Limit, LineFault, Proposal, ReadError};
pub use intake::{BinaryReaders, Contents, Fields, IsId, Setup, Skipped};
pub use limits::{MAX_BYTES, MAX_REPLY_BYTES, too_many_reply_bytes};

use intake::{Intake, Part};
use std::collections::BTreeMap;
use vitalscope_model::Format;
use vitalscope_source::Input;

/// Any JSON object can be read as a map from ids. Beside files with real ids, one without any is
/// something else.
fn drop_settings_files(intake: &mut Intake) {
    let is_id = intake.setup.is_question_id;
    let has_ids = |part: &Part| part.replies.iter().any(|reply| is_id(&reply.id));
    if !intake.parts.iter().any(has_ids) {
        return;
    }
    let is_settings = |part: &mut Part| part.note.format == Format::Map && !has_ids(part);
    for part in intake.parts.extract_if(.., is_settings) {
        let file = part.note.name;
        let reason = ReadError::EmptyFile { file: file.clone() }.into();
        intake.passed_over.push(Skipped {
            file,
            line: 0,
            reason,
        });
    }
}

/// Files that have been read, and not yet been made into runs.
pub struct Files<'a>(Intake<'a>);

impl<'a> Files<'a> {
    /// Reads each file, and keeps them apart.
    pub fn read(inputs: Vec<Input>, fields: &'a Fields, setup: Setup) -> Result<Self, ReadError> {
        let mut intake = Intake {
            fields,
            setup,
            parts: Vec::new(),
            passed_over: Vec::new(),
            replies: 0,
            trace_bytes: 0,
            unpacked: std::rc::Rc::default(),
            question: None,
        };
        let mut first_error = None;
        for input in inputs {
            let name = input.name.clone();
            let result = container::read(&mut intake, input, 0);
            intake.tolerate(&name, result, &mut first_error)?;
        }
        if intake.parts.is_empty() {
            return Err(intake
                .question
                .or(first_error)
                .unwrap_or(ReadError::NoFiles));
        }
        drop_settings_files(&mut intake);
        Ok(Self(intake))
    }

    /// Whether they are plainly not all shards or retries of one run.
    pub fn seem_several_runs(&self) -> bool {
        let runs = grouping::group(&self.0.parts, self.0.setup).runs;
        runs.iter().any(|run| *run > 0)
    }

    /// Joins them, whatever they look like.
    pub fn into_one_run(mut self) -> Result<Contents, ReadError> {
        let parts = std::mem::take(&mut self.0.parts);
        self.join(parts)
    }

    /// Gives [`ReadError::UnclearRuns`] if the user must say which files belong together.
    pub fn into_runs(mut self) -> Result<Vec<Contents>, ReadError> {
        let parts = std::mem::take(&mut self.0.parts);
        let said = self.0.fields.runs.clone();
        let numbers = match said.filter(|numbers| numbers.len() == parts.len()) {
            Some(numbers) => numbers,
            None => self.numbers_of_runs(&parts)?,
        };
        let mut runs = BTreeMap::<usize, Vec<Part>>::new();
        for (part, number) in parts.into_iter().zip(numbers) {
            runs.entry(number).or_default().push(part);
        }
        runs.into_values().map(|parts| self.join(parts)).collect()
    }

    fn numbers_of_runs(&self, parts: &[Part]) -> Result<Vec<usize>, ReadError> {
        let grouping = grouping::group(parts, self.0.setup);
        if grouping.is_clear {
            return Ok(grouping.runs);
        }
        let names = parts.iter().map(|part| part.note.name.clone());
        Err(ReadError::UnclearRuns {
            files: Proposal(names.zip(grouping.runs).collect()),
        })
    }

    /// A file that was passed over may have been meant for any run, so each is told of it.
    fn join(&self, parts: Vec<Part>) -> Result<Contents, ReadError> {
        let mut contents = Contents {
            skipped: self.0.passed_over.clone(),
            ..Contents::default()
        };
        for part in parts {
            contents.add(part);
        }
        tools::join(&mut contents, self.0.fields)?;
        Ok(contents)
    }
}

/// The files together as one run.
pub fn read(inputs: Vec<Input>, fields: &Fields, setup: Setup) -> Result<Contents, ReadError> {
    Files::read(inputs, fields, setup)?.into_one_run()
}
