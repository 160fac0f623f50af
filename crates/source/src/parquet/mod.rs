//! Reads chosen columns, or one cell, of a Parquet file by ranges, so that a 117 MB file costs what
//! a view needs.

mod column;
mod encodings;
mod pages;
mod table;
#[cfg(test)]
mod tests;
mod vet;
#[cfg(not(target_arch = "wasm32"))]
mod writer;

use crate::error::{Damage, FetchError, Result};
use async_trait::async_trait;
use bytes::Bytes;
pub use column::{ANY_TYPE, DATES_AND_NUMBERS, TEXT_ONLY};
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData, ParquetMetaDataReader};
use parquet::file::page_index::index_reader::decode_offset_index;
use serde_json::Value;
use std::ops::Range;
pub use table::{Column, Table};
use vitalscope_text::figures;
#[cfg(not(target_arch = "wasm32"))]
pub use writer::write_text_table;

/// How a Parquet file begins and ends.
pub const MAGIC: &[u8] = b"PAR1";
/// Usually holds the footer and the page index too.
const TAIL_BYTES: u64 = 1 << 16;
/// A request costs more than this many spare bytes.
const MERGE_GAP: u64 = 1 << 15;
/// A file without a page index has pages of about 90 MB.
const MAX_PAGE_BYTES: usize = 512 << 20;
const MAX_ROWS: usize = 1_000_000;
const MAX_RANGE_BYTES: u64 = 600_000_000;

/// A file that can be read in parts.
#[async_trait(?Send)]
pub trait Ranges {
    /// For messages.
    fn name(&self) -> &str;

    /// In bytes.
    fn size(&self) -> u64;

    /// Exactly these bytes.
    async fn range(&self, range: Range<u64>) -> Result<Bytes>;

    /// Whether reading them would download nothing.
    async fn is_at_hand(&self, _range: &Range<u64>) -> bool {
        true
    }
}

/// A Parquet file whose footer has been read.
pub struct Parquet {
    metadata: ParquetMetaData,
    tail: Bytes,
    tail_start: u64,
}

fn checked(file: &dyn Ranges, start: i64, length: i64) -> Result<Range<u64>> {
    let range = u64::try_from(start)
        .ok()
        .zip(u64::try_from(length).ok())
        .map(|(start, length)| start..start + length);
    let fits =
        |range: &Range<u64>| range.end <= file.size() && range.end - range.start <= MAX_RANGE_BYTES;
    range
        .filter(fits)
        .ok_or_else(|| Damage::EndsEarly.in_file(file.name()))
}

fn chunk_range(file: &dyn Ranges, chunk: &ColumnChunkMetaData) -> Result<Range<u64>> {
    let start = chunk
        .dictionary_page_offset()
        .filter(|offset| *offset > 0)
        .unwrap_or(chunk.data_page_offset());
    checked(file, start, chunk.compressed_size())
}

/// Sets a member, making the objects on the way. A list's own levels (`list`, `element`) are not
/// part of its name.
fn set(row: &mut Value, path: &[String], value: Value) {
    let names = path.iter().enumerate().filter(|(depth, name)| {
        *depth == 0 || !["list", "element", "item"].contains(&name.as_str())
    });
    let place = names.fold(row, |place, (_, name)| {
        if !place.is_object() {
            *place = Value::Object(serde_json::Map::new());
        }
        &mut place[name]
    });
    *place = value;
}

/// Which of some consecutive parts holds a row, and the row's place in that part.
pub fn part_holding(
    sizes: impl IntoIterator<Item = usize>,
    mut row: usize,
) -> Option<(usize, usize)> {
    for (part, size) in sizes.into_iter().enumerate() {
        if row < size {
            return Some((part, row));
        }
        row -= size;
    }
    None
}

