//! What people act on: gates, tables of runs and submissions.

use crate::support::made::{bank, id, model, replies};
use crate::support::server::Server;
use crate::support::{RAW, RECORDS, demo, json_lines, report, run, workplace, write_lines};
use serde_json::{Value, json};
use std::path::Path;

const RIGHT: &str = "ANSWER: 5";
const WRONG: &str = "No idea.";

fn against_baseline(
    questions: usize,
    people: usize,
    baseline: Vec<Value>,
    wrong: usize,
) -> (i32, String) {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    write_lines(folder.join("bank.jsonl"), bank(questions, people, 5));
    write_lines(folder.join("old.jsonl"), baseline);
    let answer = |number| if number < wrong { WRONG } else { RIGHT };
    write_lines(folder.join("new.jsonl"), replies(questions, people, answer));
    let (status, _, errors) = run(
        folder,
        "score --questions bank.jsonl new.jsonl --baseline old.jsonl",
    );
    (status, errors)
}

#[test]
fn a_gate_on_few_people_goes_by_questions_and_fails_where_it_cannot_decide() {
    for people in [1, 2, 4] {
        let perfect = replies(20, people, |_| RIGHT);
        let (status, errors) = against_baseline(20, people, perfect.clone(), 20);
        assert!(status == 1 && errors.contains("over questions"), "{errors}");
        assert_eq!(against_baseline(20, people, perfect, 0).0, 0);
    }
    let (status, errors) = against_baseline(3, 1, replies(3, 1, |_| RIGHT), 1);
    assert!(
        status == 1 && errors.contains("too few questions"),
        "{errors}"
    );
    let (status, errors) = against_baseline(20, 10, replies(4, 10, |_| RIGHT), 0);
    assert!(
        status == 1 && errors.contains("no reply to 16 of the 20"),
        "{errors}"
    );
}

/// Runs a model on the demo's records. Gives the exit status, and all the calls that it has had.
fn ask_esl(folder: &Path, model: &Server, flags: &str) -> (i32, usize) {
    let records = demo().join(RECORDS);
    let arguments = format!(
        "run --url {} --model m --yes --records {} {flags}",
        model.url,
        records.display()
    );
    (run(folder, &arguments).0, model.requests().len())
}

fn demo_bank(gold: u32) -> Vec<Value> {
    let mut questions = bank(12, 1, gold);
    for question in &mut questions {
        question["id"] = question["id"]
            .as_str()
            .unwrap()
            .replace("user0", "user9001")
            .into();
    }
    questions
}

#[test]
fn a_run_is_refused_on_another_bank_with_its_ids_and_so_is_a_baseline() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    for (name, gold) in [("march", 5), ("april", 7)] {
        write_lines(folder.join(format!("{name}.jsonl")), demo_bank(gold));
        let flags = format!("--questions {name}.jsonl --out {name}-run.jsonl");
        assert_eq!(
            ask_esl(folder, &model(json!({"content": RIGHT})), &flags).0,
            0
        );
    }
    let written = report(folder, "--questions march.jsonl march-run.jsonl");
    write_lines(folder.join("report.json"), [written]);
    let mut rows = json_lines(folder.join("march-run.jsonl"));
    for row in &mut rows {
        row.as_object_mut().unwrap().remove("question_digest");
    }
    write_lines(folder.join("older-rows.jsonl"), rows);
    for files in [
        "march-run.jsonl",
        "older-rows.jsonl",
        "report.json",
        "april-run.jsonl --baseline march-run.jsonl",
    ] {
        let (status, _, errors) = run(folder, &format!("score --questions april.jsonl {files}"));
        assert!(status == 2 && errors.contains("march"), "{files}: {errors}");
    }
    std::fs::rename(folder.join("march.jsonl"), folder.join("renamed.jsonl")).unwrap();
    for file in ["march-run.jsonl", "older-rows.jsonl", "report.json"] {
        let found = report(folder, &format!("--questions renamed.jsonl {file}"));
        assert_eq!(found["total"]["score"], 1.0);
    }
}

