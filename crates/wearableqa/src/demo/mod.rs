//! The demo's WearableQA: sparse, noisy people, as the raw file and as the table rendered from it.

mod questions;

use crate::about::{ABOUT, LETTERS};
use crate::prompt::{self, Layout};
use crate::raw::Raw;
use fastrand::Rng;
use parquet::basic::Compression;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use serde_json::{Map, Value, json};
use vitalscope_message::Result;
use vitalscope_model::demo::{FIRST_DAY, Files, gaussian, kernel, round, sample_runs};
use vitalscope_model::{Series, Source};
use vitalscope_source::Damage;
use vitalscope_source::parquet::write_text_table;
use vitalscope_text::json;

const PEOPLE: usize = 12;
const DAYS: i32 = 120;

/// Key, decimals, then the level, its spread between people, daily noise, the pull of strain, and
/// the share of days.
#[rustfmt::skip]
const METRICS: [(&str, i32, [f64; 5]); 8] = [
    ("active_burn", 0, [620.0, 0.2, 0.16, -0.2, 0.83]), ("avg_stress_level", 0, [31.0, 0.2, 0.12, 0.2, 0.68]),
    ("deep_percentage", 1, [18.0, 0.12, 0.14, -0.06, 0.76]), ("hrv", 0, [49.0, 0.22, 0.08, -0.14, 0.5]),
    ("rhr", 0, [61.0, 0.1, 0.02, 0.055, 0.94]), ("sleep_duration", 2, [7.1, 0.07, 0.09, -0.05, 0.89]),
    ("sleep_efficiency", 2, [0.86, 0.02, 0.02, -0.015, 0.89]), ("steps", 0, [8600.0, 0.24, 0.17, -0.2, 0.94]),
];

/// One hidden strain, with a bad spell in it, moves all of a person's metrics, so that they
/// correlate.
fn person(rng: &mut Rng) -> Vec<Series> {
    let spell = f64::from(rng.i32(DAYS - 50..DAYS - 12));
    let mut drift = 0.0;
    let mut strain = |day: i32| {
        drift = 0.7 * drift + gaussian(rng) * 0.45;
        drift + 2.2 * kernel(f64::from(day) - spell, 6.0, 2.0, 8.0)
    };
    let strains: Vec<_> = (0..DAYS).map(&mut strain).collect();
    let metric = |(key, decimals, [level, spread, noise, pull, share]): (&str, i32, [f64; 5])| {
        let mut series = Series::new(key, Source::Device, "");
        let level = level * (1.0 + gaussian(rng).clamp(-2.0, 2.0) * spread);
        for (day, strain) in (0..).zip(&strains) {
            let value = level * (1.0 + pull * strain + gaussian(rng) * noise).max(0.1);
            if rng.f64() < share {
                series.push(FIRST_DAY + day, round(value, decimals));
            }
        }
        series
    };
    METRICS.map(metric).into()
}

fn history(series: &[Series]) -> Value {
    let row = |day| {
        let readings = series
            .iter()
            .filter_map(|series| Some((series.key.clone(), json!(series.on(day)?))));
        [("date".to_owned(), json!(format!("{day}")))]
            .into_iter()
            .chain(readings)
            .collect::<Value>()
    };
    (0..DAYS).map(|n| row(FIRST_DAY + n)).collect()
}

fn cohort() -> Value {
    let quantiles = [
        ("p10", -1.28),
        ("p25", -0.67),
        ("p50", 0.0),
        ("p75", 0.67),
        ("p90", 1.28),
    ];
    let metrics = METRICS
        .into_iter()
        .filter(|(key, ..)| ["rhr", "steps", "sleep_duration", "hrv"].contains(key));
    let percentiles = |level: f64, spread: f64| {
        quantiles
            .iter()
            .map(|(name, z)| (*name, round(level * (1.0 + z * spread), 1)))
            .collect::<Value>()
    };
    metrics
        .map(|(key, _, [level, spread, ..])| (key, percentiles(level, spread)))
        .collect()
}

fn context(rng: &mut Rng) -> Value {
    let markers = [
        ("hgba1c", 5.4),
        ("glu", 93.0),
        ("hdl", 57.0),
        ("ldl", 112.0),
        ("tg", 110.0),
        ("hscrp", 1.1),
        ("fer", 88.0),
        ("d", 34.0),
    ];
    let panel: Value = markers
        .map(|(key, level)| (key, round(level * (1.0 + gaussian(rng) * 0.07), 1)))
        .into_iter()
        .collect();
    let age = f64::from(rng.u8(22..70));
    let sex = rng.choice(["f", "m"]);
    let bmi = round(25.0 + gaussian(rng) * 3.0, 1);
    json!({"demographics": {"age": age, "sex": sex, "bmi": bmi}, "blood_panel": panel})
}

fn sample_answer(question: &Value, is_right: bool, rng: &mut Rng) -> String {
    // A guess leans towards the first option, so that the report has a position bias to show.
    if is_right {
        json::plain(&question["gt_letter"])
    } else {
        LETTERS[rng.usize(..14).saturating_sub(4)].into()
    }
}

/// The columns of the published table.
fn schema() -> String {
    let column = |name: &str| format!("required binary {name} (STRING);");
    let before = ["id", "question"].map(column).concat();
    let choices = LETTERS.map(|letter| column(&letter.to_string())).concat();
    let after = [
        "answer",
        "category",
        "reasoning_group",
        "signal",
        "grounding",
        "representation",
    ];
    let after = after.map(column).concat();
    format!("message table {{ {before} required group choices {{ {choices} }} {after} }}")
}

fn rendered(raw: &[u8]) -> Result<Vec<u8>, Damage> {
    let raw = Raw::read(raw)?;
    let mut rows = Vec::new();
    for (index, question) in raw.questions().iter().enumerate() {
        let line = prompt::line(
            question,
            &prompt::render(&raw.entry(index)?, Layout::Row),
            Layout::Row,
        );
        rows.push(line.parse::<Value>().map_err(Damage::from)?);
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
    let rng = &mut Rng::with_seed(seed);
    let cohort = cohort();
    let mut histories = Map::new();
    let mut questions = Vec::new();
    for name in (1..=PEOPLE).map(|number| format!("user_{}", 9000 + number)) {
        let series = person(rng);
        let context = context(rng);
        let subject = questions::Subject {
            name: &name,
            series: &series,
            context: &context,
            cohort: &cohort,
        };
        questions.extend(subject.ask(FIRST_DAY + (DAYS - 1), rng));
        histories.insert(name, history(&series));
    }
    let raw = json!({
        "description": "Made-up people, simulated for the Vitalscope demo", "n_mcqs": questions.len(), "n_unique_users": PEOPLE,
        "cohort_reference": cohort, "user_histories": histories, "mcqs": questions,
    });
    let raw = raw.to_string().into_bytes();
    let path = format!(
        "{}/data/row/test-00000-of-00001.parquet",
        ABOUT.dataset.repository
    );
    let table = rendered(&raw).map_err(|detail| detail.in_file(&path))?;
    let mut files = vec![(path, table), ("github/WearableQA_raw.json".into(), raw)];
    files.extend(sample_runs(ABOUT.slug, &questions, rng, sample_answer));
    Ok(files)
}
