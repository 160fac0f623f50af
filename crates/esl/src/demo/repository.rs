//! The demo's ESL-Bench repository: a batch with answers, and a newer one without.

use super::questions;
use crate::about::ABOUT;
use crate::demo::people::{self, INDICATORS, PEOPLE, Person};
use crate::demo::simulate::{DAYS, Episode, Life};
use crate::demo::{BANK, BATCH};
use crate::exams::add_exams;
use fastrand::Rng;
use serde_json::{Map, Value, json};
use vitalscope_model::demo::{FIRST_DAY, Files, gaussian, lines, round, sample_runs};
use vitalscope_model::{Event, Record, Series, Source};
use vitalscope_text::json;

const NEXT_BATCH: &str = "209902";
const NEXT_BANK: &str = "demo-20990228";

/// Key, unit, a healthy level, its rise with poorer health, and the reference range.
#[rustfmt::skip]
const LABS: [(&str, &str, [f64; 4]); 11] = [
    ("GlycatedHemoglobin-HbA1c", "%", [5.0, 0.22, 4.0, 5.6]),
    ("TotalCholesterol-TC", "mmol/L", [4.4, 0.35, 3.0, 5.2]),
    ("Low-DensityLipoproteinCholesterol-LDL-C", "mmol/L", [2.5, 0.6, 1.0, 3.4]),
    ("High-DensityLipoproteinCholesterol-HDL-C", "mmol/L", [1.7, -0.35, 1.0, 2.2]),
    ("Triglycerides-TG", "mmol/L", [1.0, 1.0, 0.4, 1.7]),
    ("UricAcid-UA", "umol/L", [290.0, 0.5, 155.0, 428.0]),
    ("C-ReactiveProtein-CRP", "mg/L", [1.6, 1.2, 0.0, 8.0]),
    ("High-SensitivityC-ReactiveProtein-hs-CRP", "mg/L", [1.2, 1.6, 0.0, 3.0]),
    ("CompleteBloodCount-WBC", "10^9/L", [5.8, 0.2, 3.5, 9.5]),
    ("UrineWhiteBloodCellCount-WBC", "/HPF", [2.0, 0.2, 0.0, 5.0]),
    ("25-HydroxyvitaminD-25(OH)D", "ng/mL", [29.0, -0.25, 30.0, 100.0]),
];

fn exam(person: &Person, life: &Life, offset: i32, rng: &mut Rng) -> Value {
    let on_the_day = |indicator: usize| life.values[indicator][offset as usize];
    let measured = [
        (
            INDICATORS[people::GLUCOSE].key,
            "mmol/L",
            on_the_day(people::GLUCOSE) * (1.0 + gaussian(rng) * 0.02),
            3.9,
            6.1,
        ),
        (
            "BodyMassIndex-BMI",
            "kg/m²",
            on_the_day(people::WEIGHT) / (person.height_cm / 100.0).powi(2),
            18.5,
            24.9,
        ),
    ];
    let drawn = LABS.map(|(key, unit, [level, rise, low, high])| {
        (
            key,
            unit,
            level
                * (1.0 + rise * person.strain)
                * (1.0 + gaussian(rng) * (0.02 + rise.abs() * 0.12)),
            low,
            high,
        )
    });
    let mut indicators = Map::new();
    for (key, unit, value, low, high) in measured.into_iter().chain(drawn) {
        let value = round(value, 2);
        let range = format!("{low}-{high}");
        let status = if (low..=high).contains(&value) {
            "normal"
        } else {
            "abnormal"
        };
        indicators.insert(
            key.into(),
            json!({"indicator_name": key, "value": value, "unit": unit, "reference_range": range, "status": status}),
        );
    }
    indicators.insert(
        "UrineNitrite-NIT".into(),
        json!({"value": "Negative", "unit": "", "reference_range": "Negative", "status": "normal"}),
    );
    json!({"exam_date": (FIRST_DAY + offset).to_string(), "exam_type": "routine", "exam_location": "hospital", "indicators": indicators})
}

fn event(episode: &Episode, id: &str) -> Value {
    let Episode {
        what,
        span,
        planned_days,
    } = episode;
    let mut event = json!({
        "event_id": id, "event_type": what.kind, "event_name": what.name,
        "start_date": span.first.to_string(), "duration_days": planned_days,
    });
    if span.days() < *planned_days {
        event["interrupted"] = true.into();
        event["interruption_date"] = span.last.to_string().into();
    }
    event
}

/// The same event with the parameters that the real records keep back.
fn explained(episode: &Episode, mut event: Value) -> Value {
    let affected = episode.what.effects.iter().map(|(index, size)| {
        let name = INDICATORS[*index].key;
        let change = format!("{:+.2}", size * INDICATORS[*index].level);
        json!({"indicator_name": name, "expected_change": change, "time_to_effect": episode.what.onset, "fade_out_days": episode.what.fade})
    });
    event["affected_indicators"] = affected.collect();
    event
}

fn profile(person: &Person) -> Value {
    let conditions: Vec<_> = person
        .conditions
        .iter()
        .map(|name| json!({"diagnosis": name}))
        .collect();
    json!({
        "metadata": {"profile_id": person.id, "language": "en"},
        "demographics": {"age": person.age, "gender": person.gender, "occupation": person.occupation},
        "health_profile": {
            "summary": "A made-up person, simulated for this demo.",
            "physical_measurements": {"height": person.height_cm},
            "chronic_conditions": conditions, "allergies_and_intolerances": person.allergies,
        },
    })
}

