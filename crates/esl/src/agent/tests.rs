//! The agent's prompt and tools, on a record small enough to check by eye.

use super::*;
use proptest::prelude::*;
use vitalscope_model::Turn;

fn toolbox() -> Toolbox {
    let steps = |time: &str, value: Value| json!({"time": time, "entry_type": "device_indicator", "indicator": "Daily-StepCount", "device_type": "watch", "value": value, "unit": "steps"});
    let timeline = json!({"user_id": "u", "entries": [
        steps("2025-03-01T06:00:00", json!(1)),
        steps("2025-03-02 06:00:00", json!(2)),
        steps("2025-03-03 06:00:00", json!(12)),
        steps("2025-03-04 06:00:00", json!(null)),
        {"time": "2025-03-02 00:00:00", "entry_type": "event", "event": {"event_name": "A Cold", "start_date": "2025-03-02", "duration_days": 30}},
    ]});
    let exams = json!([{"exam_date": "2025-03-02", "exam_type": "routine", "indicators": {
        "NIT": {"value": "Negative", "status": "normal"},
    }}]);
    Toolbox::new(
        "u",
        vec![(RECORD_FILES[0], timeline), (RECORD_FILES[1], exams)],
    )
}

fn call(name: &str, arguments: Value) -> Value {
    toolbox().call(name, &arguments).unwrap().parse().unwrap()
}

fn sql(query: &str) -> Result<String, String> {
    toolbox().call("query_sql", &json!({"sql": query}))
}

#[test]
fn the_prompt_has_the_history_and_the_answer_line_and_nothing_of_the_gold() {
    let question = Question {
        text: "我的步数？".into(),
        history: vec![Turn {
            role: "assistant".into(),
            content: "Earlier".into(),
        }],
        gold: Some((&json!({"expected_value": "SECRET"})).into()),
        ..Question::default()
    };
    let messages = json!(messages(&question, &Settings::default()));
    assert!(json::string(&messages[0]["content"]).ends_with(IN_CHINESE));
    assert_eq!(
        messages[1],
        json!({"role": "assistant", "content": "Earlier"})
    );
    assert_eq!(
        messages[2]["content"],
        format!("我的步数？\n\n{ANSWER_LINE}")
    );
    assert!(!messages.to_string().contains("SECRET"));
}

#[test]
fn an_indicator_is_found_by_part_of_its_name_and_comes_in_pages() {
    let page = call(
        "lookup_indicator",
        json!({"indicator": "daily step", "max_results": "2", "offset": 1}),
    );
    let values = [0, 1].map(|nth| &page["results"][nth]["value"]);
    assert_eq!(
        json!([page["total_matches"], page["next_offset"], values]),
        json!([4, 3, [2, 12]])
    );
    let exam = call(
        "lookup_indicator",
        json!({"indicator": "nit", "date": "2025-03-02"}),
    );
    assert_eq!(exam["results"][0]["status"], "normal");
    assert_eq!(
        call("list_indicators_on_date", json!({"date": "2025-03-02"})),
        json!({"count": 2, "indicators": ["Daily-StepCount", "NIT"]})
    );
}

#[test]
fn a_file_is_read_by_path_expression_filter_and_search() {
    let timeline = |name, mut arguments: Value| {
        arguments["filename"] = json!("timeline.json");
        call(name, arguments)
    };
    assert_eq!(
        timeline("read_file", json!({}))["keys"],
        json!(["user_id", "entries"])
    );
    assert_eq!(
        timeline(
            "read_file",
            json!({"path": "$.entries[*].value", "max_items": 2})
        ),
        json!([1, 2, "(2 more items)"])
    );
    assert_eq!(
        timeline(
            "query_json",
            json!({"jmes": "entries[?entry_type=='event'].event.event_name"})
        ),
        json!(["A Cold"])
    );
    let filter = json!({"where_key": "date", "where_value": "03-02", "select": "entry_type"});
    assert_eq!(
        timeline("query_json", filter)["results"],
        json!([{"entry_type": "device_indicator"}, {"entry_type": "event"}])
    );
    let hit = &timeline("search_file", json!({"keyword": "cold"}))["hits"][0];
    assert_eq!(
        timeline("read_file", json!({"path": hit["path"]})),
        "A Cold"
    );
    assert_eq!(
        timeline("read_file", json!({"path": "entries[-1].entry_type"})),
        "event"
    );
}

#[test]
fn sql_compares_numbers_and_times_rightly_and_has_the_usual_statistics() {
    let figures = "SELECT max(value), sum(value) / 2, median(value), round(stddev(value), 3), round(corr(value, -value)) \
        FROM device_indicators WHERE time BETWEEN '2025-03-01 00:00:00' AND '2025-03-31'";
    assert_eq!(
        sql(figures).unwrap().lines().last(),
        Some("12 | 7.5 | 2 | 6.083 | -1")
    );
    assert_eq!(
        sql("SELECT time, value, unit FROM exam_indicators;").unwrap(),
        "time | value | unit\n2025-03-02 00:00:00 | Negative | NULL"
    );
}

