//! The rows that `vitalscope run` writes, which say more of themselves than anyone else's.

use serde_json::Value;
use std::collections::BTreeMap;
use vitalscope_source::sha256;
use vitalscope_text::{figures, json};

/// What a trace is made of. It can be far longer than the reply.
pub const TRACED: [&str; 2] = ["reasoning", "tool_calls"];
/// Settings that say where a model was asked what, and not how.
const UNCITED: [&str; 3] = ["server", "questions", "headers"];

/// The name and version of our runner, if it wrote this row.
pub fn runner(row: &Value) -> Option<&str> {
    let is_ours = |name: &&str| name.starts_with("vitalscope ") && name.len() < 40;
    row["runner"].as_str().filter(is_ours)
}

/// How the row's model was asked, as a paper would state it.
pub fn settings(row: &Value) -> BTreeMap<String, String> {
    let mut settings = BTreeMap::new();
    // Nothing is known of how a user's own agent samples.
    if row["settings"]["agent"].is_null() {
        settings.insert("temperature".to_owned(), "0".to_owned());
    }
    let version = ("model_version", &row["model_version"]);
    let recorded = json::members(&row["settings"]).map(|(name, value)| (name.as_str(), value));
    for (name, value) in recorded.chain([version]) {
        let text = match (name, value) {
            _ if value.is_null() || UNCITED.contains(&name) => continue,
            ("system_prompt", _) => {
                format!("sha256:{}", &sha256(json::plain(value).as_bytes())[..16])
            }
            (_, Value::Array(names)) if names.is_empty() => "none".into(),
            (_, Value::Array(names)) => Vec::from_iter(names.iter().map(json::plain)).join(","),
            _ => json::plain(value),
        };
        settings.insert(figures::shortened(name, 40), figures::shortened(&text, 300));
    }
    if json::list(&row["adjustments"])
        .iter()
        .any(|made| made == "no-temperature")
    {
        settings.insert("temperature".into(), "default".into());
    }
    settings
}

/// The bank that our Inspect tasks name in each sample.
pub fn bank_of_sample(sample: &Value) -> Option<&str> {
    sample["metadata"]["vitalscope_bank"].as_str()
}
