//! How tools are described to a model.

use serde_json::{Value, json};

/// Whether an agent has SQL here.
/// SQLite for the page would make a C compiler for WebAssembly a prerequisite of the site.
pub const HAS_SQL: bool = cfg!(not(target_arch = "wasm32"));

const SQL_LIMITS: &str =
    "Runs one read-only SQLite query, for at most 5 seconds, and gives at most 200 rows.";
const SQL_FUNCTIONS: &str = "Beside SQLite's core functions there are sqrt, ln, log2, log10, power, exp, floor, ceil, median, corr, \
stddev (which divides by n - 1) and stddev_pop (which divides by n).";

/// An argument that is a text.
pub fn text(about: &str) -> Value {
    json!({"type": "string", "description": about})
}

/// One that is a whole number.
pub fn number(about: &str) -> Value {
    json!({"type": "integer", "description": about})
}

/// A tool as a request lists it.
pub fn tool(name: &str, about: &str, required: &[&str], properties: Value) -> Value {
    let parameters = json!({"type": "object", "properties": properties, "required": required});
    json!({"type": "function", "function": {"name": name, "description": about, "parameters": parameters}})
}

/// The tool `query_sql`, over the tables that are described. None where there is no SQL.
pub fn sql_tool(tables: &str) -> Option<Value> {
    let about = format!("{SQL_LIMITS} {tables} {SQL_FUNCTIONS}");
    let properties = json!({"sql": text("One SELECT statement, in SQLite's dialect")});
    HAS_SQL.then(|| tool("query_sql", &about, &["sql"], properties))
}
