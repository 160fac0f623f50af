//! CSV and TSV, as spreadsheets save them: any delimiter, with titles above the header and blank
//! rows between.

use super::file::File;
use super::intake::IsId;
use super::limits::line_too_long;
use super::plain::{is_answer_name, is_id_name, numbered};
use crate::error::{LineFault, ReadError, Result};
use csv::ByteRecord;
use serde_json::{Map, Value};
use std::io::{Read, Take};
use vitalscope_model::Format;
use vitalscope_source::MAX_LINE_BYTES;

/// The header must be among so many rows.
pub(super) const TITLE_ROWS: usize = 30;
pub(super) const MAX_COLUMNS: usize = 1000;

/// Added on a line of its own after the file's last. Only a quote that was left open draws it into
/// a cell.
const END_MARK: u8 = 4;

pub(super) type Row = (Vec<String>, usize);

fn is_header(cells: &[String], is_id: IsId) -> bool {
    let has = |is: fn(&str) -> bool| cells.iter().any(|cell| is(cell));
    cells.len() >= 2
        && !has(is_id)
        && (has(is_id_name) || has(is_answer_name))
        && (has_two_filled(cells) || cells[0].is_empty())
}

fn is_blank(cells: &[String]) -> bool {
    cells.iter().all(String::is_empty)
}

fn has_two_filled(cells: &[String]) -> bool {
    cells.iter().filter(|cell| !cell.is_empty()).count() >= 2
}

/// Which of a table's first rows is its header, given the first that holds a question's id.
fn find_header(start: &[Row], first_data: Option<usize>, is_id: IsId) -> Option<usize> {
    let above = || {
        start[..first_data.unwrap_or(start.len())]
            .iter()
            .map(|(cells, _)| cells)
    };
    let names_answers = above()
        .position(|cells| is_header(cells, is_id) && cells.iter().any(|cell| is_answer_name(cell)));
    let names_either = above().position(|cells| is_header(cells, is_id));
    let by_place = match first_data {
        Some(_) => above().rposition(|cells| has_two_filled(cells)),
        None => above().position(|cells| has_two_filled(cells)),
    };
    names_answers.or(names_either).or(by_place)
}

/// A name that the header repeats is told apart by its column's number.
fn named_cells(names: &[String], cells: Vec<String>) -> Map<String, Value> {
    let mut record = Map::new();
    for (place, (name, cell)) in names.iter().zip(cells).enumerate() {
        let name = if record.contains_key(name) {
            format!("{name} ({})", place + 1)
        } else {
            name.clone()
        };
        record.insert(name, cell.into());
    }
    record
}

fn read_row(file: &mut File, names: Option<&[String]>, (cells, line): Row) -> Result<()> {
    let record = match names {
        _ if cells == ["```"] => return Ok(()),
        // Files that were joined repeat their header.
        Some(names) if names == cells => return Ok(()),
        // More cells than names means an unquoted delimiter, and a reply cut at it would be misread.
        Some(names) if !is_blank(cells.get(names.len()..).unwrap_or_default()) => {
            return file.problem(
                line,
                LineFault::TooManyCells {
                    cells: cells.len(),
                    names: names.len(),
                },
            );
        }
        Some(names) => named_cells(names, cells),
        None => numbered(cells.into_iter().map(Value::from).collect()),
    };
    file.record(Value::Object(record), line)
}

/// Takes rows of trimmed cells, each with its line.
pub(super) fn read_rows(
    file: &mut File,
    rows: &mut dyn Iterator<Item = Result<Row>>,
) -> Result<()> {
    let is_id = file.is_id();
    let mut rows = rows.filter(|row| !row.as_ref().is_ok_and(|(cells, _)| is_blank(cells)));
    let start: Vec<Row> = rows.by_ref().take(TITLE_ROWS).collect::<Result<_>>()?;
    if start.is_empty() {
        return Err(ReadError::EmptyFile {
            file: file.name.clone(),
        });
    }
    let first_data = start
        .iter()
        .position(|(cells, _)| cells.len() >= 2 && cells.iter().any(|cell| is_id(cell)));
    let header = find_header(&start, first_data, is_id);
    let Some(body) = header.map(|index| index + 1).or(first_data) else {
        return Err(ReadError::NotPredictions {
            file: file.name.clone(),
            detail: LineFault::NoHeader.into(),
        });
    };
    let names = header.map(|index| start[index].0.clone());
    for row in start.into_iter().skip(body).map(Ok).chain(rows) {
        read_row(file, names.as_deref(), row?)?;
    }
    Ok(())
}

