//! Decodes one column's pages. The crate's own zstd needs a C compiler for wasm, so it is told that the pages are
//! uncompressed, and they are unpacked here in pure Rust.

use crate::unpack;
use bytes::Bytes;
use parquet::basic::{Compression, CompressionCodec, Encoding, Type};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{BoolType, ByteArrayType, DataType, DoubleType, FloatType, Int32Type, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use serde_json::Value;
use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

/// A file without a page index has pages of about 90 MB.
const MAX_PAGE_BYTES: usize = 512 << 20;
const MAX_PAGE_VALUES: u32 = 1 << 24;

struct Unpacked {
    pages: SerializedPageReader<Bytes>,
    codec: CompressionCodec,
    /// Whether the column has repetition levels, and definition levels.
    levels: [bool; 2],
    is_text: bool,
    has_dictionary: bool,
}

fn fault(detail: impl ToString) -> ParquetError {
    ParquetError::General(detail.to_string())
}

/// How many length-prefixed strings the bytes are, if they are exactly that.
fn count_strings(mut bytes: &[u8]) -> Option<u32> {
    let mut count = 0;
    while !bytes.is_empty() {
        let (length, rest) = bytes.split_first_chunk()?;
        bytes = rest.get(u32::from_le_bytes(*length) as usize..)?;
        count += 1;
    }
    Some(count)
}

impl Unpacked {
    /// The crate panics on a page whose levels or strings overrun it, or whose dictionary is absent. None refuses one.
    fn vet(&mut self, page: &mut Page) -> Option<()> {
        let encoding = page.encoding();
        let declared = page.num_values();
        let is_dictionary = page.is_dictionary_page();
        self.has_dictionary |= is_dictionary;
        let (buf, values_at) = match page {
            Page::DataPage { buf, rep_level_encoding, def_level_encoding, .. } => {
                let mut present =
                    [rep_level_encoding, def_level_encoding].into_iter().zip(self.levels).filter(|(_, has)| *has);
                let values = present.try_fold(&buf[..], |rest, (encoding, _)| {
                    let (length, rest) = rest.split_first_chunk().filter(|_| *encoding == Encoding::RLE)?;
                    rest.get(u32::from_le_bytes(*length) as usize..)
                })?;
                let values_at = buf.len() - values.len();
                (buf, values_at)
            }
            Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, .. } => {
                (buf, def_levels_byte_len.saturating_add(*rep_levels_byte_len) as usize)
            }
            Page::DictionaryPage { buf, .. } => (buf, 0),
        };
        let values = buf.get(values_at..)?;
        if self.is_text && (is_dictionary || encoding == Encoding::PLAIN) && count_strings(values)? < declared {
            // Nulls have no string, so fewer may be right. If not, this impossible length makes reading on an error.
            *buf = [&buf[..], &[0xff, 0xff, 0xff, 0x3f]].concat().into();
        }
        (self.has_dictionary || !matches!(encoding, Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY))
            .then_some(())
    }

    fn unpack(&self, packed: &Bytes) -> Result<Bytes> {
        let too_large = || fault(crate::text::larger_than(crate::text::size(MAX_PAGE_BYTES as u64)));
        let stream: Box<dyn Read> = match self.codec {
            _ if packed.is_empty() => return Ok(Bytes::new()),
            CompressionCodec::UNCOMPRESSED => return Ok(packed.clone()),
            CompressionCodec::SNAPPY if snap::raw::decompress_len(packed).map_err(fault)? > MAX_PAGE_BYTES => {
                return Err(too_large());
            }
            CompressionCodec::SNAPPY => {
                return Ok(snap::raw::Decoder::new().decompress_vec(packed).map_err(fault)?.into());
            }
            CompressionCodec::GZIP => Box::new(flate2::read::MultiGzDecoder::new(&packed[..])),
            CompressionCodec::ZSTD => Box::new(unpack::Zstd::new(&packed[..])),
            other => return Err(fault(crate::text::unknown_codec(format!("{other:?}")))),
        };
        let mut bytes = Vec::new();
        if stream.take(MAX_PAGE_BYTES as u64).read_to_end(&mut bytes)? == MAX_PAGE_BYTES {
            Err(too_large())
        } else {
            Ok(bytes.into())
        }
    }
}

