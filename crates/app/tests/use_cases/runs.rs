//! Several runs at once: telling them apart, their table, their marks, and sharing one.

use super::*;
use serde_json::{Value, json};
use vitalscope_model::Flag;
use vitalscope_scoring::ReadBy;
use vitalscope_scoring::coverage::Reach;
use vitalscope_words::run_table::{Column, RunTable};

fn sample(name: &str) -> Vec<u8> {
    DEMO_FILES[&format!("predictions/{name}.jsonl")].clone()
}

impl Visit<'_> {
    fn drop_files(&self, files: &[(&str, Vec<u8>)]) -> Vec<String> {
        let inputs = files
            .iter()
            .map(|(name, bytes)| Input::bytes(name, bytes.clone()));
        let upload = format!("{files:?}");
        match self.with_files(
            call::intake(upload, Fields::default(), None, None),
            inputs.collect(),
        ) {
            Ok(Intake::Done { runs }) => runs,
            other => panic!("{other:?}"),
        }
    }

    fn table(&self) -> RunTable {
        let table = self.ask(call::run_notes())[0].table();
        let mut runs = self.ask(call::standings(table.clone(), ReadBy::Official));
        runs.lines.sort_by(|a, b| a.name.cmp(&b.name));
        let baseline = runs.lines[0].id.clone();
        for (id, paired) in self.ask(call::differences(table, baseline.clone(), ReadBy::Official)) {
            runs.lines
                .iter_mut()
                .find(|line| line.id == id)
                .unwrap()
                .difference = Some(paired);
        }
        RunTable {
            from: runs.from,
            lines: runs.lines,
            baseline,
            shows_published: true,
            words: Words::ENGLISH,
            zone_offset: 0.0,
            reading: ReadBy::Official,
        }
    }
}

#[test]
fn two_files_of_one_name_are_two_runs_with_two_names() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let runs = visit.drop_files(&[
        ("p.jsonl", sample("esl-weak")),
        ("p.jsonl", sample("esl-strong")),
    ]);
    let reports: Vec<_> = runs
        .into_iter()
        .map(|run| visit.ask(call::report(run)))
        .collect();
    assert_eq!(
        [&reports[0].name, &reports[1].name],
        ["p.jsonl", "p.jsonl (2)"]
    );
    assert_eq!(total(&reports[0]), total(&visit.sample("esl-weak")));
}

#[test]
fn the_table_agrees_with_each_report_and_follows_a_change_to_a_run() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let files = [
        ("a/p", sample("wearableqa-weak")),
        ("b/p", sample("wearableqa-strong")),
    ];
    let runs = Visit::new(&host).drop_files(&files);
    let visit = Visit::new(&host);
    let table = visit.table();
    for (line, run) in table.lines.iter().zip(&runs) {
        assert_eq!(
            Some(&line.summary),
            visit.ask(call::report(run.clone())).summary.as_ref()
        );
    }
    let pair = visit.ask(call::comparison(
        runs[1].clone(),
        runs[0].clone(),
        ReadBy::Official,
    ));
    assert_eq!(table.lines[1].difference, Some(pair.total.paired));
    assert!(
        table
            .figure(&table.lines[1], &Column::Difference)
            .ends_with('†')
    );

    visit.ask(call::rename_run(runs[1].clone(), "c".into()));
    visit.ask(call::clear_cache());
    assert_eq!(Visit::new(&host).table().lines[1].name, "c");
}

#[test]
fn a_name_stays_text_in_every_export_of_the_table() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let runs = visit.drop_files(&[("a", sample("esl-weak")), ("b", sample("esl-strong"))]);
    visit.ask(call::rename_run(runs[0].clone(), r"=1|\x_&".into()));
    let table = visit.table();
    assert!(table.csv().contains("\n\"'=1|\\x_&\","));
    assert!(table.markdown().contains(r"| =1\|\\x\_\& |"));
    let latex = table.booktabs();
    assert!(latex.contains(r"=1|\textbackslash{}x\_\& & "), "{latex}");
    assert_eq!(
        ["\\toprule", "\\midrule", "\\bottomrule", "\\hline"]
            .map(|rule| latex.matches(rule).count()),
        [1, 2, 1, 0]
    );
}

