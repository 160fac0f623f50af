//! What a model is given under each input.

use super::*;
use crate::prompt::render;
use crate::raw::Raw;
use serde_json::json;

const ID: &str = "Pop_user_1_2024-03-30";

/// Three days in the window, and one before it. Steps are withheld in the window.
fn raw() -> Raw {
    let file = json!({
        "user_histories": {"user_1": [
            {"date": "2024-01-01", "rhr": 80.0, "steps": 1000.0},
            {"date": "2024-03-28", "rhr": 60.04, "hrv": 30.0, "steps": 7777.0},
            {"date": "2024-03-29", "rhr": 62.0, "hrv": 50.0, "steps": 7777.0},
            {"date": "2024-03-30", "rhr": 67.0, "hrv": 40.0, "steps": 7777.0},
            {"date": "2024-03-31", "rhr": 99.0},
        ]},
        "mcqs": [{"id": ID, "user_id": "user_1", "end_date": "2024-03-30", "stem": "Why?",
                  "options": {"A": "so"}, "window_dropped_metrics": ["steps"]}],
    });
    Raw::read(file.to_string().as_bytes()).unwrap()
}

fn text() -> String {
    render(&raw().entry(0).unwrap(), Layout::Row)
}

fn content(input: &str) -> Value {
    with_input(ID, &text(), Layout::Row, input)
        .unwrap()
        .messages[0]["content"]
        .take()
}

#[test]
fn a_prompt_without_time_series_is_the_one_with_every_metric_blank() {
    let raw = raw();
    let entry = raw.entry(0).unwrap();
    let blank = entry.history.excerpt(&[], entry.shown(), usize::MAX);
    for layout in Layout::ALL {
        assert_eq!(
            without_time_series(&render(&entry, layout)),
            Some(render(&entry.with(&blank), layout))
        );
    }
}

#[test]
fn statistics_are_of_what_the_prompt_shows() {
    let sent = content("stats");
    let sent = sent.as_str().unwrap();
    let of_window = "From 2024-03-03 to 2024-03-30:
  HRV: n=3, mean=40, sd=10, min=30, median=40, max=50
  RHR: n=3, mean=63, sd=3.606, min=60, median=62, max=67
From 2024-01-01 to 2024-03-30:";
    assert!(
        sent.contains(of_window) && sent.contains("2024-03-29: HRV=50.0"),
        "{sent}"
    );
    assert!(sent.contains("Steps: n=1, mean=1000, sd=None") && sent.ends_with("A. so"));
}

#[test]
fn a_chart_comes_with_the_readings_or_in_their_place() {
    for (input, has_readings) in [("chart", true), ("chart-only", false)] {
        let sent = content(input);
        let address = sent[0]["image_url"]["url"].as_str().unwrap();
        assert!(address.starts_with("data:image/png;base64,iVBORw0KGgo"));
        assert_eq!(
            sent[1]["text"].as_str().unwrap().contains("RHR=62.0"),
            has_readings
        );
    }
}

#[test]
fn tools_reach_only_what_the_prompt_would_show() {
    assert!(!content("tools").as_str().unwrap().contains("62"));
    let tools = tools::Toolbox::new(shown_by(ID, &text()).unwrap());
    let call = |name, arguments| tools.call(name, &arguments).unwrap_or_else(|error| error);
    assert_eq!(
        call(
            "get_readings",
            json!({"signal": "RHR", "first_day": "2024-03-29", "last_day": "2025-01-01"})
        ),
        "2024-03-29: 62\n2024-03-30: 67"
    );
    assert_eq!(
        call("correlate", json!({"signal": "rhr", "other": "hrv"})),
        "rho=0.5, n=3"
    );
    assert_eq!(
        call("summarise", json!({"signal": "steps"})),
        "There are too few readings from 2024-03-03 to 2024-03-30."
    );
    assert_eq!(
        call("summarise", json!({"signal": "mood"})),
        "Name one of these signals: hrv, rhr, steps."
    );
    let sql = |sql: &str| call("query_sql", json!({"sql": sql}));
    assert_eq!(sql("SELECT max(value) AS most FROM readings"), "most\n1000");
    assert_eq!(sql("DELETE FROM readings"), "A query may only read.");
}
