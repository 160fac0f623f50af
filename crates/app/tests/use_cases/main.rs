//! The page's calls from end to end, on the demo, with no browser.

// The helpers of tests may fail as tests do.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod making;
mod matching;
mod paying;
mod reports;
mod runs;
mod storage;
mod teaching;

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::LazyLock;
use vitalscope_app::export::Export;
use vitalscope_app::service::*;
use vitalscope_app::{benchmarks, demo};

use vitalscope_message::Kind;
use vitalscope_message::Result;
use vitalscope_model::BankId;
use vitalscope_model::working::Outcome;
use vitalscope_model::{Source, Target};
use vitalscope_predictions::Fields;
use vitalscope_scoring::Concern;
use vitalscope_scoring::compare::Conclusion;
use vitalscope_scoring::preflight::Readiness;
use vitalscope_source::DEMO;
use vitalscope_source::testing::{DEMO_URL, FakeHost};
use vitalscope_source::{Area, Datasets, Input, Memory, Settings};
use vitalscope_words::Words;

const BATCH: &str = "209901";
const BANK: &str = "demo-20990130";
const PEOPLE: [&str; 5] = [
    "user9001_AT_demo",
    "user9002_AT_demo",
    "user9003_AT_demo",
    "user9004_AT_demo",
    "user9005_AT_demo",
];

/// The demo as it is.
static MADE_DEMO: LazyLock<BTreeMap<String, Vec<u8>>> =
    LazyLock::new(|| demo::generate(1).unwrap().into_iter().collect());

/// Made-up datasets like the published ones, laid out as the demo is.
static DEMO_FILES: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
    let mut files = BTreeMap::new();
    let archive = std::fs::File::open("../../tests/fixtures/published.tar.gz").unwrap();
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(archive))
        .entries()
        .unwrap()
    {
        let (mut entry, mut bytes) = (entry.unwrap(), Vec::new());
        if entry.read_to_end(&mut bytes).unwrap() > 0 {
            files.insert(entry.path().unwrap().display().to_string(), bytes);
        }
    }
    let entry =
        |(path, bytes): (&String, &Vec<u8>)| serde_json::json!({"path": path, "size": bytes.len()});
    let index = serde_json::json!({"commit": "ab".repeat(20), "files": Vec::from_iter(files.iter().map(entry))});
    files.insert("index.json".into(), index.to_string().into());
    files
});

fn demo_settings() -> Settings {
    Settings {
        demo: true,
        demo_url: DEMO_URL.into(),
        ..Settings::default()
    }
}

/// One visit: a worker's memory, over storage that outlives it.
struct Visit<'a>(&'a FakeHost, State);

impl<'a> Visit<'a> {
    fn new(host: &'a FakeHost) -> Self {
        Self(host, State::default())
    }

    fn with_files<T: serde::de::DeserializeOwned>(
        &self,
        call: Typed<T>,
        files: Vec<Input>,
    ) -> Result<T> {
        let service = Service::new(self.0, &self.1, demo_settings(), &Words::ENGLISH);
        service.files.replace(files);
        decode(&pollster::block_on(service.answer(call.0))?)
    }

    fn ask<T: serde::de::DeserializeOwned>(&self, call: Typed<T>) -> T {
        self.with_files(call, Vec::new()).unwrap()
    }

    fn score(&self, name: &str, content: &[u8]) -> ReportView {
        match self.with_files(
            call::intake(name.into(), Fields::default(), None, None),
            vec![Input::bytes(name, content.into())],
        ) {
            Ok(Intake::Done { mut runs }) if runs.len() == 1 => {
                self.ask(call::report(runs.remove(0)))
            }
            other => panic!("{other:?}"),
        }
    }

    fn sample(&self, name: &str) -> ReportView {
        self.score(name, &DEMO_FILES[&format!("predictions/{name}.jsonl")])
    }
}

fn bank() -> BankId {
    vitalscope_esl::ABOUT.bank_id(BATCH, BANK)
}

