//! Rows that someone wrote themselves: which field is the id, and which the reply and not the gold.

use super::Fields;
use super::layouts::KEY;
use crate::error::{Error, Kind, Result};
use crate::model::{Flaw, Reply};
use crate::python::{number_text, trim};
use crate::{esl, json, text, wearableqa};
use serde_json::{Map, Value};

/// Most specific first.
const IDS: [&str; 11] =
    ["questionid", "queryid", "qid", "customid", "caseid", "id", "sampleid", "uid", "key", "编号", "题号"];
#[rustfmt::skip]
const REPLIES: [&str; 20] = [
    "pred", "prediction", "predictions", "predicted", "predictedanswer", "predanswer", "response", "output", "reply",
    "completion", "generation", "modelanswer", "modeloutput", "modelresponse", "modelprediction", "finalanswer",
    "generatedtext", "预测", "回答", "模型回答",
];
/// The reply when it stands alone, and the gold beside one of `REPLIES`.
const ANSWERS: [&str; 3] = ["answer", "answers", "答案"];
const GOLDS: [&str; 9] =
    ["gold", "target", "label", "goldanswer", "groundtruth", "gtletter", "expectedvalue", "correctanswer", "reference"];

type Row = Map<String, Value>;

/// A header without its case, spaces and punctuation.
fn simple(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.contains(&simple(name).as_str())
}

pub fn is_id_name(name: &str) -> bool {
    is_among(name, &IDS)
}

pub fn is_answer_name(name: &str) -> bool {
    is_among(name, &REPLIES) || is_among(name, &ANSWERS)
}

pub fn looks_like_id(text: &str) -> bool {
    esl::person_of(text).or(wearableqa::person_of(text)).is_some() && !text.trim().contains(' ')
}

/// Cells without a header, named by their place from 1.
pub fn numbered(cells: Vec<Value>) -> Row {
    (1..).map(|place: usize| place.to_string()).zip(cells).collect()
}

pub fn id_text(id: &Value) -> String {
    // pandas writes a whole-number column that has a gap as floats.
    let whole = id.as_f64().filter(|number| id.is_f64() && number.fract() == 0.0).map(|number| number.to_string());
    whole.unwrap_or_else(|| trim(&json::plain(id)).trim_matches('\u{feff}').into())
}

/// Any JSON value as a reply.
pub fn reply(answer: &Value) -> Reply {
    let scalar = |value: &Value| value.as_number().map_or_else(|| json::plain(value), number_text);
    let (text, flaw) = match answer {
        Value::Null => (String::new(), Some(Flaw::Absent)),
        Value::String(text) => (text.clone(), None),
        Value::Array(items) => (items.iter().map(scalar).collect::<Vec<_>>().join("; "), Some(Flaw::NotText)),
        // Not as Python would write it: the official rules misread an exponent.
        Value::Number(number) => (
            number.as_f64().filter(|_| number.is_f64()).map_or_else(|| number.to_string(), |n| n.to_string()),
            Some(Flaw::NotText),
        ),
        other => (scalar(other), Some(Flaw::NotText)),
    };
    Reply { text, flaw, ..Reply::default() }
}

pub struct Chosen {
    pub id: String,
    pub answer: String,
    pub all: Vec<String>,
    /// The fields that stand for each of the two, since rows may differ in the case of a name.
    ids: Vec<String>,
    answers: Vec<String>,
    gold: Option<String>,
    /// Every field by its simple name, for those that mark a failure or a repeat.
    extras: Vec<(String, String)>,
}

fn is_set(value: Option<&Value>) -> bool {
    let unset = ["", "false", "0", "0.0", "none", "null", "nan", "no", "{}", "[]"];
    value.is_some_and(|value| !unset.contains(&json::plain(value).trim().to_lowercase().as_str()))
}

