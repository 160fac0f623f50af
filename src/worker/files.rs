//! A dropped file as an ordinary reader, so that the page and the command line read files with the
//! same code.

use super::ToPage;
use super::page::post;
use js_sys::{Date, Uint8Array};
use std::io::{self, Read, Seek, SeekFrom};
use vitalscope_predictions::ReadError;
use vitalscope_source::{Input, Progress};
use web_sys::{File, FileReaderSync, XmlHttpRequest};

const CHUNK: f64 = 1_048_576.0;
const REPORT_EVERY_MS: f64 = 200.0;

/// Keeps its last chunk across a seek, unlike a `BufReader`: recognising a file rewinds it several
/// times.
struct Dropped {
    file: File,
    size: u64,
    position: u64,
    chunk: Vec<u8>,
    chunk_start: u64,
    call: u32,
    cancel_url: String,
    reported: f64,
}

pub fn input(file: File, call: u32, cancel_url: &str) -> Input {
    let name = file.name();
    let size = file.size() as u64;
    let cancel_url = cancel_url.to_owned();
    let reported = Date::now();
    let dropped = Dropped {
        file,
        size,
        position: 0,
        chunk: Vec::new(),
        chunk_start: 0,
        call,
        cancel_url,
        reported,
    };
    Input {
        name,
        size,
        reader: Box::new(dropped),
    }
}

impl Dropped {
    fn is_cancelled(&self) -> bool {
        XmlHttpRequest::new().is_ok_and(|request| {
            request
                .open_with_async("GET", &self.cancel_url, false)
                .and_then(|()| request.send())
                .is_err()
        })
    }

    fn read_chunk(&mut self) -> io::Result<()> {
        if Date::now() - self.reported > REPORT_EVERY_MS {
            if self.is_cancelled() {
                return Err(io::Error::other(ReadError::Cancelled));
            }
            post(&ToPage::Progress(
                self.call,
                Progress::bytes(&self.file.name(), self.position, Some(self.size)),
            ));
            self.reported = Date::now();
        }
        let start = self.position as f64;
        let part = self.file.slice_with_f64_and_f64(start, start + CHUNK);
        let bytes = part.and_then(|part| FileReaderSync::new()?.read_as_array_buffer(&part));
        let bytes = Uint8Array::new(
            &bytes
                .map_err(|_| {
                    io::Error::other(ReadError::FileChanged {
                        file: self.file.name(),
                    })
                })?
                .into(),
        );
        self.chunk.resize(bytes.length() as usize, 0);
        self.chunk_start = self.position;
        bytes.copy_to(&mut self.chunk);
        super::release(&bytes);
        Ok(())
    }
}

impl Read for Dropped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.size {
            return Ok(0);
        }
        if !(self.chunk_start..self.chunk_start + self.chunk.len() as u64).contains(&self.position)
        {
            self.read_chunk()?;
        }
        let length = (&self.chunk[(self.position - self.chunk_start) as usize..]).read(buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Dropped {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
