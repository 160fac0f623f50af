//! Decodes one column's pages into values.

use super::pages::{Unpacked, fault};
use crate::error::Damage;
use bytes::Bytes;
use parquet::basic::Type;
use parquet::column::reader::ColumnReaderImpl;
use parquet::data_type::{
    BoolType, ByteArrayType, DataType, DoubleType, FloatType, Int32Type, Int64Type,
};
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use serde_json::Value;
use std::ops::Range;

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
    let (read, ..) = reader.read_records(
        rows.len(),
        Some(&mut defined),
        Some(&mut repeated),
        &mut values,
    )?;
    if read < rows.len() {
        return Err(fault(Damage::EndsEarly));
    }
    Ok((values.into_iter().map(value).collect(), defined, repeated))
}

/// The column types that can be read. Each type adds much code, and the datasets have only text.
#[derive(Clone, Copy)]
pub struct Types(fn(&ColumnChunkMetaData, Unpacked, Range<usize>) -> Option<Result<Leaves>>);

/// Reads only text, and so links no other decoder.
pub const TEXT_ONLY: Types = Types(|chunk, pages, rows| {
    let is_text = chunk.column_type() == Type::BYTE_ARRAY;
    is_text.then(|| {
        leaves::<ByteArrayType>(chunk, pages, rows, |text| {
            String::from_utf8_lossy(text.data()).into()
        })
    })
});

/// Reads only dates and numbers.
pub const DATES_AND_NUMBERS: Types = Types(|chunk, pages, rows| match chunk.column_type() {
    Type::INT32 => Some(leaves::<Int32Type>(chunk, pages, rows, Value::from)),
    Type::DOUBLE => Some(leaves::<DoubleType>(chunk, pages, rows, Value::from)),
    _ => None,
});

/// Reads columns of every type.
pub const ANY_TYPE: Types = Types(|chunk, pages, rows| match chunk.column_type() {
    Type::INT64 => Some(leaves::<Int64Type>(chunk, pages, rows, Value::from)),
    Type::FLOAT => Some(leaves::<FloatType>(chunk, pages, rows, Value::from)),
    Type::BOOLEAN => Some(leaves::<BoolType>(chunk, pages, rows, Value::from)),
    Type::BYTE_ARRAY => TEXT_ONLY.0(chunk, pages, rows),
    _ => DATES_AND_NUMBERS.0(chunk, pages, rows),
});

/// One value for each of `rows`, counted from the first page given. A repeated column gives flat
/// lists.
pub fn decode(
    chunk: &ColumnChunkMetaData,
    pages: Bytes,
    rows: Range<usize>,
    types: Types,
) -> Result<Vec<Value>> {
    let column = chunk.column_descr();
    let pages = Unpacked::new(chunk, pages, rows.end)?;
    let Some(leaves) = types.0(chunk, pages, rows.clone()) else {
        return Ok(vec![Value::Null; rows.len()]);
    };
    let (values, defined, repeated) = leaves?;
    if column.max_def_level() == 0 {
        return Ok(values);
    }
    let mut values = values.into_iter();
    let mut rows = Vec::new();
    for (index, level) in defined.into_iter().enumerate() {
        let value = (level == column.max_def_level())
            .then(|| values.next())
            .flatten();
        match (repeated.get(index), rows.last_mut()) {
            (None, _) => rows.push(value.unwrap_or_default()),
            (Some(1..), Some(Value::Array(list))) => list.extend(value),
            _ => rows.push(value.into_iter().collect()),
        }
    }
    Ok(rows)
}