/// A record ends at one byte, so that the crate's count of lines has passed it. A CR before an LF
/// is trimmed later.
fn csv_reader<R: Read>(delimiter: u8, line_end: u8, reader: R) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter)
        .terminator(csv::Terminator::Any(line_end));
    builder
        .has_headers(false)
        .flexible(true)
        .from_reader(reader)
}

fn cells(record: &ByteRecord) -> Vec<String> {
    let cell = |cell: &[u8]| {
        let text = String::from_utf8_lossy(cell)
            .replace("\r\n", "\n")
            .replace('\0', "");
        // After `, ` a quote does not open a quoted field, though it was meant to.
        let spaced = text
            .strip_prefix(' ')
            .and_then(|rest| rest.trim().strip_prefix('"')?.strip_suffix('"'));
        spaced.map_or_else(
            || text.trim().to_owned(),
            |inside| inside.replace("\"\"", "\"").trim().to_owned(),
        )
    };
    record.iter().take(MAX_COLUMNS).map(cell).collect()
}

/// The delimiter that best splits the start of the file into a header and rows with ids.
fn delimiter(start: &[u8], line_end: u8, is_id: IsId) -> u8 {
    let fit = |delimiter: &u8| {
        let records = csv_reader(*delimiter, line_end, start)
            .into_byte_records()
            .take(TITLE_ROWS)
            .flatten();
        let rows: Vec<_> = records.map(|record| cells(&record)).collect();
        let with_ids = rows
            .iter()
            .filter(|row| row.len() >= 2 && row.iter().any(|cell| is_id(cell)))
            .count();
        (
            rows.iter().any(|row| is_header(row, is_id)),
            with_ids,
            rows.iter().filter(|row| row.len() >= 2).count(),
        )
    };
    [b'|', b';', b'\t', b',']
        .into_iter()
        .max_by_key(fit)
        .unwrap_or(b',')
}

/// The next record, and the line on which it starts.
fn next_record(
    reader: &mut csv::Reader<Take<impl Read>>,
    file: &str,
) -> Result<Option<(ByteRecord, usize)>> {
    let line_before = reader.position().line() as usize;
    // A record with an unclosed quote would run on to the end of the file.
    reader.get_mut().set_limit(MAX_LINE_BYTES as u64);
    let mut record = ByteRecord::new();
    let was_read =
        reader
            .read_byte_record(&mut record)
            .map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => ReadError::of_io(file, error),
                _ => line_too_long(file, line_before),
            })?;
    if reader.get_ref().limit() == 0 {
        return Err(line_too_long(file, line_before));
    }
    let own_lines = 1 + record
        .as_slice()
        .iter()
        .filter(|byte| **byte == b'\n')
        .count();
    let line = (reader.position().line() as usize)
        .saturating_sub(own_lines)
        .max(line_before);
    // The crate counts no lines in a file whose lines end with CR alone.
    Ok(was_read.then(|| (record, line.max(reader.position().record() as usize))))
}

/// `start` is the beginning of what `reader` yields.
pub(super) fn delimited(file: &mut File, start: &[u8], reader: &mut dyn Read) -> Result<()> {
    file.format = Format::Csv;
    let first_break = start
        .iter()
        .position(|byte| matches!(byte, b'\r' | b'\n'))
        .map(|at| &start[at..]);
    let line_end = if matches!(first_break, Some([b'\r', next, ..]) if !matches!(next, b'\r' | b'\n'))
    {
        b'\r'
    } else {
        b'\n'
    };
    let ending = [line_end, END_MARK];
    let mut reader = csv_reader(
        delimiter(start, line_end, file.is_id()),
        line_end,
        reader.chain(&ending[..]).take(0),
    );
    let name = file.name.clone();
    let mut open_quote = None;
    let mut rows = std::iter::from_fn(|| match next_record(&mut reader, &name) {
        Ok(Some((record, line))) if record.as_slice().ends_with(&ending) => {
            open_quote = Some(line);
            None
        }
        Ok(Some((record, line))) if record.as_slice() != [END_MARK] => {
            Some(Ok((cells(&record), line)))
        }
        Ok(_) => None,
        Err(error) => Some(Err(error)),
    });
    read_rows(file, &mut rows)?;
    open_quote.map_or(Ok(()), |line| file.problem(line, LineFault::OpenQuote))
}
