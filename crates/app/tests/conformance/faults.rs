//! Files that were once misread, with the right result of each.

use super::{data, lines, read_predictions};
use base64::Engine;
use serde_json::json;
use vitalscope_app::benchmarks;
use vitalscope_app::disk::banks::read_bank;
use vitalscope_model::Run;
use vitalscope_predictions::Fields;
use vitalscope_scoring::Graded;
use vitalscope_source::Input;
use vitalscope_text::json;

/// Of the 5,540 reference replies: one point more than the 133 that a looser reading left unsure.
const MOST_UNSURE: usize = 188;

fn run(bank: &str, files: Vec<Input>) -> Run {
    let bank = read_bank(Input::bytes(bank, data(bank))).unwrap();
    Run::new(bank, read_predictions(files, &Fields::default()).unwrap())
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn every_fault_case_gets_its_expected_result() {
    let cases = lines(&data("faults/cases.jsonl"));
    let mut wrong = Vec::new();
    for case in &cases {
        let decoded = || {
            base64::prelude::BASE64_STANDARD
                .decode(json::string(&case["content_base64"]))
                .unwrap()
        };
        let content = case["content"].as_str().map_or_else(decoded, Into::into);
        let run = run(
            json::string(&case["bank"]),
            vec![Input::bytes(json::string(&case["file_name"]), content)],
        );
        let graded = Graded::new(benchmarks::of(&run.bank.id), &run);
        for (id, expected) in json::members(&case["expect"]) {
            let item = &graded.items[run.bank.position(id).unwrap()];
            let careful = &item.last_grade().unwrap().careful;
            let found = json!({"score": item.score, "status": item.status, "careful_score": item.careful, "careful_read": careful.read});
            let agrees = |(key, wanted): (&String, &serde_json::Value)| {
                found[key] == *wanted
                    || wanted.is_number() && found[key].as_f64() == wanted.as_f64()
            };
            // An unsure reading could pass by taking the official score, so it counts only where no
            // value is expected.
            if !json::members(expected).all(agrees)
                || careful.unsure && expected["careful_score"] == 1
            {
                wrong.push(format!("{}: {found} is not {expected}", case["content"]));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(cases.len(), 62);
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn every_reply_in_other_tools_files_scores_1() {
    let letters = "wearableqa/prompts-row.jsonl";
    let [first, retry, errors] =
        ["a_output", "b_retry_output", "c_error"].map(|part| format!("openai-batch_{part}.jsonl"));
    let [asked, reviewed] =
        ["predictions", "reviews"].map(|part| format!("evalscope-limit7-repeats3.{part}.jsonl"));
    let runs: [(&str, &[&str], usize); 9] = [
        (letters, &[&reviewed], 7),
        (letters, &[&asked, &reviewed], 7),
        (letters, &["gemini-inline.jsonl"], 21),
        (
            "esl-bench/banks/sample50-20260331.jsonl",
            &["gemini-two-parts.jsonl"],
            23,
        ),
        (letters, &["lighteval-think.parquet"], 21),
        (letters, &["promptfoo.json"], 21),
        (letters, &[&first, &retry, &errors], 21),
        (letters, &[&errors, &retry, &first], 21),
        (letters, &[&retry, &errors, &first], 21),
    ];
    for (bank, files, answered) in runs {
        let inputs = files
            .iter()
            .map(|name| Input::bytes(name, data(&format!("faults/files/{name}"))));
        let run = run(bank, inputs.collect());
        let graded = Graded::new(benchmarks::of(&run.bank.id), &run);
        let scores: Vec<_> = graded
            .items
            .iter()
            .filter(|item| !item.attempts.is_empty())
            .map(|item| item.score)
            .collect();
        assert_eq!(scores, vec![Some(1.0); answered], "{files:?}");
    }
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn a_reply_that_was_confidently_misread_is_read_right_or_is_unsure() {
    let cases = lines(&data("faults/careful.jsonl"));
    for case in &cases {
        let file = Input::bytes("run.jsonl", json::string(&case["content"]).into());
        let run = run(json::string(&case["bank"]), vec![file]);
        let graded = Graded::new(benchmarks::of(&run.bank.id), &run);
        for (id, expected) in json::members(&case["expect"]) {
            let item = &graded.items[run.bank.position(id).unwrap()];
            let careful = &item.last_grade().unwrap().careful;
            let is_right = match expected.get("careful_read") {
                Some(read) => json!(careful.read) == *read,
                None => careful.score == expected["careful_score"].as_f64(),
            };
            assert!(careful.unsure || is_right, "{case}: {careful:?}");
        }
    }
    assert_eq!(cases.len(), 18);
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn few_of_the_reference_replies_are_unsure() {
    let (mut unsure, mut all) = (0, 0);
    for file in super::listed("esl-bench/official") {
        let bank = format!("esl-bench/banks/{}.jsonl", file.split('.').next().unwrap());
        let replies = Input::bytes(&file, data(&format!("esl-bench/official/{file}")));
        let run = run(&bank, vec![replies]);
        let items = Graded::new(benchmarks::of(&run.bank.id), &run).items;
        unsure += items.iter().filter(|item| item.is_unsure()).count();
        all += run.predictions.replies.len();
    }
    assert!(unsure <= MOST_UNSURE, "{unsure} of {all}");
}