#[test]
fn no_run_wins_by_failing_and_every_table_counts_failures() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    write_lines(folder.join("bank.jsonl"), bank(50, 10, 5));
    let fair = |number| if number < 30 { RIGHT } else { WRONG };
    let broken = |number| if number < 2 { RIGHT } else { "502 Bad Gateway" };
    write_lines(folder.join("fair.jsonl"), replies(50, 10, fair));
    write_lines(folder.join("broken.jsonl"), replies(49, 10, broken));
    let table = |format| {
        run(
            folder,
            &format!("compare --questions bank.jsonl fair.jsonl broken.jsonl --format {format}"),
        )
        .1
    };
    let csv = table("csv");
    let lines: Vec<_> = csv.lines().collect();
    assert!(lines[0].ends_with(r#""failed","missing""#), "{csv}");
    assert!(
        lines[2].starts_with(r#""broken.jsonl",4,"#) && lines[2].ends_with(",47,1"),
        "{csv}"
    );
    assert!(table("markdown").contains("| 47 | 1 |") && table("latex").contains("& 47 & 1 &"));
}

#[test]
fn an_agent_that_runs_out_of_steps_is_wrong_and_is_not_asked_again() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    write_lines(folder.join("bank.jsonl"), demo_bank(5));
    let call = json!({"id": "c", "function": {"name": "query_sql", "arguments": "{}"}});
    let model = model(json!({"tool_calls": [call]}));
    let ask = || {
        ask_esl(
            folder,
            &model,
            "--questions bank.jsonl --out run.jsonl --max-steps 1",
        )
    };
    assert_eq!([ask(), ask()], [(0, 12); 2]);
    let found = report(folder, "--questions bank.jsonl run.jsonl");
    assert_eq!(
        (&found["total"]["score"], &found["items"][0]["status"]),
        (&json!(0.0), &json!("scored"))
    );
}

#[test]
fn a_broken_reply_never_replaces_a_complete_one_whatever_the_order() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    write_lines(folder.join("bank.jsonl"), bank(3, 1, 5));
    write_lines(folder.join("good.jsonl"), replies(3, 1, |_| RIGHT));
    let broken = [
        json!({"id": id(0, 1), "answer": "The mean of the first", "finish_reason": "length"}),
        json!({"id": id(1, 1), "answer": "<think>Let me see"}),
        json!({"id": id(2, 1), "answer": "Error code: 429 - rate limit"}),
    ];
    write_lines(folder.join("broken.jsonl"), broken);
    for files in ["good.jsonl broken.jsonl", "broken.jsonl good.jsonl"] {
        let files = format!("--questions bank.jsonl {files}");
        assert_eq!(report(folder, &files)["total"]["score"], 1.0);
        let (status, lines, _) = run(folder, &format!("submission {files}"));
        assert_eq!((status, lines.matches(RIGHT).count()), (0, 3));
    }
    let (status, _, errors) = run(folder, "submission --questions bank.jsonl broken.jsonl");
    assert!(status == 1 && errors.contains("cut off: 3."), "{errors}");
}

#[test]
fn a_filtered_run_is_scored_on_what_it_asked_and_is_not_ready_to_submit() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    write_lines(folder.join("bank.jsonl"), demo_bank(5));
    for (flags, asked, name) in [
        ("--only dimension=Trend", 6, "only Trend"),
        (
            "--only dimension=Trend --sample 2",
            2,
            "only Trend, 2 drawn",
        ),
        ("--sample 3", 3, "3 drawn"),
    ] {
        let flags = format!("--questions bank.jsonl --out {asked}.jsonl {flags}");
        ask_esl(folder, &model(json!({"content": RIGHT})), &flags);
        let files = format!("--questions bank.jsonl {asked}.jsonl");
        let found = report(folder, &files);
        assert_eq!(
            (&found["total"]["score"], &found["worth"]["questions"]),
            (&json!(1.0), &json!(asked))
        );
        assert!(run(folder, &format!("score {files}")).1.contains(name));
        assert!(
            run(folder, &format!("check {files}"))
                .1
                .starts_with("Not ready to submit")
        );
        assert_eq!(run(folder, &format!("submission {files}")).0, 1);
    }
}

#[test]
fn a_misspelt_filter_is_refused_beside_a_good_one() {
    let place = workplace();
    let raw = demo().join(RAW);
    for command in [
        format!("prompts {}", raw.display()),
        format!("batch --model m --out out --questions {}", raw.display()),
    ] {
        let (status, _, errors) = run(
            place.path(),
            &format!("{command} --only signal=single --only signal=cros"),
        );
        assert!(
            status == 2 && errors.contains("nearest value is “cross”"),
            "{errors}"
        );
    }
}

#[test]
fn runs_in_two_folders_have_two_names_and_a_total_has_its_interval() {
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    write_lines(folder.join("bank.jsonl"), bank(5, 1, 5));
    for name in ["a/out.jsonl", "b/out.jsonl"] {
        write_lines(folder.join(name), replies(5, 1, |_| RIGHT));
        let found = report(folder, &format!("--questions bank.jsonl {name}"));
        assert_eq!(found["run"]["name"], name);
        // Wilson's lower bound for 5 of 5.
        assert!((found["total"]["interval"][0].as_f64().unwrap() - 0.5655).abs() < 1e-4);
    }
}
