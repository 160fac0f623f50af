//! A dropped file as an ordinary reader, so that the page and the command line read files with the same code.

use super::ToPage;
use super::serve::post;
use crate::error::{Error, Kind};
use crate::predictions::Input;
use crate::source::Progress;
use crate::text;
use js_sys::{Date, Uint8Array};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use web_sys::{File, FileReaderSync, XmlHttpRequest};

const CHUNK: usize = 1 << 20;
const REPORT_EVERY_MS: f64 = 200.0;

struct Dropped {
    file: File,
    position: u64,
    call: u32,
    leash: String,
    reported: f64,
}

pub fn input(file: File, call: u32, leash: &str) -> Input {
    let name = file.name();
    let size = file.size() as u64;
    let dropped = Dropped { file, position: 0, call, leash: leash.into(), reported: Date::now() };
    Input { name, size, reader: Box::new(BufReader::with_capacity(CHUNK, dropped)) }
}

impl Dropped {
    fn is_cancelled(&self) -> bool {
        XmlHttpRequest::new().is_ok_and(|request| {
            request.open_with_async("GET", &self.leash, false).and_then(|()| request.send()).is_err()
        })
    }
}

impl Read for Dropped {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if Date::now() - self.reported > REPORT_EVERY_MS {
            if self.is_cancelled() {
                return Err(io::Error::other(Error::new(Kind::Cancelled, text::cancelled())));
            }
            post(&ToPage::Progress(
                self.call,
                Progress::bytes(&self.file.name(), self.position, Some(self.file.size() as u64)),
            ));
            self.reported = Date::now();
        }
        let start = self.position as f64;
        let part = self.file.slice_with_f64_and_f64(start, start + buffer.len().min(CHUNK) as f64);
        let bytes = part.and_then(|part| FileReaderSync::new()?.read_as_array_buffer(&part));
        let bytes = Uint8Array::new(&bytes.map_err(|_| io::Error::other(text::file_changed()))?.into());
        let length = bytes.length() as usize;
        bytes.copy_to(&mut buffer[..length]);
        super::release(&bytes);
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Dropped {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => (self.file.size() as u64).checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
