//! Writes rows as the Parquet table that WearableQA publishes.

use crate::json;
use crate::wearableqa::LETTERS;
use parquet::data_type::{ByteArray, ByteArrayType};
use parquet::errors::Result;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use serde_json::Value;

pub fn write_table(
    rows: &[Value],
    group_size: usize,
    properties: WriterProperties,
) -> Result<Vec<u8>> {
    let columns = |names: &[&str]| {
        names
            .iter()
            .map(|name| format!("required binary {name} (STRING);"))
            .collect::<String>()
    };
    let choices: String = LETTERS
        .iter()
        .map(|letter| columns(&[&letter.to_string()]))
        .collect();
    let after = columns(&[
        "answer",
        "category",
        "reasoning_group",
        "signal",
        "grounding",
        "representation",
    ]);
    let schema = format!(
        "message table {{ {} required group choices {{ {choices} }} {after} }}",
        columns(&["id", "question"])
    );
    let mut writer = SerializedFileWriter::new(
        Vec::new(),
        parse_message_type(&schema)?.into(),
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
