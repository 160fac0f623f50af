//! `vitalscope run` and `vitalscope batch`, against a model on this machine.

use crate::support::server::{Request, Server};
use crate::support::{Outcome, RAW, RECORDS, demo, finish, json_lines, run, workplace};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;

const KEY: &str = "sk-never-written";

fn saying(message: Value) -> (u16, Vec<u8>) {
    let usage = json!({"prompt_tokens": 100_000, "completion_tokens": 10});
    let reply = json!({"choices": [{"message": message}], "usage": usage});
    (200, reply.to_string().into())
}

fn letter() -> (u16, Vec<u8>) {
    saying(json!({"content": "Answer: B"}))
}

fn refusing(status: u16, message: &str) -> (u16, Vec<u8>) {
    (
        status,
        json!({"error": {"message": message}}).to_string().into(),
    )
}

/// Counts the device readings by SQL, and answers with the count.
fn agent(request: &Request, _: usize) -> (u16, Vec<u8>) {
    let last = request.body["messages"].as_array().unwrap().last().unwrap();
    if last["role"] == "tool" {
        let count = last["content"].as_str().unwrap().lines().last().unwrap();
        return saying(json!({"content": format!("ANSWER: {count}")}));
    }
    let arguments = json!({"sql": "SELECT count(*) FROM device_indicators"}).to_string();
    let call = json!({"id": "c", "function": {"name": "query_sql", "arguments": arguments}});
    saying(json!({"role": "assistant", "tool_calls": [call]}))
}

fn asking(folder: &Path, model: &Server, flags: &str) -> Command {
    let arguments = format!("run --url {} --model m --out run.jsonl {flags}", model.url);
    let mut command = crate::support::command(folder, &arguments);
    command.env("VITALSCOPE_API_KEY", KEY);
    command
}

fn ask_wearableqa(folder: &Path, model: &Server, flags: &str) -> Outcome {
    let mut command = asking(folder, model, &format!("--yes --concurrency 1 {flags}"));
    finish(command.arg("--questions").arg(demo().join(RAW)))
}

fn ask_esl(folder: &Path, model: &Server, flags: &str) -> Outcome {
    finish(
        asking(folder, model, flags)
            .arg("--records")
            .arg(demo().join(RECORDS)),
    )
}

fn prompt_of(request: &Request) -> String {
    request.body["messages"][0]["content"]
        .as_str()
        .unwrap()
        .into()
}

#[test]
fn an_agent_answers_a_withheld_bank_and_the_file_is_fit_to_submit() {
    let (place, model) = (workplace(), Server::new(agent));
    let folder = place.path();
    let withheld = |mut line: Value| {
        line["eval"] = json!({"evaluator": "kg_qa"});
        format!("{line}\n")
    };
    let bank = json_lines(folder.join("bank.jsonl"));
    let questions: String = bank.iter().step_by(20).cloned().map(withheld).collect();
    std::fs::write(folder.join("withheld.jsonl"), questions).unwrap();

    let (status, _, errors) = ask_esl(folder, &model, "--questions withheld.jsonl");
    assert!(
        status == 2 && errors.contains("from 7 to 210 calls"),
        "{errors}"
    );
    assert!(model.requests().is_empty() && !folder.join("run.jsonl").exists());

    let (status, _, errors) = ask_esl(folder, &model, "--questions withheld.jsonl --yes");
    assert_eq!(status, 0, "{errors}");
    let row = &json_lines(folder.join("run.jsonl"))[0];
    assert_eq!(
        json!([
            row["model"],
            row["usage"]["prompt_tokens"],
            row["tool_calls"][0]["name"],
            row["settings"]["max_steps"]
        ]),
        json!(["m", 200_000, "query_sql", 30])
    );
    let count = row["answer"]
        .as_str()
        .unwrap()
        .trim_start_matches("ANSWER: ");
    assert!(count.parse::<u32>().unwrap() > 1000);
    let written = std::fs::read_to_string(folder.join("run.jsonl")).unwrap();
    assert!(!(written + &errors).contains(KEY));
    assert_eq!(
        model.requests()[0].authorization,
        Some(format!("Bearer {KEY}"))
    );

    let (status, checked, _) = run(folder, "check --questions withheld.jsonl run.jsonl");
    assert_eq!(status, 0, "{checked}");
    let (_, report, _) = run(folder, "score --questions bank.jsonl run.jsonl");
    assert!(
        report.contains("not by the benchmark's own harness"),
        "{report}"
    );
}

