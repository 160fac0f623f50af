//! `exam_data.json`, and the lab series made from it.

use super::timeline::LabEntry;
use serde_json::Value;
use std::collections::{BTreeMap, HashSet};
use vitalscope_model::{Day, Exam, LabResult, Record, Reference, Series, Source};
use vitalscope_text::json;

/// The limits in `120-250`, `<130` or `>-1.0`.
pub fn limits(range: &str) -> (Option<f64>, Option<f64>) {
    let number = |text: &str| {
        let first = text.trim_start_matches(['=', ' ']).split(' ').next()?;
        first
            .trim_end_matches('%')
            .parse::<f64>()
            .ok()
            .filter(|value| value.is_finite())
    };
    let range = range.trim();
    if let Some(high) = range.strip_prefix(['<', '≤']) {
        return (None, number(high));
    }
    if let Some(low) = range.strip_prefix(['>', '≥']) {
        return (number(low), None);
    }
    let both =
        |(at, mark): (usize, &str)| number(&range[..at]).zip(number(&range[at + mark.len()..]));
    range.match_indices(['-', '–', '~']).find_map(both).unzip()
}

fn result((key, result): (&String, &Value)) -> LabResult {
    LabResult {
        key: result["indicator_name"].as_str().unwrap_or(key).into(),
        value: json::plain(if result.is_object() {
            &result["value"]
        } else {
            result
        }),
        unit: json::plain(&result["unit"]),
        range: json::plain(&result["reference_range"]),
        status: json::string(&result["status"]).trim().to_lowercase(),
    }
}

fn exam(exam: &Value) -> Option<Exam> {
    let lists = ["abnormal_findings", "recommendations"]
        .iter()
        .flat_map(|key| json::list(&exam[key]));
    let notes = [&exam["overall_assessment"]]
        .into_iter()
        .chain(lists)
        .map(json::plain);
    Some(Exam {
        day: Day::parse(json::string(&exam["exam_date"]))?,
        kind: json::plain(&exam["exam_type"]),
        results: json::members(&exam["indicators"]).map(result).collect(),
        notes: notes.filter(|note| !note.is_empty()).collect(),
    })
}

/// The exam file has ranges and statuses. The timeline's copies fill in only what it lacks.
pub fn add_exams(record: &mut Record, exam_data: &Value, from_timeline: Vec<LabEntry>) {
    let mut exams: Vec<_> = json::list(exam_data).iter().filter_map(exam).collect();
    let names = exams.iter().flat_map(|exam| {
        exam.results
            .iter()
            .map(|result| (exam.day, result.key.clone()))
    });
    let mut known: HashSet<_> = names.collect();
    for LabEntry {
        day,
        key,
        value,
        unit,
    } in from_timeline
    {
        if !known.insert((day, key.clone())) {
            continue;
        }
        let result = LabResult {
            key,
            value,
            unit,
            ..LabResult::default()
        };
        match exams.iter_mut().find(|exam| exam.day == day) {
            Some(exam) => exam.results.push(result),
            None => exams.push(Exam {
                day,
                results: vec![result],
                ..Exam::default()
            }),
        }
    }
    exams.sort_by_cached_key(|exam| exam.day);
    let mut labs = BTreeMap::new();
    for (exam, result) in exams
        .iter()
        .flat_map(|exam| exam.results.iter().map(move |result| (exam, result)))
    {
        let series = labs
            .entry(&result.key)
            .or_insert_with(|| Series::new(&result.key, Source::Lab, &result.unit));
        if let Some(value) = result
            .value
            .parse::<f64>()
            .ok()
            .filter(|value| value.is_finite())
        {
            let (low, high) = limits(&result.range);
            series.push(exam.day, value);
            series.references.push(Reference {
                low,
                high,
                abnormal: result.is_abnormal(),
            });
        }
    }
    record.series.extend(labs.into_values());
    record.exams = exams;
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;
    use vitalscope_model::testing::day;

    #[test]
    fn reads_reference_ranges() {
        let read = ["120-250", "-2.5--1", "<=130", ">-1.0", "Negative"].map(limits);
        let wanted = [
            (Some(120.0), Some(250.0)),
            (Some(-2.5), Some(-1.0)),
            (None, Some(130.0)),
            (Some(-1.0), None),
        ];
        assert_eq!((&read[..4], read[4]), (&wanted[..], (None, None)));
    }

    #[test]
    fn the_timeline_fills_in_what_the_exam_file_lacks() {
        let file = json!([{"exam_date": "2023-05-09", "indicators": {"ua": {"indicator_name": "UA", "value": 455.0, "status": "abnormal"}}},
            {"exam_date": "2024-01-01", "indicators": {"UA": {"value": 420.0, "status": "borderline"}}}]);
        let entry = |date| LabEntry {
            day: day(date),
            key: "UA".into(),
            value: "300".into(),
            unit: String::new(),
        };
        let mut record = Record::default();
        add_exams(
            &mut record,
            &file,
            vec![entry("2023-05-09"), entry("2022-01-01")],
        );
        let series = record.find(Source::Lab, "UA").unwrap();
        assert_eq!(series.values, [300.0, 455.0, 420.0]);
        assert_eq!(
            series
                .references
                .iter()
                .map(|reference| reference.abnormal)
                .collect::<Vec<_>>(),
            [false, true, false]
        );
    }
}
