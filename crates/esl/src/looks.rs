//! The indicators and days that an agent's tool call names. It shows what was asked for, and not
//! what the tool gave back.

use crate::dates;
use serde_json::Value;
use std::collections::BTreeSet;
use vitalscope_model::{Record, Span, ToolCall};
use vitalscope_scoring::Look;
use vitalscope_text::json;
use vitalscope_text::names::simple;

/// The harness's tools search for these arguments inside names.
const SEARCHED_FOR: [&str; 3] = ["indicator", "keyword", "where_value"];
/// A shorter text is inside too many names to mean any of them.
const SHORTEST_SEARCH: usize = 3;

/// The keys that an argument names: as a whole, in quotes, or by a part of their name.
fn keys_in<'r>(record: &'r Record, name: &str, text: &str) -> Vec<&'r String> {
    let mut keys = Vec::new();
    for term in text.split(['\'', '"', '`']) {
        let is_search =
            SEARCHED_FOR.contains(&name) || term.starts_with('%') || term.ends_with('%');
        let term = simple(term);
        let is_named = |key: &&String| match is_search && term.len() >= SHORTEST_SEARCH {
            true => simple(key).contains(&term),
            false => simple(key) == term,
        };
        if !term.is_empty() {
            keys.extend(
                record
                    .series
                    .iter()
                    .map(|series| &series.key)
                    .filter(is_named),
            );
        }
    }
    keys
}

/// Two dates are the ends of a window. One after `>` or `<` is an end of an open one.
fn days_in(text: &str, whole: Span) -> Vec<Span> {
    let found = dates::find(text);
    let lower = text.to_ascii_lowercase();
    let sign_before = |start: usize| {
        let before = lower[..start].trim_end_matches(['\'', '"', '`', ' ']);
        let before = before
            .trim_end_matches("date")
            .trim_end_matches("timestamp");
        before.trim_end_matches([' ', '=']).chars().next_back()
    };
    let has_ends = lower.contains("between")
        || found
            .iter()
            .any(|(at, _)| matches!(sign_before(at.start), Some('<' | '>')));
    if !has_ends {
        return found.into_iter().map(|(_, span)| span).collect();
    }
    let window = |ends: &[(std::ops::Range<usize>, Span)]| match ends {
        [(_, first), (_, last)] => first.union(*last),
        _ => match (sign_before(ends[0].0.start), ends[0].1) {
            (Some('>'), from) => from.union(Span::day(whole.last)),
            (Some('<'), to) => to.union(Span::day(whole.first)),
            (_, span) => span,
        },
    };
    found.chunks(2).map(window).collect()
}

/// The days of a tool that takes the two ends of a window as arguments.
fn days_between(arguments: &Value) -> Option<Span> {
    let end = |starts: [&str; 2]| {
        let is_named = |name: &str| starts.iter().any(|start| name.starts_with(start));
        let (_, text) = json::members(arguments).find(|(name, _)| is_named(name))?;
        Some(dates::find(text.as_str()?).first()?.1)
    };
    Some(end(["start", "from"])?.union(end(["end", "to"])?))
}

pub fn of(record: &Record, call: &ToolCall) -> Vec<Look> {
    // Arguments that were cut short are no longer JSON, and are read as one text.
    let arguments = json::parse::<Value>(call.arguments.as_bytes())
        .ok()
        .filter(Value::is_object);
    let arguments = arguments.unwrap_or_else(|| serde_json::json!({"": call.arguments}));
    let mut keys = BTreeSet::new();
    let mut days = Vec::new();
    for (name, value) in json::members(&arguments) {
        let text = json::plain(value);
        keys.extend(keys_in(record, name, &text));
        days.extend(days_in(&text, record.span().unwrap_or_default()));
    }
    if let Some(window) = days_between(&arguments) {
        days = vec![window];
    }

    let mut looks = Vec::new();
    for key in &keys {
        let look = |days| Look {
            key: Some((*key).clone()),
            days,
        };
        looks.extend(days.iter().map(|days| look(Some(*days))));
        looks.extend(days.is_empty().then(|| look(None)));
    }
    let seeks_a_name = json::members(&arguments).any(|(name, _)| name == "indicator");
    if keys.is_empty() && !seeks_a_name {
        looks.extend(days.into_iter().map(|days| Look {
            key: None,
            days: Some(days),
        }));
    }
    looks
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;
    use vitalscope_model::testing::{day, series};

    fn looks(arguments: Value) -> String {
        let year = [day("2024-01-01"), day("2024-12-31")].map(|day| (day.0, 1.0));
        let record = Record {
            series: ["RestingHeartRate-RHR", "MaxHeartRate", "Steps"]
                .map(|key| series(key, &year))
                .into(),
            ..Record::default()
        };
        let call = ToolCall {
            arguments: arguments.to_string(),
            ..ToolCall::default()
        };
        let shown = |look: Look| {
            format!(
                "{}@{}",
                look.key.unwrap_or_default(),
                look.days.map(Span::address).unwrap_or_default()
            )
        };
        of(&record, &call)
            .into_iter()
            .map(shown)
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn a_look_up_names_what_its_tool_would_find() {
        assert_eq!(
            looks(json!({"indicator": "heart rate"})),
            "MaxHeartRate@ RestingHeartRate-RHR@"
        );
        assert_eq!(
            looks(json!({"indicator": "rhr", "date": "2024-03-01"})),
            "RestingHeartRate-RHR@2024-03-01..2024-03-01"
        );
        assert_eq!(
            looks(json!({"date": "2024-03-01"})),
            "@2024-03-01..2024-03-01"
        );
        assert_eq!(
            looks(json!({"metric": "steps", "start_date": "2024-03-01", "end_date": "2024-03-09"})),
            "Steps@2024-03-01..2024-03-09"
        );
        assert_eq!(
            looks(json!({"indicator": "glucose", "date": "2024-03-01"})),
            ""
        );
        assert_eq!(
            looks(json!({"filename": "timeline.json", "path": "heart"})),
            ""
        );
    }

    #[test]
    fn a_query_names_its_windows() {
        let query = |clause: &str| {
            looks(json!({"sql": format!("SELECT 1 WHERE indicator = 'Steps' AND {clause}")}))
        };
        assert_eq!(
            query("time BETWEEN '2024-03-01' AND '2024-03-31'"),
            "Steps@2024-03-01..2024-03-31"
        );
        assert_eq!(
            query("time >= DATE '2024-11-01'"),
            "Steps@2024-11-01..2024-12-31"
        );
        assert_eq!(
            query("time <= '2024-02-01'"),
            "Steps@2024-01-01..2024-02-01"
        );
        assert_eq!(
            query("day IN ('2024-03-01', '2024-06-01')"),
            "Steps@2024-03-01..2024-03-01 Steps@2024-06-01..2024-06-01"
        );
    }
}
