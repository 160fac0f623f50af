//! A whole benchmark in one file, written against the public API alone: it lists its questions,
//! scores a run and reports. Run it with `cargo run --example third_benchmark`.
//!
//! `docs/architecture.md` says how a benchmark like it comes to be on the site and the command line.

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::Value;
use std::error::Error;
use std::io::{BufReader, Read};
use vitalscope_message::Result;
use vitalscope_model::{Facets, Question};
use vitalscope_scoring::statement::{Stated, Visible};
use vitalscope_scoring::{About, BankError, Benchmark, Grade, Opening, Reading, Rule, Solution};
use vitalscope_source::{Damage, Dataset, Input};

/// Questions on units of measure, each with a whole number as its answer.
pub struct UnitsQa;

static ABOUT: About = About {
    id: "unitsqa",
    slug: "unitsqa",
    dataset: Dataset {
        title: "UnitsQA",
        repository: "example/UnitsQA",
        landmark: "units.jsonl",
        loose_files: |_| Vec::new(),
    },
    facets: &["topic"],
    plain_facets: &["topic"],
    ..About::BLANK
};

/// One line of the benchmark's file.
#[derive(Deserialize)]
struct Line {
    id: String,
    topic: String,
    question: String,
    units: i64,
}

fn read(file: impl Read) -> Result<Vec<Question>, Damage> {
    let mut questions = Vec::new();
    for line in serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter() {
        let line: Line = line?;
        questions.push(Question {
            id: line.id,
            text: line.question,
            facets: Facets(vec![("topic".into(), line.topic)]),
            gold: Some((&Value::from(line.units)).into()),
            ..Question::default()
        });
    }
    Ok(questions)
}

fn gold(question: &Question) -> Option<i64> {
    question.gold.as_ref()?.value().as_i64()
}

fn whole_number(text: &str) -> Stated<i64> {
    let number = text.trim().trim_end_matches('.').parse();
    number.map_or(Stated::Nothing, Stated::One)
}

#[async_trait(?Send)]
impl Benchmark for UnitsQa {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn recognises(&self, opening: &Opening) -> bool {
        opening.has_key("units")
    }

    async fn read_bank(&self, file: Input, _opening: &Opening) -> Result<Vec<Question>> {
        Ok(read(file.reader).map_err(|damage| BankError::not_a_bank(&file.name, damage))?)
    }

    /// The official rule takes only a bare number. The careful reading finds one that is stated.
    fn grade(&self, question: &Question, reply: &str) -> Grade {
        let gold = gold(question).unwrap_or_default();
        let score = |given: i64| {
            let rule = Rule::Reads {
                given: given.to_string(),
                gold: gold.to_string(),
            };
            Reading::right_if(given == gold, rule).read(given.to_string())
        };
        let stated = Visible::of(reply).answer(|statement| whole_number(statement.text));
        Grade::scored(whole_number(reply).reading(score), stated.reading(score))
    }

    fn solution(&self, question: &Question) -> Option<Solution> {
        Some(Solution {
            answer: vec![gold(question)?.to_string()],
            ..Solution::default()
        })
    }
}

const BANK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/units/units.jsonl");
const RUN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/units/run.csv");

fn main() -> Result<(), Box<dyn Error>> {
    let bank = vitalscope::Bank::open_as(&UnitsQa, BANK)?;
    for (id, text) in bank.questions() {
        println!("{id}: {text}");
    }
    let report = vitalscope::score(&bank, &vitalscope::Run::open([RUN])?)?;
    println!("{}", report.to_json());
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;
    use vitalscope_scoring::Published;
    use vitalscope_source::testing::FakeHost;
    use vitalscope_source::{Datasets, Memory, Settings};

    impl Published for UnitsQa {}

    #[test]
    fn it_lists_scores_and_reports() {
        let bank = vitalscope::Bank::open_as(&UnitsQa, BANK).unwrap();
        assert_eq!(
            bank.questions().next(),
            Some(("u1", "How many minutes are 7.5 hours of sleep?"))
        );
        let report = vitalscope::score(&bank, &vitalscope::Run::open([RUN]).unwrap()).unwrap();
        assert_eq!(report.total(), Some(0.5));

        let report: Value = report.to_json().parse().unwrap();
        assert_eq!(report["benchmark"], "unitsqa");
        assert_eq!(report["slices"][0]["filter"], json!({"topic": "distance"}));
        let stated_in_a_sentence = &report["items"][2];
        assert_eq!(stated_in_a_sentence["score"], 0.0);
        assert_eq!(
            stated_in_a_sentence["careful"]["rule"],
            "The reply's answer is 5000. The gold is 5000."
        );
    }

    #[test]
    fn it_loads_its_bank_from_a_hub() {
        let head = json!({"sha": "ab".repeat(20)}).to_string();
        let host = FakeHost::scripted(vec![
            (200, head),
            (200, std::fs::read_to_string(BANK).unwrap()),
        ]);
        let settings = Settings {
            hub: "https://hub.example".into(),
            ..Settings::default()
        };
        let datasets = Datasets {
            host: &host,
            memory: &Memory::default(),
            settings,
        };
        let bank = pollster::block_on(UnitsQa.bank(&datasets, &ABOUT.only_bank(), "")).unwrap();
        assert_eq!(
            (bank.questions.len(), &*bank.origin),
            (4, "https://hub.example")
        );
    }
}
