//! The command line with nothing downloaded by hand: banks by name, the cache, and the Hub's
//! variables.

use crate::support::hub::hub_and_storage;
use crate::support::server::Server;
use crate::support::{BANK, Outcome, command, demo, finish, run, workplace};
use serde_json::{Value, json};
use std::path::Path;

const NAME: &str = "esl/209901/demo-20990130";

fn online(folder: &Path, hub: &Server, arguments: &str) -> Outcome {
    let mut command = command(folder, arguments);
    command
        .env_remove("HF_HUB_OFFLINE")
        .env("HF_ENDPOINT", &hub.url);
    finish(command.env("HF_TOKEN", "hf_secret"))
}

fn copy_sample(folder: &Path, name: &str) {
    std::fs::copy(
        demo().join(format!("predictions/{name}.jsonl")),
        folder.join("run.jsonl"),
    )
    .unwrap();
}

fn total((status, report, errors): Outcome) -> Value {
    assert_eq!(status, 0, "{errors}");
    report.parse::<Value>().unwrap()["total"].take()
}

#[test]
fn a_run_finds_its_bank_which_is_then_cached_and_the_token_goes_to_the_hub_alone() {
    let (place, (hub, storage)) = (workplace(), hub_and_storage());
    let folder = place.path();
    copy_sample(folder, "esl-strong");
    let (status, _, errors) = run(folder, "score run.jsonl");
    assert!(
        status == 2 && errors.contains("HF_HUB_OFFLINE") && errors.contains("--questions"),
        "{errors}"
    );

    let wanted = total(run(folder, "score --json --questions bank.jsonl run.jsonl"));
    assert_eq!(
        total(online(folder, &hub, "score --json run.jsonl")),
        wanted
    );
    assert!(
        hub.requests()
            .iter()
            .all(|request| request.authorization.as_deref() == Some("Bearer hf_secret"))
    );
    assert!(
        storage
            .requests()
            .iter()
            .all(|request| request.authorization.is_none())
    );

    let asked = [hub.requests().len(), storage.requests().len()];
    assert!(asked[1] > 0);
    let mut offline = command(
        folder,
        &format!("score --json --questions {NAME} run.jsonl"),
    );
    assert_eq!(total(finish(offline.env("HF_ENDPOINT", &hub.url))), wanted);
    assert_eq!([hub.requests().len(), storage.requests().len()], asked);
}

#[test]
fn banks_and_records_are_listed_downloaded_and_explained_by_name() {
    let (place, (hub, _storage)) = (workplace(), hub_and_storage());
    let output = |arguments: &str| {
        let (status, output, errors) = online(place.path(), &hub, arguments);
        assert_eq!(status, 0, "{errors}");
        output
    };
    assert!(
        [NAME, "wearableqa"]
            .iter()
            .all(|name| output("list").contains(name))
    );
    assert!(output("list esl/209901").contains("esl/209901/user9001 "));

    let saved = output(&format!("download {NAME} --with-records"));
    let read = |path: std::path::PathBuf| std::fs::read(path).unwrap();
    assert_eq!(
        read(place.path().join(saved.lines().next().unwrap())),
        read(demo().join(BANK))
    );
    assert!(
        output("download wearableqa")
            .trim_end()
            .ends_with(".parquet")
    );
    assert_eq!(
        output(&format!(
            "explain --questions {NAME} --record esl/209901/user9001"
        )),
        output("explain --questions bank.jsonl --record data/209901/user9001_AT_demo")
    );
    let (status, _, errors) = online(place.path(), &hub, "download esl/209901/absent");
    assert!(status == 2 && errors.contains("absent"), "{errors}");
}

#[test]
fn a_model_is_run_on_a_named_bank_and_its_file_scores_with_no_flag() {
    let (hub, _storage) = hub_and_storage();
    let reply = json!({"choices": [{"message": {"content": "ANSWER: 1"}}]}).to_string();
    let model = Server::new(move |_, _| (200, reply.clone().into()));
    for name in [NAME, "wearableqa"] {
        let place = workplace();
        let flags = format!(
            "--url {} --model m --out run.jsonl --sample 2 --yes",
            model.url
        );
        let (status, _, errors) = online(
            place.path(),
            &hub,
            &format!("run --questions {name} {flags}"),
        );
        assert_eq!(
            (status, errors.contains("called no tool")),
            (0, name == NAME),
            "{errors}"
        );
        let (status, _, errors) = online(place.path(), &hub, "score run.jsonl");
        assert!(
            status == 0 && errors.contains(&format!("Bank: {name}")),
            "{errors}"
        );
    }
    assert!(
        model
            .requests()
            .iter()
            .all(|request| request.authorization.is_none())
    );
}

#[test]
fn the_token_that_hf_saved_is_used_unless_a_variable_outranks_it() {
    let (place, hub) = (
        tempfile::tempdir().unwrap(),
        Server::new(|_, _| (404, Vec::new())),
    );
    std::fs::create_dir(place.path().join(".hf")).unwrap();
    std::fs::write(place.path().join(".hf/token"), "hf_saved\n").unwrap();
    for (variable, wanted) in [("", "Bearer hf_saved"), ("hf_set", "Bearer hf_set")] {
        let mut command = command(place.path(), "list");
        finish(
            command
                .env_remove("HF_HUB_OFFLINE")
                .env("HF_ENDPOINT", &hub.url)
                .env("HF_TOKEN", variable),
        );
        assert_eq!(hub.requests().pop().unwrap().authorization.unwrap(), wanted);
    }
}
