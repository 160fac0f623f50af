//! What a run and a judge pay for, and what they keep of it.

use crate::support::server::{Request, Server};
use crate::support::{Outcome, command, finish, json_lines, run};
use serde_json::{Value, json};
use std::collections::HashSet;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use tempfile::TempDir;

/// A folder whose `bank.jsonl` has so many questions, each of which asks for its own number.
fn with_bank(questions: usize, answer_type: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let line = |n| {
        let gold = json!({"answer_type": answer_type, "expected_value": n, "key_points": ["k"], "difficulty": "Lookup"});
        let id = format!("user1_AT_demo_Q{n}");
        format!(
            "{}\n",
            json!({"id": id, "description": format!("{n} is it?"), "user": {}, "eval": gold})
        )
    };
    let lines: String = (100..100 + questions).map(line).collect();
    std::fs::write(folder.path().join("bank.jsonl"), lines).unwrap();
    folder
}

fn number_in(request: &Request) -> usize {
    request.body["messages"][1]["content"].as_str().unwrap()[..3]
        .parse()
        .unwrap()
}

/// As a stream, for 1,000 input tokens and 500 that are only in the total.
fn saying(text: &str, ending: &str) -> (u16, Vec<u8>) {
    let choice = json!({"delta": {"content": text}, "finish_reason": ending});
    let usage = json!({"prompt_tokens": 1000, "completion_tokens": 1, "total_tokens": 1500});
    let event = json!({"model": "m-2026", "choices": [choice], "usage": usage});
    (200, format!("data: {event}\n\ndata: [DONE]\n\n").into())
}

fn rightly(request: &Request, _: usize) -> (u16, Vec<u8>) {
    saying(&format!("ANSWER: {}", number_in(request)), "stop")
}

fn asking(folder: &Path, model: &Server, flags: &str) -> Command {
    let bank = if flags.contains("--questions") {
        ""
    } else {
        "--questions bank.jsonl"
    };
    command(
        folder,
        &format!(
            "run --yes --tools none --url {} --model m --out run.jsonl {bank} {flags}",
            model.url
        ),
    )
}

fn ask(folder: &Path, model: &Server, flags: &str) -> Outcome {
    finish(&mut asking(folder, model, flags))
}

fn rows(folder: &Path) -> Vec<Value> {
    json_lines(folder.join("run.jsonl"))
}

fn report(folder: &Path) -> Value {
    let (_, report, errors) = run(folder, "score --json --questions bank.jsonl run.jsonl");
    report.parse().expect(&errors)
}

#[test]
fn cut_off_replies_are_counted_and_only_a_higher_limit_asks_them_again() {
    let place = with_bank(4, "numeric_value");
    let folder = place.path();
    let model =
        Server::new(
            |request, nth| match (request.body["max_tokens"] == 10, number_in(request)) {
                (true, 100) => saying("Let me", "length"),
                (true, 101) => saying("", "model_length"),
                _ => rightly(request, nth),
            },
        );
    for _ in 0..2 {
        let (status, _, errors) = ask(folder, &model, "--max-tokens 10");
        assert!(
            status == 1 && errors.contains("2 replies were cut off"),
            "{errors}"
        );
        assert_eq!(model.requests().len(), 4);
    }
    let (_, scores, _) = run(folder, "score --questions bank.jsonl run.jsonl");
    assert!(scores.contains("2 replies were cut off"), "{scores}");
    assert_eq!(report(folder)["total"]["score"], 0.5);

    let (status, _, errors) = ask(folder, &model, "--max-tokens 99");
    assert!(
        status == 0 && errors.contains("6,000 in and 3,000 out"),
        "{errors}"
    );
    let limits: Value = rows(folder)
        .iter()
        .map(|row| row["settings"]["max_tokens"].clone())
        .collect();
    assert_eq!(
        (limits, model.requests().len()),
        (json!([10, 10, 99, 99]), 6)
    );
    assert_eq!(ask(folder, &model, "--max-tokens 10").0, 2);
}

