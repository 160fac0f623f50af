//! Files that were once misread, with the right result of each.

use super::{data, lines, read_predictions};
use crate::benchmarks;
use crate::library::local::read_bank;
use base64::Engine;
use serde_json::json;
use vitalscope_model::Run;
use vitalscope_predictions::Fields;
use vitalscope_scoring::Graded;
use vitalscope_source::Input;
use vitalscope_text::json;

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
