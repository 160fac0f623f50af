//! `vitalscope pack`: what it writes, what it redoes, and what it leaves out.

use crate::support::hub::hub_and_storage;
use crate::support::server::Server;
use crate::support::{Outcome, command, finish, workplace};
use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

fn pack(folder: &Path, hub: &Server, flags: &str) -> Outcome {
    let mut command = command(folder, &format!("pack out --hub {} {flags}", hub.url));
    finish(
        command
            .env_remove("HF_HUB_OFFLINE")
            .env("HF_TOKEN", "hf_secret"),
    )
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let files = std::fs::read_dir(folder.join("out/files")).unwrap();
    let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    files.sort();
    files
}

fn timelines_sent(storage: &Server) -> usize {
    let requests = storage.requests();
    requests
        .iter()
        .filter(|request| request.url.ends_with("timeline.json"))
        .count()
}

fn datasets(folder: &Path) -> Vec<String> {
    let index = std::fs::read_to_string(folder.join("out/index.json")).unwrap();
    let index: Value = index.parse().unwrap();
    index["datasets"]
        .as_object()
        .unwrap()
        .keys()
        .cloned()
        .collect()
}

#[test]
fn a_pack_grows_and_redoes_only_what_is_damaged() {
    let (place, (hub, storage)) = (workplace(), hub_and_storage());
    let folder = place.path();
    let (status, output, errors) = pack(folder, &hub, "--person user9001");
    assert!(
        status == 0 && output.contains("People: 1."),
        "{output}{errors}"
    );
    assert_eq!(timelines_sent(&storage), 1);
    assert!(
        hub.requests()
            .iter()
            .all(|request| request.authorization.is_none())
    );
    let read = |name| std::fs::read_to_string(folder.join("out").join(name)).unwrap();
    assert!(
        read("LICENSE.txt").contains("Apache License") && read("NOTICE.txt").contains("Mirobody")
    );

    assert_eq!(pack(folder, &hub, "").0, 0);
    let (whole, people) = (files(folder), timelines_sent(&storage));
    assert!(pack(folder, &hub, "").1.contains(&format!(
        "People: {people}. Files of the Hub added this time: 0."
    )));
    assert_eq!(datasets(folder), ["mirobody/ESL-Bench"]);

    let track = whole
        .iter()
        .find(|file| file.extension().unwrap() == "tracks")
        .unwrap();
    let content = std::fs::read(track).unwrap();
    std::fs::write(track, "damaged").unwrap();
    std::fs::write(
        folder.join("out/files/0123456789abcdef01234567.gzip"),
        "unused",
    )
    .unwrap();
    assert_eq!(pack(folder, &hub, "").0, 0);
    assert_eq!(timelines_sent(&storage), people + 1);
    assert_eq!(
        (files(folder), std::fs::read(track).unwrap()),
        (whole.clone(), content)
    );

    assert_eq!(pack(folder, &hub, "--with-wearableqa").0, 0);
    assert!(datasets(folder).len() == 2 && read("NOTICE.txt").contains("CC BY-NC"));
}

#[test]
fn what_passes_a_limit_is_left_out_with_the_batches_that_would_fit() {
    let (place, (hub, _storage)) = (workplace(), hub_and_storage());
    let (status, output, errors) = pack(place.path(), &hub, "--max-size 0");
    assert!(status == 0 && output.contains("People: 0."), "{output}");
    assert!(errors.contains("No batch is whole"), "{errors}");
    assert_eq!(
        files(place.path()).len(),
        1,
        "only the search index is left"
    );

    let (whole, cut) = (workplace(), workplace());
    assert_eq!(pack(whole.path(), &hub, "").2, "");
    let limit = files(whole.path()).len() - 2;
    let errors = pack(cut.path(), &hub, &format!("--max-files {limit}")).2;
    assert!(
        errors.contains("files of 209901") && errors.contains("with --batch 209902."),
        "{errors}"
    );
    assert!(files(cut.path()).len() <= limit + 1);
}

#[test]
fn a_site_that_a_host_would_refuse_is_told_so() {
    let (place, (hub, _storage)) = (workplace(), hub_and_storage());
    let site = place.path().join("out");
    std::fs::create_dir(&site).unwrap();
    let page = std::fs::File::create(site.join("index.html")).unwrap();
    page.set_len(26 << 20).unwrap();
    let errors = pack(place.path(), &hub, "--person user9001").2;
    assert!(errors.contains("its largest file takes 27"), "{errors}");
}

