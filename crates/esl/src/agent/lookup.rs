//! A record's readings as the files have them, and the tools that look them up.

use super::arguments::{Arguments, Outcome};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use vitalscope_model::Day;
use vitalscope_text::json;
use vitalscope_text::names::simple;

pub struct Reading<'a> {
    pub name: &'a str,
    pub time: &'a str,
    /// The timeline's entry, or the exam's result.
    pub fields: &'a Value,
    /// None for a device's reading.
    pub exam: Option<&'a Value>,
}

impl Reading<'_> {
    fn source(&self) -> &'static str {
        if self.exam.is_some() {
            "exam"
        } else {
            "device"
        }
    }

    fn shown(&self) -> Value {
        let mut shown = json!({
            "source": self.source(),
            "date": self.time.get(..10),
            "indicator_name": self.name,
            "value": self.fields["value"],
            "unit": self.fields["unit"],
            "timestamp": self.time,
        });
        if self.exam.is_some() {
            for field in ["status", "reference_range"] {
                shown[field] = self.fields[field].clone();
            }
        }
        shown
    }
}

fn exam_results(exam: &Value) -> impl Iterator<Item = Reading<'_>> {
    json::members(&exam["indicators"]).map(move |(key, result)| Reading {
        name: result["indicator_name"].as_str().unwrap_or(key),
        time: json::string(json::first(&[&result["timestamp"], &exam["exam_date"]])),
        fields: result,
        exam: Some(exam),
    })
}

fn entries_of<'a>(timeline: &'a Value, kind: &str) -> impl Iterator<Item = &'a Value> {
    let entries = json::list(timeline.get("entries").unwrap_or(timeline)).iter();
    entries.filter(move |entry| entry["entry_type"] == kind)
}

/// The timeline's entries that are events.
#[cfg(not(target_arch = "wasm32"))]
pub fn events(timeline: &Value) -> impl Iterator<Item = &Value> {
    entries_of(timeline, "event")
}

/// The devices' readings, and then the exams'.
pub fn readings<'a>(timeline: &'a Value, exams: &'a Value) -> impl Iterator<Item = Reading<'a>> {
    let of_devices = entries_of(timeline, "device_indicator").map(|entry| Reading {
        name: json::string(&entry["indicator"]),
        time: json::string(&entry["time"]),
        fields: entry,
        exam: None,
    });
    of_devices.chain(json::list(exams).iter().flat_map(exam_results))
}

/// The readings of the date and the source that the arguments name.
fn narrowed<'a>(
    readings: impl Iterator<Item = Reading<'a>>,
    arguments: Arguments,
) -> Outcome<impl Iterator<Item = Reading<'a>>> {
    let (date, source) = (arguments.text("date"), arguments.text("source"));
    let day = Day::parse(&date);
    if day.is_none() && !date.is_empty() {
        return Err("`date` must be one day, as YYYY-MM-DD.".into());
    }
    let is_any_source = matches!(&*source, "" | "auto");
    if !is_any_source && !matches!(&*source, "device" | "exam") {
        return Err("`source` must be auto, device or exam.".into());
    }
    Ok(readings.filter(move |reading| {
        (is_any_source || reading.source() == source)
            && (day.is_none() || Day::parse(reading.time) == day)
    }))
}

pub fn indicator<'a>(readings: impl Iterator<Item = Reading<'a>>, arguments: Arguments) -> Outcome {
    let wanted = simple(&arguments.required("indicator")?);
    let is_named = |reading: &Reading| !wanted.is_empty() && simple(reading.name).contains(&wanted);
    let matches: Vec<_> = narrowed(readings, arguments)?.filter(is_named).collect();
    Ok(arguments.page(&matches, 8, Reading::shown))
}

pub(crate) fn names_on_date<'a>(
    readings: impl Iterator<Item = Reading<'a>>,
    arguments: Arguments,
) -> Outcome {
    arguments.required("date")?;
    let names: BTreeSet<_> = narrowed(readings, arguments)?
        .map(|reading| reading.name)
        .collect();
    Ok(json!({"count": names.len(), "indicators": names}))
}
