//! A column's pages as the crate is given them. Its own zstd needs a C compiler for wasm, so it is
//! told that they are uncompressed, and they are unpacked here in pure Rust.

use super::{MAX_PAGE_BYTES, vet};
use crate::error::Damage;
use crate::unpack;
use bytes::Bytes;
use parquet::basic::{Compression, CompressionCodec};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::ColumnDescPtr;
use std::io::{self, Read};
use std::sync::Arc;
use vitalscope_message::Size;

pub struct Unpacked {
    pages: SerializedPageReader<Bytes>,
    codec: CompressionCodec,
    column: ColumnDescPtr,
    has_dictionary: bool,
}

/// Passes our own finding through the crate, which knows only its own errors.
pub fn fault(damage: Damage) -> ParquetError {
    ParquetError::External(Box::new(damage))
}

impl From<ParquetError> for Damage {
    fn from(error: ParquetError) -> Self {
        if let ParquetError::External(cause) = &error
            && let Some(damage) = cause.downcast_ref::<Self>()
        {
            return damage.clone();
        }
        Self::other(error.to_string())
    }
}

impl Unpacked {
    pub fn new(chunk: &ColumnChunkMetaData, pages: Bytes, rows: usize) -> Result<Self> {
        let as_given = ColumnChunkMetaData::builder(chunk.column_descr_ptr())
            .set_compression(Compression::UNCOMPRESSED)
            .set_total_compressed_size(pages.len() as i64)
            .set_data_page_offset(0)
            .build()?;
        let pages = SerializedPageReader::new(Arc::new(pages), &as_given, rows, None)?;
        Ok(Self {
            pages,
            codec: chunk.compression_codec(),
            column: chunk.column_descr_ptr(),
            has_dictionary: false,
        })
    }

    fn unpack(&self, packed: &Bytes) -> Result<Bytes> {
        let too_large = || {
            fault(Damage::LargerThan {
                size: Size(MAX_PAGE_BYTES as u64),
            })
        };
        let stream: Box<dyn Read> = match self.codec {
            _ if packed.is_empty() => return Ok(Bytes::new()),
            CompressionCodec::UNCOMPRESSED => return Ok(packed.clone()),
            CompressionCodec::SNAPPY
                if snap::raw::decompress_len(packed).map_err(io::Error::from)? > MAX_PAGE_BYTES =>
            {
                return Err(too_large());
            }
            CompressionCodec::SNAPPY => {
                return Ok(snap::raw::Decoder::new()
                    .decompress_vec(packed)
                    .map_err(io::Error::from)?
                    .into());
            }
            CompressionCodec::GZIP => Box::new(flate2::read::MultiGzDecoder::new(&packed[..])),
            CompressionCodec::ZSTD => Box::new(unpack::Zstd::new(&packed[..])),
            other => {
                return Err(fault(Damage::UnknownCodec {
                    codec: format!("{other:?}"),
                }));
            }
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
        let Some(mut page) = self.pages.get_next_page()? else {
            return Ok(None);
        };
        match &mut page {
            Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. } => {
                *buf = self.unpack(buf)?
            }
            Page::DataPageV2 {
                buf,
                def_levels_byte_len,
                rep_levels_byte_len,
                is_compressed: true,
                ..
            } => {
                // The levels of such a page stand uncompressed before its values.
                let levels = (def_levels_byte_len.saturating_add(*rep_levels_byte_len) as usize)
                    .min(buf.len());
                *buf = [&buf[..levels], &self.unpack(&buf.slice(levels..))?]
                    .concat()
                    .into();
            }
            Page::DataPageV2 { .. } => {}
        }
        self.has_dictionary |= page.is_dictionary_page();
        vet::make_safe(&mut page, &self.column, self.has_dictionary)
            .ok_or_else(|| fault(Damage::DamagedPage))?;
        Ok(Some(page))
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
