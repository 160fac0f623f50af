//! `exam_data.json`. A result's status follows from its range, and nothing else.

use super::{number, weekday};
use crate::Life;
use crate::catalogue::{CATALOGUE, Indicator, worded};
use crate::person::{Person, Visit};
use serde::Serialize;
use serde_json::{Map, Value, json};

#[derive(Serialize)]
pub struct LabResult {
    pub indicator_name: &'static str,
    pub value: Value,
    pub unit: &'static str,
    reference_range: &'static str,
    status: &'static str,
}

fn result(person: &Person, indicator: &'static Indicator, value: f64) -> LabResult {
    let has_own_range = person.is_male && !indicator.range_male.is_empty();
    let range = if has_own_range {
        &indicator.range_male
    } else {
        &indicator.range
    };
    let (low, high) = vitalscope_esl::limits(range);
    let is_abnormal = low.is_some_and(|low| value < low) || high.is_some_and(|high| value > high);
    let words = worded(&person.id, &indicator.words, &indicator.words_zh);
    let (value, reference_range) = match words.split_once('|') {
        Some((normal, abnormal)) => (json!(if is_abnormal { abnormal } else { normal }), normal),
        None => (number(indicator, value), range.as_str()),
    };
    LabResult {
        indicator_name: indicator.key(&person.id),
        value,
        unit: &indicator.unit,
        reference_range,
        status: if is_abnormal { "abnormal" } else { "normal" },
    }
}

pub fn results(life: &Life, visit: &Visit) -> Vec<LabResult> {
    let Some(at) = life.person.place(visit.day) else {
        return Vec::new();
    };
    let all = CATALOGUE.indicators.iter().zip(&life.courses);
    all.filter(|(indicator, course)| indicator.is_lab && course.is_recorded[at])
        .map(|(indicator, course)| result(&life.person, indicator, course.values[at]))
        .collect()
}

pub fn exam_type(visit: &Visit) -> &'static str {
    if visit.is_routine {
        "routine"
    } else {
        "follow-up"
    }
}

fn exam(life: &Life, visit: &Visit) -> Value {
    let results = results(life, visit);
    let abnormal = results.iter().filter(|result| result.status == "abnormal");
    let findings: Vec<_> = abnormal.map(|result| result.indicator_name).collect();
    let phrase = |topic| CATALOGUE.phrase(topic, life.id());
    let (assessment, advice) = match findings.is_empty() {
        true => (phrase("all_normal"), vec![]),
        false => (phrase("some_abnormal"), vec![phrase("advice")]),
    };
    let named = results
        .iter()
        .map(|result| (result.indicator_name.into(), json!(result)));
    json!({
        "exam_date": visit.day.to_string(),
        "exam_type": exam_type(visit),
        "exam_location": "hospital",
        "weekday": weekday(visit.day),
        "indicators": Map::from_iter(named),
        "recommendations": advice,
        "abnormal_findings": findings,
        "overall_assessment": assessment,
        "generation_summary": {},
    })
}

pub fn exams(life: &Life) -> Value {
    life.person
        .visits
        .iter()
        .map(|visit| exam(life, visit))
        .collect()
}
