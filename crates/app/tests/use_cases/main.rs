//! The page's calls from end to end, on the demo, with no browser.

// The helpers of tests may fail as tests do.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod making;
mod matching;
mod paying;
mod reports;
mod runs;
mod storage;
mod submitting;
mod teaching;
mod workings;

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
use vitalscope_scoring::readiness::Readiness;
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
fn full_storage_is_told_and_the_run_still_works() {
    let host = FakeHost::with_demo(&DEMO_FILES);
    host.is_full.set(true);
    let visit = Visit::new(&host);
    assert!(!visit.sample("wearableqa-weak").saved);
    assert_eq!(visit.ask(call::run_notes()).len(), 1);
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