/// A person's files, and the record that they hold.
fn person_files(person: &Person, seed: u64, rng: &mut Rng) -> (Vec<(&'static str, Value)>, Record) {
    let life = Life::new(person, seed);
    let mut record = Record {
        series: Vec::new(),
        ..life.record()
    };
    let mut entries = Vec::<Value>::new();
    for (indicator, values) in INDICATORS.iter().zip(&life.values) {
        let mut series = Series::new(indicator.key, Source::Device, indicator.unit);
        for (day, value) in (0..DAYS).map(|n| FIRST_DAY + n).zip(values) {
            let value = (rng.f64() > 0.03).then_some(*value);
            if let Some(value) = value {
                series.push(day, value);
            }
            entries.push(json!({
                "time": format!("{day}T07:00:00"), "entry_type": "device_indicator", "indicator": indicator.key,
                "device_type": "smartwatch", "value": value, "unit": indicator.unit,
            }));
        }
        record.series.push(series);
    }
    let mut events = Vec::new();
    for (episode, Event { id, span, .. }) in life.episodes.iter().zip(&record.events) {
        let event = event(episode, id);
        entries.push(json!({"time": format!("{}T00:00:00", span.first), "entry_type": "event", "event": event}));
        events.push(explained(episode, event));
    }
    let exams: Value = (0..4)
        .map(|nth| exam(person, &life, 50 + nth * 190 + rng.i32(0..30), rng))
        .collect();
    add_exams(&mut record, &exams, Vec::new());
    for (exam, result) in record
        .exams
        .iter()
        .flat_map(|exam| exam.results.iter().map(move |result| (exam, result)))
    {
        entries.push(json!({
            "time": format!("{}T08:30:00", exam.day), "entry_type": "exam_indicator", "indicator": result.key, "exam_type": "routine",
            "exam_location": "hospital", "value": result.value.parse::<Value>().unwrap_or(json!(result.value)), "unit": result.unit,
        }));
    }
    entries.sort_by(|a, b| a["time"].as_str().cmp(&b["time"].as_str()));
    let timeline = json!({"user_id": person.id, "entry_count": entries.len(), "entries": entries});
    let files = vec![
        ("timeline.json", timeline),
        ("exam_data.json", exams),
        ("profile.json", profile(person)),
        ("events.json", events.into()),
    ];
    (files, record)
}

fn without_answer(line: &Value) -> Value {
    let mut line = line.clone();
    line["eval"] = json!({"answer_type": line["eval"]["answer_type"], "difficulty": line["eval"]["difficulty"]});
    line
}

fn sample_answer(question: &Value, is_right: bool, rng: &mut Rng) -> String {
    match &question["eval"]["expected_value"] {
        Value::Array(items) => {
            let kept = items
                .iter()
                .take(if is_right {
                    items.len()
                } else {
                    items.len() / 2
                })
                .map(json::plain);
            kept.chain((!is_right).then(|| "MeanSpO2".into()))
                .collect::<Vec<_>>()
                .join("; ")
        }
        gold if is_right => json::plain(gold),
        Value::Number(gold) => round(
            gold.as_f64().unwrap_or_default() * (1.05 + rng.f64() * 0.6) + 1.0,
            1,
        )
        .to_string(),
        gold if question["eval"]["answer_type"] == "boolean" => (gold != "true").to_string(),
        _ => "I could not tell from the record".into(),
    }
}

/// The demo's files, laid out as the dataset is.
pub fn files(seed: u64) -> Files {
    let rng = &mut Rng::with_seed(seed);
    let mut files = Files::new();
    let mut batches = Map::new();
    let (released, withheld) = PEOPLE.split_at(PEOPLE.len() - 1);
    for (batch, bank, people) in [(BATCH, BANK, released), (NEXT_BATCH, NEXT_BANK, withheld)] {
        let folder = format!("{}/data/{batch}", ABOUT.dataset.repository);
        let mut questions = Vec::new();
        for person in people {
            let (own, record) = person_files(person, seed, rng);
            files.extend(own.into_iter().map(|(name, value)| {
                (
                    format!("{folder}/{}/{name}", person.id),
                    value.to_string().into(),
                )
            }));
            questions.extend(questions::ask(person, &record, rng));
        }
        files.push((
            format!("{folder}/{bank}.jsonl"),
            lines(&questions.iter().map(without_answer).collect::<Vec<_>>()),
        ));
        let mut entry = json!({"users": people.iter().map(|person| person.id).collect::<Vec<_>>(), "eval_dataset": bank});
        if batch == BATCH {
            entry["released_answers"] = json!([format!("{bank}-with-answers.jsonl")]);
            files.push((
                format!("{folder}/{bank}-with-answers.jsonl"),
                lines(&questions),
            ));
            files.extend(sample_runs(ABOUT.slug, &questions, rng, sample_answer));
        }
        batches.insert(batch.into(), entry);
    }
    files.push((
        format!("{}/manifest.json", ABOUT.dataset.repository),
        json!({"version": 1, "batches": batches}).to_string().into(),
    ));
    files
}