impl PageReader for Unpacked {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        let mut page = self.pages.get_next_page()?;
        match &mut page {
            Some(page) if page.num_values() > MAX_PAGE_VALUES => return Err(fault(crate::text::not_parquet())),
            Some(Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. }) => *buf = self.unpack(buf)?,
            Some(Page::DataPageV2 { buf, def_levels_byte_len, rep_levels_byte_len, is_compressed: true, .. }) => {
                // The levels of such a page stand uncompressed before its values.
                let levels = (def_levels_byte_len.saturating_add(*rep_levels_byte_len) as usize).min(buf.len());
                *buf = [&buf[..levels], &self.unpack(&buf.slice(levels..))?].concat().into();
            }
            _ => {}
        }
        if page.as_mut().is_none_or(|page| self.vet(page).is_some()) {
            Ok(page)
        } else {
            Err(fault(crate::text::not_parquet()))
        }
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.pages.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.pages.skip_next_page()
    }
}

impl Iterator for Unpacked {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

/// The leaf values, with their definition and repetition levels.
type Leaves = (Vec<Value>, Vec<i16>, Vec<i16>);

fn leaves<T: DataType>(
    chunk: &ColumnChunkMetaData,
    pages: Unpacked,
    rows: Range<usize>,
    value: fn(T::T) -> Value,
) -> Result<Leaves> {
    let mut reader = ColumnReaderImpl::<T>::new(chunk.column_descr_ptr(), Box::new(pages));
    let mut values = Vec::new();
    let mut defined = Vec::new();
    let mut repeated = Vec::new();
    reader.skip_records(rows.start)?;
    let (read, ..) = reader.read_records(rows.len(), Some(&mut defined), Some(&mut repeated), &mut values)?;
    if read < rows.len() {
        return Err(fault(crate::text::ends_early()));
    }
    Ok((values.into_iter().map(value).collect(), defined, repeated))
}

/// The column types that can be read. Each type adds much code, and the datasets have only text.
#[derive(Clone, Copy)]
pub struct Types(fn(&ColumnChunkMetaData, Unpacked, Range<usize>) -> Option<Result<Leaves>>);

pub const TEXT_ONLY: Types = Types(|chunk, pages, rows| {
    let is_text = chunk.column_type() == Type::BYTE_ARRAY;
    is_text.then(|| leaves::<ByteArrayType>(chunk, pages, rows, |text| String::from_utf8_lossy(text.data()).into()))
});

pub const ANY_TYPE: Types = Types(|chunk, pages, rows| match chunk.column_type() {
    Type::INT64 => Some(leaves::<Int64Type>(chunk, pages, rows, Value::from)),
    Type::INT32 => Some(leaves::<Int32Type>(chunk, pages, rows, Value::from)),
    Type::DOUBLE => Some(leaves::<DoubleType>(chunk, pages, rows, Value::from)),
    Type::FLOAT => Some(leaves::<FloatType>(chunk, pages, rows, Value::from)),
    Type::BOOLEAN => Some(leaves::<BoolType>(chunk, pages, rows, Value::from)),
    _ => TEXT_ONLY.0(chunk, pages, rows),
});

/// One value for each of `rows`, counted from the first page given. A repeated column gives flat lists.
pub fn decode(chunk: &ColumnChunkMetaData, pages: Bytes, rows: Range<usize>, types: Types) -> Result<Vec<Value>> {
    let as_given = ColumnChunkMetaData::builder(chunk.column_descr_ptr()).set_compression(Compression::UNCOMPRESSED);
    let as_given = as_given.set_total_compressed_size(pages.len() as i64).set_data_page_offset(0).build()?;
    let pages = SerializedPageReader::new(Arc::new(pages), &as_given, rows.end, None)?;
    let column = chunk.column_descr();
    let levels = [column.max_rep_level() > 0, column.max_def_level() > 0];
    let is_text = chunk.column_type() == Type::BYTE_ARRAY;
    let pages = Unpacked { pages, codec: chunk.compression_codec(), levels, is_text, has_dictionary: false };
    let Some(leaves) = types.0(chunk, pages, rows.clone()) else { return Ok(vec![Value::Null; rows.len()]) };
    let (values, defined, repeated) = leaves?;
    if column.max_def_level() == 0 {
        return Ok(values);
    }
    let mut values = values.into_iter();
    let mut rows = Vec::new();
    for (index, level) in defined.into_iter().enumerate() {
        let value = (level == column.max_def_level()).then(|| values.next()).flatten();
        match (repeated.get(index), rows.last_mut()) {
            (None, _) => rows.push(value.unwrap_or_default()),
            (Some(1..), Some(Value::Array(list))) => list.extend(value),
            _ => rows.push(value.into_iter().collect()),
        }
    }
    Ok(rows)
}
