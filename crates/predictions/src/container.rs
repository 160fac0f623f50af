//! Opens what a file is wrapped in: gzip, zstd, zip, Parquet, or nothing.

use super::file::File;
use super::intake::{BinaryReaders, Intake};
use super::limits::{MAX_ARCHIVE_DEPTH, MAX_BYTES, MAX_HELD_BYTES, MAX_INSPECT_BYTES};
use super::{encoding, stream, tools, workbook};
use crate::error::{Limit, ReadError, Result};
use futures_util::FutureExt;
use std::cell::Cell;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::rc::Rc;
use vitalscope_message::Size;
use vitalscope_model::Format;
use vitalscope_source::parquet::{self, Local, Parquet};
use vitalscope_source::{Input, Seekable, refuse_lfs_pointer, unpack};
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

const ZIP: &[u8] = b"PK\x03\x04";
const ZSTD_IN_ZIP: CompressionMethod = CompressionMethod::ZSTD;

/// The readers of archives, workbooks and Parquet, which are too large for every program to link.
pub const BINARY_READERS: BinaryReaders = BinaryReaders { archive, columns };

/// Counts what is unpacked, since an archive's own figures may lie.
struct Counted<R> {
    inner: R,
    name: String,
    total: Rc<Cell<u64>>,
    limit: u64,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.inner.read(buffer)?;
        self.total.set(self.total.get() + read as u64);
        if self.total.get() > self.limit {
            return Err(io::Error::other(ReadError::over_limit(
                &self.name,
                Limit::Unpacked {
                    size: Size(self.limit),
                },
            )));
        }
        Ok(read)
    }
}

fn counted<'a>(intake: &Intake, name: &str, inner: impl Read + 'a) -> Box<dyn Read + 'a> {
    Box::new(Counted {
        inner,
        name: name.into(),
        total: Rc::clone(&intake.unpacked),
        limit: MAX_BYTES,
    })
}

fn start_of(name: &str, reader: &mut dyn Read) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    reader
        .take(64)
        .read_to_end(&mut start)
        .map_err(|error| ReadError::of_io(name, error))?;
    Ok(start)
}

pub(super) fn read(intake: &mut Intake, mut input: Input, depth: usize) -> Result<()> {
    if input.size > MAX_BYTES {
        return Err(ReadError::over_limit(
            &input.name,
            Limit::FileSize {
                size: Size(MAX_BYTES),
            },
        ));
    }
    let start = start_of(&input.name, &mut input.reader)?;
    input
        .reader
        .rewind()
        .map_err(|error| ReadError::of_io(&input.name, error))?;
    match start {
        _ if start.starts_with(ZIP) => (intake.binary_readers()?.archive)(intake, input, depth),
        _ if start.starts_with(parquet::MAGIC) => (intake.binary_readers()?.columns)(intake, input),
        _ => sequential(intake, &input.name, &mut input.reader, depth),
    }
}

fn sequential(intake: &mut Intake, name: &str, reader: &mut dyn Read, depth: usize) -> Result<()> {
    if depth > MAX_ARCHIVE_DEPTH {
        return Err(ReadError::over_limit(
            name,
            Limit::ArchiveDepth {
                n: MAX_ARCHIVE_DEPTH,
            },
        ));
    }
    let start = start_of(name, reader)?;
    refuse_lfs_pointer(name, &start)?;
    let whole = Cursor::new(&start).chain(reader);
    let mut unpacked = match start[..] {
        [0x1f, 0x8b, ..] => counted(intake, name, flate2::read::MultiGzDecoder::new(whole)),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => {
            counted(intake, name, unpack::Zstd::new(BufReader::new(whole)))
        }
        [0xd0, 0xcf, 0x11, 0xe0, ..] => return Err(ReadError::OldWorkbook { file: name.into() }),
        _ if start.starts_with(ZIP) || start.starts_with(parquet::MAGIC) => {
            let mut bytes = Vec::new();
            if whole
                .take(MAX_HELD_BYTES)
                .read_to_end(&mut bytes)
                .map_err(|e| ReadError::of_io(name, e))? as u64
                == MAX_HELD_BYTES
            {
                return Err(ReadError::over_limit(
                    name,
                    Limit::Held {
                        size: Size(MAX_HELD_BYTES),
                    },
                ));
            }
            return read(intake, Input::bytes(name, bytes), depth);
        }
        _ => {
            let text = encoding::to_utf8(whole).map_err(|error| ReadError::of_io(name, error))?;
            let mut file = File::new(intake, name);
            if depth > 0 || !start.starts_with(b"{") || start.contains(&0) {
                file.format = Format::WrappedJsonl;
            }
            stream::read(&mut file, &mut BufReader::with_capacity(1 << 16, text))?;
            return file.finish();
        }
    };
    sequential(intake, name, &mut unpacked, depth + 1)
}

type Archive = ZipArchive<BufReader<Box<dyn Seekable>>>;

