//! `vitalscope make wearableqa`, and its banks by name.

use crate::support::server::Server;
use crate::support::{Outcome, RAW, command, demo, finish, report, run, write_lines};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

fn raw_file() -> Server {
    Server::new(|_, _| (200, fs::read(demo().join(RAW)).unwrap()))
}

/// Runs a command with that server as the only host.
fn online(folder: &Path, server: &Server, arguments: &str) -> Outcome {
    finish(
        command(folder, arguments)
            .env("HF_HUB_OFFLINE", "0")
            .env("HF_ENDPOINT", &server.url)
            .env("VITALSCOPE_RAW_URL", &server.url),
    )
}

fn questions(path: impl AsRef<Path>) -> Vec<Value> {
    let file: Value = fs::read_to_string(path).unwrap().parse().unwrap();
    file["mcqs"].as_array().unwrap().clone()
}

fn right_reply(question: &Value) -> Value {
    json!({"id": question["id"], "answer": question["gt_letter"]})
}

#[test]
fn the_file_and_the_name_are_one_bank_which_a_run_finds_by_its_ids() {
    let (place, server) = (tempfile::tempdir().unwrap(), raw_file());
    let folder = place.path();
    let (status, output, errors) = online(folder, &server, "make wearableqa made.json --seed 7");
    assert!(status == 0 && errors.contains("CC BY-NC 4.0"), "{errors}");
    assert!(output.contains("Robustness"), "{output}{errors}");

    write_lines(
        folder.join("run.jsonl"),
        questions(folder.join("made.json")).iter().map(right_reply),
    );
    let (_, by_ids, errors) = online(folder, &server, "score --json run.jsonl");
    assert!(errors.contains("wearableqa/made-7"), "{errors}");
    for report in [
        by_ids.parse().unwrap(),
        report(folder, "--questions made.json run.jsonl"),
    ] {
        assert!(report["total"]["score"] == 1.0 && report["practice"] == true);
    }
    assert_eq!(server.requests().len(), 1);

    let explained: Value = run(folder, "explain --json --questions made.json")
        .1
        .parse()
        .unwrap();
    let items = explained["items"].as_array().unwrap();
    assert!(items.len() > 20 && items.iter().all(|item| item["outcome"] == "agrees"));
}

#[test]
fn a_cohort_is_read_as_people_save_it() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    let clean = fs::read_to_string(demo().join(RAW)).unwrap();
    let saved = format!("\u{feff}{:#}", clean.parse::<Value>().unwrap()).replace('\n', "\r\n");
    let utf16 = Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes));
    let made = [
        ("clean", clean.into()),
        ("marked", saved.into()),
        ("wide", utf16),
    ]
    .map(|(name, bytes)| {
        fs::write(folder.join(name), bytes).unwrap();
        let (status, _, errors) = run(
            folder,
            &format!("make wearableqa {name}.json --seed 7 --from {name}"),
        );
        assert_eq!(status, 0, "{errors}");
        questions(folder.join(format!("{name}.json")))
    });
    assert!(made[0] == made[1] && made[0] == made[2]);
}