#[test]
fn a_missing_record_is_found_before_anything_is_spent() {
    let (place, model) = (workplace(), Server::new(agent));
    let flags = "--questions bank.jsonl --records . --yes";
    let (status, _, errors) = finish(&mut asking(place.path(), &model, flags));
    assert!(
        status == 2 && errors.contains("has no folder user9001_AT_demo"),
        "{errors}"
    );
    assert!(model.requests().is_empty());
}

#[test]
fn wearableqa_gets_the_papers_prompt_in_the_form_that_was_asked_for() {
    let sent = |flags: &str| {
        let (place, model) = (workplace(), Server::new(|_, _| letter()));
        assert_eq!(
            ask_wearableqa(place.path(), &model, &format!("--sample 1 {flags}")).0,
            0
        );
        let request = &model.requests()[0];
        assert_eq!(request.body["messages"].as_array().unwrap().len(), 1);
        prompt_of(request)
    };
    for (flags, form) in [
        ("", "--ending cot"),
        (
            "--format csv --ending direct",
            "--format csv --ending direct",
        ),
    ] {
        let (_, prompts, _) = run(demo(), &format!("prompts {RAW} {form}"));
        assert!(prompts.lines().any({
            let sent = sent(flags);
            move |line| line.parse::<Value>().unwrap()["question"] == sent
        }));
    }
    let bare = sent("--no-time-series");
    assert!(bare.contains("=== OPTIONS") && !bare.contains("=== SENSOR"));
}

#[test]
fn after_an_expired_key_and_a_failure_the_same_command_asks_only_the_rest() {
    let place = workplace();
    let folder = place.path();
    let model = Server::new(|_, nth| match nth {
        1 => refusing(400, "over the context length"),
        3 => refusing(401, KEY),
        _ => letter(),
    });
    let (status, _, errors) = ask_wearableqa(folder, &model, "--sample 6");
    assert!(
        status == 2 && errors.contains("2 of 6") && !errors.contains(KEY),
        "{errors}"
    );

    let before = std::fs::read(folder.join("run.jsonl")).unwrap();
    let (status, _, errors) = ask_wearableqa(folder, &model, "--sample 6 --ending direct");
    assert!(
        status == 2 && errors.contains("its ending was \"cot\""),
        "{errors}"
    );
    assert_eq!(std::fs::read(folder.join("run.jsonl")).unwrap(), before);

    std::fs::write(
        folder.join("run.jsonl"),
        [&before[..], b"{\"id\":\"cut"].concat(),
    )
    .unwrap();
    for _ in 0..2 {
        assert_eq!(ask_wearableqa(folder, &model, "--sample 6").0, 0);
        assert_eq!(model.requests().len(), 8);
    }
    let rows = json_lines(folder.join("run.jsonl"));
    let ids: HashSet<_> = rows.iter().map(|row| &row["id"]).collect();
    assert_eq!((rows.len(), ids.len()), (6, 6));
}

