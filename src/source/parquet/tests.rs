use super::*;
use crate::demo::write_table;
use crate::testing::letter_rows;
use parquet::basic::{Compression, GzipLevel, ZstdLevel};
use parquet::file::properties::{WriterProperties, WriterVersion};
use pollster::block_on;
use std::io::Cursor;

#[test]
fn reads_columns_and_single_cells_under_every_codec() {
    let codecs = [
        Compression::UNCOMPRESSED,
        Compression::SNAPPY,
        Compression::GZIP(GzipLevel::default()),
        Compression::ZSTD(ZstdLevel::default()),
    ];
    let rows = letter_rows(25);
    for (codec, indexed) in codecs.into_iter().flat_map(|codec| [(codec, true), (codec, false)]) {
        let properties = WriterProperties::builder()
            .set_compression(codec)
            .set_writer_version(if indexed { WriterVersion::PARQUET_1_0 } else { WriterVersion::PARQUET_2_0 })
            .set_statistics_enabled(parquet::file::properties::EnabledStatistics::None)
            .set_offset_index_disabled(!indexed)
            .set_write_batch_size(2)
            .set_data_page_row_count_limit(2);
        let bytes = write_table(&rows, 10, properties.build()).unwrap();
        let file = Local::new("t.parquet", bytes.len() as u64, Cursor::new(bytes));
        let table = block_on(Parquet::open(&file)).unwrap();
        let read = block_on(table.rows(&file, &|path| path[0] != "question", TEXT_ONLY)).unwrap();
        assert_eq!((read.len(), &read[24]["choices"], &read[24]["question"]), (25, &rows[24]["choices"], &Value::Null));
        for (row, wanted) in rows.iter().enumerate() {
            let cell = block_on(table.locate(&file, "question", row)).unwrap();
            assert_eq!(
                (&block_on(cell.read(&file)).unwrap(), cell.parts.len()),
                (&wanted["question"], 1 + usize::from(indexed))
            );
        }
    }
}

#[test]
fn a_cut_file_is_an_error() {
    let bytes = write_table(&letter_rows(3), 10, WriterProperties::default()).unwrap();
    for part in [&bytes[..bytes.len() - 1], &bytes[bytes.len() - 20..], &[]] {
        assert!(block_on(Parquet::open(&Local::new("t.parquet", part.len() as u64, Cursor::new(part)))).is_err());
    }
}

#[test]
fn no_single_damaged_byte_panics() {
    let whole = include_bytes!("../../../tests/fixtures/lighteval.parquet");
    let mut refused = 0;
    // The first third holds the pages; the rest is the footer.
    for (at, byte) in (4..whole.len() / 3).flat_map(|at| [0, 2, 8, 255].map(|byte| (at, byte))) {
        let mut bytes = whole.to_vec();
        bytes[at] = byte;
        let file = Local::new("t.parquet", bytes.len() as u64, Cursor::new(bytes));
        refused += usize::from(
            block_on(async { Parquet::open(&file).await?.rows(&file, &|_| true, ANY_TYPE).await }).is_err(),
        );
    }
    assert!(refused > 100);
}
