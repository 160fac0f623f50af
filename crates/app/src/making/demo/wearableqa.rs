//! The demo's WearableQA: questions on made-up people, as the raw file and as the table rendered
//! from it, and two sample runs.

use fastrand::Rng;
use parquet::basic::Compression;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use serde_json::Value;
use vitalscope_message::Result;
use vitalscope_model::demo::{Files, sample_runs};
use vitalscope_source::Damage;
use vitalscope_source::parquet::write_text_table;
use vitalscope_text::json;
use vitalscope_wearableqa::ABOUT;
use vitalscope_wearableqa::made::DEMO_PREFIX;
use vitalscope_wearableqa::prompt::{self, Layout};
use vitalscope_wearableqa::raw::Raw;
use vitalscope_wearableqa_maker::{Request, demo, fresh};

const PEOPLE: u32 = 12;
const DAYS: i32 = 180;
const QUESTIONS: usize = 84;
const RAW: &str = "github/WearableQA_raw.json";

fn sample_answer(question: &Value, is_right: bool, rng: &mut Rng) -> String {
    // A guess leans towards the first option, so that the report has a position bias to show.
    if is_right {
        json::plain(&question["gt_letter"])
    } else {
        ABOUT.letters[rng.usize(..14).saturating_sub(4)].into()
    }
}

/// The columns of the published table, and one for the rule.
fn schema() -> String {
    let column = |name: &str| format!("required binary {name} (STRING);");
    let before = ["id", "question"].map(column).concat();
    let choices = String::from_iter(
        ABOUT
            .letters
            .iter()
            .map(|letter| column(&letter.to_string())),
    );
    let after = [
        "answer",
        "category",
        "reasoning_group",
        "signal",
        "grounding",
        "representation",
        "rule",
    ];
    let after = after.map(column).concat();
    format!("message table {{ {before} required group choices {{ {choices} }} {after} }}")
}

fn rendered(raw: &Raw) -> Result<Vec<u8>, Damage> {
    let mut rows = Vec::new();
    for (index, question) in raw.questions().iter().enumerate() {
        let line = prompt::line(
            question,
            &prompt::render(&raw.entry(index)?, Layout::Row),
            Layout::Row,
        );
        let mut row: Value = line.parse().map_err(Damage::from)?;
        row["rule"] = row["rule"].to_string().into();
        rows.push(row);
    }
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_dictionary_enabled(false);
    let properties = properties
        .set_statistics_enabled(EnabledStatistics::None)
        .set_write_batch_size(8)
        .set_data_page_row_count_limit(8);
    Ok(write_text_table(
        &schema(),
        &rows,
        1250,
        properties.build(),
    )?)
}

pub fn files(seed: u64) -> Result<Files> {
    let read = |bytes: &[u8]| Raw::read(bytes).map_err(|damage| damage.in_file(RAW));
    let request = Request {
        cohort: &read(demo::cohort(seed, PEOPLE, DAYS).to_string().as_bytes())?,
        file: RAW,
        seed,
        questions: QUESTIONS,
        prefix: Some(DEMO_PREFIX),
    };
    let file = fresh(&request, &|_| ())?.file;
    let raw = read(&file)?;
    let path = format!(
        "{}/data/row/test-00000-of-00001.parquet",
        ABOUT.dataset.repository
    );
    let table = rendered(&raw).map_err(|damage| damage.in_file(&path))?;
    let runs = sample_runs(
        ABOUT.slug,
        &raw.entries,
        &mut Rng::with_seed(seed),
        sample_answer,
    );
    Ok([vec![(path, table), (RAW.into(), file)], runs].concat())
}