#[test]
fn a_run_that_is_killed_has_kept_its_replies_and_no_second_run_shares_its_file() {
    let place = workplace();
    let folder = place.path();
    let ((arrived, has_arrived), (release, released)) = (mpsc::channel(), mpsc::channel());
    let model = Server::new(move |_, nth| {
        if nth == 2 {
            arrived.send(()).unwrap();
            released.recv().unwrap()
        }
        letter()
    });
    let mut command = asking(
        folder,
        &model,
        "--yes --concurrency 1 --sample 4 --questions",
    );
    let mut first = command
        .arg(demo().join(RAW))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    has_arrived.recv().unwrap();
    let (_, _, errors) = ask_wearableqa(folder, &model, "--sample 4");
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(errors.contains("Another run is writing"), "{errors}");
    assert_eq!(json_lines(folder.join("run.jsonl")).len(), 2);

    release.send(()).unwrap();
    assert_eq!(ask_wearableqa(folder, &model, "--sample 4").0, 0);
    assert_eq!(model.requests().len(), 5);
}

#[test]
fn the_limit_on_tokens_holds_across_restarts_and_a_failed_question_exits_with_1() {
    let (place, model) = (workplace(), Server::new(|_, _| letter()));
    for _ in 0..2 {
        let (status, _, errors) = ask_wearableqa(place.path(), &model, "--max-total-tokens 150000");
        assert!(status == 2 && errors.contains("200,020 tokens"), "{errors}");
        assert_eq!(model.requests().len(), 2);
    }
    let (place, model) = (workplace(), Server::new(|_, _| refusing(413, "no")));
    assert_eq!(ask_wearableqa(place.path(), &model, "--sample 2").0, 1);
}

#[test]
fn a_refusal_without_a_key_names_the_variable_for_one() {
    let (place, model) = (workplace(), Server::new(|_, _| refusing(401, "no")));
    let mut command = asking(place.path(), &model, "--yes --sample 1 --questions");
    command.env_remove("VITALSCOPE_API_KEY");
    let (status, _, errors) = finish(command.arg(demo().join(RAW)));
    assert_eq!(status, 2);
    assert!(errors.contains("VITALSCOPE_API_KEY"), "{errors}");
}

#[test]
fn a_file_that_is_not_a_runs_is_left_alone() {
    let (place, model) = (workplace(), Server::new(|_, _| letter()));
    let (file, content) = (
        place.path().join("run.jsonl"),
        "{\"id\":\"a\",\"answer\":\"mine\"}",
    );
    std::fs::write(&file, content).unwrap();
    let (status, _, errors) = ask_wearableqa(place.path(), &model, "");
    assert!(
        status == 2 && errors.contains("run.jsonl, line 1"),
        "{errors}"
    );
    assert_eq!(std::fs::read_to_string(file).unwrap(), content);
}

#[test]
fn batch_files_keep_within_their_limits_and_hold_each_request_once() {
    let place = workplace();
    let batch = |flags: &str| {
        let mut command = crate::support::command(
            place.path(),
            &format!("batch --model m {flags} --questions"),
        );
        let (status, paths, errors) = finish(command.arg(demo().join(RAW)));
        assert_eq!(status, 0, "{errors}");
        Vec::from_iter(paths.lines().map(|path| place.path().join(path)))
    };
    let parts = batch("--out a --max-megabytes 1");
    assert!(
        parts.len() > 1
            && parts
                .iter()
                .all(|part| part.metadata().unwrap().len() <= 1_000_000)
    );
    let ids: Vec<_> = parts
        .iter()
        .flat_map(json_lines)
        .map(|line| line["custom_id"].clone())
        .collect();
    let (_, prompts, _) = run(demo(), &format!("prompts {RAW}"));
    assert_eq!(
        [ids.len(), HashSet::<_>::from_iter(ids).len()],
        [prompts.lines().count(); 2]
    );

    let requests = |part| json_lines(part).len();
    let few = batch("--out c --sample 4 --max-queued-tokens 15000");
    assert!(few.len() > 1 && few.iter().map(requests).sum::<usize>() == 4);

    let parts = batch("--out b --sample 5 --max-requests 2 --reasoning-model --max-tokens 9");
    let body = &json_lines(&parts[2])[0]["body"];
    assert_eq!(
        json!([
            parts.len(),
            body["stream"],
            body["temperature"],
            body["max_completion_tokens"]
        ]),
        json!([3, null, null, 9])
    );
}
