//! A tidy table, as data frames take it through Arrow's C stream interface.

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{
    ArrayRef, BooleanArray, Date32Array, Float64Array, RecordBatch, RecordBatchIterator,
    StringArray,
};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use std::sync::Arc;
use vitalscope_message::{Error, Result};
use vitalscope_source::parquet::{self, Column};

#[pyclass(frozen, module = "vitalscope._native")]
pub struct Table(RecordBatch);

fn array(column: Column) -> ArrayRef {
    match column {
        Column::Text(texts) => Arc::new(StringArray::from(texts)),
        Column::Number(numbers) => Arc::new(Float64Array::from(numbers)),
        Column::Date(days) => Arc::new(Date32Array::from(days)),
        Column::Flag(flags) => Arc::new(BooleanArray::from(flags)),
    }
}

impl Table {
    pub fn new(table: parquet::Table) -> Result<Self> {
        let columns = table
            .0
            .into_iter()
            .map(|(name, column)| (name, array(column), true));
        RecordBatch::try_from_iter_with_nullable(columns)
            .map(Self)
            .map_err(Error::internal)
    }
}

#[pymethods]
impl Table {
    fn __len__(&self) -> usize {
        self.0.num_rows()
    }

    fn columns(&self) -> Vec<&String> {
        self.0
            .schema_ref()
            .fields()
            .iter()
            .map(|field| field.name())
            .collect()
    }

    /// A new stream each time, since a reader uses it up.
    fn stream<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let batches = RecordBatchIterator::new([Ok(self.0.clone())], self.0.schema());
        PyCapsule::new_with_value(
            py,
            FFI_ArrowArrayStream::new(Box::new(batches)),
            c"arrow_array_stream",
        )
    }
}
