//! The demo's ESL-Bench questions, in all five dimensions. Every answer is computed from the
//! published record.

use crate::demo::people::{HRV, PRESSURE, Person, RHR, SLEEP, STEPS};
use crate::demo::simulate::DAYS;
use fastrand::Rng;
use serde_json::{Value, json};
use vitalscope_model::demo::{FIRST_DAY, round};
use vitalscope_model::measure::{changes, mean, summarise};
use vitalscope_model::{Event, Record, Series, Span};

/// A question's kind, text and answer.
type Asked = (&'static str, String, Value);

fn named(event: &Event) -> String {
    format!("'{}' ({})", event.name, event.span.first)
}

fn lookup(
    person: &Person,
    record: &Record,
    series: &Series,
    event: &Event,
    rng: &mut Rng,
) -> Option<Vec<Asked>> {
    let at = rng.usize(..series.days.len());
    let exam = rng.choice(&record.exams)?;
    let result = &exam.results[rng.usize(..exam.results.len() - 1)];
    let profile = if series.key == record.series[RHR].key {
        (
            "profile_allergies",
            "What allergies or intolerances do I have?".into(),
            json!(person.allergies),
        )
    } else {
        (
            "profile_demographics",
            "How old am I?".into(),
            json!(person.age),
        )
    };
    Some(vec![
        (
            "device_reading",
            format!("What was my '{}' on {}?", series.key, series.days[at]),
            json!(series.values[at]),
        ),
        (
            "exam_result",
            format!("What was {} at my exam on {}?", result.key, exam.day),
            result.value.parse().ok()?,
        ),
        (
            "event_interrupted",
            format!("Was {} interrupted?", named(event)),
            json!(event.interrupted.is_some()),
        ),
        profile,
    ])
}

fn months() -> impl Iterator<Item = Span> {
    (0..24).map(|month| Span::months(FIRST_DAY.month_start(month), 1))
}

fn month_name(month: Span) -> String {
    month.first.to_string().chars().take(7).collect()
}

fn longest_run(series: &Series, holds: impl Fn(usize) -> bool) -> usize {
    let follows = |a: &usize, b: &usize| series.days[*a] + 1 == series.days[*b];
    let days: Vec<_> = (0..series.days.len()).filter(|at| holds(*at)).collect();
    days.chunk_by(follows)
        .map(<[usize]>::len)
        .max()
        .unwrap_or_default()
}

fn trend(series: &Series, rng: &mut Rng) -> Option<Vec<Asked>> {
    let key = &series.key;
    let month = months().nth(rng.usize(..24))?;
    let means = months().filter_map(|month| Some((month, mean(series.within(month))?)));
    let (best, highest) = means.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let summary = summarise(series, month)?;
    Some(vec![
        (
            "monthly_mean",
            format!("What was my mean '{key}' in {}?", month_name(month)),
            json!(round(summary.mean, 2)),
        ),
        (
            "best_month",
            format!("Which month had my highest mean '{key}', and what was that mean?"),
            json!(format!("{}, {highest:.2}", month_name(best))),
        ),
        (
            "monthly_deviation",
            format!(
                "What was the sample standard deviation of '{key}' in {}?",
                month_name(month)
            ),
            json!(round(summary.deviation?, 2)),
        ),
    ])
}

fn comparison(record: &Record, series: &Series, event: &Event) -> Option<Vec<Asked>> {
    let change = mean(series.within(event.span))? - mean(series.within(event.span.before(7)))?;
    let others = record.events.iter().filter(|other| other.id != event.id);
    let mut overlapping: Vec<_> = others
        .clone()
        .filter(|other| other.span.overlaps(event.span))
        .map(|other| &other.name)
        .collect();
    overlapping.dedup();
    let rival =
        others.filter(|other| other.name != event.name && other.span.days() != event.span.days());
    let rival = rival.min_by_key(|other| other.span.first.0.abs_diff(event.span.first.0))?;
    let longer = if rival.span.days() > event.span.days() {
        rival
    } else {
        event
    };
    Some(vec![
        (
            "before_and_during",
            format!(
                "By how much did my mean '{}' during {} differ from the 7 days before?",
                series.key,
                named(event)
            ),
            json!(round(change, 2)),
        ),
        (
            "event_overlap",
            format!("Which other events overlapped {}?", named(event)),
            json!(overlapping),
        ),
        (
            "event_duration",
            format!(
                "Which lasted longer, {} or {}, and for how many days?",
                named(event),
                named(rival)
            ),
            json!(format!("{}, {}", longer.name, longer.span.days())),
        ),
    ])
}

fn anomaly(record: &Record, series: &Series, rng: &mut Rng) -> Option<Vec<Asked>> {
    let key = &series.key;
    let all = summarise(series, Span::new(FIRST_DAY, FIRST_DAY + DAYS))?;
    let limit = (all.mean + 1.5 * all.deviation?).round();
    let exam = rng.choice(&record.exams)?;
    let abnormal: Vec<_> = exam
        .results
        .iter()
        .filter(|result| result.is_abnormal())
        .map(|result| &result.key)
        .collect();
    Some(vec![
        (
            "threshold_days",
            format!("On how many days was my '{key}' above {limit}?"),
            json!(series.values.iter().filter(|value| **value > limit).count()),
        ),
        (
            "threshold_run",
            format!("What was my longest run of consecutive days with '{key}' above {limit}?"),
            json!(longest_run(series, |at| series.values[at] > limit)),
        ),
        (
            "abnormal_results",
            format!("Which results were abnormal at my exam on {}?", exam.day),
            json!(abnormal),
        ),
    ])
}

fn explanation(record: &Record, series: &Series, event: &Event) -> Option<Vec<Asked>> {
    let moved = changes(record, event.span);
    let affected: Vec<_> = moved
        .iter()
        .filter(|change| change.percent.abs() >= 10.0)
        .map(|change| &change.key)
        .collect();
    let shift = |event: &Event| {
        Some(
            changes(record, event.span)
                .into_iter()
                .find(|change| change.key == series.key)?
                .percent,
        )
    };
    let shifts = record
        .events
        .iter()
        .filter_map(|event| Some((event, shift(event)?)));
    let (strongest, _) = shifts.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
    Some(vec![
        (
            "affected_indicators",
            format!(
                "Which indicators' means during {} differed by 10% or more from the 7 days before?",
                named(event)
            ),
            json!(affected),
        ),
        (
            "largest_change",
            format!(
                "During {}, what was the largest percentage change of any indicator's mean from the 7 days before?",
                named(event)
            ),
            json!(round(moved.first()?.percent, 1)),
        ),
        (
            "dominant_event",
            format!(
                "During which event did my mean '{}' differ most, in percent, from the week before it?",
                series.key
            ),
            json!(strongest.name),
        ),
    ])
}

fn line(id: String, dimension: &str, (kind, text, answer): Asked) -> Value {
    let (answer_type, form, answer) = match answer {
        Value::Number(_) => ("numeric_value", "<number>", answer),
        Value::Array(_) => ("list", "<item>; <item>", answer),
        Value::Bool(flag) => ("boolean", "<true or false>", json!(flag.to_string())),
        _ => ("text", "<answer>", answer),
    };
    let text = format!("{text} End with 'ANSWER: {form}' on the last line.");
    let mut source = json!({"data_type": kind});
    if answer_type == "numeric_value" {
        source["tolerance"] = json!({"scheme": "percent", "value": 2.0});
    }
    json!({
        "id": id, "description": text, "user": {"type": "manual", "strict_inputs": [text]},
        "eval": {"answer_type": answer_type, "expected_value": answer, "key_points": [format!("{kind}={}", vitalscope_text::json::plain(&answer))],
                 "difficulty": dimension, "source_data": source},
        "tags": [format!("difficulty:{dimension}"), format!("answer_type:{answer_type}")],
    })
}

pub fn ask(person: &Person, record: &Record, rng: &mut Rng) -> Vec<Value> {
    let mut lines = Vec::new();
    let other = rng.choice([STEPS, HRV, SLEEP, PRESSURE]).unwrap_or(STEPS);
    for (indicator, about) in [
        (RHR, "Influenza with fever"),
        (other, "Training for a 10 km run"),
    ] {
        let (series, Some(event)) = (
            &record.series[indicator],
            record.events.iter().find(|event| event.name == about),
        ) else {
            continue;
        };
        let dimensions = [
            comparison(record, series, event).zip(Some("Comparison")),
            lookup(person, record, series, event, rng).zip(Some("Lookup")),
            trend(series, rng).zip(Some("Trend")),
            anomaly(record, series, rng).zip(Some("Anomaly")),
            explanation(record, series, event).zip(Some("Explanation")),
        ];
        for (asked, dimension) in dimensions.into_iter().flatten() {
            // The official rules give 0 for an empty list, whatever the reply.
            for asked in asked
                .into_iter()
                .filter(|(.., answer)| *answer != json!([]))
            {
                lines.push(line(
                    format!("{}_Q{:03}", person.id, lines.len() + 1),
                    dimension,
                    asked,
                ));
            }
        }
    }
    lines
}