#[test]
fn a_bad_cohort_is_refused_with_its_cure_and_writes_nothing() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    fs::write(folder.join("cut.json"), "{\"user_histories\": {").unwrap();
    fs::write(
        folder.join("bare.json"),
        r#"{"user_histories": {"a": []}, "mcqs": []}"#,
    )
    .unwrap();
    for (name, row) in [
        ("date.json", r#"{"date": "02/03/2024", "rhr": 61}"#),
        ("quoted.json", r#"{"date": "2024-03-02", "rhr": "61"}"#),
    ] {
        let rows = format!(r#"[{{"date": "2024-03-01", "rhr": 60}}, {row}]"#);
        fs::write(
            folder.join(name),
            format!(r#"{{"user_histories": {{"a": {rows}}}}}"#),
        )
        .unwrap();
    }
    fs::File::create(folder.join("vast.json"))
        .unwrap()
        .set_len(500_000_001)
        .unwrap();
    for (arguments, cure) in [
        ("cut.json --from bare.json", "Name a new file"),
        ("new --from cut.json", "line 1 column 20"),
        ("new --from bare.json", "A person needs 20 readings"),
        ("new --from date.json", "row 2 of a: date is “02/03/2024”"),
        ("new --from quoted.json", "row 2 of a: rhr is “61”"),
        ("new --from bare.json --twins", "Give a raw file whose mcqs"),
        ("new --from vast.json", "Leave some people out"),
        ("new --from absent.json", "absent.json"),
    ] {
        let (status, _, errors) = run(folder, &format!("make wearableqa --seed 7 {arguments}"));
        assert!(
            status == 2 && errors.contains(cure),
            "{arguments}: {errors}"
        );
    }
    assert!(!folder.join("new").exists());
}

#[test]
fn a_model_that_knows_only_the_published_letters_loses_everything_on_the_twins() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    fs::copy(demo().join(RAW), folder.join("raw.json")).unwrap();
    run(
        folder,
        "make wearableqa twins.json --seed 7 --twins --from raw.json",
    );
    let (originals, twins) = (
        questions(folder.join("raw.json")),
        questions(folder.join("twins.json")),
    );
    let remembered = |twin: &Value| {
        let original = originals
            .iter()
            .find(|own| own["id"] == twin["twin_of"]["id"])
            .unwrap();
        json!({"id": twin["id"], "answer": original["gt_letter"]})
    };
    write_lines(folder.join("raw.jsonl"), originals.iter().map(right_reply));
    write_lines(folder.join("twins.jsonl"), twins.iter().map(remembered));
    for name in ["raw", "twins"] {
        let scored = report(folder, &format!("--questions {name}.json {name}.jsonl"));
        fs::write(
            folder.join(format!("{name}-report.json")),
            scored.to_string(),
        )
        .unwrap();
    }

    let (_, text, errors) = run(folder, "compare raw-report.json twins-report.json");
    assert!(
        text.contains("It cannot prove that the model saw"),
        "{text}{errors}"
    );
    let table: Value = run(
        folder,
        "compare --format json raw-report.json twins-report.json",
    )
    .1
    .parse()
    .unwrap();
    let row = &table["differences"][0];
    assert!(
        row["difference"] == -1.0 && row["n"] == twins.len(),
        "{table}"
    );
}

#[test]
fn exported_questions_carry_their_window_and_demographics() {
    let table = run(demo(), &format!("export questions --questions {RAW}")).1;
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    let row: std::collections::HashMap<String, String> =
        reader.deserialize().next().unwrap().unwrap();
    let file: Value = fs::read_to_string(demo().join(RAW))
        .unwrap()
        .parse()
        .unwrap();
    let question = &file["mcqs"][0];
    assert_eq!(row["window_last_day"], question["end_date"]);
    assert!(row["window_first_day"] < row["window_last_day"]);
    let demographics = &question["context"]["demographics"];
    assert_eq!(row["sex"], demographics["sex"]);
    assert_eq!(row["age"].parse().ok(), demographics["age"].as_f64());
}

#[test]
fn a_cohort_that_is_too_small_for_the_third_gate_is_told_why_it_has_no_correlations() {
    let place = tempfile::tempdir().unwrap();
    let mut cohort: Value = fs::read_to_string(demo().join(RAW))
        .unwrap()
        .parse()
        .unwrap();
    cohort["user_histories"]
        .as_object_mut()
        .unwrap()
        .retain(|person, _| person.as_str() < "user_9004");
    cohort["mcqs"] = json!([]);
    fs::write(place.path().join("few.json"), cohort.to_string()).unwrap();
    let (status, _, errors) = run(
        place.path(),
        "make wearableqa made.json --seed 7 --from few.json",
    );
    assert!(
        status == 0 && errors.contains("at least 6 people"),
        "{errors}"
    );
    let made = questions(place.path().join("made.json"));
    assert!(
        made.iter()
            .all(|own| own["question_type"] != "signed_correlation")
    );
}
