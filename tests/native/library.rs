//! The library as another crate would use it.

use std::process::Command;
use vitalscope::{Bank, Run};

const BANK: &str = "tests/fixtures/bank.jsonl";
const RUN: &str = "tests/fixtures/run.jsonl";

#[test]
fn the_library_and_the_command_line_give_the_same_report() {
    let report = vitalscope::score(&Bank::open(BANK).unwrap(), &Run::open([RUN]).unwrap()).unwrap();
    let printed = Command::new(env!("CARGO_BIN_EXE_vitalscope"))
        .args(["score", "--json", "--questions", BANK, RUN])
        .output();
    assert_eq!(
        report.to_json() + "\n",
        String::from_utf8(printed.unwrap().stdout).unwrap()
    );
    assert_eq!(
        (report.is_estimate(), report.total_with_failures_as_zero()),
        (true, None)
    );
}

#[test]
fn a_run_on_other_questions_is_an_error_and_not_a_score_of_0() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("run.jsonl"),
        r#"{"id": "user7_AT_demo_Q7", "answer": "1"}"#,
    )
    .unwrap();
    let scored = vitalscope::score(
        &Bank::open(BANK).unwrap(),
        &Run::open([folder.path()]).unwrap(),
    );
    assert!(
        scored
            .err()
            .unwrap()
            .to_string()
            .starts_with("No reply matches")
    );
    assert!(
        Bank::open(RUN)
            .err()
            .unwrap()
            .to_string()
            .contains("run.jsonl is not a questions file")
    );
}