fn total(report: &ReportView) -> f64 {
    report.summary.as_ref().unwrap().total.score.unwrap()
}

#[test]
fn the_demo_is_seeded() {
    assert!(
        demo::generate(1)
            .unwrap()
            .into_iter()
            .all(|(path, bytes)| MADE_DEMO[&path] == bytes)
    );
}

#[test]
fn strong_samples_beat_weak_ones_on_the_bank_that_their_ids_name() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    for benchmark in ["esl", "wearableqa"] {
        let strong = visit.sample(&format!("{benchmark}-strong"));
        let weak = visit.sample(&format!("{benchmark}-weak"));
        assert!(total(&strong) > total(&weak) + 0.2 && strong.from.origin == DEMO);
        let comparison = visit.ask(call::comparison(
            strong.id,
            weak.id,
            vitalscope_scoring::ReadBy::Official,
        ));
        assert!(matches!(comparison.conclusion(), Conclusion::Real { .. }));
    }
    assert!(
        host.requests
            .borrow()
            .iter()
            .all(|request| !request.url.contains("timeline") && request.body.is_none())
    );
}

#[test]
fn a_demo_answer_follows_from_the_record_as_it_is_read_back() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let rows = visit.ask(call::rows(bank())).rows;
    let row = &rows.all[(0..)
        .find(|row| rows.value(*row, "kind") == Some("indicator_mean_in_window"))
        .unwrap()];
    let view = visit.ask(call::question(bank(), String::new(), row.id.clone()));
    let case = visit.ask(call::case(view.from, view.question, false));
    let [Target::Indicator(Source::Device, key), Target::Days(month)] =
        case.evidence.targets().collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    let mean = vitalscope_model::measure::mean(
        case.record
            .find(Source::Device, key)
            .unwrap()
            .within(*month),
    )
    .unwrap();
    assert!((mean - view.solution.unwrap().answer[0].parse::<f64>().unwrap()).abs() <= 0.005);
}

#[test]
fn the_data_check_finds_nothing_on_the_demo() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let batches = visit.ask(call::catalogue()).batches;
    let people: Vec<_> = batches
        .iter()
        .flat_map(|batch| batch.people.iter().map(|person| (&batch.id, person)))
        .collect();
    assert_eq!(people.len(), PEOPLE.len());
    for (batch, person) in people {
        assert_eq!(
            visit
                .ask(call::audit(batch.clone(), person.clone()))
                .findings,
            []
        );
    }
}

#[test]
fn runs_outlive_the_worker_and_the_cache_and_come_back_from_an_export() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let report = Visit::new(&host).sample("esl-strong");
    let visit = Visit::new(&host);
    assert!(visit.ask(call::rename_run(report.id.clone(), "Mine".into())));
    visit.ask(call::clear_cache());
    let exported = Visit::new(&host).ask(call::export(report.id.clone(), Export::Json));
    visit.ask(call::delete_run(report.id.clone()));
    assert_eq!(visit.ask(call::run_notes()), []);
    let again = visit.score("report.json", exported.as_bytes());
    assert_eq!(
        (&*again.name, &again.summary, &again.from),
        ("Mine", &report.summary, &report.from)
    );
}

#[test]
fn one_tab_sees_what_another_has_renamed_or_deleted() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let (first, second) = (Visit::new(&host), Visit::new(&host));
    let id = first.sample("esl-strong").id;
    second.ask(call::rename_run(id.clone(), "Mine".into()));
    assert_eq!(first.ask(call::report(id.clone())).name, "Mine");
    second.ask(call::delete_run(id.clone()));
    assert_eq!(
        first
            .with_files(call::rename_run(id.clone(), "Back".into()), Vec::new())
            .unwrap_err()
            .kind,
        Kind::Missing
    );
    assert_eq!(second.ask(call::run_notes()), []);
    assert!(first.sample("esl-strong").saved);
    assert_eq!(Visit::new(&host).ask(call::run_notes())[0].id, id);
}