impl Parquet {
    /// Reads the footer.
    pub async fn open(file: &dyn Ranges) -> Result<Self> {
        let size = file.size();
        let tail_start = file.size().saturating_sub(TAIL_BYTES);
        let tail = file.range(tail_start..size).await?;
        let length = tail
            .strip_suffix(MAGIC)
            .and_then(<[u8]>::last_chunk)
            .map(|length| u32::from_le_bytes(*length));
        let length = i64::from(length.ok_or_else(|| Damage::NotParquet.in_file(file.name()))?);
        let footer = Self::part(
            file,
            &tail,
            tail_start,
            checked(file, size as i64 - 8 - length, length)?,
        )
        .await?;
        let metadata = ParquetMetaDataReader::decode_metadata(&footer)
            .map_err(|error| Damage::from(error).in_file(file.name()))?;
        let parquet = Self {
            metadata,
            tail,
            tail_start,
        };
        if parquet
            .group_sizes()
            .try_fold(0, usize::checked_add)
            .is_none_or(|rows| rows > MAX_ROWS)
        {
            return Err(FetchError::TooManyRows {
                file: file.name().into(),
                rows: figures::count(MAX_ROWS),
            });
        }
        Ok(parquet)
    }

    async fn part(
        file: &dyn Ranges,
        tail: &Bytes,
        tail_start: u64,
        range: Range<u64>,
    ) -> Result<Bytes> {
        match range.start.checked_sub(tail_start) {
            Some(start) => Ok(tail.slice(start as usize..(range.end - tail_start) as usize)),
            None => file.range(range).await,
        }
    }

    fn group_sizes(&self) -> impl Iterator<Item = usize> {
        self.metadata
            .row_groups()
            .iter()
            .map(|group| usize::try_from(group.num_rows()).unwrap_or(usize::MAX))
    }

    /// Every row as an object, with the columns whose path is wanted.
    pub async fn rows(
        &self,
        file: &dyn Ranges,
        wanted: &dyn Fn(&[String]) -> bool,
        types: column::Types,
    ) -> Result<Vec<Value>> {
        let mut all = Vec::new();
        for (group, size) in self
            .metadata
            .row_groups()
            .iter()
            .zip(self.group_sizes())
            .filter(|(_, size)| *size > 0)
        {
            let chunks = group
                .columns()
                .iter()
                .filter(|chunk| !chunk.column_path().parts().is_empty());
            let chunks = chunks.filter(|chunk| wanted(chunk.column_path().parts()));
            let chunks: Vec<_> = chunks
                .map(|chunk| Ok((chunk_range(file, chunk)?, chunk)))
                .collect::<Result<_>>()?;
            let mut rows = vec![Value::Null; size];
            for run in
                chunks.chunk_by(|(a, _), (b, _)| (a.end..=a.end + MERGE_GAP).contains(&b.start))
            {
                let start = run[0].0.start;
                let whole = checked(
                    file,
                    start as i64,
                    (run[run.len() - 1].0.end - start) as i64,
                )?;
                let bytes = Self::part(file, &self.tail, self.tail_start, whole).await?;
                for (range, chunk) in run {
                    let pages =
                        bytes.slice((range.start - start) as usize..(range.end - start) as usize);
                    let values = column::decode(chunk, pages, 0..size, types)
                        .map_err(|error| Damage::from(error).in_file(file.name()))?;
                    for (row, value) in rows.iter_mut().zip(values) {
                        set(row, chunk.column_path().parts(), value);
                    }
                }
            }
            all.append(&mut rows);
        }
        Ok(all)
    }

    /// One column that is not nested, with a value for each row.
    pub async fn column(
        &self,
        file: &dyn Ranges,
        name: &str,
        types: column::Types,
    ) -> Result<Vec<Value>> {
        let mut all = Vec::new();
        for (group, size) in self.metadata.row_groups().iter().zip(self.group_sizes()) {
            let chunk = group
                .columns()
                .iter()
                .find(|chunk| chunk.column_path().parts() == [name]);
            let chunk = chunk.ok_or_else(|| Damage::lacks_key(name).in_file(file.name()))?;
            let pages =
                Self::part(file, &self.tail, self.tail_start, chunk_range(file, chunk)?).await?;
            let values = column::decode(chunk, pages, 0..size, types);
            all.extend(values.map_err(|error| Damage::from(error).in_file(file.name()))?);
        }
        Ok(all)
    }

