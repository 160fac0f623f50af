//! That a pack loses nothing: each person is read from the Hub's files and from a pack of them.

use super::under;
use async_trait::async_trait;
use pollster::block_on;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use vitalscope_app::pack::{Helper, Order, write};
use vitalscope_app::service::{Service, State};
use vitalscope_chart::opening::Opening;
use vitalscope_esl::ABOUT;
use vitalscope_esl::loader::Loader;
use vitalscope_model::{Provenance, Source};
use vitalscope_scoring::{Case, Part};
use vitalscope_source::pack::Index;
use vitalscope_source::{Datasets, Host, Memory, Request, Response, Settings, Silence};
use vitalscope_words::Words;
use walkdir::WalkDir;

const PACK_URL: &str = "https://site.example/pack/";
/// Each takes a few loads of its record, so only every nth question is opened in part.
const EVERY_NTH: usize = 7;

/// Serves the dataset in a folder as the Hub does, or else a pack with no Hub.
enum Disk<'a> {
    Hub(&'a Path),
    Pack(&'a Path),
}

struct Silent;

impl Helper for Silent {
    fn credits(&self, index: &Index) -> String {
        Words::ENGLISH.pack_credits(index)
    }
}

fn listing(root: &Path, folder: &str) -> Value {
    let entry = |file: walkdir::DirEntry| {
        let path = file.path().strip_prefix(root).unwrap();
        json!({"type": "file", "path": path, "size": file.metadata().unwrap().len()})
    };
    let files = WalkDir::new(root.join(folder)).into_iter().flatten();
    files
        .filter(|file| file.path().is_file())
        .map(entry)
        .collect()
}

impl Disk<'_> {
    fn body(&self, url: &str) -> Option<Vec<u8>> {
        let root = match self {
            Self::Pack(pack) => return std::fs::read(pack.join(url.strip_prefix(PACK_URL)?)).ok(),
            Self::Hub(root) => root,
        };
        let path = url.split('?').next()?.split_once("ESL-Bench/")?.1;
        match path.splitn(3, '/').collect::<Vec<_>>()[..] {
            ["tree", _, folder] => Some(listing(root, folder).to_string().into()),
            ["resolve", _, file] => std::fs::read(root.join(file)).ok(),
            _ => Some(json!({"sha": "ab".repeat(20)}).to_string().into()),
        }
    }

    fn datasets<'a>(&'a self, memory: &'a Memory) -> Datasets<'a> {
        let settings = Settings {
            hub: "https://hub.example".into(),
            pack_url: Some(PACK_URL.into()),
            ..Settings::default()
        };
        Datasets {
            host: self,
            memory,
            settings,
        }
    }
}

#[async_trait(?Send)]
impl Host for Disk<'_> {
    async fn send(&self, request: Request) -> Result<Response, Silence> {
        let body = self.body(&request.url).ok_or(Silence::Unreachable)?;
        let (status, body) = match request.range {
            Some(range) => (206, body[range.start as usize..range.end as usize].to_vec()),
            None => (200, body),
        };
        Ok(Response {
            status,
            content_type: String::new(),
            link: String::new(),
            retry_after: String::new(),
            retry_after_ms: String::new(),
            rate_limit: String::new(),
            body: Box::new(Some(body)),
        })
    }

    async fn sleep(&self, _milliseconds: u32) {}
}

/// All that is first shown of a case in part is as the whole record gives it.
fn assert_same_view(part: &Case, whole: &Case) {
    let Some(Part::WithoutTracks(unloaded)) = &part.part else {
        // Only a question that opens on all of one day's values needs the whole record.
        let opening = Opening::new(&whole.record, &whole.evidence);
        assert!(opening.day.is_some(), "not in part: {}", part.text);
        return assert!(part.record == whole.record);
    };
    assert!(
        (&part.evidence, &part.with_gold, &part.working)
            == (&whole.evidence, &whole.with_gold, &whole.working),
        "{}",
        part.text
    );
    let opening = Opening::new(&part.record, &part.evidence);
    assert_eq!(opening, Opening::new(&whole.record, &whole.evidence));
    assert!(
        opening
            .tracks
            .iter()
            .all(|track| !track.device || !unloaded.contains(&track.key))
    );
    for (own, other) in part.record.series.iter().zip(&whole.record.series) {
        assert!(own == other || own.source == Source::Device && unloaded.contains(&own.key));
    }
}