fn member<'a>(archive: &'a mut Archive, name: &str, index: usize) -> Result<Box<dyn Read + 'a>> {
    let unreadable = |error| ReadError::cannot_read(name, error);
    if archive
        .by_index_raw(index)
        .map_err(unreadable)?
        .compression()
        == ZSTD_IN_ZIP
    {
        let packed = archive.by_index_raw(index).map_err(unreadable)?;
        return Ok(Box::new(unpack::Zstd::new(BufReader::new(packed))));
    }
    Ok(Box::new(archive.by_index(index).map_err(unreadable)?))
}

fn open_archive(input: Input) -> Result<Archive> {
    // Of two members with one name the crate keeps the last, which is what Inspect means by them.
    ZipArchive::new(BufReader::new(input.reader)).map_err(|error| match error {
        // It opens as a zip does, and its index, which is written last, is not there.
        ZipError::InvalidArchive(_) => ReadError::ArchiveCutOff { file: input.name },
        error => ReadError::cannot_read(&input.name, error),
    })
}

fn workbook(intake: &mut Intake, name: &str, mut archive: Archive) -> Result<()> {
    // The workbook reader holds its strings whole, so the true size is measured before it starts.
    let mut left = MAX_HELD_BYTES;
    for index in 0..archive.len() {
        let mut part = member(&mut archive, name, index)?.take(left);
        left -=
            io::copy(&mut part, &mut io::sink()).map_err(|error| ReadError::of_io(name, error))?;
    }
    if left == 0 {
        return Err(ReadError::over_limit(
            name,
            Limit::Held {
                size: Size(MAX_HELD_BYTES),
            },
        ));
    }
    let mut file = File::new(intake, name);
    workbook::read(&mut file, archive.into_inner())?;
    file.finish()
}

/// Inspect's `.eval` has a member for each sample, and together they are one file of replies.
fn inspect_log(
    intake: &mut Intake,
    name: &str,
    mut archive: Archive,
    members: &[String],
) -> Result<()> {
    let total = Rc::default();
    let mut file = File::new(intake, name);
    for (index, path) in members.iter().enumerate() {
        if path.starts_with("samples/") && path.ends_with(".json") {
            let mut sample = Counted {
                inner: member(&mut archive, name, index)?,
                name: name.into(),
                total: Rc::clone(&total),
                limit: MAX_INSPECT_BYTES,
            };
            stream::document(&mut file, &mut sample)?;
        }
    }
    if file.is_empty() {
        return Err(ReadError::InspectWithoutSamples { file: name.into() });
    }
    file.finish()
}

/// A folder, or what an operating system adds to an archive.
fn is_clutter(path: &str) -> bool {
    path.ends_with('/')
        || path
            .split('/')
            .any(|part| part.starts_with('.') || part == "__MACOSX")
}

fn zipped_files(
    intake: &mut Intake,
    name: &str,
    mut archive: Archive,
    members: &[String],
    depth: usize,
) -> Result<()> {
    let before = intake.parts.len();
    let mut first_error = None;
    for (index, path) in members.iter().enumerate() {
        if is_clutter(path) {
            continue;
        }
        let inner = format!("{name}/{path}");
        let mut reader = counted(intake, &inner, member(&mut archive, name, index)?);
        let result = sequential(intake, &inner, &mut reader, depth + 1);
        intake.tolerate(&inner, result, &mut first_error)?;
    }
    if intake.parts.len() > before {
        return Ok(());
    }
    Err(first_error.unwrap_or(ReadError::EmptyFile { file: name.into() }))
}

fn archive(intake: &mut Intake, input: Input, depth: usize) -> Result<()> {
    let name = input.name.clone();
    let archive = open_archive(input)?;
    let members: Vec<String> = archive
        .file_names()
        .map(|name| name.map(Into::into).unwrap_or_default())
        .collect();
    let has = |wanted: &str| members.iter().any(|member| member == wanted);
    let is_inspect = has("_journal/start.json") || has("header.json");
    let limit = if is_inspect {
        MAX_INSPECT_BYTES
    } else {
        MAX_BYTES
    };
    if archive.decompressed_size() > Some(limit.into()) {
        return Err(ReadError::over_limit(
            &name,
            Limit::Unpacked { size: Size(limit) },
        ));
    }
    if has("xl/workbook.xml") {
        workbook(intake, &name, archive)
    } else if is_inspect {
        inspect_log(intake, &name, archive, &members)
    } else {
        zipped_files(intake, &name, archive, &members, depth)
    }
}

fn columns(intake: &mut Intake, input: Input) -> Result<()> {
    let local = Local::new(&input.name, input.size, input.reader);
    let rows = async {
        Parquet::open(&local)
            .await?
            .rows(&local, &tools::wants_column, parquet::ANY_TYPE)
            .await
    };
    // A local file never makes the future wait.
    let rows = rows.now_or_never().unwrap_or_else(|| Ok(Vec::new()));
    let rows = rows?;
    let mut file = File::new(intake, &input.name);
    file.format = Format::Parquet;
    rows.into_iter()
        .zip(1..)
        .try_for_each(|(row, number)| file.record(row, number))?;
    file.finish()
}