#[test]
fn running_the_missing_ids_ends_in_a_file_that_can_be_uploaded() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let line =
        |id: &str, answer: &str| format!("{}\n", serde_json::json!({"id": id, "answer": answer}));
    let ids: Vec<_> = visit
        .ask(call::rows(bank()))
        .rows
        .all
        .iter()
        .map(|row| row.id.clone())
        .collect();
    let good = "ANSWER: 1";
    let first: String = ids[3..].iter().map(|id| line(id, good)).collect();
    let first = first
        + &line(&ids[0], "502 Bad Gateway")
        + &line(&ids[1], "")
        + &line(&ids[3], "502 Bad Gateway");
    let missing = visit.ask(call::export(
        visit.score("first", first.as_bytes()).id,
        Export::MissingIds,
    ));
    assert_eq!(missing.lines().collect::<Vec<_>>(), ids[..3]);
    let second: String = missing.lines().map(|id| line(id, good)).collect();
    for (name, both) in [
        ("a", format!("{first}{second}")),
        ("b", format!("{second}{first}")),
    ] {
        let report = visit.score(name, both.as_bytes());
        assert!(
            Words::ENGLISH
                .say(&report.readiness)
                .ends_with("clean submission that is made from this run can be uploaded.")
        );
        let clean = visit.ask(call::export(
            report.id,
            Export::Submission { restate: false },
        ));
        assert_eq!(
            clean,
            ids.iter().map(|id| line(id, good)).collect::<String>()
        );
        let clean = visit.score(&format!("{name} clean"), clean.as_bytes());
        assert!(
            Words::ENGLISH
                .say(&clean.readiness)
                .contains("can be uploaded as it is")
        );
    }
}

#[test]
fn only_plain_jsonl_with_the_leaderboards_names_is_called_fit_to_upload() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    for content in [
        "id,answer\nID,1\n",
        r#"{"id": "ID", "response": "1"}"#,
        "{\"id\": \"ID\", \"answer\": \"1\", \"epoch\": 1}\n{\"id\": \"ID\", \"answer\": \"1\", \"epoch\": 2}",
    ] {
        let (header, row) = content.split_at(
            content
                .find('\n')
                .filter(|_| !content.contains('{'))
                .map_or(0, |at| at + 1),
        );
        let row = |number| {
            row.trim_end()
                .replace("ID", &format!("user9005_AT_demo_Q{number:03}"))
                + "\n"
        };
        let file = header.to_owned() + &String::from_iter((1..=32).map(row));
        let report = visit.score(content, file.as_bytes());
        assert_eq!(report.readiness, Readiness::CleanOnly.into(), "{content}");
    }
}

#[test]
fn full_storage_is_told_and_the_run_still_works() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    host.is_full.set(true);
    let visit = Visit::new(&host);
    assert!(!visit.sample("wearableqa-weak").saved);
    assert_eq!(visit.ask(call::run_notes()).len(), 1);
}

#[test]
fn an_exported_submission_passes_the_check_with_the_same_score() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let report = visit.sample("esl-weak");
    let export = |restate| {
        visit.ask(call::export(
            report.id.clone(),
            Export::Submission { restate },
        ))
    };
    let plain = visit.score("plain", export(false).as_bytes());
    let restated = visit.score("restated", export(true).as_bytes());
    assert!(
        plain.summary == report.summary
            && plain
                .findings
                .iter()
                .all(|finding| !finding.worded.blocking)
    );
    let unseen = |report: &ReportView| {
        report
            .findings
            .iter()
            .find(|found| found.worded.concern == Concern::UnseenAnswer)
            .map_or(0, |found| found.worded.count)
    };
    assert!(unseen(&restated) < unseen(&plain) && total(&restated) >= total(&plain));
}

#[test]
fn a_withheld_bank_gets_checks_and_no_score() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let report =
        Visit::new(&host).score("run", br#"{"id": "user9005_AT_demo_Q001", "answer": ""}"#);
    assert!(!report.has_answers && report.summary.is_none() && report.findings[0].worded.blocking);
}

