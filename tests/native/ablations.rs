//! `--input`, and the comparison of runs that differ in it alone.

use crate::support::server::Server;
use crate::support::{RAW, demo, json_lines, run};
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

fn workplace() -> tempfile::TempDir {
    let place = tempfile::tempdir().unwrap();
    let mut raw: Value = fs::read_to_string(demo().join(RAW))
        .unwrap()
        .parse()
        .unwrap();
    // A picture for every question would take a minute.
    let some = raw["mcqs"].as_array().unwrap().iter().step_by(5).cloned();
    raw["mcqs"] = some.collect();
    fs::write(place.path().join("raw.json"), raw.to_string()).unwrap();
    place
}

/// It answers A to text, and B to a picture. Given tools, it first counts the readings.
fn model() -> Server {
    Server::new(|request, _| {
        let messages = request.body["messages"].as_array().unwrap();
        let count = json!({"sql": "SELECT count(*) > 20 AS many FROM readings"}).to_string();
        let message = match &messages[..] {
            [_] if request.body["tools"].is_array() => json!({"role": "assistant", "tool_calls": [
                {"id": "c", "function": {"name": "query_sql", "arguments": count}},
            ]}),
            [first] if first["content"].is_array() => json!({"content": "Answer: B"}),
            _ => json!({"content": "Answer: A"}),
        };
        (
            200,
            json!({"choices": [{"message": message}]})
                .to_string()
                .into(),
        )
    })
}

fn ask(folder: &Path, server: &Server, input: &str, more: &str) {
    let url = &server.url;
    let (status, _, errors) = run(
        folder,
        &format!(
            "run --questions raw.json --url {url} --model acme --yes --input {input} --out {input}.jsonl {more}"
        ),
    );
    assert_eq!(status, 0, "{errors}");
}

#[test]
fn each_input_sends_what_its_name_says() {
    for (input, has_readings, marker) in [
        ("series", true, "=== QUESTION"),
        ("none", false, "=== QUESTION"),
        ("stats", true, "median="),
        ("chart", true, "data:image/png;base64,iVBOR"),
        ("chart-only", false, "data:image/png;base64,iVBOR"),
        ("tools", false, "correlate"),
    ] {
        let (place, server) = (workplace(), model());
        ask(place.path(), &server, input, "--sample 1");
        let sent = server.requests()[0].body.to_string();
        assert!(
            sent.contains(marker) && sent.contains("RHR=") == has_readings,
            "{input}"
        );
        if input == "tools" {
            let row = &json_lines(place.path().join("tools.jsonl"))[0];
            assert_eq!(row["tool_calls"][0]["result"], "many\n1");
        }
    }
}

#[test]
fn a_batch_takes_every_input_but_tools() {
    let place = workplace();
    let batch = |input| {
        run(
            place.path(),
            &format!(
                "batch --questions raw.json --model acme --sample 1 --input {input} --out {input}"
            ),
        )
    };
    assert_eq!(batch("chart").0, 0);
    let file = fs::read_dir(place.path().join("chart"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(
        json_lines(file.path())[0]["body"]["messages"][0]["content"][0]["type"],
        "image_url"
    );
    let (status, _, errors) = batch("tools");
    assert!(status == 2 && errors.contains("vitalscope run"), "{errors}");
}

#[test]
fn runs_that_differ_in_one_setting_are_named_by_it_and_paired_on_any_facet() {
    let (place, server) = (workplace(), model());
    let folder = place.path();
    ask(folder, &server, "chart-only", "");
    ask(folder, &server, "series", "");
    let compare = |flags| {
        run(
            folder,
            &format!("compare --questions raw.json chart-only.jsonl series.jsonl {flags}"),
        )
    };

    let file: Value = fs::read_to_string(folder.join("raw.json"))
        .unwrap()
        .parse()
        .unwrap();
    let questions = file["mcqs"].as_array().unwrap();
    let share = |letter| {
        questions
            .iter()
            .filter(|own| own["gt_letter"] == letter)
            .count() as f64
            / questions.len() as f64
    };
    let table: Value = compare("--format json --by group").1.parse().unwrap();
    let rows = table["differences"].as_array().unwrap();
    assert_eq!(
        [&rows[0]["name"], &rows[0]["baseline"]],
        ["Input: chart-only", "Input: series"]
    );
    assert!((rows[0]["difference"].as_f64().unwrap() - (share("B") - share("A"))).abs() < 1e-9);
    let slices = rows.iter().filter(|row| row["slice"].is_string());
    assert_eq!(
        slices.filter_map(|row| row["n"].as_u64()).sum::<u64>(),
        questions.len() as u64
    );
    assert_eq!(rows.last().unwrap()["source"], "paper");

    assert!(
        compare("--format csv --by group")
            .1
            .contains(r#""Input: chart-only","run","acme""#)
    );
    assert_eq!(compare("--format latex").1.matches("\\toprule").count(), 2);
    let (status, _, errors) = compare("--by colour");
    assert!(status == 2 && errors.contains("category"), "{errors}");
}
