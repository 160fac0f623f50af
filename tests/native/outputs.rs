//! What the command line makes of scored runs: tables, submissions, and gates for CI.

use crate::support::{Outcome, json_lines, run, workplace};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder with a run that is right, one that fails a question, one that fails half of them, and
/// one in which half the requests failed.
fn with_runs() -> TempDir {
    let place = workplace();
    let bank = json_lines(place.path().join("bank.jsonl"));
    for (name, every, wrong) in [
        ("right", 1000, json!("")),
        ("near", 100, json!("ANSWER: -987")),
        ("half", 2, json!("ANSWER: -987")),
        ("broken", 2, Value::Null),
    ] {
        let line = |(question, nth): (&Value, usize)| {
            let gold = &question["eval"]["expected_value"];
            let items = gold.as_array().cloned().unwrap_or(vec![gold.clone()]);
            let items: Vec<_> = items.iter().map(vitalscope_text::json::plain).collect();
            let mut row =
                json!({"id": question["id"], "answer": format!("ANSWER: {}", items.join("; "))});
            if nth % every == 0 {
                row["answer"] = wrong.clone();
                row["error"] = json!(wrong.is_null());
            }
            format!("{row}\n")
        };
        let lines: String = bank.iter().zip(1..).map(line).collect();
        std::fs::write(place.path().join(format!("{name}.jsonl")), lines).unwrap();
    }
    place
}

fn on_bank(place: &TempDir, arguments: &str) -> Outcome {
    run(place.path(), &format!("{arguments} --questions bank.jsonl"))
}

#[test]
fn gates_fail_on_a_low_score_and_on_a_real_regression_only() {
    let place = with_runs();
    for (arguments, wanted) in [
        ("right.jsonl --fail-under 100", 0),
        ("half.jsonl --fail-under 80", 1),
        ("broken.jsonl --fail-under 80", 1),
        ("half.jsonl --fail-under 0.8", 2),
        ("near.jsonl --baseline right.jsonl", 0),
        ("right.jsonl --baseline right.jsonl", 0),
        ("right.jsonl --baseline half.jsonl", 0),
        ("half.jsonl --baseline right.jsonl", 1),
        ("broken.jsonl --baseline right.jsonl", 1),
    ] {
        let (status, _, errors) = on_bank(&place, &format!("score {arguments}"));
        assert_eq!(status, wanted, "{arguments}: {errors}");
    }
}

#[test]
fn compare_marks_the_differences_that_are_real_in_each_format() {
    let place = with_runs();
    let table = |format| {
        on_bank(
            &place,
            &format!("compare right.jsonl near.jsonl half.jsonl --format {format}"),
        )
        .1
    };
    for (format, dagger) in [("text", "†"), ("markdown", "†"), ("latex", "\\dag")] {
        let table = table(format);
        let is_real = |name| {
            table
                .lines()
                .find(|line| line.contains(name))
                .unwrap()
                .contains(dagger)
        };
        assert_eq!(
            ["right", "near", "half"].map(is_real),
            [false, false, true],
            "{table}"
        );
    }
    assert_eq!(table("csv").lines().count(), 4);
}

#[test]
fn a_score_is_written_as_csv_markdown_and_latex() {
    let place = with_runs();
    let written = |format| on_bank(&place, &format!("score right.jsonl --format {format}")).1;
    assert_eq!(written("csv").matches("\n\"user900").count(), 126);
    assert!(
        written("markdown").starts_with("| Slice |") && written("markdown").contains("| 100.0")
    );
    assert!(written("latex").starts_with("\\begin{table}"));
}

#[test]
fn a_submission_has_only_ids_and_answers_and_never_replaces_its_source() {
    let place = with_runs();
    assert_eq!(
        on_bank(
            &place,
            "submission broken.jsonl right.jsonl --out clean.jsonl"
        )
        .0,
        0
    );
    let read = |name| json_lines(place.path().join(name));
    assert_eq!(read("clean.jsonl"), read("right.jsonl"));
    let (status, lines, _) = on_bank(&place, "submission broken.jsonl");
    assert_eq!((status, lines.lines().count()), (1, 63));
    assert_eq!(
        on_bank(&place, "submission half.jsonl --out ./half.jsonl").0,
        2
    );
}

#[test]
fn completions_name_the_commands() {
    let (status, script, _) = run(workplace().path(), "completions fish");
    assert!(status == 0 && script.contains("fail-under") && script.contains("submission"));
}
