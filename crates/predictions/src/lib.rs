//! Reads predictions from whatever file a participant has. A file is recognised by its content,
//! never by its name.
//!
//! `container` unpacks, `encoding` decodes, `stream`, `table` and `workbook` yield records, and
//! `file` hands each record to the reader of its tool in `tools/` or, failing that, to `choice` and
//! `plain`.

mod choice;
mod container;
mod encoding;
mod error;
mod file;
mod intake;
mod layouts;
mod limits;
mod plain;
mod stream;
mod table;
#[cfg(test)]
mod tests;
mod tools;
mod workbook;

pub use container::BINARY_READERS;
pub use error::{Candidates, FieldNames, Limit, LineFault, ReadError};
use intake::Intake;
pub use intake::{BinaryReaders, Contents, Fields, IsId, Setup, Skipped};
pub use limits::{MAX_BYTES, MAX_REPLY_BYTES, too_many_reply_bytes};
use std::collections::HashSet;
use vitalscope_model::Format;
use vitalscope_source::Input;

/// Any JSON object can be read as a map from ids. Beside files with real ids, one without any is
/// something else.
fn drop_settings_files(contents: &mut Contents, is_id: IsId) {
    let with_ids = contents.replies.iter().filter(|reply| is_id(&reply.id));
    let files_with_ids: HashSet<_> = with_ids.map(|reply| reply.file).collect();
    if files_with_ids.is_empty() {
        return;
    }
    for index in (0..contents.files.len()).rev() {
        if files_with_ids.contains(&index) || contents.files[index].format != Format::Map {
            continue;
        }
        let file = contents.files.remove(index).name;
        let reason = ReadError::EmptyFile { file: file.clone() }.into();
        contents.skipped.push(Skipped {
            file,
            line: 0,
            reason,
        });
        contents.replies.retain(|reply| reply.file != index);
        for reply in &mut contents.replies {
            if reply.file > index {
                reply.file -= 1;
            }
        }
    }
}

/// The files together are one run.
pub fn read(inputs: Vec<Input>, fields: &Fields, setup: Setup) -> Result<Contents, ReadError> {
    let mut intake = Intake {
        fields,
        setup,
        contents: Contents::default(),
        unpacked: std::rc::Rc::default(),
        question: None,
    };
    let mut first_error = None;
    for input in inputs {
        let name = input.name.clone();
        let result = container::read(&mut intake, input, 0);
        intake.tolerate(&name, result, &mut first_error)?;
    }
    if intake.contents.replies.is_empty() {
        return Err(intake
            .question
            .or(first_error)
            .unwrap_or(ReadError::NoFiles));
    }
    drop_settings_files(&mut intake.contents, setup.is_question_id);
    tools::join(&mut intake.contents, fields)?;
    Ok(intake.contents)
}