#[test]
fn an_expression_orders_dates_and_comes_in_pages() {
    let query = |jmes: &str, offset: usize| {
        call(
            "query_json",
            json!({"filename": "timeline.json", "jmes": jmes, "offset": offset}),
        )
    };
    let named = |test: &str| {
        query(
            &format!("entries[?event.start_date {test}].event.event_name"),
            0,
        )
    };
    assert_eq!(
        [named(">= '2025-03-02'"), named("< '2025-04'")],
        [json!(["A Cold"]), json!(["A Cold"])]
    );
    assert_eq!(
        [named("> '2025-03-02'"), named("> `1`")],
        [json!([]), json!([])]
    );
    assert_eq!(query("entries[?value > `1`].value", 0), json!([2, 12]));
    assert_eq!(query("entries[*].value", 1)["results"], json!([2, 12]));
}

#[test]
fn a_filter_and_its_fields_reach_inside_an_entry() {
    for key in ["event.event_name", "event_name"] {
        let filter = json!({"filename": "timeline.json", "where_key": key, "where_value": "cold", "select": "event.start_date, duration_days"});
        assert_eq!(
            call("query_json", filter)["results"],
            json!([{"event.start_date": "2025-03-02", "duration_days": 30}])
        );
    }
}

#[test]
fn sql_has_events_statuses_and_the_mathematics_that_questions_need() {
    for (query, wanted) in [
        (
            "SELECT event_name, end_date, duration_days, interrupted FROM events",
            "A Cold | 2025-03-31 | 30 | 0",
        ),
        ("SELECT status FROM exam_indicators", "normal"),
        (
            "SELECT sqrt(16), ln(exp(2)), log2(8), power(2, 5), floor(-1.5), sqrt(-1), ln('x')",
            "4 | 2 | 3 | 32 | -2 | NULL | NULL",
        ),
        (
            "SELECT round(stddev_pop(value), 3) FROM device_indicators",
            "4.967",
        ),
    ] {
        assert_eq!(sql(query).unwrap().lines().last(), Some(wanted));
    }
}

#[test]
fn sql_can_only_read_and_is_limited_in_rows() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("other.db");
    for query in [
        "DELETE FROM device_indicators".into(),
        "WITH a AS (SELECT 1) UPDATE device_indicators SET value = 0".into(),
        "SELECT 1; DROP TABLE device_indicators".into(),
        "PRAGMA writable_schema = 1".into(),
        "SELECT load_extension('x')".into(),
        "SELECT zeroblob(2000000000)".into(),
        format!("ATTACH '{}' AS other", file.display()),
        format!("VACUUM INTO '{}'", file.display()),
    ] {
        assert!(sql(&query).is_err(), "{query}");
    }
    assert!(!file.exists());
    let endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT";

    assert_eq!(
        sql(&format!("{endless} i FROM n")).unwrap().lines().count(),
        202
    );
}

#[test]
fn no_tool_reaches_a_file_with_answers_or_another_folder() {
    let records = tempfile::tempdir().unwrap();
    let folder = records.path().join("user1");
    std::fs::create_dir(&folder).unwrap();
    for name in ["profile.json", "events.json", "kg_evaluation_queries.json"] {
        std::fs::write(folder.join(name), "{}").unwrap();
    }
    let found = local_folder(records.path(), "user1_AT_demo").unwrap();
    let toolbox = Toolbox::new("user1", read_local(&found, parse).unwrap());
    let listed = toolbox.call("list_files", &json!({})).unwrap();
    assert_eq!(listed.matches(".json").count(), 1);
    for name in [
        "events.json",
        "kg_evaluation_queries.json",
        "../user1/profile.json",
    ] {
        assert!(
            toolbox
                .call("read_file", &json!({"filename": name}))
                .is_err()
        );
    }
    for person in ["../user1_AT_demo", "._AT_demo", ""] {
        assert!(local_folder(&folder, person).is_err(), "{person}");
    }
}

#[test]
fn an_expression_that_is_huge_or_odd_is_an_error_and_no_crash() {
    for expression in [
        "(".repeat(500),
        "[@,@][]|".repeat(40) + "@",
        "entries[99999999999]".into(),
        "entries[::0]".into(),
    ] {
        let arguments = json!({"filename": "timeline.json", "jmes": expression});
        assert!(toolbox().call("query_json", &arguments).is_err());
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(256))]

    #[test]
    fn no_arguments_make_a_tool_panic(
        text in r#"(entries|value|\[|\]|\*|\.|"|'|-|1|2147483647|:|\?|@|\||`|é|\$|SELECT | ){0,9}"#,
        name in prop::sample::select(&["path", "jmes", "where_key", "keyword", "indicator", "date", "sql"][..]),
    ) {
        let toolbox = toolbox();
        for tool in definitions::all() {
            let arguments = json!({"filename": "timeline.json", name: text, "offset": text});
            let outcome = toolbox.call(json::string(&tool["function"]["name"]), &arguments);
            prop_assert_ne!(outcome, Err("There is no such tool.".into()));
        }
    }
}
