//! That the command line loses no file, and lets nothing out.

use crate::support::hub::hub_and_storage;
use crate::support::made::{bank, id, model, replies};
use crate::support::server::Server;
use crate::support::{
    Outcome, RAW, command, demo, finish, json_lines, report, run, workplace, write_lines,
};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::Stdio;

fn with_sample() -> tempfile::TempDir {
    let place = workplace();
    let sample = demo().join("predictions/esl-strong.jsonl");
    std::fs::copy(sample, place.path().join("run.jsonl")).unwrap();
    place
}

fn online(folder: &Path, hub: &Server, arguments: &str) -> Outcome {
    let mut command = command(folder, arguments);
    finish(
        command
            .env_remove("HF_HUB_OFFLINE")
            .env("HF_ENDPOINT", &hub.url),
    )
}

#[test]
fn no_command_writes_over_a_file_of_another_kind() {
    let (place, judge) = (with_sample(), model(json!({"content": "{\"score\": 1}"})));
    let folder = place.path();
    std::fs::create_dir(folder.join("site")).unwrap();
    std::fs::write(folder.join("site/index.json"), "{\"mine\": 1}").unwrap();
    let judging = format!(
        "score --questions bank.jsonl run.jsonl --judge-url {} --judge-model m --yes",
        judge.url
    );
    std::fs::copy(folder.join("bank.jsonl"), folder.join("copy.jsonl")).unwrap();
    for (arguments, file) in [
        (format!("{judging} --verdicts run.jsonl"), "run.jsonl"),
        (
            "submission --questions bank.jsonl run.jsonl --out copy.jsonl".into(),
            "copy.jsonl",
        ),
        (
            "export bank --questions bank.jsonl --out run.jsonl".into(),
            "run.jsonl",
        ),
        (
            "export questions --questions bank.jsonl --out run.jsonl".into(),
            "run.jsonl",
        ),
        ("demo site".into(), "site/index.json"),
    ] {
        let before = std::fs::read(folder.join(file)).unwrap();
        let (status, _, errors) = run(folder, &arguments);
        assert!(
            status == 2 && errors.contains(file),
            "{arguments}: {errors}"
        );
        assert_eq!(std::fs::read(folder.join(file)).unwrap(), before);
    }
    assert!(judge.requests().is_empty());

    for arguments in [
        judging.as_str(),
        "export bank --questions bank.jsonl~5-1 --out part.jsonl",
        "export questions --questions bank.jsonl --out table.csv",
        "export questions --questions bank.jsonl --out table.parquet",
        "demo new",
    ] {
        assert_eq!(
            [0, 1].map(|_| run(folder, arguments).0),
            [0, 0],
            "{arguments}"
        );
    }
}

/// A second name for the old file still has the old content only if that was never opened to write.
#[test]
fn a_file_is_replaced_in_one_step() {
    let place = with_sample();
    let folder = place.path();
    let earlier = [json!({"id": "earlier", "answer": "kept"})];
    write_lines(folder.join("out.jsonl"), earlier.clone());
    std::fs::hard_link(folder.join("out.jsonl"), folder.join("link")).unwrap();
    run(
        folder,
        "submission --questions bank.jsonl run.jsonl --out out.jsonl",
    );
    assert!(json_lines(folder.join("out.jsonl")).len() > 100);
    assert_eq!(json_lines(folder.join("link")), earlier);
}

#[test]
fn no_jsonl_holds_a_character_that_python_takes_for_a_lines_end() {
    const ODD: &str = "a\u{2028}b\u{2029}c\u{85} ANSWER: 5";
    let place = tempfile::tempdir().unwrap();
    let folder = place.path();
    let mut questions = bank(1, 1, 5);
    questions[0]["description"] = ODD.into();
    write_lines(folder.join("bank.jsonl"), questions);
    write_lines(folder.join("run.jsonl"), replies(1, 1, |_| ODD));
    for (arguments, key) in [
        ("submission --questions bank.jsonl run.jsonl", "answer"),
        ("export bank --questions bank.jsonl", "description"),
    ] {
        let line = run(folder, arguments).1;
        assert!(line.is_ascii(), "{line}");
        assert_eq!(line.parse::<Value>().unwrap()[key], ODD);
    }
}

#[test]
fn a_bank_saved_as_an_array_is_the_same_bank() {
    let place = with_sample();
    let folder = place.path();
    std::fs::copy(
        demo().join("predictions/wearableqa-weak.jsonl"),
        folder.join("letters.jsonl"),
    )
    .unwrap();
    let prompts = run(folder, &format!("prompts {}", demo().join(RAW).display())).1;
    std::fs::write(folder.join("prompts.jsonl"), prompts).unwrap();
    for (bank, replies) in [
        ("bank.jsonl", "run.jsonl"),
        ("prompts.jsonl", "letters.jsonl"),
    ] {
        let array = Value::from(json_lines(folder.join(bank)));
        std::fs::write(folder.join("array.json"), format!("{array:#}")).unwrap();
        let [lines, array] = [bank, "array.json"].map(|bank| {
            let part = run(folder, &format!("export bank --questions {bank}~2-1")).1;
            let part: Vec<Value> = part.lines().map(|line| line.parse().unwrap()).collect();
            (
                report(folder, &format!("--questions {bank} {replies}"))["total"].take(),
                part,
            )
        });
        assert!(lines == array && lines.1.len() == 2, "{bank}");
    }
}

