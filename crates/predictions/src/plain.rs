//! Rows that someone wrote themselves: the usual names of their fields, and the reply that a row
//! holds.

use serde_json::{Map, Value};
use vitalscope_model::{Ending, Flaw, Reply};
use vitalscope_text::json;
pub use vitalscope_text::names::simple;
use vitalscope_text::python::{number_text, trim};

/// Most specific first.
pub(crate) const IDS: [&str; 11] = [
    "questionid",
    "queryid",
    "qid",
    "customid",
    "caseid",
    "id",
    "sampleid",
    "uid",
    "key",
    "编号",
    "题号",
];
#[rustfmt::skip]
pub(crate) const REPLIES: [&str; 20] = [
    "pred", "prediction", "predictions", "predicted", "predictedanswer", "predanswer", "response", "output", "reply",
    "completion", "generation", "modelanswer", "modeloutput", "modelresponse", "modelprediction", "finalanswer",
    "generatedtext", "预测", "回答", "模型回答",
];
/// The reply when it stands alone, and the gold beside one of `REPLIES`.
pub(crate) const ANSWERS: [&str; 3] = ["answer", "answers", "答案"];
pub(crate) const GOLDS: [&str; 9] = [
    "gold",
    "target",
    "label",
    "goldanswer",
    "groundtruth",
    "gtletter",
    "expectedvalue",
    "correctanswer",
    "reference",
];

/// The name given to a map's keys, which may be the ids or only pandas' row numbers.
pub const KEY: &str = "(key)";

pub type Row = Map<String, Value>;

pub fn is_among(name: &str, names: &[&str]) -> bool {
    names.contains(&simple(name).as_str())
}

pub(crate) fn is_id_name(name: &str) -> bool {
    is_among(name, &IDS)
}

pub(crate) fn is_answer_name(name: &str) -> bool {
    is_among(name, &REPLIES) || is_among(name, &ANSWERS)
}

/// Cells without a header, named by their place from 1.
pub fn numbered(cells: Vec<Value>) -> Row {
    (1..)
        .map(|place: usize| place.to_string())
        .zip(cells)
        .collect()
}

pub(crate) fn id_text(id: &Value) -> String {
    // pandas writes a whole-number column that has a gap as floats.
    let whole = id
        .as_f64()
        .filter(|number| id.is_f64() && number.fract() == 0.0)
        .map(|number| number.to_string());
    whole.unwrap_or_else(|| trim(&json::plain(id)).trim_matches('\u{feff}').into())
}

/// Any JSON value as a reply.
pub fn reply(answer: &Value) -> Reply {
    let scalar = |value: &Value| {
        value
            .as_number()
            .map_or_else(|| json::plain(value), number_text)
    };
    let (text, flaw) = match answer {
        Value::Null => (String::new(), Some(Flaw::Absent)),
        Value::String(text) => (text.clone(), None),
        Value::Array(items) => (
            items.iter().map(scalar).collect::<Vec<_>>().join("; "),
            Some(Flaw::NotText),
        ),
        // Not as Python would write it: the official rules misread an exponent.
        Value::Number(number) => (
            number
                .as_f64()
                .filter(|_| number.is_f64())
                .map_or_else(|| number.to_string(), |n| n.to_string()),
            Some(Flaw::NotText),
        ),
        other => (scalar(other), Some(Flaw::NotText)),
    };
    Reply {
        text,
        flaw,
        ..Reply::default()
    }
}

/// The fields that a file's rows are read by.
pub struct Choice {
    pub id: String,
    pub answer: String,
    pub gold: Option<String>,
    /// Every field, in the order of first appearance.
    pub all: Vec<String>,
}

pub struct RowReader {
    /// The fields that stand for each of the two, since rows may differ in the case of a name.
    ids: Vec<String>,
    answers: Vec<String>,
    gold: Option<String>,
    /// Every field by its simple name, for those that mark a failure or a repeat.
    extras: Vec<(String, String)>,
}

fn is_set(value: Option<&Value>) -> bool {
    let unset = [
        "", "false", "0", "0.0", "none", "null", "nan", "no", "{}", "[]",
    ];
    value.is_some_and(|value| !unset.contains(&json::plain(value).trim().to_lowercase().as_str()))
}

impl RowReader {
    pub fn new(choice: &Choice) -> Self {
        let spellings = |name: &String| {
            let is_alike = |other: &&String| {
                *other != name && simple(other) == simple(name) && !simple(name).is_empty()
            };
            [name]
                .into_iter()
                .chain(choice.all.iter().filter(is_alike))
                .cloned()
                .collect()
        };
        Self {
            ids: spellings(&choice.id),
            answers: spellings(&choice.answer),
            gold: choice.gold.clone(),
            extras: choice
                .all
                .iter()
                .map(|name| (simple(name), name.clone()))
                .collect(),
        }
    }

    /// None for a row with no id.
    pub fn read(&self, row: &Row) -> Option<Reply> {
        let first = |names: &[String]| {
            names
                .iter()
                .filter_map(|name| row.get(name))
                .find(|value| !value.is_null())
        };
        let named = |wanted: &str| {
            self.extras
                .iter()
                .find(|(simple, _)| simple == wanted)
                .and_then(|(_, name)| row.get(name))
        };
        let id = first(&self.ids).map(id_text).filter(|id| !id.is_empty())?;
        let mut reply = reply(first(&self.answers).unwrap_or(&Value::Null));
        let ending =
            named("finishreason").and_then(|reason| Ending::of(json::string(reason)).flaw());
        let has_only_error = is_set(named("error")) && reply.text.trim().is_empty();
        if named("error") == Some(&Value::Bool(true))
            || ending == Some(Flaw::Failed)
            || has_only_error && ending != Some(Flaw::CutOff)
        {
            reply = Reply {
                flaw: Some(Flaw::Failed),
                ..Reply::default()
            };
        } else if is_set(named("abstain")) {
            reply = Reply {
                flaw: Some(Flaw::Absent),
                ..Reply::default()
            };
        } else if ending.is_some() {
            reply.flaw = ending;
        }
        let epoch = named("epoch").and_then(|epoch| id_text(epoch).parse().ok());
        let logged_gold = self
            .gold
            .as_ref()
            .and_then(|name| row.get(name))
            .map(json::plain);
        Some(Reply {
            id,
            epoch,
            logged_gold,
            ..reply
        })
    }
}