#[test]
fn the_tokens_of_failures_count_against_the_cost_after_a_resume() {
    let (place, model) = (
        with_bank(2, "numeric_value"),
        Server::new(|_, _| saying("AN", "content_filter")),
    );
    // Each call costs 1 + 2.
    let flags = "--price-input 1000 --price-output 4000 --max-cost 8";
    let (status, _, errors) = ask(place.path(), &model, flags);
    assert!(
        status == 1 && errors.contains("would add 8.00") && errors.contains("cost 6.00"),
        "{errors}"
    );
    let row = &rows(place.path())[0];
    assert_eq!(
        json!([row["answer"], row["finish_reason"]]),
        json!([null, "content_filter"])
    );
    for _ in 0..2 {
        let (status, _, errors) = ask(place.path(), &model, flags);
        assert!(status == 2 && errors.contains("a cost of 9.00"), "{errors}");
        assert_eq!((model.requests().len(), rows(place.path()).len()), (3, 2));
    }
}

#[test]
fn refused_prompts_never_stop_a_run_and_a_resume_asks_the_untried_first() {
    let place = with_bank(14, "numeric_value");
    let model = Server::new(|request, nth| match number_in(request) {
        100..106 => (
            403,
            br#"{"error": {"message": "m requires moderation"}}"#.into(),
        ),
        106..111 => (400, br#"{"error": {"message": "odd"}}"#.into()),
        _ => rightly(request, nth),
    });
    let (status, _, errors) = ask(place.path(), &model, "");
    assert!(
        status == 2 && errors.contains("The key is fine") && errors.contains("--concurrency"),
        "{errors}"
    );
    assert_eq!(model.requests().len(), 11);
    ask(place.path(), &model, "");
    assert_eq!(
        Vec::from_iter(model.requests()[11..15].iter().map(number_in)),
        [111, 112, 113, 100]
    );
}

#[test]
fn settings_are_sent_recorded_and_cited_but_no_secret_is() {
    let (place, model, proxy) = (
        with_bank(1, "numeric_value"),
        Server::new(rightly),
        Server::new(rightly),
    );
    let folder = place.path();
    std::fs::write(folder.join("prompt.txt"), "\u{feff}Be brief.\r\nVery.\r\n").unwrap();
    let flags = r#"-v --temperature 0.6 --header X-Team=TEAM --extra-body {"top_k":5} --system-prompt prompt.txt"#;
    let mut command = asking(folder, &model, flags);
    command.envs([
        ("TEAM", "hush-1"),
        ("VITALSCOPE_API_KEY", "hush-2"),
        ("no_proxy", ""),
    ]);
    let (status, _, errors) = finish(
        command
            .env("http_proxy", &proxy.url)
            .env("https_proxy", &proxy.url),
    );
    assert!(
        status == 0 && errors.contains("/v1/chat/completions: 200"),
        "{errors}"
    );
    assert!(proxy.requests().is_empty());

    let Request { body, headers, .. } = &model.requests()[0];
    assert!(
        headers
            .iter()
            .any(|header| header.eq_ignore_ascii_case("X-Team: hush-1"))
    );
    assert_eq!(
        json!([
            body["temperature"],
            body["top_k"],
            body["messages"][0]["content"],
            body["tools"]
        ]),
        json!([0.6, 5, "Be brief.\nVery.", null])
    );
    let row = &rows(folder)[0];
    assert_eq!(row["settings"]["headers"], json!(["x-team"]));
    assert!(row["time"].as_str().unwrap().ends_with('Z'));
    assert!(!format!("{row}{errors}").contains("hush"));
    let method = report(folder)["citation"]["method"].to_string();
    for part in [
        "model was m (",
        "model_version m-2026",
        "temperature 0.6",
        "tools none",
        "top_k",
    ] {
        assert!(method.contains(part), "{method}");
    }
    assert_eq!(ask(folder, &model, "--temperature 0.7").0, 2);
}

#[test]
fn bad_amounts_are_refused_before_any_call() {
    let (place, model) = (with_bank(2, "numeric_value"), Server::new(rightly));
    for flags in [
        "--sample 0",
        "--sample -5",
        "--repeats 0",
        "--repeats 999",
        "--max-cost 1",
        "--temperature NaN",
        "--price-input NaN --price-output 1",
        "--header X-Key=hush-hush",
        "--extra-body []",
    ] {
        let (status, _, errors) = ask(place.path(), &model, flags);
        assert!(status == 2 && !errors.contains("hush"), "{flags}: {errors}");
    }
    assert!(model.requests().is_empty());
}

#[test]
fn repeats_resume_and_give_a_mean_an_agreement_and_a_vote() {
    let place = with_bank(2, "numeric_value");
    // The first question is right every time, and the second twice in three.
    let model = Server::new(|request, nth| match nth {
        1 => saying("ANSWER: no data", "stop"),
        2 => saying("ANSWER: 100.0", "stop"),
        _ => rightly(request, nth),
    });
    assert_eq!(
        [
            ask(place.path(), &model, "").0,
            ask(place.path(), &model, "--repeats 3").0
        ],
        [0, 0]
    );
    assert_eq!(model.requests().len(), 6);
    let report = report(place.path());
    let Value::Object(repeats) = &report["repeats"] else {
        panic!()
    };
    assert!((report["total"]["score"].as_f64().unwrap() - 5.0 / 6.0).abs() < 1e-9);
    assert_eq!(
        json!([
            repeats["most"],
            repeats["agreement"]["score"],
            repeats["majority"]["score"],
            repeats["majority"]["n"]
        ]),
        json!([3, 0.5, 1.0, 2])
    );
}

#[test]
fn a_subset_is_widened_in_its_file_and_another_bank_is_refused() {
    let (place, model) = (with_bank(9, "numeric_value"), Server::new(rightly));
    let folder = place.path();
    for (bank, all) in [
        ("bank.jsonl~2-1", 2),
        ("bank.jsonl~5-1", 5),
        ("bank.jsonl", 9),
    ] {
        assert_eq!(ask(folder, &model, &format!("--questions {bank}")).0, 0);
        let report = report(folder);
        assert_eq!(
            json!([report["total"]["score"], report["worth"]["questions"]]),
            json!([1.0, all])
        );
        assert_eq!(model.requests().len(), all);
    }
    let bank = std::fs::read_to_string(folder.join("bank.jsonl")).unwrap();
    std::fs::write(folder.join("bank.jsonl"), bank.replace("is it", "was it")).unwrap();
    assert_eq!(ask(folder, &model, "").0, 2);
}

#[test]
fn a_run_that_is_killed_fifty_times_loses_no_reply_and_pays_for_none_twice() {
    #[derive(Default)]
    struct Round {
        key: String,
        replies_left: usize,
        served: Vec<usize>,
        has_moved_on: bool,
    }
    let (place, round) = (
        with_bank(110, "numeric_value"),
        Arc::<Mutex<Round>>::default(),
    );
    let (shared, (ended, has_ended)) = (Arc::clone(&round), mpsc::channel());
    let model = Server::new(move |request, nth| {
        let mut round = shared.lock().unwrap();
        let is_current = request.authorization == Some(format!("Bearer {}", round.key));
        if !is_current || round.replies_left == 0 {
            round.has_moved_on |= is_current;
            return (503, Vec::new());
        }
        round.replies_left -= 1;
        round.served.push(number_in(request));
        if round.replies_left == 0 {
            ended.send(()).unwrap();
        }
        rightly(request, nth)
    });
    let stored = || -> HashSet<usize> {
        let text = std::fs::read_to_string(place.path().join("run.jsonl")).unwrap();
        let rows = text.lines().filter_map(|line| line.parse::<Value>().ok());
        rows.filter_map(|row| row["answer"].as_str()?[8..].parse().ok())
            .collect()
    };
    let begin = |key: String, replies_left| {
        let mut command = asking(place.path(), &model, "");
        command
            .env("VITALSCOPE_API_KEY", &key)
            .stderr(Stdio::null());
        *round.lock().unwrap() = Round {
            key,
            replies_left,
            ..Round::default()
        };
        command.spawn().unwrap()
    };
    let (mut rng, mut kept) = (fastrand::Rng::with_seed(1), HashSet::new());
    for nth in 0..50 {
        let mut child = begin(format!("key-{nth}"), rng.usize(1..=2));
        has_ended.recv().unwrap();
        std::thread::sleep(Duration::from_micros(rng.u64(..3000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let (round, now) = (round.lock().unwrap(), stored());
        assert!(round.served.iter().all(|number| !kept.contains(number)));
        // Only a reply that was still on its way may be missing.
        let arrived = round.served.len() - usize::from(!round.has_moved_on);
        assert!(
            now.is_superset(&kept)
                && round.served[..arrived]
                    .iter()
                    .all(|number| now.contains(number))
        );
        kept = now;
    }
    assert!(begin("last".into(), usize::MAX).wait().unwrap().success());
    assert_eq!(round.lock().unwrap().served.len(), 110 - kept.len());
    assert_eq!([stored().len(), rows(place.path()).len()], [110, 110]);
}

#[cfg(unix)]
#[test]
fn an_interruption_keeps_the_call_under_way() {
    use std::io::{BufRead, BufReader};
    let place = with_bank(5, "numeric_value");
    let ((arrived, has_arrived), (release, released)) = (mpsc::channel(), mpsc::channel::<()>());
    let model = Server::new(move |request, nth| {
        arrived.send(()).unwrap();
        let _ = released.recv();
        rightly(request, nth)
    });
    let mut child = asking(place.path(), &model, "")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    has_arrived.recv().unwrap();
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("Ctrl-C again")));
    drop(release);
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert_eq!([model.requests().len(), rows(place.path()).len()], [1, 1]);
}

fn judging(folder: &Path, judge: &Server, flags: &str) -> Command {
    let line = |n| {
        format!(
            "{}\n",
            json!({"id": format!("user1_AT_demo_Q{n}"), "answer": "ANSWER: so"})
        )
    };
    std::fs::write(
        folder.join("run.jsonl"),
        String::from_iter((100..104).map(line)),
    )
    .unwrap();
    let judge = format!("--yes --judge-url {} --judge-model j", judge.url);
    command(
        folder,
        &format!("score --questions bank.jsonl run.jsonl {judge} {flags}"),
    )
}

#[test]
fn a_judge_keeps_to_its_budget_across_resumes_and_shares_its_file_with_no_other() {
    let (place, judge) = (
        with_bank(4, "text"),
        Server::new(|_, _| saying(r#"{"score": 1}"#, "stop")),
    );
    let folder = place.path();
    for _ in 0..2 {
        let (status, _, errors) = finish(&mut judging(folder, &judge, "--max-total-tokens 3000"));
        assert!(status == 2 && errors.contains("3,000 tokens"), "{errors}");
        assert_eq!(judge.requests().len(), 2);
    }
    let other = std::fs::File::open(folder.join("vitalscope-verdicts.jsonl")).unwrap();
    other.lock().unwrap();
    let (_, _, errors) = finish(&mut judging(folder, &judge, ""));
    assert!(
        errors.contains("Another judge") && judge.requests().len() == 2,
        "{errors}"
    );
    other.unlock().unwrap();
    assert_eq!(
        (
            finish(&mut judging(folder, &judge, "")).0,
            judge.requests().len()
        ),
        (0, 4)
    );
}
