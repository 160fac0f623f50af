//! The command line as a script would use it: flags, exit statuses and the report's fields.

use crate::support::run;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use walkdir::WalkDir;

fn report(folder: &Path, arguments: &str) -> Value {
    let (status, output, errors) = run(folder, &format!("score --json {arguments}"));
    assert_eq!(status, 0, "{errors}");
    output.parse().unwrap()
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

#[test]
fn the_report_has_its_promised_fields() {
    let found = report(&fixtures(), "--questions bank.jsonl run.jsonl");
    assert_eq!(
        (&found["format"], &found["benchmark"]),
        (&json!(1), &json!("esl-bench"))
    );
    assert_eq!(
        found["total"],
        json!({"score": 0.75, "by_dimension": 0.5, "low": 0.5, "high": 0.75, "estimate": true, "interval": [0.0, 1.0]})
    );
    let item = &found["items"][0];
    let fields = json!([
        item["id"],
        item["status"],
        item["score"],
        item["read"],
        item["careful"]["score"],
        item["careful"]["read"]
    ]);
    assert_eq!(
        fields,
        json!(["user1_AT_demo_Q1", "scored", 1.0, "36", 1.0, "36"])
    );
    assert_eq!(
        (&found["items"][3]["status"], &found["items"][3]["read"]),
        (&json!("missing"), &Value::Null)
    );
}

/// Inspect, openpyxl and pyarrow wrote these files. Inspect compressed its members with zstd.
#[test]
fn binary_files_score_as_the_plain_file_does() {
    let total = |file: &str| {
        report(&fixtures(), &format!("--questions bank.jsonl {file}"))["total"].clone()
    };
    for file in ["run.xlsx", "inspect-zstd.eval", "lighteval.parquet"] {
        assert_eq!(total(file), total("run.jsonl"), "{file}");
    }
}

/// The fixture is frozen: it stands for every report and stored run that a user already has.
#[test]
fn a_format_1_report_opens_whole() {
    let frozen: Value = std::fs::read_to_string(fixtures().join("report-format-1.json"))
        .unwrap()
        .parse()
        .unwrap();
    let mut opened = report(&fixtures(), "report-format-1.json");
    let added = opened["total"].as_object_mut().unwrap().remove("interval");
    assert!(added.is_some());
    assert_eq!(
        (
            &opened["run"],
            &opened["total"],
            &opened["items"][2]["status"]
        ),
        (&frozen["run"], &frozen["total"], &json!("judged"))
    );
}

#[test]
fn exit_statuses_tell_findings_from_unreadable_input() {
    let check = |files: &str| {
        run(
            &fixtures(),
            &format!("check --questions bank.jsonl {files}"),
        )
    };
    assert_eq!(check("run.jsonl").0, 0);
    let (status, output, _) = check("run.jsonl run.xlsx");
    assert!(
        status == 1 && output.contains("(run.jsonl: line 1, run.xlsx: line 4)"),
        "{output}"
    );
    for (file, message) in [
        ("absent.jsonl", "absent.jsonl cannot be read"),
        ("bank.jsonl", "bank.jsonl is a question bank"),
    ] {
        let (status, output, errors) = check(file);
        assert!(
            status == 2 && output.is_empty() && errors.contains(message),
            "{errors}"
        );
    }
}

#[test]
fn every_form_of_wearableqa_gives_one_score() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    crate::support::write_datasets(folder);
    std::fs::write(
        folder.join("col.jsonl"),
        run(folder, "prompts github/WearableQA_raw.json --format col").1,
    )
    .unwrap();
    let banks = [
        "github/WearableQA_raw.json",
        "col.jsonl",
        "facebook/WearableQA/data/row/test-00000-of-00001.parquet",
    ];
    let totals = banks.map(|bank| {
        report(
            folder,
            &format!("--questions {bank} predictions/wearableqa-strong.jsonl"),
        )["total"]
            .clone()
    });
    assert!(
        totals[0] == totals[1] && totals[1] == totals[2] && totals[0]["by_dimension"].is_null()
    );
    let filtered =
        run(folder, "prompts github/WearableQA_raw.json --only person=user_9001 --only group=health --ending cot").1;
    assert_eq!(
        (
            filtered.lines().count(),
            filtered.matches("Think step by step").count()
        ),
        (3, 3)
    );
}