#[test]
fn a_quiz_depends_on_its_seed_alone() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let filter = vec![("person".to_owned(), PEOPLE[0].to_owned())];
    let quiz = |seed: &str| {
        Visit::new(&host).ask(call::quiz(QuizSettings {
            bank: bank(),
            filter: filter.clone(),
            seed: seed.into(),
            length: 5,
            edition: QUIZ_EDITION,
            commit: String::new(),
        }))
    };
    assert_ne!(quiz("a"), quiz("b"));
    // Classes share these links, so this list must never change.
    assert_eq!(
        quiz("a"),
        ["Q001", "Q023", "Q017", "Q028", "Q021"].map(|number| format!("user9001_AT_demo_{number}"))
    );
}

#[test]
fn the_authors_raw_file_is_refused_if_its_content_is_not_theirs() {
    let mut other = String::from_utf8(DEMO_FILES["github/WearableQA_raw.json"].clone()).unwrap();
    other += &" ".repeat(vitalscope_wearableqa::raw::SIZE as usize - other.len());
    let host = FakeHost::scripted(vec![(200, other)]);
    let datasets = Datasets {
        host: &host,
        memory: &Memory::default(),
        settings: Settings {
            use_raw: true,
            ..Settings::default()
        },
    };
    let error = pollster::block_on(benchmarks::bank(
        &datasets,
        &vitalscope_wearableqa::ABOUT.only_bank(),
        "",
    ))
    .unwrap_err();
    let message = Words::ENGLISH.say(&error.message);
    assert!(
        message.contains("WearableQA_raw.json") && message.contains("SHA-256"),
        "{message}"
    );
    assert!(host.stored.borrow().is_empty());
}

#[test]
fn every_demo_answer_is_recomputed_and_its_outcome_outlasts_a_reload() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let mut checked = 0;
    for person in &PEOPLE[..4] {
        let audit = visit.ask(call::audit(BATCH.into(), (*person).into()));
        assert!(
            audit
                .answers
                .iter()
                .all(|answer| answer.working.outcome == Outcome::Agrees)
        );
        checked += audit.answers.len();
    }
    let reloaded = Visit::new(&host);
    assert_eq!(reloaded.ask(call::audited(BATCH.into())).len(), 4);
    let rows = reloaded.ask(call::rows(bank())).rows;
    assert_eq!(
        rows.count("working", &Vec::from_iter(0..rows.all.len())),
        [("agrees".into(), checked)]
    );
    assert_eq!(checked, rows.all.len());
}

#[test]
fn a_runs_slips_are_found_on_request_and_lead_to_their_items() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    let visit = Visit::new(&host);
    let id = format!("{}_Q001", PEOPLE[0]);
    let asked = visit.ask(call::question(bank(), String::new(), id.clone()));
    let reply = format!("ANSWER: -{}", asked.solution.unwrap().answer[0]);
    let line = serde_json::json!({"id": id, "answer": reply}).to_string();
    let run = visit.score("run.jsonl", line.as_bytes()).id;
    let before = visit.ask(call::slips(run.clone()));
    assert_eq!(
        (before.waiting, &before.people[..]),
        (1, &[PEOPLE[0].to_owned()][..])
    );
    assert!(visit.ask(call::record_bytes(run.clone(), before.people)) > 100_000);
    visit.ask(call::find_slips(run.clone(), PEOPLE[0].into()));

    let reloaded = Visit::new(&host);
    let after = reloaded.ask(call::slips(run.clone()));
    assert_eq!(
        (after.waiting, after.checked, &*after.totals[0].slip),
        (0, 1, "swapped")
    );
    let rows = reloaded.ask(call::report_rows(run.clone()));
    assert_eq!(
        rows.narrow(&Vec::from_iter(0..rows.all.len()), "slip", "swapped"),
        [0]
    );
    assert_eq!(
        reloaded.ask(call::diagnosis(run, id)).unwrap().slip,
        "swapped"
    );
}
