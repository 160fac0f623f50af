//! The tools as a model is told of them.

use serde_json::{Value, json};
use vitalscope_runner::tools::{number, sql_tool, text, tool};

const TABLES: &str = "\
The tables are \
device_indicators(user_id, time, indicator, device_type, value, unit), \
exam_indicators(user_id, time, indicator, exam_type, exam_location, value, unit, status) and \
events(user_id, event_id, event_type, event_name, start_date, end_date, duration_days, interrupted, interruption_date). \
`time` is text such as '2025-03-01 06:30:00', so use date(time) or strftime('%Y-%m', time). \
`value` is a real number, text such as 'Negative', or NULL for no reading. \
An event's dates are text such as '2025-03-01', and `end_date` is its last planned day.";

pub fn all() -> Vec<Value> {
    let filename = text("timeline.json, exam_data.json or profile.json");
    let path =
        text("A place in the file, such as .entries[0], [-1].indicators[\"BMI\"] or [*].exam_date");
    let source = text("auto (the default), device or exam");
    let offset = number("How many matches to skip");
    let max_results = number("How many matches to give, up to 20");
    let mut tools = vec![
        tool("list_files", "Lists the record's files.", &[], json!({})),
        tool(
            "read_file",
            "Shows the shape of a file, or with a path a shortened view of what is there.",
            &["filename"],
            json!({"filename": filename, "path": path, "max_items": number("How many items or keys to show at each level; 5 by default")}),
        ),
        tool(
            "query_json",
            "Queries a file in one of three ways: by a JMESPath expression, by filtering its main list, or by a path.",
            &["filename"],
            json!({
                "filename": filename,
                "jmes": text("A JMESPath expression. Dates compare as text. A long list comes in pages"),
                "where_key": text("The field to filter the main list by, which may be nested, as event.event_name is. `date` stands for any field of date or time"),
                "where_value": text("Text that the field must hold, in any case"),
                "select": text("The fields to give of each match, separated by commas"),
                "path": path,
                "max_results": max_results,
                "offset": offset,
            }),
        ),
        tool(
            "search_file",
            "Finds a word among a file's keys and values, in any case, and gives the paths.",
            &["filename", "keyword"],
            json!({"filename": filename, "keyword": text("The text to find"), "path": path, "max_hits": number("10 by default")}),
        ),
        tool(
            "lookup_indicator",
            "Gives the readings of the indicators whose names hold some text, on one date or on all.",
            &["indicator"],
            json!({"indicator": text("All or part of the name"), "date": text("YYYY-MM-DD"), "source": source, "max_results": max_results, "offset": offset}),
        ),
        tool(
            "list_indicators_on_date",
            "Names the indicators that have an entry on a date.",
            &["date"],
            json!({"date": text("YYYY-MM-DD"), "source": source}),
        ),
    ];
    tools.extend(sql_tool(TABLES));
    tools
}
