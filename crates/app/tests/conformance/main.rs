//! Tests against the publishers' own results. Their data is not in this repository, so all but
//! the made-up ones are ignored by default: run them with `VITALSCOPE_DATA=DIR cargo test --test conformance -- --ignored`.
//! Those that need the full-size stand-in Hub read its folder from `VITALSCOPE_STANDIN`.

// The helpers of tests may fail as tests do.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod causes;
mod faults;
mod made_up;
mod newer;
mod pack;
mod questions;
mod working;
mod worth;

use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use vitalscope_app::intake::files;
use vitalscope_esl as esl;
use vitalscope_esl::Esl;
use vitalscope_esl::testing::esl_question;
use vitalscope_model::testing::{predictions, reply};
use vitalscope_model::{Bank, Day, Format, Predictions, Question, Reply, Run, Target};
use vitalscope_predictions::{BINARY_READERS, Fields};
use vitalscope_scoring::{Benchmark, Graded, Status, Summary};
use vitalscope_source::Input;
use vitalscope_text::figures;
use vitalscope_text::json::{self, Json};
use vitalscope_wearableqa::WearableQa;
use vitalscope_wearableqa::prompt::{self, Layout};
use vitalscope_wearableqa::raw::Raw;
use vitalscope_wearableqa::testing::letter_bank;
use vitalscope_words::Words;

fn under(variable: &str, path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os(variable).unwrap_or_else(|| panic!("set {variable}"))).join(path)
}

fn data(path: &str) -> Vec<u8> {
    std::fs::read(under("VITALSCOPE_DATA", path)).unwrap()
}

fn listed(folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(under("VITALSCOPE_DATA", folder)).unwrap();
    entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect()
}

fn lines(bytes: &[u8]) -> Vec<Value> {
    serde_json::Deserializer::from_slice(bytes)
        .into_iter()
        .map(Result::unwrap)
        .collect()
}

fn read_predictions(inputs: Vec<Input>, fields: &Fields) -> Result<Predictions, String> {
    match vitalscope_predictions::read(inputs, fields, files::setup(Some(&BINARY_READERS))) {
        Ok(contents) => Ok(files::predictions_of(contents, Words::ENGLISH.sayer())),
        Err(error) => Err(Words::ENGLISH.say(&error.into())),
    }
}

