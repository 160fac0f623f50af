//! Made batches: the demo's, and those that a seed names, with no network at all.

use super::*;
use vitalscope_app::{making, showcase};
use vitalscope_esl::{ABOUT, DIMENSIONS};

const PERSON: &str = "user001-made7-v1_AT_demo";

/// The Hub is the source, and is out of reach.
fn ask<T: serde::de::DeserializeOwned>(
    visit: &Visit,
    call: Typed<T>,
    files: Vec<Input>,
) -> Result<T> {
    let settings = Settings {
        hub: "https://hub.example".into(),
        ..Settings::default()
    };
    let service = Service::new(visit.0, &visit.1, settings, &Words::ENGLISH);
    service.files.replace(files);
    decode(&pollster::block_on(service.answer(call.0))?)
}

fn host() -> FakeHost {
    let mut host = FakeHost::default();
    host.maker = Some(making::answer);
    host
}

fn intake(visit: &Visit, id: &str) -> Result<Intake> {
    let line = serde_json::json!({"id": id, "answer": "ANSWER: 1"}).to_string();
    let call = call::intake(id.into(), Fields::default(), None, None);
    ask(visit, call, vec![Input::bytes("run.jsonl", line.into())])
}

#[test]
fn a_seeds_batch_is_browsed_worked_quizzed_and_scored_with_no_request() {
    let host = host();
    let visit = Visit::new(&host);
    let bank = benchmarks::bank_at("esl/made-7").unwrap();
    assert_eq!(benchmarks::path_of(&bank), "esl/made-7");

    let batch = ask(&visit, call::batch("made-7".into()), vec![]).unwrap();
    assert!(batch.people.len() == 20 && batch.banks[0].has_answers);
    let rows = ask(&visit, call::rows(bank.clone()), vec![]).unwrap();
    assert!(rows.rows.all.len() == 2000 && rows.from.is_made);

    let settings = QuizSettings {
        bank: bank.clone(),
        seed: "1".into(),
        length: 2,
        edition: QUIZ_EDITION,
        ..QuizSettings::default()
    };
    for asked in ask(&visit, call::quiz_questions(settings), vec![]).unwrap() {
        let case = ask(
            &visit,
            call::case(asked.from, asked.question, false),
            vec![],
        )
        .unwrap();
        assert_eq!(case.working.unwrap().outcome, Outcome::Agrees);
    }

    let Intake::Done { runs } = intake(&visit, &format!("{PERSON}_Q001")).unwrap() else {
        panic!()
    };
    let report = ask(&visit, call::report(runs[0].clone()), vec![]).unwrap();
    assert_eq!(report.from.bank, bank);
    assert!(
        Words::ENGLISH
            .source_of(&report.from)
            .ends_with("practice data made by Vitalscope")
    );
    assert!(report.citation.method.contains("no part of the benchmark"));
    assert!(host.requests.borrow().is_empty());
}

#[test]
fn what_a_seed_alone_does_not_give_is_never_guessed() {
    let host = host();
    let visit = Visit::new(&host);
    let said = |error: vitalscope_message::Error| Words::ENGLISH.say(&error.message);
    for id in [
        "user001-made7-v0_AT_demo_Q001",
        "user001-made7-v1-y1_AT_demo_Q001",
        "user021-made7-v1_AT_demo_Q001",
        "user001-made7-v1_AT_demo_T001",
    ] {
        assert!(
            said(intake(&visit, id).unwrap_err()).contains("Bring the bank's file"),
            "{id}"
        );
    }
    let pinned = call::question(
        ABOUT.bank_id("made-7", "questions"),
        "made-7-v0".into(),
        String::new(),
    );
    assert!(said(ask(&visit, pinned, vec![]).unwrap_err()).contains("out of date"));
}

#[test]
fn every_question_of_the_demo_has_a_working_that_agrees() {
    let host = FakeHost::with_demo(&MADE_DEMO);
    let visit = Visit::new(&host);
    for person in &visit.ask(call::catalogue()).batches[0].people {
        let audit = visit.ask(call::audit(showcase::DEMO_BATCH.into(), person.clone()));
        assert!(audit.findings.is_empty() && audit.answers.len() == 100);
        assert!(
            audit
                .answers
                .iter()
                .all(|answer| answer.working.outcome == Outcome::Agrees)
        );
    }
    let dimension = |example| {
        let id = format!("{}_{example}", showcase::demo_person(1));
        let asked = visit.ask(call::question(showcase::bank(), String::new(), id));
        asked.question.facets.get("dimension").unwrap().to_owned()
    };
    assert_eq!(showcase::EXAMPLES.map(dimension), DIMENSIONS);
    assert!(total(&visit.score("sample", &MADE_DEMO["predictions/esl-strong.jsonl"])) > 0.6);
}

#[test]
fn a_link_into_the_old_demo_is_told_that_it_is_out_of_date() {
    let host = FakeHost::with_demo(&MADE_DEMO);
    let error = Visit::new(&host)
        .with_files(call::record(BATCH.into(), PEOPLE[0].into()), vec![])
        .unwrap_err();
    assert!(Words::ENGLISH.say(&error.message).contains("out of date"));
}

#[test]
fn the_home_pages_chart_is_a_part_of_the_sandboxs_person() {
    let shown = showcase::record_with_one_event();
    let whole = vitalscope_app::esl_maker::Life::new(showcase::sandbox_person()).record();
    let (series, event) = (&shown.series[0], &shown.events[0]);
    assert!(whole.events.contains(event));
    assert_eq!(
        whole
            .find(Source::Device, &series.key)
            .unwrap()
            .within(series.span().unwrap()),
        series.values
    );
}

#[test]
fn every_wearableqa_question_of_the_demo_is_worked_to_its_gold_from_the_table() {
    let host = FakeHost::with_demo(&MADE_DEMO);
    let visit = Visit::new(&host);
    let bank = vitalscope_wearableqa::ABOUT.only_bank();
    let rows = visit.ask(call::rows(bank.clone())).rows;
    assert_eq!(rows.values("category").len(), 13);
    for row in &rows.all {
        let view = visit.ask(call::question(bank.clone(), String::new(), row.id.clone()));
        let case = visit.ask(call::case(view.from, view.question, true));
        assert!(
            case.working
                .is_some_and(|working| working.outcome == Outcome::Agrees),
            "{}",
            row.id
        );
    }
}
