//! Reading files, however they are laid out, packed or damaged.

mod grouping;
mod tools;
mod traces;

use super::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use std::io::Write;
use vitalscope_message::Kind;
use vitalscope_model::{Flaw, Format};
use vitalscope_source::Input;

/// Knows the ids and the answer lines that these tests use.
pub(crate) const SETUP: Setup = Setup {
    is_question_id: |text| text.contains("_AT_demo") && !text.trim().contains(' '),
    benchmark_of: |id| {
        ["_AT_demo", "Pop_"]
            .into_iter()
            .find(|mark| id.contains(mark))
    },
    needs_retry: |reply| reply.text.is_empty(),
    states_answer: |text| {
        text.lines()
            .any(|line| line.to_lowercase().starts_with("answer:"))
    },
    binary_readers: Some(&BINARY_READERS),
};

fn read_files(files: &[(&str, &[u8])]) -> Result<Contents, ReadError> {
    read(
        files
            .iter()
            .map(|(name, bytes)| Input::bytes(name, bytes.to_vec()))
            .collect(),
        &Fields::default(),
        SETUP,
    )
}

/// Under a name that gives nothing away.
fn read_one(content: impl AsRef<[u8]>) -> Result<Contents, ReadError> {
    read_files(&[("file.bin", content.as_ref())])
}

fn pairs(predictions: &Contents) -> Vec<(&str, &str)> {
    predictions
        .replies
        .iter()
        .map(|reply| (&*reply.id, &*reply.text))
        .collect()
}

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

const PLAIN: &[&str] = &[
    "{\"id\":\"q1\",\"answer\":\"B\"}\n{\"id\":\"q2\",\"answer\":\"C\"}",
    "\u{feff}My run\r\n\r\n{\"ID\":\" q1 \",\"Answer\":\"B\"},\r\n{\"id\":\"q2\",\"answer\":\"C\"}\r\n",
    "[\n{\"id\":\"q1\",\"pred\":\"B\",\"answer\":\"J\"},\n{\"id\":\"q2\",\"pred\":\"C\",\"answer\":\"J\"}\n]",
    "{\n\"id\":\"q1\",\"answer\":\"B\"\n}\n{\n\"id\":\"q2\",\"answer\":\"C\"\n}",
    "```json\n[\n {\"id\":\"q1\",\"answer\":\"B\",},\n {\"id\":\"q2\",\"answer\":\"C\"},\n]\n```\n",
    "[\r{\"id\":\"q1\",\"answer\":\"B\"},\r{\"id\":\"q2\",\"answer\":\"C\"}\r]",
    "{\"id\":\"q0\",\n{\"id\":\"q1\",\"answer\":\"B\"}\n{\"id\":\"q2\",\"answer\":\"C\"}",
    r#"{"q1":"B","q2":"C"}"#,
    r#"{"id":{"0":"q1","1":"q2"},"prediction":{"0":"B","1":"C"}}"#,
    r#"{"id":["q1","q2"],"prediction":["B","C"]}"#,
    r#"{"0":{"id":"q1","prediction":"B"},"1":{"id":"q2","prediction":"C"}}"#,
    r#"{"columns":["id","prediction"],"index":[0,1],"data":[["q1","B"],["q2","C"]]}"#,
    r#"[["q1","B"],["q2","C"]]"#,
    r#"{"schema":{"fields":[]},"data":[{"index":0,"id":"q1","prediction":"B"},{"index":1,"id":"q2","prediction":"C"}]}"#,
    r#"{"prediction":{"q1":"B","q2":"C"}}"#,
    r#"{"q1":{"prediction":"B"},"q2":{"prediction":"C"}}"#,
    r#"{"benchmark":"eslbench","dataset":"b","results":[{"id":"q1","answer":"B"},{"id":"q2","answer":"C"}]}"#,
    r#"{"accuracy":0,"details":[{"id":"q1","pred":"B","answer":"J"},{"id":"q2","pred":"C","answer":"J"}]}"#,
    ",id,prediction\n0,q1,B\n1,q2,C\n",
    "Run 3, March\n\n Question ID ; ANSWER \r\nq1; B\r\n;\r\nq2;\"C\"\r\n",
    "```csv\nid,answer\nq1,B\nq2,C\n```\n",
    "id,answer\rq1,B\rq2,\"C\"\r",
    "id\tresponse\tanswer\nq1\tB\tJ\nq2\tC\tJ\n",
];