impl Chosen {
    /// None for a row with no id.
    pub fn read(&self, row: &Row) -> Option<Reply> {
        let first = |names: &[String]| names.iter().filter_map(|name| row.get(name)).find(|value| !value.is_null());
        let named =
            |wanted: &str| self.extras.iter().find(|(simple, _)| simple == wanted).and_then(|(_, name)| row.get(name));
        let id = first(&self.ids).map(id_text).filter(|id| !id.is_empty())?;
        let mut reply = reply(first(&self.answers).unwrap_or(&Value::Null));
        if is_set(named("error")) && (reply.text.trim().is_empty() || named("error") == Some(&Value::Bool(true))) {
            reply = Reply { flaw: Some(Flaw::Failed), ..Reply::default() };
        } else if is_set(named("abstain")) {
            reply = Reply { flaw: Some(Flaw::Absent), ..Reply::default() };
        } else if named("finishreason").is_some_and(|reason| reason == "length") {
            reply.flaw = Some(Flaw::CutOff);
        }
        let epoch = named("epoch").and_then(|epoch| id_text(epoch).parse().ok());
        let logged_gold = self.gold.as_ref().and_then(|name| row.get(name)).map(json::plain);
        Some(Reply { id, epoch, logged_gold, ..reply })
    }
}

pub fn choose(file: &str, rows: &[(Row, usize)], fields: &Fields) -> Result<Chosen> {
    const MAX_FIELDS: usize = 200;
    let mut all: Vec<String> = Vec::new();
    for name in rows.iter().flat_map(|(row, _)| row.keys()) {
        if all.len() < MAX_FIELDS && !all.contains(name) {
            all.push(name.clone());
        }
    }
    let ask = |message: String| Error::new(Kind::Fields(all.clone()), message);
    let listed = text::shortened(&all.join(", "), 200);
    let among = |names: &[&str]| all.iter().filter(|name| is_among(name, names)).collect::<Vec<_>>();
    let given = |wanted: &String| {
        let found = all.iter().find(|name| *name == wanted).or(all.iter().find(|name| simple(name) == simple(wanted)));
        found.ok_or_else(|| ask(text::no_such_field(file, wanted, &listed)))
    };
    let values = |name: &String| rows.iter().filter_map(|(row, _)| row.get(name)).collect::<Vec<_>>();
    let holds_ids =
        |name: &&String| values(name).iter().filter(|id| looks_like_id(json::string(id))).count() * 2 > rows.len();

    let named_id = || IDS.iter().find_map(|wanted| among(&[wanted]).into_iter().find(|name| *name != KEY));
    let id = match &fields.id {
        Some(wanted) => Some(given(wanted)?),
        None => {
            let by_content = among(&IDS).into_iter().find(holds_ids).or(all.iter().find(holds_ids));
            by_content.or_else(named_id).or(all.iter().find(|name| *name == KEY || *name == "1"))
        }
    };
    let mut replies = among(&REPLIES);
    let answers = among(&ANSWERS);
    replies.dedup_by(|a, b| simple(a) == simple(b) || values(a) == values(b));
    let is_bank = !among(&["choices", "options"]).is_empty() || all.iter().any(|name| name.starts_with("choices."));
    let others: Vec<_> = all.iter().filter(|name| Some(*name) != id && !name.is_empty() && *name != KEY).collect();
    let answer = match (&fields.answer, &replies[..], &others[..]) {
        (Some(wanted), ..) => Some(given(wanted)?),
        (None, [one], _) => Some(*one),
        (None, [_, ..], _) => {
            return Err(ask(text::several_reply_fields(
                file,
                replies.iter().map(|n| n.as_str()).collect::<Vec<_>>().join(", "),
            )));
        }
        (None, [], _) if is_bank => return Err(Error::input(text::is_a_bank(file))),
        (None, [], [only]) if *only == "2" => Some(*only),
        (None, [], _) => answers.first().copied().or(among(&["abstain", "error"]).first().copied()),
    };
    let (id, answer) = match (id, answer) {
        (Some(id), Some(answer)) => (id, answer),
        (None, None) => return Err(ask(text::no_known_fields(file, &listed))),
        (None, _) => return Err(ask(text::no_id_field(file, &listed))),
        (_, None) => return Err(ask(text::no_reply_field(file, &listed))),
    };
    let spellings = |name: &String| {
        let alike =
            all.iter().filter(|other| *other != name && simple(other) == simple(name) && !simple(name).is_empty());
        [name].into_iter().chain(alike).cloned().collect()
    };
    let gold = among(&GOLDS).into_iter().chain(answers).find(|name| simple(name) != simple(answer)).cloned();
    Ok(Chosen {
        id: id.clone(),
        answer: answer.clone(),
        ids: spellings(id),
        answers: spellings(answer),
        gold,
        extras: all.iter().map(|name| (simple(name), name.clone())).collect(),
        all: all.clone(),
    })
}