    /// The bytes that hold one cell: a page and its dictionary, or without a page index the whole
    /// column chunk.
    pub async fn locate(&self, file: &dyn Ranges, column: &str, row: usize) -> Result<Cell<'_>> {
        let absent = || Damage::lacks_key(column).in_file(file.name());
        let (group, row) = part_holding(self.group_sizes(), row).ok_or_else(absent)?;
        let chunks = self.metadata.row_group(group).columns();
        let chunk = chunks
            .iter()
            .find(|chunk| chunk.column_path().parts() == [column])
            .ok_or_else(absent)?;
        let whole = chunk_range(file, chunk)?;
        if let Some((start, length)) = chunk.offset_index_offset().zip(chunk.offset_index_length())
        {
            let index = Self::part(
                file,
                &self.tail,
                self.tail_start,
                checked(file, start, length.into())?,
            )
            .await?;
            let index = decode_offset_index(&index)
                .map_err(|error| Damage::from(error).in_file(file.name()))?;
            let pages = index.page_locations();
            if let Some(page) = pages
                .iter()
                .rfind(|page| (0..=row as i64).contains(&page.first_row_index))
            {
                let dictionary = checked(
                    file,
                    whole.start as i64,
                    pages[0].offset.saturating_sub(whole.start as i64),
                )?;
                let page_range = checked(file, page.offset, page.compressed_page_size.into())?;
                let parts = [dictionary, page_range]
                    .into_iter()
                    .filter(|part| !part.is_empty())
                    .collect();
                return Ok(Cell {
                    chunk,
                    parts,
                    row: row - page.first_row_index as usize,
                });
            }
        }
        Ok(Cell {
            chunk,
            parts: vec![whole],
            row,
        })
    }
}

/// One value of a column, which can be read without the rest.
pub struct Cell<'a> {
    chunk: &'a ColumnChunkMetaData,
    parts: Vec<Range<u64>>,
    /// Counted from the first of the pages in `parts`.
    row: usize,
}

impl Cell<'_> {
    /// What reading it downloads, in bytes.
    pub fn size(&self) -> u64 {
        self.parts.iter().map(|part| part.end - part.start).sum()
    }

    /// Whether reading it downloads nothing.
    pub async fn is_at_hand(&self, file: &dyn Ranges) -> bool {
        file.is_at_hand(self.parts.last().unwrap_or(&(0..0))).await
    }

    /// Reads it.
    pub async fn read(&self, file: &dyn Ranges) -> Result<Value> {
        let mut pages = Vec::new();
        for part in &self.parts {
            pages.extend_from_slice(&file.range(part.clone()).await?);
        }
        let values = column::decode(self.chunk, pages.into(), self.row..self.row + 1, TEXT_ONLY);
        Ok(values
            .map_err(|error| Damage::from(error).in_file(file.name()))?
            .pop()
            .unwrap_or_default())
    }
}

/// A file on disk or in memory.
pub struct Local<'a, R> {
    name: &'a str,
    size: u64,
    reader: std::cell::RefCell<R>,
}

impl<'a, R> Local<'a, R> {
    /// A local file of this size.
    pub fn new(name: &'a str, size: u64, reader: R) -> Self {
        Self {
            name,
            size,
            reader: reader.into(),
        }
    }
}

#[async_trait(?Send)]
impl<R: std::io::Read + std::io::Seek> Ranges for Local<'_, R> {
    fn name(&self) -> &str {
        self.name
    }

    fn size(&self) -> u64 {
        self.size
    }

    async fn range(&self, range: Range<u64>) -> Result<Bytes> {
        let mut reader = self.reader.borrow_mut();
        let mut bytes = vec![0; (range.end - range.start) as usize];
        let read = reader
            .seek(std::io::SeekFrom::Start(range.start))
            .and_then(|_| reader.read_exact(&mut bytes));
        read.map(|()| bytes.into())
            .map_err(|error| Damage::from(error).in_file(self.name))
    }
}