#[test]
fn every_plain_layout_gives_the_same_replies_however_it_is_packed() {
    for content in PLAIN {
        let bytes = content.as_bytes();
        let utf16 = content.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for packed in [
            bytes.to_vec(),
            utf16,
            gzipped(bytes),
            gzipped(&zipped(&[("__MACOSX/x", b"\0"), ("a/run", bytes)])),
        ] {
            assert_eq!(
                pairs(&read_one(packed).unwrap()),
                [("q1", "B"), ("q2", "C")],
                "{content}"
            );
        }
    }
}

#[test]
fn answers_may_be_any_json_and_a_bad_line_costs_only_itself() {
    let file = "{\"id\":\"a\",\"answer\":1.5}\n{\"id\":\"b\",\"answer\":[\"x\u{2028}\",2]}\n{\"id\":\"c\",\"ans\n{\"id\":\"d\",\"answer\":NaN}\n\
        {\"id\":\"e\",\"abstain\":true}\n{\"id\":\"f\",\"error\":true}\n{\"answer\":true}";
    let found = read_one(file).unwrap();
    assert_eq!(pairs(&found)[..2], [("a", "1.5"), ("b", "x\u{2028}; 2")]);
    let flaws: Vec<_> = found
        .replies
        .iter()
        .filter_map(|reply| reply.flaw)
        .collect();
    assert_eq!(
        flaws,
        [
            Flaw::NotText,
            Flaw::NotText,
            Flaw::Absent,
            Flaw::Absent,
            Flaw::Failed
        ]
    );
    assert_eq!(
        found
            .skipped
            .iter()
            .map(|problem| problem.line)
            .collect::<Vec<_>>(),
        [3, 7]
    );
}

#[test]
fn lines_are_counted_as_an_editor_counts_them() {
    for ending in ["\n", "\r\n"] {
        let found =
            read_one("id,answer\nq1,\"two\nlines\"\n\nq2,a,b\nq3,C\n".replace('\n', ending))
                .unwrap();
        assert_eq!(
            (
                found.replies.iter().map(|reply| reply.line).collect(),
                found.skipped[0].line
            ),
            (vec![2, 6], 5),
            "{ending:?}"
        );
    }
}

#[test]
fn the_gold_is_never_taken_for_the_reply() {
    let found = read_one(
        "{\"id\":\"q1\",\"answer\":\"J\"}\n{\"id\":\"q2\",\"answer\":\"J\",\"output\":\"C\"}",
    )
    .unwrap();
    assert_eq!(pairs(&found), [("q1", ""), ("q2", "C")]);
    for bank in [
        r#"{"id":"q","question":"?","choices":{"A":"a"},"answer":"A"}"#,
        r#"{"id":"q","user":{},"eval":{}}"#,
        r#"{"mcqs":[],"user_histories":{}}"#,
    ] {
        assert!(
            read_one(bank)
                .unwrap_err()
                .to_string()
                .starts_with("is-a-bank"),
            "{bank}"
        );
    }
}

