//! CSV and TSV, as spreadsheets save them: any delimiter, with titles above the header and blank rows between.

use super::container::io_error;
use super::file::File;
use super::plain::{is_answer_name, is_id_name, looks_like_id, numbered};
use super::{MAX_LINE_BYTES, line_too_long};
use crate::error::{Error, Result};
use crate::model::Format;
use crate::text;
use serde_json::Value;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::io::{self, Read};

/// The header must be among so many rows.
pub(super) const TITLE_ROWS: usize = 30;
pub(super) const MAX_COLUMNS: usize = 1000;

/// A line added after the file's last. Only a quote that was left open draws it into a cell.
const END_MARK: &str = "\n\u{4}";

pub(super) type Row = (Vec<String>, usize);

fn is_header(cells: &[String]) -> bool {
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    let has = |is: fn(&str) -> bool| cells.iter().any(|cell| is(cell));
    cells.len() >= 2
        && !has(looks_like_id)
        && (has(is_id_name) || has(is_answer_name))
        && (filled >= 2 || cells[0].is_empty())
}

/// Takes rows of trimmed cells, each with its line.
pub(super) fn read_rows(file: &mut File, rows: &mut dyn Iterator<Item = Result<Row>>) -> Result<()> {
    let mut rows = rows.filter(|row| !row.as_ref().is_ok_and(|(cells, _)| cells.iter().all(String::is_empty)));
    let start: Vec<Row> = rows.by_ref().take(TITLE_ROWS).collect::<Result<_>>()?;
    let first_data =
        start.iter().position(|(cells, _)| cells.len() >= 2 && cells.iter().any(|cell| looks_like_id(cell)));
    let above = &start[..first_data.unwrap_or(start.len())];
    let is_full = |(cells, _): &Row| cells.iter().filter(|cell| !cell.is_empty()).count() >= 2;
    let is_sure = |(cells, _): &Row| is_header(cells) && cells.iter().any(|cell| is_answer_name(cell));
    let known = above.iter().position(is_sure).or(above.iter().position(|(cells, _)| is_header(cells)));
    let header =
        known.or(if first_data.is_some() { above.iter().rposition(is_full) } else { above.iter().position(is_full) });
    let Some(body) = header.map(|index| index + 1).or(first_data) else {
        let found = || Error::input(text::not_predictions(&file.name, text::no_header()));
        return Err(if start.is_empty() { Error::input(text::empty_file(&file.name)) } else { found() });
    };
    let names = header.map(|index| start[index].0.clone());
    for row in start.into_iter().skip(body).map(Ok).chain(rows) {
        let (cells, line) = row?;
        let record = match &names {
            Some(names) if *names == cells => continue,
            _ if cells == ["```"] => continue,
            // More cells than names means an unquoted delimiter, and a reply cut at it would be misread.
            Some(names) if cells.iter().skip(names.len()).any(|cell| !cell.is_empty()) => {
                file.problem(line, text::too_many_cells(cells.len(), names.len()))?;
                continue;
            }
            Some(names) => {
                let mut record = serde_json::Map::new();
                for (place, (name, cell)) in names.iter().zip(cells).enumerate() {
                    let name = if record.contains_key(name) { format!("{name} ({})", place + 1) } else { name.clone() };
                    record.insert(name, cell.into());
                }
                record
            }
            None => numbered(cells.into_iter().map(Value::from).collect()),
        };
        file.record(Value::Object(record), line)?;
    }
    Ok(())
}

/// Where the lines of a file start. The crate's own count is off after a blank line or a CRLF.
#[derive(Default)]
struct Lines {
    offset: u64,
    ended: usize,
    last: Option<u8>,
    /// The offset and number of each line with text that has been read ahead.
    starts: VecDeque<(u64, usize)>,
    /// Where the last whole record began.
    record: (u64, usize),
}

struct Watched<'a>(&'a mut dyn Read, &'a RefCell<Lines>);

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(buffer)?;
        let mut lines = self.1.borrow_mut();
        for byte in &buffer[..read] {
            let start = (lines.offset, lines.ended + 1);
            match (lines.last.replace(*byte), byte) {
                (Some(b'\r'), b'\n') => {}
                (_, b'\r' | b'\n') => lines.ended += 1,
                (None | Some(b'\r' | b'\n'), _) => lines.starts.push_back(start),
                _ => {}
            }
            lines.offset += 1;
        }
        // A record with an unclosed quote would run on to the end of the file.
        if lines.offset - lines.record.0 > MAX_LINE_BYTES as u64 {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            Ok(read)
        }
    }
}

fn csv_reader<R: Read>(delimiter: u8, reader: R) -> csv::Reader<R> {
    csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(reader)
}

fn cells(record: &csv::ByteRecord) -> Vec<String> {
    let cell = |cell: &[u8]| {
        let text = String::from_utf8_lossy(cell).replace("\r\n", "\n").replace('\0', "");
        // After `, ` a quote does not open a quoted field, though it was meant to.
        let spaced = text.strip_prefix(' ').and_then(|rest| rest.trim().strip_prefix('"')?.strip_suffix('"'));
        spaced.map_or_else(|| text.trim().to_owned(), |inside| inside.replace("\"\"", "\"").trim().to_owned())
    };
    record.iter().take(MAX_COLUMNS).map(cell).collect()
}

/// `start` is the beginning of what `reader` yields.
pub(super) fn delimited(file: &mut File, start: &[u8], reader: &mut dyn Read) -> Result<()> {
    let fit = |delimiter: &u8| {
        let rows: Vec<_> =
            csv_reader(*delimiter, start).byte_records().take(TITLE_ROWS).flatten().map(|r| cells(&r)).collect();
        let with_ids = rows.iter().filter(|row| row.len() >= 2 && row.iter().any(|cell| looks_like_id(cell))).count();
        (rows.iter().any(|row| is_header(row)), with_ids, rows.iter().filter(|row| row.len() >= 2).count())
    };
    let delimiter = [b'|', b';', b'\t', b','].into_iter().max_by_key(fit).unwrap_or(b',');
    file.format = Format::Csv;
    let lines = RefCell::<Lines>::default();
    let name = file.name.clone();
    let mut marked = reader.chain(END_MARK.as_bytes());
    let rows = csv_reader(delimiter, Watched(&mut marked, &lines)).into_byte_records().map(|record| {
        let mut lines = lines.borrow_mut();
        let record = record.map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) if error.kind() != io::ErrorKind::FileTooLarge => io_error(&name, error),
            _ => line_too_long(&name, lines.record.1 + 1),
        })?;
        let from = record.position().map_or(0, csv::Position::byte);
        lines.record = std::iter::from_fn(|| lines.starts.pop_front()).find(|(at, _)| *at >= from).unwrap_or_default();
        Ok((record, lines.record.1))
    });
    let mut open_quote = None;
    let mut whole_rows = rows.filter_map(|row| match row {
        Ok((record, line)) if record.as_slice().ends_with(END_MARK.as_bytes()) => {
            open_quote = Some(line);
            None
        }
        Ok((record, _)) if record.as_slice() == END_MARK.trim_start().as_bytes() => None,
        row => Some(row.map(|(record, line)| (cells(&record), line))),
    });
    read_rows(file, &mut whole_rows)?;
    open_quote.map_or(Ok(()), |line| file.problem(line, text::open_quote().into()))
}