/// What the commands that a class uses print, from one source.
fn in_class(folder: &Path, source: impl Fn(&mut Command) -> &mut Command) -> [String; 2] {
    let bank = "--questions esl/209901/demo-20990130";
    [
        format!("explain {bank} --record esl/209901/user9001"),
        "export readings --record esl/209901/user9001".into(),
    ]
    .map(|arguments| {
        let (status, output, errors) = finish(source(&mut command(folder, &arguments)));
        assert_eq!(status, 0, "{errors}");
        output
    })
}

fn from_hub(hub: &Server) -> [String; 2] {
    in_class(workplace().path(), |command| {
        command
            .env_remove("HF_HUB_OFFLINE")
            .env("HF_ENDPOINT", &hub.url)
    })
}

#[test]
fn the_command_line_scores_and_explains_from_a_pack_alone() {
    let (place, (hub, _storage)) = (workplace(), hub_and_storage());
    let folder = place.path();
    assert_eq!(pack(folder, &hub, "").0, 0);
    let from_pack = in_class(folder, |command| command.args(["--pack", "out"]));
    assert!(from_pack == from_hub(&hub) && from_pack[0].contains("agrees"));

    let reply = r#"{"id": "user9001_AT_demo_Q001", "answer": "?"}"#;
    std::fs::write(folder.join("run.jsonl"), reply).unwrap();
    let score = "score --questions esl/209901/demo-20990130 run.jsonl";
    let (status, _, errors) = finish(command(folder, score).env("VITALSCOPE_PACK", "out"));
    assert!(
        status == 0 && errors.contains("from the pack of 20"),
        "{errors}"
    );
    let (status, _, errors) = finish(command(folder, score).args(["--pack", "absent"]));
    assert!(
        status == 2 && errors.contains("absent holds no pack"),
        "{errors}"
    );
}

#[test]
fn a_pack_of_the_first_format_opens_and_is_converted_with_no_timeline_downloaded() {
    let (place, (hub, storage)) = (workplace(), hub_and_storage());
    let folder = place.path();
    let archive = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/pack-1.tar.gz");
    let unpack = Command::new("tar")
        .args(["-xzf", archive])
        .current_dir(folder)
        .status();
    assert!(unpack.unwrap().success());
    let from_pack = || {
        in_class(workplace().path(), |command| {
            command.arg("--pack").arg(folder.join("out"))
        })
    };
    let (before, old_files) = (from_pack(), files(folder).len());

    assert_eq!(pack(folder, &hub, "--person user9001").0, 0);
    assert!(timelines_sent(&storage) == 0 && files(folder).len() < old_files);
    assert!(before == from_pack() && before == from_hub(&hub));
}

#[test]
fn an_unknown_name_or_another_programs_index_is_refused() {
    let (place, (hub, _storage)) = (workplace(), hub_and_storage());
    for flags in ["--batch 123", "--person user123"] {
        let (status, _, errors) = pack(place.path(), &hub, flags);
        assert!(status == 2 && errors.contains("123"), "{errors}");
    }
    let index = place.path().join("out/index.json");
    std::fs::create_dir(place.path().join("out")).unwrap();
    std::fs::write(&index, "{}").unwrap();
    let (status, _, errors) = pack(place.path(), &hub, "");
    assert!(status == 2 && errors.contains("index.json"), "{errors}");
    assert_eq!(std::fs::read(index).unwrap(), b"{}");
}

#[test]
fn view_answers_a_room_of_connections_that_all_stay_open() {
    let place = workplace();
    std::fs::write(place.path().join("index.html"), "page").unwrap();
    let mut view = command(place.path(), "view --no-browser --port 0 --site .");
    let mut server = view.stdout(Stdio::piped()).spawn().unwrap();
    let first_line =
        |from: &mut dyn std::io::Read| BufReader::new(from).lines().next().and_then(Result::ok);
    let address = first_line(server.stdout.as_mut().unwrap()).unwrap();
    let host = address.split('/').nth(2).unwrap();
    let mut connections: Vec<_> = (0..100)
        .map(|_| TcpStream::connect(host).unwrap())
        .collect();
    let is_answered = |connection: &mut TcpStream| {
        connection
            .set_read_timeout(Some(Duration::from_secs(20)))
            .unwrap();
        connection
            .write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
            .unwrap();
        first_line(connection).is_some_and(|line| line.contains("200"))
    };
    let all_answered = connections.iter_mut().all(is_answered);
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(all_answered);
}
