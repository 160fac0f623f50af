//! `timeline.json`, with one entry on each line.

use super::events::published;
use super::exams::{exam_type, results};
use super::{NOTICE, number};
use crate::Life;
use crate::catalogue::{CATALOGUE, Indicator};
use serde_json::{Value, json};

fn device_type(indicator: &Indicator) -> &'static str {
    match indicator.group.as_str() {
        "scale" => "smart_scale",
        "pressure" => "bp_monitor",
        "glucose" => "cgm",
        "temperature" => "thermometer",
        _ => "smartwatch",
    }
}

/// Each entry's JSON, in order of time.
fn entries(life: &Life) -> Vec<String> {
    let mut entries = Vec::new();
    for event in &life.events {
        let end = event.interruption().unwrap_or(event.start + event.days);
        entries.push(
            json!({
                "time": format!("{}T00:00:00", event.start),
                "end_time": format!("{end}T00:00:00"),
                "entry_type": "event",
                "event": published(event),
            })
            .to_string(),
        );
    }
    for visit in &life.person.visits {
        for result in results(life, visit) {
            entries.push(
                json!({
                    "time": format!("{}T08:30:00", visit.day),
                    "entry_type": "exam_indicator",
                    "exam_type": exam_type(visit),
                    "exam_location": "hospital",
                    "indicator": result.indicator_name,
                    "value": result.value,
                    "unit": result.unit,
                })
                .to_string(),
            );
        }
    }
    // There are some 70,000 readings, so what they share is written once.
    let days: Vec<_> = life.person.days().map(|day| day.to_string()).collect();
    let all = CATALOGUE.indicators.iter().zip(&life.courses);
    for (indicator, course) in all.filter(|(indicator, _)| !indicator.is_lab) {
        let (key, unit) = (
            json!(indicator.key(life.id())).to_string(),
            json!(indicator.unit).to_string(),
        );
        let device = device_type(indicator);
        for (at, day) in days.iter().enumerate() {
            let value = match course.is_recorded[at] {
                true => number(indicator, course.values[at]),
                false => Value::Null,
            };
            entries.push(format!(
                r#"{{"time":"{day}T07:00:00","entry_type":"device_indicator","indicator":{key},"device_type":"{device}","value":{value},"unit":{unit}}}"#
            ));
        }
    }
    let time = ..r#"{"time":"2022-01-01T00:00:00""#.len();
    entries.sort_by(|a, b| a[time].cmp(&b[time]));
    entries
}

pub fn timeline(life: &Life) -> String {
    let entries = entries(life);
    format!(
        "{{\"user_id\":\"{}\",\"generated_at\":\"{}T23:59:59\",\"notice\":{},\"entry_count\":{},\"entries\":[\n{}\n]}}\n",
        life.id(),
        life.person.span.last,
        json!(NOTICE),
        entries.len(),
        entries.join(",\n"),
    )
}
