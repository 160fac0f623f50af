//! Writes a table of typed columns, for a pack's tracks and for exports.

use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int32Type};
use parquet::errors::Result;
use parquet::file::properties::{WriterProperties, WriterPropertiesBuilder};
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;
use serde::{Deserialize, Serialize};

/// A column's values, each of which may be missing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Column {
    /// Text. In every column None is a missing value.
    Text(Vec<Option<String>>),
    /// Numbers.
    Number(Vec<Option<f64>>),
    /// In days since 1970-01-01.
    Date(Vec<Option<i32>>),
    /// True or false.
    Flag(Vec<Option<bool>>),
}

/// Named columns of one length.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table(pub Vec<(String, Column)>);

fn write_values<T: DataType>(
    writer: &mut SerializedColumnWriter,
    values: impl Iterator<Item = Option<T::T>>,
) -> Result<()> {
    let (mut present, mut levels) = (Vec::new(), Vec::new());
    for value in values {
        levels.push(i16::from(value.is_some()));
        present.extend(value);
    }
    writer
        .typed::<T>()
        .write_batch(&present, Some(&levels), None)?;
    Ok(())
}

impl Column {
    fn field(&self, name: &str) -> Result<Type> {
        let (physical, logical) = match self {
            Self::Text(_) => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
            Self::Number(_) => (Physical::DOUBLE, None),
            Self::Date(_) => (Physical::INT32, Some(LogicalType::Date)),
            Self::Flag(_) => (Physical::BOOLEAN, None),
        };
        Type::primitive_type_builder(name, physical)
            .with_logical_type(logical)
            .with_repetition(Repetition::OPTIONAL)
            .build()
    }

    fn write(&self, writer: &mut SerializedColumnWriter) -> Result<()> {
        match self {
            Self::Text(texts) => {
                let bytes = texts
                    .iter()
                    .map(|text| text.as_deref().map(ByteArray::from));
                write_values::<ByteArrayType>(writer, bytes)
            }
            Self::Number(numbers) => write_values::<DoubleType>(writer, numbers.iter().copied()),
            Self::Date(days) => write_values::<Int32Type>(writer, days.iter().copied()),
            Self::Flag(flags) => write_values::<BoolType>(writer, flags.iter().copied()),
        }
    }
}

impl Table {
    /// The same with a further column.
    pub fn with(mut self, name: &str, column: Column) -> Self {
        self.0.push((name.into(), column));
        self
    }

    /// The usual settings. Only a native build can compress.
    pub fn properties() -> WriterPropertiesBuilder {
        let builder = WriterProperties::builder();
        #[cfg(not(target_arch = "wasm32"))]
        let builder =
            builder.set_compression(parquet::basic::Compression::GZIP(Default::default()));
        builder
    }

    /// The content of its Parquet file.
    pub fn to_parquet(&self, properties: WriterPropertiesBuilder) -> Result<Vec<u8>> {
        let fields = self
            .0
            .iter()
            .map(|(name, column)| Ok(column.field(name)?.into()));
        let schema = Type::group_type_builder("table")
            .with_fields(fields.collect::<Result<_>>()?)
            .build()?;
        let mut file =
            SerializedFileWriter::new(Vec::new(), schema.into(), properties.build().into())?;
        let mut group = file.next_row_group()?;
        for (_, column) in &self.0 {
            if let Some(mut writer) = group.next_column()? {
                column.write(&mut writer)?;
                writer.close()?;
            }
        }
        group.close()?;
        file.into_inner()
    }
}