#[test]
fn a_key_is_neither_printed_nor_taken_along_a_redirect() {
    let (place, elsewhere) = (with_sample(), model(json!({"content": "{\"score\": 1}"})));
    let address = elsewhere.url.clone();
    let judge = Server::new(move |_, _| (302, address.clone().into()));
    let url = format!("{}/openai/deployments/d?key=hidden", judge.url);
    let arguments =
        format!("score --questions bank.jsonl run.jsonl --judge-url {url} --judge-model m --yes");
    let (_, output, errors) =
        finish(command(place.path(), &arguments).env("VITALSCOPE_JUDGE_KEY", "k"));
    assert!(!(output + &errors).contains("hidden"), "{errors}");
    assert!(!judge.requests().is_empty() && elsewhere.requests().is_empty());
}

#[test]
fn a_cached_bank_that_was_cut_short_is_fetched_again() {
    let (place, (hub, _storage)) = (with_sample(), hub_and_storage());
    let folder = place.path();
    let score = || {
        online(
            folder,
            &hub,
            "score --questions esl/209901/demo-20990130 run.jsonl",
        )
        .1
    };
    let (whole, bank) = (
        score(),
        std::fs::read_to_string(folder.join("bank.jsonl")).unwrap(),
    );
    let files = std::fs::read_dir(folder.join(".cache")).unwrap();
    let mut files = files.map(|file| file.unwrap().path());
    let cached = files.find(|file| std::fs::read(file).unwrap() == bank.as_bytes());
    let half = String::from_iter(bank.split_inclusive('\n').take(60));
    std::fs::write(cached.unwrap(), half).unwrap();
    assert_eq!(score(), whole);
}

#[test]
fn with_a_mirror_no_other_host_is_asked_for_the_questions_words() {
    let (place, (hub, _storage)) = (workplace(), hub_and_storage());
    let (status, _, errors) = online(
        place.path(),
        &hub,
        "export questions --questions wearableqa",
    );
    assert!(
        status == 0 && errors.contains("no other host was asked"),
        "{errors}"
    );
}

#[test]
fn a_batch_is_packed_although_another_has_no_folder() {
    let (place, (hub, _storage)) = (workplace(), hub_and_storage());
    let address = hub.url.clone();
    let lacking = Server::new(
        move |request, _| match request.url.contains("data/209902") {
            true => (404, Vec::new()),
            false => (302, format!("{address}{}", request.url).into()),
        },
    );
    let (status, _, errors) = online(
        place.path(),
        &lacking,
        "pack out --batch 209901 --person user9001",
    );
    assert_eq!(status, 0, "{errors}");
    assert_eq!(
        online(place.path(), &lacking, "pack out --batch 209902").0,
        2
    );
    assert!(
        lacking
            .requests()
            .iter()
            .any(|request| request.url.contains("data/209902"))
    );
}

#[test]
fn view_serves_only_what_a_pack_lists_and_only_under_this_machines_name() {
    let (place, (hub, _storage)) = (workplace(), hub_and_storage());
    let folder = place.path();
    assert_eq!(online(folder, &hub, "pack out --person user9001").0, 0);
    for file in [
        "site/index.html",
        "site/.env",
        "out/.env",
        "out/files/notes.txt",
    ] {
        write_lines(folder.join(file), [json!(id(1, 1))]);
    }
    let packed = std::fs::read_dir(folder.join("out/files")).unwrap();
    let mut packed = packed.map(|file| file.unwrap().file_name().into_string().unwrap());
    let packed = format!(
        "/pack/files/{}",
        packed.find(|name| name.ends_with(".tracks")).unwrap()
    );

    let mut view = command(folder, "view --no-browser --port 0 --site site --pack out");
    let mut server = view.stdout(Stdio::piped()).spawn().unwrap();
    let first_line =
        |from: &mut dyn std::io::Read| BufReader::new(from).lines().next().unwrap().unwrap();
    let address = first_line(server.stdout.as_mut().unwrap());
    let own = address.split('/').nth(2).unwrap();
    let status = |(path, host): (&str, &str)| {
        let mut connection = TcpStream::connect(own).unwrap();
        write!(connection, "GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n").unwrap();
        first_line(&mut connection)[9..12].to_owned()
    };
    let found = [
        ("/pack/index.json", own),
        (&packed, own),
        ("/pack/.env", own),
        ("/pack/files/notes.txt", own),
        ("/.env", own),
        ("/", "rebound.example"),
    ]
    .map(status);
    server.kill().unwrap();
    server.wait().unwrap();
    assert_eq!(found, ["200", "200", "404", "404", "404", "403"]);
}