fn bank(name: &str) -> Vec<Question> {
    esl::bank::read_lines(&data(&format!("esl-bench/banks/{name}.jsonl"))).unwrap()
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn esl_replies_get_the_official_scores() {
    let (mut checked, mut wrong) = (0, Vec::new());
    for file in listed("esl-bench/official") {
        let bytes = data(&format!("esl-bench/official/{file}"));
        let read =
            read_predictions(vec![Input::bytes(&file, bytes.clone())], &Fields::default()).unwrap();
        let run = Run::new(
            Bank {
                questions: bank(file.split('.').next().unwrap()),
                ..Bank::default()
            },
            read,
        );
        let graded = Graded::new(&Esl, &run);
        for line in lines(&bytes) {
            let item = &graded.items[run.bank.position(json::string(&line["id"])).unwrap()];
            let agrees = match (line["official"].as_f64(), json::string(&line["official"])) {
                (Some(score), _) => {
                    item.status == Status::Scored && (item.score.unwrap() - score).abs() <= 1e-9
                }
                (_, "judge") => item.status >= Status::Estimated,
                _ => item.status == Status::Error,
            };
            wrong.extend(
                (!agrees).then(|| format!("{file}: {line} got {:?} {:?}", item.status, item.score)),
            );
            checked += 1;
        }
    }
    assert!(
        wrong.is_empty(),
        "{} differ:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(10)].join("\n")
    );
    assert_eq!(checked, 5540);
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn letters_get_both_readings() {
    let cases = lines(&data("wearableqa/letters.jsonl"));
    let bank = letter_bank("A");
    for case in &cases {
        let grade = WearableQa.grade(&bank.questions[0], json::string(&case["reply"]));
        assert_eq!(
            json!([grade.official.read, grade.careful.read]),
            json!([case["paper"], case["careful"]]),
            "{case}"
        );
    }
    assert_eq!(cases.len(), 39);
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn the_papers_scores_aggregate_to_its_table() {
    // Table 10 in the file's column order: the five dimensions, then the total by question.
    #[rustfmt::skip]
    let table = [
        [75.6, 49.5, 68.1, 71.2, 30.9, 56.4], [73.8, 70.0, 67.0, 66.1, 26.4, 57.9], [81.8, 35.0, 67.7, 43.8, 20.0, 47.6],
        [52.3, 76.5, 32.0, 75.7, 17.9, 49.2], [52.7, 71.0, 41.0, 56.4, 15.5, 45.4], [73.5, 94.8, 74.4, 64.3, 25.3, 62.9],
        [50.8, 87.0, 42.7, 72.6, 25.6, 53.7], [43.1, 87.0, 43.7, 73.4, 17.5, 49.6], [43.1, 76.5, 45.2, 62.2, 20.6, 46.7],
        [62.4, 32.5, 7.7, 61.6, 14.6, 37.5], [61.2, 32.0, 5.4, 42.9, 23.3, 36.2], [67.7, 38.0, 18.1, 35.7, 17.9, 37.7],
        [55.3, 21.5, 2.0, 32.6, 22.8, 30.5],
    ];
    let rows: Vec<_> = csv::Reader::from_reader(&data("esl-bench/paper-scores.csv")[..])
        .records()
        .map(Result::unwrap)
        .collect();
    for (column, published) in (3..).zip(table) {
        let scored = rows.iter().enumerate().map(|(number, row)| {
            let mut question = esl_question(number, "text", json!("gold"));
            question.facets.0[0].1 = row[1].into();
            (
                Reply {
                    recorded: row[column].parse().ok(),
                    ..reply(&question.id, "judged")
                },
                question,
            )
        });
        let (replies, questions) = scored.unzip();
        let run = Run::new(
            Bank {
                questions,
                ..Bank::default()
            },
            predictions(Format::EslReport, replies),
        );
        let summary = Summary::new(&run, &Graded::new(&Esl, &run));
        let found = summary
            .slices_by(&["dimension"])
            .into_iter()
            .map(|slice| slice.figure.mean);
        let wanted = published
            .into_iter()
            .chain([published[..5].iter().sum::<f64>() / 5.0]);
        for (found, wanted) in found
            .chain([summary.total.score, summary.total.by_dimension])
            .zip(wanted)
        {
            assert!(
                (found.unwrap() * 100.0 - wanted).abs() <= 0.1 + 1e-9,
                "column {column}: {found:?} is not {wanted}"
            );
        }
    }
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn prompts_equal_the_authors_byte_for_byte() {
    let raw = Raw::read(&data("wearableqa/raw-small.json")).unwrap();
    for layout in Layout::ALL {
        let mut file = String::new();
        for (index, question) in raw.questions().iter().enumerate() {
            file += &prompt::line(
                question,
                &prompt::render(&raw.entry(index).unwrap(), layout),
                layout,
            );
        }
        assert!(
            file.as_bytes() == data(&format!("wearableqa/prompts-{}.jsonl", layout.name())),
            "{layout:?}"
        );
    }
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn real_harness_logs_are_read_or_told_apart() {
    let tools = [
        ("evalscope", Format::Evalscope),
        ("inspect", Format::Inspect),
        ("lm_eval", Format::LmEval),
        ("openai_batch", Format::OpenaiBatch),
    ];
    assert_eq!(listed("harness-logs"), tools.map(|(folder, _)| folder));
    for (folder, format) in tools {
        for file in listed(&format!("harness-logs/{folder}")) {
            let read = read_predictions(
                vec![Input::bytes(
                    "log",
                    data(&format!("harness-logs/{folder}/{file}")),
                )],
                &Fields {
                    repeats: Some(1),
                    ..Fields::default()
                },
            );
            match &*file {
                "results.json" => {
                    assert!(
                        read.unwrap_err()
                            .contains("lm-evaluation-harness's results summary")
                    )
                }
                "no-samples.json" => {
                    assert!(read.unwrap_err().contains("Inspect log with no samples"))
                }
                _ => {
                    let read = read.unwrap();
                    assert_eq!(
                        (read.files[0].format, &read.problems),
                        (format, &Vec::new()),
                        "{file}"
                    );
                    assert!(
                        read.replies.iter().all(|reply| !reply.text.is_empty()),
                        "{file}"
                    );
                }
            }
        }
    }
}

/// The gold as a model might put it: in a sentence, without labels, with numbers rounded and dates
/// spelled out.
fn reworded(gold: &str) -> String {
    const MONTHS: [&str; 12] = [
        "January",
        "February",
        "March",
        "April",
        "May",
        "June",
        "July",
        "August",
        "September",
        "October",
        "November",
        "December",
    ];
    let word = |word: &str| {
        let word = word
            .split_once('=')
            .filter(|(label, _)| !label.starts_with("20"))
            .map_or(word, |(_, value)| value);
        let bare = word.trim_matches(|c| ",;:[]%".contains(c));
        let day = Day::parse(format!("{bare}-01"))
            .filter(|_| [7, 10].contains(&bare.len()))
            .map(|day| day.parts());
        let respelled = match (day, bare.parse::<f64>()) {
            (Some((year, month, day)), _) if bare.len() == 10 => {
                format!("{} {day}, {year}", MONTHS[usize::from(month) - 1])
            }
            (Some((year, month, _)), _) => format!("{} {year}", MONTHS[usize::from(month) - 1]),
            (_, Ok(number)) => figures::rounded(number, if number.abs() < 1.0 { 3 } else { 1 }),
            _ => bare.into(),
        };
        word.replace(bare, &respelled)
    };
    format!(
        "Going by your record, the result is {}, as far as I can tell.",
        gold.split(' ').map(word).collect::<Vec<_>>().join(" ")
    )
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn the_estimate_knows_the_gold_from_other_answers() {
    let mut kinds = BTreeMap::<String, Vec<(Question, String)>>::new();
    let banks = [
        "full-20260324",
        "old-levels",
        "sample50-20260324",
        "sample50-20260331",
        "sample500-20260331",
    ];
    for question in banks
        .into_iter()
        .flat_map(bank)
        .filter(|question| question.facets.get("type") == Some("text"))
    {
        let gold = Esl.solution(&question).unwrap().answer.concat();
        kinds
            .entry(question.facets.get("kind").unwrap().into())
            .or_default()
            .push((question, gold));
    }
    let mut scores = [Vec::new(), Vec::new(), Vec::new()];
    for group in kinds.values() {
        for (index, (question, gold)) in group.iter().enumerate() {
            let other = group
                .iter()
                .cycle()
                .skip(index)
                .take(group.len())
                .map(|(_, other)| other)
                .find(|other| *other != gold);
            for (scores, reply) in
                scores
                    .iter_mut()
                    .zip([Some(gold.clone()), Some(reworded(gold)), other.cloned()])
            {
                scores.extend(reply.and_then(|reply| Esl.grade(question, &reply).official.score));
            }
        }
    }
    let [same, reworded, other] = scores
        .each_ref()
        .map(|scores| vitalscope_model::measure::mean(scores).unwrap());
    println!(
        "{} text answers: gold {same:.3}, reworded {reworded:.3}, another gold {other:.3}",
        scores[0].len()
    );
    assert!(same >= 0.95 && reworded >= 0.85 && other <= 0.25);
}

#[test]
#[ignore = "needs VITALSCOPE_DATA and VITALSCOPE_STANDIN"]
fn questions_link_to_the_evidence_that_they_name() {
    let questions = bank("full-20260324");
    let mut records = BTreeMap::new();
    let mut wanted_count = 0;
    let mut found_count = 0;
    let mut right = 0;
    let mut by_text = 0;
    let mut with_source = 0;
    let mut more = 0;
    let expected = lines(&std::fs::read(under("VITALSCOPE_STANDIN", "evidence.jsonl")).unwrap());
    for line in &expected {
        let question = questions
            .iter()
            .find(|question| line["id"] == question.id)
            .unwrap();
        let record = &*records
            .entry(question.person())
            .or_insert_with(|| self::questions::standin_record(question.person()));
        let names = |gold: Option<Json>| {
            let name = |target: &Target| match target {
                Target::Indicator(_, key) => Some(key.clone()),
                Target::Event(id) => record
                    .events
                    .iter()
                    .find(|event| event.id == *id)
                    .map(|event| event.name.clone()),
                _ => None,
            };
            esl::evidence::link(
                &Question {
                    gold,
                    ..question.clone()
                },
                record,
            )
            .targets()
            .filter_map(name)
            .collect::<BTreeSet<_>>()
        };
        let wanted: BTreeSet<_> = json::list(&line["events"])
            .iter()
            .chain(json::list(&line["indicators"]))
            .map(json::plain)
            .collect();
        let found = names(None);
        let all = names(question.gold.clone());
        if found != wanted {
            println!(
                "{}: {:?}",
                question.text,
                found.symmetric_difference(&wanted).collect::<Vec<_>>()
            );
        }
        wanted_count += wanted.len();
        found_count += found.len();
        right += found.intersection(&wanted).count();
        by_text += usize::from(!found.is_empty());
        with_source += usize::from(!all.is_empty());
        more += usize::from(all != found);
    }
    println!(
        "{right} of {wanted_count} linked; {} of {found_count} links wrong",
        found_count - right
    );
    println!(
        "of {} questions, {by_text} have evidence by text, {with_source} with source data; {more} gain some",
        expected.len()
    );
    assert!(right * 100 >= wanted_count * 98 && (found_count - right) * 100 <= found_count * 2);
}