#[test]
fn marks_change_no_score_and_travel_with_the_run_both_ways() {
    let (home, abroad) = (
        FakeHost::with_demo(&DEMO_FILES),
        FakeHost::with_demo(&DEMO_FILES),
    );
    let (author, colleague) = (Visit::new(&home), Visit::new(&abroad));
    let report = author.sample("esl-weak");
    let (run, id) = (|| report.id.clone(), || format!("{}_Q002", PEOPLE[0]));
    let mine = Flag {
        gold_is_wrong: true,
        note: "Off by one".into(),
        ..Flag::default()
    };
    assert!(author.ask(call::mark_item(run(), id(), mine.clone())));

    let sent = colleague.score(
        "sent",
        author.ask(call::export(run(), Export::Json)).as_bytes(),
    );
    assert_eq!((&sent.id, &sent.summary), (&report.id, &report.summary));
    assert_eq!(colleague.ask(call::item(run(), id())).flag, mine);
    let rows = colleague.ask(call::report_rows(run()));
    assert_eq!(rows.narrow(&[0, 1, 2], "mark", "gold"), [1]);
    assert!(
        colleague
            .ask(call::export(run(), Export::CsvOf(vec![1])))
            .contains(r#""gold note","Off by one""#)
    );

    let theirs = Flag {
        score_is_wrong: true,
        note: "Agreed".into(),
        ..Flag::default()
    };
    colleague.ask(call::mark_item(run(), id(), theirs));
    author.score(
        "back",
        colleague.ask(call::export(run(), Export::Json)).as_bytes(),
    );
    let both = Visit::new(&home).ask(call::item(run(), id())).flag;
    assert_eq!(
        (both.names(), &*both.note),
        (vec!["gold", "score", "note"], "Off by one\nAgreed")
    );
}

#[test]
fn a_wrong_sign_is_wrong_though_it_earns_a_tenth() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let id = format!("{}_Q008", PEOPLE[0]);
    let run = visit
        .score(
            "run",
            json!({"id": id, "answer": "ANSWER: -1"})
                .to_string()
                .as_bytes(),
        )
        .id;
    let item = visit.ask(call::item(run, id)).item;
    assert_eq!(
        (item.score, item.outcome),
        (Some(0.1), vitalscope_scoring::Outcome::Wrong)
    );
}

#[test]
fn tool_calls_are_set_against_what_the_working_needs() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let id = format!("{}_Q008", PEOPLE[0]);
    let reach = |arguments: Value| {
        let line = json!({"id": id, "answer": arguments.to_string(), "tool_calls": [{"name": "t", "args": arguments}]});
        let run = visit
            .score(&line.to_string(), line.to_string().as_bytes())
            .id;
        visit.ask(call::coverage(run, id.clone())).lines[0].reach()
    };
    assert_eq!(
        reach(json!({"sql": "indicator LIKE '%RHR%' AND time >= '2000-01-01'"})),
        Reach::All
    );
    assert_eq!(
        reach(json!({"indicator": "rhr", "date": "2000-01-01"})),
        Reach::OtherDays
    );
    assert_eq!(
        reach(json!({"indicator": "step", "date": "2000-01-01"})),
        Reach::Unnamed
    );
}

#[test]
fn a_finding_leads_to_the_reply_on_its_line() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let lines = "{\"id\": \"user9005_AT_demo_Q001\", \"answer\": \"\"}\n{\"id\": \"user9005_AT_demo_X\", \"answer\": \"stray\"}";
    let report = Visit::new(&host).score("run", lines.as_bytes());
    let leads = |concern| {
        &report
            .findings
            .iter()
            .find(|finding| finding.worded.concern == concern)
            .unwrap()
            .leads
    };
    assert_eq!(
        *leads(Concern::Empty),
        [Lead::Item("user9005_AT_demo_Q001".into())]
    );
    assert_eq!(*leads(Concern::Foreign), [Lead::Reply("stray".into())]);
}
