//! `vitalscope make esl`, and made banks by name.

use crate::support::{json_lines, report, run, write_lines};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

const FIRST: &str = "data/made-7/user001-made7-v1_AT_demo";
const BANK: &str = "data/made-7/questions.jsonl";

fn make(folder: &Path, arguments: &str) {
    let (status, _, errors) = run(folder, &format!("make esl {arguments}"));
    assert_eq!(status, 0, "{errors}");
}

fn right_reply(line: &Value) -> Value {
    let gold = &line["eval"]["expected_value"];
    let items = gold.as_array().cloned().unwrap_or(vec![gold.clone()]);
    let items = items
        .iter()
        .map(|item| item.as_str().map_or(item.to_string(), String::from));
    json!({"id": line["id"], "answer": format!("ANSWER: {}", Vec::from_iter(items).join("; "))})
}

#[test]
fn the_folder_and_the_name_are_one_bank_that_shards_add_up_to() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    make(folder, "a --seed 7 --people 2");
    make(folder, "b --seed 7 --people 1 --first-person 3");
    let read = |path: String| fs::read_to_string(folder.join(path)).unwrap();
    let named = run(folder, "export bank --questions esl/made-7").1;
    assert!(named.starts_with(&(read(format!("a/{BANK}")) + &read(format!("b/{BANK}")))));
    assert_eq!(named.lines().count(), 2000);

    let manifest: Value = read("a/manifest.json".into()).parse().unwrap();
    assert_eq!(
        manifest["batches"]["made-7"]["users"][1],
        "user002-made7-v1_AT_demo"
    );
    assert_eq!(
        run(folder, "export events --record esl/made-7/user001-made7-v1").1,
        run(folder, &format!("export events --record a/{FIRST}")).1
    );

    write_lines(
        folder.join("run.jsonl"),
        json_lines(folder.join("a").join(BANK))
            .iter()
            .map(right_reply),
    );
    let (from_file, from_ids) = (
        report(folder, &format!("--questions a/{BANK} run.jsonl")),
        report(folder, "run.jsonl"),
    );
    assert_eq!(
        [&from_file["total"]["score"], &from_ids["total"]["score"]],
        [1.0, 0.1]
    );
    assert!(from_file["practice"] == true && from_file["total"]["estimate"] == false);
    for command in [
        "score run.jsonl",
        "score --format latex run.jsonl",
        "compare --format csv run.jsonl run.jsonl",
    ] {
        let (_, output, errors) = run(folder, &format!("{command} --questions a/{BANK}"));
        assert!(
            output.contains("practice data made by Vitalscope"),
            "{command}: {errors}"
        );
    }
}

#[test]
fn a_run_on_practice_data_is_never_said_to_be_for_upload() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    make(folder, ". --seed 7 --people 1");
    let replies = json_lines(folder.join(BANK));
    write_lines(folder.join("run.jsonl"), replies.iter().map(right_reply));
    let (status, output, _) = run(folder, &format!("check --questions {BANK} run.jsonl"));
    assert_eq!(status, 0);
    assert!(
        output.contains("The checks found nothing wrong."),
        "{output}"
    );
}

#[test]
fn slips_are_named_in_the_account_on_request_from_the_records_beside_the_bank() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    // No name gives this person, so the record can only come from the folder.
    make(folder, ". --seed 7 --people 1 --years 2");
    let questions = json_lines(folder.join(BANK));
    let with_sign_turned = |line: &Value| match line["eval"]["expected_value"].as_f64() {
        Some(gold) => json!({"id": line["id"], "answer": format!("ANSWER: {}", -gold)}),
        None => right_reply(line),
    };
    write_lines(
        folder.join("run.jsonl"),
        questions.iter().map(with_sign_turned),
    );
    let account = |flag: &str| {
        let report = report(folder, &format!("--questions {BANK} run.jsonl {flag}"));
        let lost = report["lost"].as_array().unwrap().clone();
        let sum: f64 = lost
            .iter()
            .map(|loss| loss["points"].as_f64().unwrap())
            .sum();
        assert!((sum / 100.0 + report["total"]["score"].as_f64().unwrap() - 1.0).abs() < 1e-9);
        Vec::from_iter(lost.iter().map(|loss| loss["cause"].clone()))
    };
    assert_eq!(account(""), ["wrong"]);
    assert!(account("--slips").contains(&json!("swapped")));
}

#[test]
fn an_events_file_is_read_as_people_save_it_and_makes_another_person() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    make(folder, "own --seed 7 --people 1 --years 1");
    let events =
        fs::read_to_string(folder.join("own/data/made-7/user001-made7-v1-y1_AT_demo/events.json"))
            .unwrap();
    let saved = format!("\u{feff}{}", events.replace('\n', "\r\n"));
    fs::write(
        folder.join("utf16.json"),
        Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes)),
    )
    .unwrap();
    make(folder, "same --seed 7 --years 1 --events utf16.json");
    assert_eq!(
        json_lines(folder.join("same").join(BANK)),
        json_lines(folder.join("own").join(BANK))
    );

    fs::write(
        folder.join("edited.json"),
        events.replacen("\"duration_days\": 1,", "\"duration_days\": 30,", 1),
    )
    .unwrap();
    make(folder, "edited --seed 7 --years 1 --events edited.json");
    write_lines(
        folder.join("run.jsonl"),
        json_lines(folder.join("edited").join(BANK))
            .iter()
            .map(right_reply),
    );
    let (status, _, errors) = run(folder, "score run.jsonl");
    assert!(
        status == 2 && errors.contains("Bring the bank's file"),
        "{errors}"
    );
}

#[test]
fn a_bad_request_is_refused_with_its_cure_and_writes_nothing() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    fs::create_dir(folder.join("taken")).unwrap();
    fs::write(folder.join("taken/notes.txt"), "mine").unwrap();
    fs::write(folder.join("cut.json"), "[{\"event_id\":").unwrap();
    fs::write(folder.join("bare.json"), "[{\"event_id\": \"a\"}]").unwrap();
    for (arguments, cure) in [
        ("taken", "Name a new folder"),
        ("cut.json", "Name a new folder"),
        ("new --people 0", "from 1 to 100000"),
        ("new --people 100001", "from 1 to 100000"),
        ("new --first-person 4294967295", "--first-person"),
        ("new --years 6", "1..=5"),
        ("new --events cut.json", "line 1 column 13"),
        (
            "new --events bare.json",
            "bare.json, event 1: event_type must be one of",
        ),
        ("new --events bare.json --people 2", "Leave out --people"),
        ("new --events absent.json", "absent.json"),
    ] {
        let (status, _, errors) = run(folder, &format!("make esl --seed 7 {arguments}"));
        assert!(
            status == 2 && errors.contains(cure),
            "{arguments}: {errors}"
        );
    }
    assert!(
        !folder.join("new").exists() && fs::read_dir(folder.join("taken")).unwrap().count() == 1
    );
}
