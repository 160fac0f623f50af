//! Writes rows of text as a Parquet table, for a demo and for tests.

use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use serde_json::Value;
use vitalscope_text::json;

/// `schema` is in Parquet's own notation, and each of its columns is a required string.
pub fn write_text_table(
    schema: &str,
    rows: &[Value],
    group_size: usize,
    properties: WriterProperties,
) -> Result<Vec<u8>> {
    let mut writer = SerializedFileWriter::new(
        Vec::new(),
        parse_message_type(schema)?.into(),
        properties.into(),
    )?;
    let paths: Vec<_> = writer
        .schema_descr()
        .columns()
        .iter()
        .map(|column| format!("/{}", column.path().parts().join("/")))
        .collect();
    for rows in rows.chunks(group_size) {
        let mut group = writer.next_row_group()?;
        for path in &paths {
            let Some(mut column) = group.next_column()? else {
                break;
            };
            let values: Vec<_> = rows
                .iter()
                .map(|row| ByteArray::from(row.pointer(path).map_or("", json::string)))
                .collect();
            column
                .typed::<ByteArrayType>()
                .write_batch(&values, None, None)?;
            column.close()?;
        }
        group.close()?;
    }
    writer.into_inner()
}
