//! The real banks beside their records: what a question shows, what the data check finds, and what
//! a quiz skips.

use super::{bank, data, lines, under};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;
use vitalscope_esl as esl;
use vitalscope_esl::audit;
use vitalscope_esl::timeline::Parser;
use vitalscope_model::testing::day;
use vitalscope_model::{Question, Record, Target};
use vitalscope_source::Sink;
use vitalscope_text::json;

pub fn record_in(folder: &Path) -> Record {
    let file = |name: &str| std::fs::read(folder.join(name)).unwrap_or_else(|_| "[]".into());
    let mut parser = Parser::default();
    parser.feed(&file("timeline.json")).unwrap();
    let mut timeline = parser.finish().unwrap();
    esl::add_exams(
        &mut timeline.record,
        &json::parse(&file("exam_data.json")).unwrap(),
        timeline.labs,
    );
    timeline.record
}

pub fn standin_record(person: &str) -> Record {
    record_in(&under(
        "VITALSCOPE_STANDIN",
        &format!("mirobody/ESL-Bench/data/202604/{person}"),
    ))
}

/// Visits each question of the two large March banks with its person's record.
fn for_each_question(mut visit: impl FnMut(&Question, &Record)) {
    let mut records = BTreeMap::new();
    for question in [bank("full-20260324"), bank("sample500-20260331")].concat() {
        let person = question.person().to_owned();
        visit(
            &question,
            records
                .entry(person)
                .or_insert_with_key(|person| standin_record(person)),
        );
    }
}

#[test]
#[ignore = "needs VITALSCOPE_DATA and VITALSCOPE_STANDIN"]
fn nothing_that_is_shown_before_the_answer_comes_from_the_gold() {
    let mut told_by_gold = 0;
    for_each_question(|question, record| {
        let shown = esl::evidence::of_text(&question.text, record);
        for target in shown.targets() {
            if let Target::Event(id) = target {
                let event = record.events.iter().find(|event| event.id == *id).unwrap();
                let text = question.text.to_lowercase();
                assert!(
                    text.contains(&event.name.to_lowercase()) || text.contains(id),
                    "{}",
                    question.id
                );
            }
        }
        told_by_gold += usize::from(esl::evidence::link(question, record) != shown);
    });
    assert!(
        told_by_gold > 35,
        "the gold adds to only {told_by_gold} questions, so this test shows little"
    );
    for name in ["current-shape", "full-20260324", "sample500-20260331"] {
        for mut line in lines(&data(&format!("esl-bench/banks/{name}.jsonl"))) {
            let tags = |line: &Value| {
                let question = esl::bank::read_lines(line.to_string().as_bytes())
                    .unwrap()
                    .remove(0);
                esl::ABOUT
                    .plain_facets
                    .iter()
                    .map(|facet| question.facets.get(facet).map(str::to_owned))
                    .collect::<Vec<_>>()
            };
            let with_gold = tags(&line);
            for key in ["expected_value", "key_points", "source_data"] {
                line["eval"][key] = Value::Null;
            }
            assert_eq!(tags(&line), with_gold, "{}", line["id"]);
        }
    }
}

#[test]
#[ignore = "needs VITALSCOPE_DATA and VITALSCOPE_STANDIN"]
fn the_data_check_flags_every_question_that_needs_unpublished_fields_and_no_format_hint() {
    let table = data("esl-bench/working/kinds.tsv");
    let rows = csv::ReaderBuilder::new()
        .delimiter(b'\t')
        .quoting(false)
        .from_reader(&table[..])
        .into_records();
    let needs: BTreeMap<_, _> = rows
        .map(Result::unwrap)
        .map(|row| (row[0].to_owned(), row[3].to_owned()))
        .collect();
    let mut flagged = 0;
    let mut wrongly_absent = Vec::new();
    let mut absent_events = 0;
    for_each_question(|question, record| {
        let faults = audit::obstacles(question, record, &[]);
        let need = &needs[question.facets.get("kind").unwrap()];
        assert_eq!(
            faults.contains(&audit::Fault::HiddenParameters),
            need == "hidden",
            "{}",
            question.text
        );
        assert_eq!(
            faults.contains(&audit::Fault::UndefinedAffected),
            need == "affected",
            "{}",
            question.text
        );
        flagged += usize::from(need == "hidden");
        for fault in faults {
            let audit::Fault::NotInRecord { name } = fault else {
                continue;
            };
            let is_there = record.events.iter().any(|event| event.name == name)
                || record.series.iter().any(|series| series.key == name);
            if is_there || name.contains("YYYY") || name.starts_with("20") {
                wrongly_absent.push(name);
            } else if name.contains(' ') && !question.text.contains(&format!("{name}' (")) {
                absent_events += 1;
            }
        }
    });
    assert_eq!((flagged, wrongly_absent), (401, Vec::new()));
    assert!(
        absent_events > 0,
        "the stand-in lacks the events that are quoted without a date"
    );
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn the_real_record_is_counted_as_its_golds_count_it() {
    let record = record_in(&under(
        "VITALSCOPE_DATA",
        "esl-bench/working/real/user5086_AT_demo",
    ));
    assert_eq!(
        record.exams[0]
            .results
            .iter()
            .filter(|result| result.is_abnormal())
            .count(),
        38
    );
    assert_eq!(
        record
            .events
            .iter()
            .filter(|event| event.span.contains(day("2025-08-27")))
            .count(),
        13
    );
}
