//! Reading Parquet in every codec and encoding, and refusing it when it is damaged.

use super::*;
use parquet::basic::{Compression, GzipLevel, ZstdLevel};
use parquet::file::properties::{WriterProperties, WriterVersion};
use parquet::file::reader::{FileReader, SerializedFileReader};
use pollster::block_on;
use serde_json::json;
use std::io::Cursor;
use std::panic::catch_unwind;

const SCHEMA: &str = "message table {
    required binary question (STRING);
    required group choices { required binary A (STRING); }
}";

fn text_rows(count: usize) -> Vec<Value> {
    let row = |n| json!({"question": format!("prompt {n}"), "choices": {"A": format!("A{n}")}});
    (0..count).map(row).collect()
}

#[test]
fn reads_columns_and_single_cells_under_every_codec() {
    let codecs = [
        Compression::UNCOMPRESSED,
        Compression::SNAPPY,
        Compression::GZIP(GzipLevel::default()),
        Compression::ZSTD(ZstdLevel::default()),
    ];
    let rows = text_rows(25);
    for (codec, indexed) in codecs
        .into_iter()
        .flat_map(|codec| [(codec, true), (codec, false)])
    {
        let properties = WriterProperties::builder()
            .set_compression(codec)
            .set_writer_version(if indexed {
                WriterVersion::PARQUET_1_0
            } else {
                WriterVersion::PARQUET_2_0
            })
            .set_statistics_enabled(parquet::file::properties::EnabledStatistics::None)
            .set_offset_index_disabled(!indexed)
            .set_write_batch_size(2)
            .set_data_page_row_count_limit(2);
        let bytes = write_text_table(SCHEMA, &rows, 10, properties.build()).unwrap();
        let file = Local::new("t.parquet", bytes.len() as u64, Cursor::new(bytes));
        let table = block_on(Parquet::open(&file)).unwrap();
        let read = block_on(table.rows(&file, &|path| path[0] != "question", TEXT_ONLY)).unwrap();
        assert_eq!(
            (read.len(), &read[24]["choices"], &read[24]["question"]),
            (25, &rows[24]["choices"], &Value::Null)
        );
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
    let bytes = write_text_table(SCHEMA, &text_rows(3), 10, WriterProperties::default()).unwrap();
    for part in [&bytes[..bytes.len() - 1], &bytes[bytes.len() - 20..], &[]] {
        assert!(
            block_on(Parquet::open(&Local::new(
                "t.parquet",
                part.len() as u64,
                Cursor::new(part)
            )))
            .is_err()
        );
    }
}

fn all_rows(bytes: &[u8]) -> Result<Vec<Value>> {
    let file = Local::new("t.parquet", bytes.len() as u64, Cursor::new(bytes));
    block_on(async {
        Parquet::open(&file)
            .await?
            .rows(&file, &|_| true, ANY_TYPE)
            .await
    })
}

/// pyarrow wrote this, with each column in the encoding that it is named after.
const ENCODINGS: &[u8] = include_bytes!("../../../../tests/fixtures/encodings.parquet");

#[test]
fn reads_the_rarer_encodings() {
    let row = |n: i64| {
        json!({
            "delta_byte_array": format!("user_{n}"), "delta_length_byte_array": (n % 7 != 3).then(|| "步".repeat(n as usize % 3)),
            "delta_binary_packed": n * n * (1 - n % 2 * 2), "delta_binary_packed_32": if n == 9 { i32::MIN } else { i32::MAX },
            "byte_stream_split": n as f64 / 4.0, "rle": n % 3 == 0,
        })
    };
    assert_eq!(
        all_rows(ENCODINGS).unwrap(),
        (0..40).map(row).collect::<Vec<_>>()
    );
}

/// Each copy of a file that has one byte of its pages changed.
fn damaged_copies(whole: &[u8]) -> Vec<Vec<u8>> {
    let footer = u32::from_le_bytes(*whole[whole.len() - 8..].first_chunk().unwrap()) as usize + 8;
    let mut copies = Vec::new();
    for at in 4..whole.len() - footer {
        for byte in [0, 2, 8, 255] {
            let mut copy = whole.to_vec();
            copy[at] = byte;
            copies.push(copy);
        }
    }
    copies
}

#[test]
fn no_single_damaged_byte_panics() {
    for whole in [
        ENCODINGS,
        include_bytes!("../../../../tests/fixtures/lighteval.parquet"),
    ] {
        let copies = damaged_copies(whole);
        assert!(copies.iter().filter(|copy| all_rows(copy).is_err()).count() > 100);
    }
}

/// Once this fails, `vet.rs` and `encodings.rs` can go.
#[test]
fn the_crate_by_itself_panics_on_a_damaged_page() {
    let read_by_the_crate = |bytes: Vec<u8>| {
        let reader = SerializedFileReader::new(Bytes::from(bytes)).unwrap();
        let rows = reader.get_row_iter(None).unwrap();
        rows.take_while(Result::is_ok).count()
    };
    assert_eq!(read_by_the_crate(ENCODINGS.into()), 40);
    let mut copies = damaged_copies(ENCODINGS).into_iter();
    assert!(copies.any(|copy| catch_unwind(|| read_by_the_crate(copy)).is_err()));
}
