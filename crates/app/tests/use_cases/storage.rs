//! What a browser keeps of a run, across tabs, languages and releases.

use super::*;
use crate::paying::provider;
use vitalscope_app::export::report as document;
use vitalscope_endpoint::testing::completion;
use vitalscope_model::{Flag, Run, Verdict};

fn noted(note: &str) -> Flag {
    Flag {
        note: note.into(),
        ..Flag::default()
    }
}

fn exported(visit: &Visit, id: &str) -> Run {
    let report = visit.ask(call::export(id.into(), Export::Json));
    document::open("r", report.as_bytes()).unwrap()
}

fn as_report(run: &Run) -> Vec<u8> {
    let report = serde_json::json!({"format": 1, "total": {}, "run": run});
    report.to_string().into_bytes()
}

fn verdict() -> Verdict {
    Verdict {
        model: "judge".into(),
        score: Some(1.0),
        ..Verdict::default()
    }
}

#[test]
fn a_mark_in_one_tab_drops_no_verdict_of_another() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let (judging, marking) = (Visit::new(&host), Visit::new(&host));
    let id = judging.sample("esl-weak").id;
    let calls = judging.ask(call::judge_plan(id.clone(), provider())).calls;
    assert!(calls > 0);
    host.script
        .borrow_mut()
        .extend(vec![completion(r#"{"score": 1}"#, "stop"); calls]);
    judging.ask(call::judge(id.clone(), provider()));
    marking.ask(call::mark_item(id.clone(), "q".into(), noted("seen")));
    judging.ask(call::keep_run(id.clone()));
    for visit in [judging, marking, Visit::new(&host)] {
        let run = exported(&visit, &id);
        assert_eq!(run.verdicts.len(), calls);
        assert_eq!(run.marks.get("q"), Some(&noted("seen")));
    }
}

#[test]
fn a_run_that_comes_back_judged_marked_and_renamed_is_the_same_run() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let id = visit.sample("esl-weak").id;
    let mut copy = exported(&visit, &id);
    copy.verdicts.insert("d".into(), verdict());
    copy.marks.insert("q".into(), noted("theirs"));
    copy.predictions.files[0].name = "renamed".into();
    copy.predictions.problems.push(Default::default());
    assert_eq!(visit.score("back", &as_report(&copy)).id, id);
    let run = exported(&Visit::new(&host), &id);
    assert_eq!((run.verdicts, run.marks), (copy.verdicts, copy.marks));
}

#[test]
fn a_run_that_was_stored_under_another_id_keeps_it_and_its_marks() {
    let elsewhere = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&elsewhere);
    let mut run = exported(&visit, &visit.sample("esl-weak").id);
    run.marks.insert("q".into(), noted("mine"));
    let host = FakeHost::with_demo(&DEMO_FILES);
    let note = serde_json::json!({"format": 1, "id": "old", "bank": run.bank.id, "revision": "r"});
    host.stored.borrow_mut().extend([
        (
            (Area::Runs, "run/old".into()),
            document::stored(&run).unwrap(),
        ),
        (
            (Area::Runs, "note/old".into()),
            note.to_string().into_bytes(),
        ),
    ]);
    let visit = Visit::new(&host);
    assert_eq!(visit.sample("esl-weak").id, "old");
    assert_eq!(exported(&visit, "old").marks, run.marks);
}

#[test]
fn a_stored_run_that_cannot_be_read_is_not_overwritten() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let id = Visit::new(&host).sample("esl-weak").id;
    let (key, later) = (
        (Area::Runs, format!("run/{id}")),
        br#"{"format": 2, "run": 0}"#,
    );
    host.stored.borrow_mut().insert(key.clone(), later.into());
    let again = Visit::new(&host).sample("esl-weak");
    assert!(again.saved && again.id != id);
    assert_eq!(host.stored.borrow()[&key], later);
    assert_eq!(Visit::new(&host).sample("esl-weak").id, again.id);
}

#[test]
fn a_reload_gives_the_same_floors_from_the_cache_or_without_it() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let first = Visit::new(&host).sample("esl-weak");
    assert!(first.summary.as_ref().unwrap().overall.floor.is_some());
    for _ in 0..2 {
        let again = Visit::new(&host).ask(call::report(first.id.clone()));
        assert_eq!(again.summary, first.summary);
        host.stored
            .borrow_mut()
            .retain(|(area, _), _| *area != Area::Cache);
    }
}