#[test]
fn asks_when_the_fields_are_not_clear() {
    let file = b"id,response,prediction\nq1,I pick B,B\n";
    assert_eq!(
        read_one(file).unwrap_err().kind(),
        Kind::Fields(vec!["id".into(), "response".into(), "prediction".into()])
    );
    let chosen = read(
        vec![Input::bytes("f", file.into())],
        &Fields {
            id: None,
            answer: Some("Response".into()),
            ..Fields::default()
        },
        SETUP,
    );
    assert_eq!(pairs(&chosen.unwrap()), [("q1", "I pick B")]);
    assert!(
        read_one(r#"[{"prediction":"B"}]"#)
            .unwrap_err()
            .to_string()
            .starts_with("no-id-field")
    );
}

#[test]
fn a_map_that_repeats_an_id_keeps_both() {
    assert_eq!(
        pairs(&read_one(r#"{"q1":"A","q1":"B"}"#).unwrap()),
        [("q1", "A"), ("q1", "B")]
    );
}

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

#[test]
fn a_summary_among_the_files_is_passed_over_and_named() {
    let found = read_files(&[
        ("results.json", br#"{"results":{},"configs":{}}"#),
        ("run", PLAIN[0].as_bytes()),
    ])
    .unwrap();
    assert!(
        found.replies.len() == 2
            && found.skipped[0].reason
                == ReadError::LmEvalResults {
                    file: "results.json".into()
                }
                .into()
    );
}

#[test]
fn limits_are_refused_by_name() {
    let nested = (0..5).fold(PLAIN[0].as_bytes().to_vec(), |bytes, _| gzipped(&bytes));
    let huge = Input {
        size: MAX_BYTES + 1,
        ..Input::bytes("file.bin", Vec::new())
    };
    for result in [
        read_one(nested),
        read_one("[".repeat(5000)),
        read(vec![huge], &Fields::default(), SETUP),
    ] {
        let error = result.unwrap_err();
        assert!(
            error.kind() == Kind::Limit && error.to_string().contains("file.bin"),
            "{error:?}"
        );
    }
}

#[test]
fn a_csv_cut_off_inside_a_quote_loses_that_reply_and_says_so() {
    let found = read_one("id,answer\nq1,\"B\"\nq2,\"I count\n12 days, so").unwrap();
    assert_eq!(
        (pairs(&found), found.skipped[0].line),
        (vec![("q1", "B")], 3)
    );
    assert_eq!(found.skipped[0].reason, LineFault::OpenQuote.into());
}

#[test]
fn stray_nuls_spoil_no_csv() {
    for file in [
        "id,answer\nq1,B\0\nq2,C\n".to_owned(),
        format!("id,answer\nq1,B\nq2,C\n{}", "\0".repeat(4096)),
    ] {
        assert_eq!(pairs(&read_one(file).unwrap()), [("q1", "B"), ("q2", "C")]);
    }
    assert!(
        read_one(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0\0\0\x01\x08").unwrap_err()
            == ReadError::NotText {
                file: "file.bin".into()
            }
    );
}

#[test]
fn a_cut_off_archive_is_called_that() {
    let run = PLAIN[0].repeat(50).into_bytes();
    let zstd =
        ruzstd::encoding::compress_to_vec(&run[..], ruzstd::encoding::CompressionLevel::Fastest);
    for archive in [zipped(&[("run", &run)]), gzipped(&run), zstd] {
        let error = read_one(&archive[..archive.len() / 2]).unwrap_err();
        assert_eq!(
            error,
            ReadError::ArchiveCutOff {
                file: "file.bin".into()
            }
        );
    }
}

#[test]
fn a_runs_other_files_are_passed_over() {
    let run = br#"{"id": "user1_AT_demo_Q1", "answer": "B"}"#;
    let found = read_files(&[
        ("config", br#"{"model": "m"}"#),
        ("costs", b"step,usd\n1,0.2\n"),
        ("run", run),
    ])
    .unwrap();
    assert_eq!(
        (pairs(&found), found.skipped.len()),
        (vec![("user1_AT_demo_Q1", "B")], 2)
    );
    assert_eq!(found.files[found.replies[0].file].name, "run");
}

proptest! {
    #[test]
    fn any_answers_survive_jsonl_and_csv(answers in prop::collection::vec("[a-z=\"](\\PC|[\n,;\t\"]){0,12}[a-z\"]", 1..6)) {
        let ids: Vec<_> = (0..answers.len()).map(|n| format!("user1_AT_demo_Q{n}")).collect();
        let wanted: Vec<_> = ids.iter().zip(&answers).map(|(id, answer)| (&**id, &**answer)).collect();
        let jsonl = lines(&wanted.iter().map(|(id, answer)| json!({"id": id, "answer": answer})).collect::<Vec<_>>());
        let csv: String = wanted.iter().map(|(id, answer)| format!("{id},\"{}\"\n", answer.replace('"', "\"\""))).collect();
        for file in [jsonl, format!("id,answer\n{csv}")] {
            let found = read_one(file).unwrap();
            prop_assert_eq!(&pairs(&found), &wanted);
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_by_name(sample in prop::sample::select(PLAIN), edits in prop::collection::vec((0..400usize, any::<u8>()), 1..4), packed: bool) {
        let mut bytes = if packed { zipped(&[("run", sample.as_bytes())]) } else { sample.into() };
        for (at, byte) in edits {
            let at = at % bytes.len();
            bytes[at] = byte;
        }
        match read_one(bytes) {
            Ok(found) => {
                prop_assert_eq!(found.files.iter().map(|file| file.replies).sum::<usize>(), found.replies.len());
                prop_assert!(found.replies.iter().all(|reply| reply.line > 0 && !reply.id.is_empty()));
                prop_assert!(found.skipped.iter().all(|problem| problem.file.contains("file.bin")));
            }
            Err(error) => prop_assert!(error.to_string().contains("file.bin")),
        }
    }
}
