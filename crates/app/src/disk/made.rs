//! Writes a made batch into a folder, on all cores, and holds only a few people at a time.

use super::output::{unwritable, write_file};
use crate::AppError;
use crate::making::Batch;
use rayon::prelude::*;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use vitalscope_esl::made::{MadeId, PEOPLE, POSSIBLE_NUMBERS};
use vitalscope_esl_maker::{Life, files, questions};
use vitalscope_message::{Result, Size};
use vitalscope_predictions::ReadError;

const MAX_PEOPLE: u32 = 100_000;
const MAX_EVENTS_BYTES: u64 = 10_000_000;
/// How many people each core makes before their questions are written, in order.
const PEOPLE_A_CORE: usize = 4;

/// Which people to make.
pub struct Request<'a> {
    /// The others follow by number.
    pub first: MadeId,
    /// None for the usual number.
    pub people: Option<u32>,
    /// A file with the events of the one person.
    pub events: Option<&'a Path>,
    /// Whether the bank has premise twins.
    pub with_twins: bool,
}

impl Request<'_> {
    /// How many people it asks for.
    pub fn count(&self) -> u32 {
        self.people
            .unwrap_or(if self.events.is_some() { 1 } else { PEOPLE })
    }

    fn ids(&self) -> Result<Vec<MadeId>> {
        let (first, count) = (self.first.number, self.count());
        if self.events.is_some() && count != 1 {
            return Err(AppError::EventsOfOnePerson.into());
        }
        let fits = (1..=MAX_PEOPLE).contains(&count)
            && POSSIBLE_NUMBERS.contains(&first)
            && POSSIBLE_NUMBERS.contains(&(first + count - 1));
        if !fits {
            return Err(AppError::TooManyPeople {
                most: MAX_PEOPLE,
                highest: *POSSIBLE_NUMBERS.end(),
            }
            .into());
        }
        Ok((first..first + count)
            .map(|number| MadeId {
                number,
                ..self.first.clone()
            })
            .collect())
    }
}

fn with_events(id: MadeId, path: &Path) -> Result<Life> {
    let (file, mut bytes) = (path.display().to_string(), Vec::new());
    let read =
        File::open(path).and_then(|open| open.take(MAX_EVENTS_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| ReadError::cannot_read(&file, error))? as u64 > MAX_EVENTS_BYTES {
        return Err(AppError::EventsFileTooLarge {
            file,
            size: Size(MAX_EVENTS_BYTES),
        }
        .into());
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(Life::with_events_file(id, &file, &text)?),
        _ => Err(AppError::EventsNotText { file }.into()),
    }
}

/// It gives the number of questions, and calls `on_person` after each person. The manifest comes
/// last, and the bank gets its name just before, so that an unfinished folder cannot pass for whole.
pub fn write(folder: &Path, request: &Request, on_person: &(dyn Fn() + Sync)) -> Result<usize> {
    let mut batch = Batch {
        name: request.first.batch(),
        people: request.ids()?,
    };
    let is_empty = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty {
        return Err(AppError::FolderNotEmpty {
            folder: folder.display().to_string(),
        }
        .into());
    }
    let given = request
        .events
        .map(|path| with_events(request.first.clone(), path))
        .transpose()?;
    if let Some(life) = &given {
        batch.people = vec![life.id().clone()];
    }

    let write_person = |life: &Life| {
        for (path, content) in batch.files_of(life) {
            write_file(&folder.join(path), content.as_bytes())?;
        }
        on_person();
        Ok(questions::lines(life, request.with_twins))
    };
    let person = |id: &MadeId| match &given {
        Some(life) => write_person(life),
        None => write_person(&Life::new(id.clone())),
    };
    let bank = folder.join(batch.bank_path());
    let unfinished = bank.with_extension("part");
    write_file(&unfinished, b"")?;
    let failed = |error| unwritable(&bank, error);
    let mut file = File::create(&unfinished).map_err(failed)?;
    let mut count = 0;
    for people in batch
        .people
        .chunks(PEOPLE_A_CORE * rayon::current_num_threads())
    {
        let lines = people.par_iter().map(person).collect::<Result<String>>()?;
        file.write_all(lines.as_bytes()).map_err(failed)?;
        count += lines.lines().count();
    }
    drop(file);
    fs::rename(&unfinished, &bank).map_err(failed)?;
    write_file(
        &folder.join("README.md"),
        format!("{}\n", files::NOTICE).as_bytes(),
    )?;
    write_file(&folder.join(Batch::MANIFEST), batch.manifest().as_bytes())?;
    Ok(count)
}
