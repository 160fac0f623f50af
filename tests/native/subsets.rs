//! Subsets on the command line: scored, run, compared and exported.

use crate::support::server::Server;
use crate::support::{RAW, demo, json_lines, run, workplace};
use serde_json::{Value, json};
use std::path::Path;

fn output(folder: &Path, arguments: &str) -> String {
    let (status, output, errors) = run(folder, arguments);
    assert_eq!(status, 0, "{errors}");
    output
}

fn report(folder: &Path, arguments: &str) -> Value {
    output(folder, &format!("score --json {arguments}"))
        .parse()
        .unwrap()
}

#[test]
fn a_subset_exports_as_its_own_lines_and_scores_alike_by_name_and_as_a_file() {
    let place = workplace();
    let folder = place.path();
    output(
        folder,
        "export bank --questions bank.jsonl~10-3-dimension --out part.jsonl",
    );
    let (part, whole) = (
        json_lines(folder.join("part.jsonl")),
        json_lines(folder.join("bank.jsonl")),
    );
    assert!(part.len() == 10 && part.iter().all(|line| whole.contains(line)));

    let replies = part
        .iter()
        .map(|line| format!("{}\n", json!({"id": line["id"], "answer": "ANSWER: 1"})));
    std::fs::write(folder.join("run.jsonl"), replies.collect::<String>()).unwrap();
    let by_name = report(folder, "--questions bank.jsonl~10-3-dimension run.jsonl");
    let by_file = report(folder, "--questions part.jsonl run.jsonl");
    assert_eq!(
        (&by_name["total"], &by_name["citation"]["bank_digest"]),
        (&by_file["total"], &by_file["citation"]["bank_digest"])
    );
    assert!(
        output(
            folder,
            "score --questions bank.jsonl~10-3-dimension run.jsonl"
        )
        .contains("a subset: 10 drawn by dimension with seed 3")
    );

    let partial = report(folder, "--questions bank.jsonl run.jsonl");
    assert_eq!(partial["worth"]["of_answered"], by_name["total"]["score"]);
    assert!(
        output(folder, "score --questions bank.jsonl run.jsonl")
            .contains("This run answers 10 of the")
    );

    for (arguments, wanted) in [
        ("export bank --questions bank.jsonl~5-1-colour", "colour"),
        (
            "export bank --questions bank.jsonl~5-1 --out bank.jsonl",
            "is the bank that is being read",
        ),
    ] {
        let (status, _, errors) = run(folder, arguments);
        assert!(status == 2 && errors.contains(wanted), "{errors}");
    }
}

#[test]
fn a_sampled_run_is_scored_on_its_sample_and_can_still_be_compared() {
    let reply = json!({"choices": [{"message": {"content": "Answer: A"}}]}).to_string();
    let model = Server::new(move |_, _| (200, reply.clone().into()));
    let place = workplace();
    let folder = place.path();
    std::fs::copy(demo().join(RAW), folder.join("raw.json")).unwrap();
    let ask = |flags: &str| {
        output(
            folder,
            &format!("run --url {} --model m --yes {flags}", model.url),
        )
    };
    ask("--questions raw.json --sample 6 --seed 2 --out sampled.jsonl");
    ask("--questions raw.json~6-2 --out named.jsonl");
    ask("--questions raw.json --out whole.jsonl");
    let [sampled, named] = ["sampled", "named"]
        .map(|name| report(folder, &format!("--questions raw.json {name}.jsonl")));
    assert_eq!(
        (&sampled["worth"]["questions"], &sampled["items"]),
        (&json!(6), &named["items"])
    );
    assert!(
        sampled["citation"]["bank"]
            .as_str()
            .unwrap()
            .ends_with("~6-2")
    );

    output(
        folder,
        "compare --questions raw.json whole.jsonl sampled.jsonl",
    );
    output(
        folder,
        "score --questions raw.json whole.jsonl --baseline sampled.jsonl",
    );
    output(
        folder,
        "export bank --questions raw.json~6-2 --out part.jsonl",
    );
    assert_eq!(
        report(folder, "--questions part.jsonl whole.jsonl")["total"],
        sampled["total"]
    );
}

#[test]
fn a_report_has_its_baselines_and_can_be_cited() {
    let place = workplace();
    let folder = place.path();
    for name in ["esl-strong", "esl-weak"] {
        std::fs::copy(
            demo().join(format!("predictions/{name}.jsonl")),
            folder.join(name),
        )
        .unwrap();
    }
    let report = report(folder, "--questions bank.jsonl esl-weak");
    let names = report["baselines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|baseline| &baseline["name"]);
    assert!(names.eq(["zero", "question-repeated", "commonest-answer"].iter()));
    let digest = report["citation"]["bank_digest"].as_str().unwrap();
    for format in ["text", "csv", "markdown", "latex", "citation"] {
        let text = output(
            folder,
            &format!("score --questions bank.jsonl esl-weak --format {format}"),
        );
        assert!(
            text.contains(digest) && text.contains(env!("CARGO_PKG_VERSION")),
            "{format}"
        );
        assert_eq!(text.contains("@misc{eslbench"), format == "citation");
    }
    let table = output(
        folder,
        "compare --questions bank.jsonl esl-weak esl-strong --reading careful --gap 5",
    );
    for wanted in [
        "by the careful reading",
        "\nFloor ",
        "A gap of 5 points needs about",
    ] {
        assert!(table.contains(wanted), "{table}");
    }
}