#[test]
fn a_run_may_come_on_standard_input_or_as_a_folder() {
    let wanted = report(&fixtures(), "--questions bank.jsonl run.jsonl")["total"].clone();
    let piped = Command::new(env!("CARGO_BIN_EXE_vitalscope"))
        .current_dir(fixtures())
        .args(["score", "--json", "--questions", "bank.jsonl", "-"])
        .stdin(std::fs::File::open(fixtures().join("run.jsonl")).unwrap())
        .output()
        .unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&piped.stdout).unwrap()["total"],
        wanted
    );

    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("run/model")).unwrap();
    std::fs::copy(
        fixtures().join("run.jsonl"),
        folder.path().join("run/model/replies.jsonl"),
    )
    .unwrap();
    std::fs::copy(
        fixtures().join("bank.jsonl"),
        folder.path().join("bank.jsonl"),
    )
    .unwrap();
    std::fs::write(folder.path().join("run/config.json"), r#"{"model": "m"}"#).unwrap();
    assert_eq!(
        report(folder.path(), "--questions bank.jsonl run")["total"],
        wanted
    );
}

#[test]
fn swapped_arguments_and_a_bank_with_a_repeated_id_are_named() {
    let (status, _, errors) = run(&fixtures(), "score --questions run.jsonl bank.jsonl");
    assert!(
        status == 2 && errors.contains("--questions bank.jsonl run.jsonl"),
        "{errors}"
    );

    let folder = tempfile::tempdir().unwrap();
    let bank = std::fs::read_to_string(fixtures().join("bank.jsonl")).unwrap();
    std::fs::write(
        folder.path().join("bank.jsonl"),
        format!("{bank}\n{}", bank.lines().next().unwrap()),
    )
    .unwrap();
    std::fs::copy(
        fixtures().join("run.jsonl"),
        folder.path().join("run.jsonl"),
    )
    .unwrap();
    let (_, _, errors) = run(folder.path(), "score --questions bank.jsonl run.jsonl");
    assert!(
        errors.contains("The bank itself repeats an id 1 time")
            && errors.contains("user1_AT_demo_Q1"),
        "{errors}"
    );
}

fn files_below(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let name = path.strip_prefix(folder).unwrap().to_owned();
            files.insert(name, std::fs::read(&path).unwrap());
        }
    }
    files
}

#[test]
fn the_sites_demo_is_what_the_generator_writes() {
    let [written, packed] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    assert_eq!(run(written.path(), "demo .").0, 0);
    let archive = Path::new(env!("CARGO_MANIFEST_DIR")).join("public/demo.tar.gz");
    let mut tar = Command::new("tar");
    tar.current_dir(packed.path()).arg("-xzf").arg(archive);
    assert!(tar.status().unwrap().success());
    assert!(
        files_below(written.path()) == files_below(packed.path()),
        "public/demo.tar.gz is out of date: run scripts/pack-demo"
    );
}

#[test]
fn explain_works_out_published_answers_and_never_withheld_ones() {
    let demo = tempfile::tempdir().unwrap();
    let folder = demo.path();
    crate::support::write_datasets(folder);
    let explain = |arguments: &str| {
        let (status, output, errors) =
            run(folder, &format!("explain --json --questions {arguments}"));
        assert_eq!(status, 0, "{errors}");
        let mut found: Value = output.parse().unwrap();
        assert_eq!(found["format"], 1);
        (found["items"].take().as_array().unwrap().clone(), errors)
    };
    let batch = "mirobody/ESL-Bench/data/209901";
    let bank = format!("{batch}/demo-20990130-with-answers.jsonl");
    let person = format!("--record {batch}/user9001_AT_demo");
    let (items, _) = explain(&format!("{bank} {person}"));
    assert_eq!(items.len(), 32);
    assert!(
        items
            .iter()
            .all(|item| item["outcome"] == "agrees" && item["steps"][0]["text"].is_string())
    );

    let (items, errors) = explain(&format!("{batch}/demo-20990130.jsonl {person}"));
    assert!(errors.contains("no published answers"), "{errors}");
    assert_eq!(items.len(), 32);
    for item in items {
        assert_eq!(
            [&item["outcome"], &item["answer"], &item["steps"]],
            [&json!("none"), &Value::Null, &json!([])]
        );
    }

    let exams = folder.join(batch).join("user9001_AT_demo/exam_data.json");
    std::fs::write(exams, r#"[{"exam_date": "03/05/2024"}]"#).unwrap();
    let (items, _) = explain(&format!("{bank} {person}"));
    let failed = items
        .iter()
        .find(|item| item["outcome"] != "agrees")
        .unwrap();
    assert!(
        failed["notes"]
            .to_string()
            .contains("1 exam has no date of the form YYYY-MM-DD")
    );

    let (items, _) = explain("github/WearableQA_raw.json");
    for outcome in ["agrees", "measured", "context"] {
        assert!(
            items.iter().any(|item| item["outcome"] == outcome),
            "{outcome}"
        );
    }

    for (record, cure) in [
        ("", "--record"),
        (" --record github", "has no timeline.json"),
        (
            " --record mirobody/ESL-Bench/data/209902/user9005_AT_demo",
            "not the record of anyone",
        ),
    ] {
        let (status, _, errors) = run(folder, &format!("explain --questions {bank}{record}"));
        assert!(status == 2 && errors.contains(cure), "{errors}");
    }
}