/// Gives the number of workings that were compared.
async fn compare_person(root: &Path, pack: &Path, batch: &str, person: &str) -> usize {
    let (hub, pack) = (Disk::Hub(root), Disk::Pack(pack));
    let memories = [Memory::default(), Memory::default()];
    let (hub, packed) = (hub.datasets(&memories[0]), pack.datasets(&memories[1]));
    let (from_hub, from_pack) = (Loader::new(&hub), Loader::new(&packed));
    let Ok(original) = from_hub.person(batch, person, "").await else {
        // A file that is damaged on the Hub is not packed.
        assert!(from_pack.person(batch, person, "").await.is_err());
        return 0;
    };
    let copy = from_pack.person(batch, person, "").await.unwrap();
    assert!(
        copy.record == original.record && copy.faults == original.faults,
        "{person}"
    );
    let audit = from_hub.audit(batch.into(), person.into()).await.unwrap();
    assert!(
        audit == from_pack.audit(batch.into(), person.into()).await.unwrap(),
        "{person}"
    );

    let mut series = original.record.series.iter();
    let has_timeline = series.any(|series| series.source == Source::Device);
    let mut state = State::default();
    for answer in audit
        .answers
        .iter()
        .step_by(EVERY_NTH)
        .filter(|_| has_timeline)
    {
        let bank = from_hub
            .bank(&ABOUT.bank_id(batch, &answer.bank), "")
            .await
            .unwrap();
        let (from, question) = (
            Provenance::of(&bank),
            &bank.questions[bank.position(&answer.id).unwrap()],
        );
        let part = Service::new(&pack, &state, packed.settings.clone(), &Words::ENGLISH)
            .first_case(from.clone(), question.clone(), Vec::new(), false)
            .await
            .unwrap();
        assert_same_view(&part, &from_hub.case(&from, question).await.unwrap());
        if part.part.is_none() {
            // A whole record in memory would serve every later question.
            state = State::default();
        }
    }
    audit.answers.len()
}

/// Gives the number of people and of workings that were compared.
fn compare(root: &Path) -> (usize, usize) {
    let (pack, hub, memory) = (
        tempfile::tempdir().unwrap(),
        Disk::Hub(root),
        Memory::default(),
    );
    let datasets = hub.datasets(&memory);
    let order = Order {
        out: pack.path().into(),
        max_size: 900,
        max_files: 9500,
        ..Order::default()
    };
    println!("{:?}", block_on(write(&datasets, &order, &Silent)).unwrap());
    let batches = block_on(Loader::new(&datasets).batches("")).unwrap();
    let people: Vec<_> = batches
        .iter()
        .flat_map(|batch| batch.people.iter().map(|person| (&batch.id, person)))
        .collect();
    let workings = people
        .par_iter()
        .map(|(batch, person)| block_on(compare_person(root, pack.path(), batch, person)));
    (people.len(), workings.sum())
}

#[test]
#[ignore = "needs VITALSCOPE_STANDIN"]
fn every_stand_in_person_is_the_same_from_a_pack() {
    let (people, workings) = compare(&under("VITALSCOPE_STANDIN", ABOUT.dataset.repository));
    println!("{people} people, {workings} workings");
    assert!(people >= 18 && workings >= 1800);
}

#[test]
#[ignore = "needs VITALSCOPE_DATA"]
fn the_real_record_is_the_same_from_a_pack() {
    const PERSON: &str = "user5086_AT_demo";
    let (real, root) = (
        under("VITALSCOPE_DATA", "esl-bench/working/real"),
        tempfile::tempdir().unwrap(),
    );
    let batch: PathBuf = root.path().join("data/202605");
    std::fs::create_dir_all(batch.join(PERSON)).unwrap();
    let manifest = json!({"batches": {"202605": {"users": [PERSON]}}});
    std::fs::write(root.path().join("manifest.json"), manifest.to_string()).unwrap();
    std::fs::copy(real.join("questions.jsonl"), batch.join("real.jsonl")).unwrap();
    for name in vitalscope_esl::RECORD_FILES {
        std::fs::copy(real.join(PERSON).join(name), batch.join(PERSON).join(name)).unwrap();
    }
    assert_eq!(compare(root.path()), (1, 29));
}
