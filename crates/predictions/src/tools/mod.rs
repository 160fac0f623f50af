//! The logs of evaluation tools, one reader each. A new format is a `Tool` and a line in `TOOLS`.

mod batches;
mod esl_harness;
mod evalscope;
mod inspect;
mod lighteval;
mod lm_eval;
mod opencompass;
pub mod paths;
mod promptfoo;

use crate::error::{ReadError, Result};
use crate::intake::{Contents, Fields};
use crate::trace::Tracer;
pub use esl_harness::logged_question;
pub use lighteval::wants_column;
pub use lm_eval::document_key;
use serde_json::Value;
use vitalscope_model::FileNote;
use vitalscope_model::{Ending, Flaw, Format, Reply};
use vitalscope_text::figures;
use vitalscope_text::json::{self, text_of_content as content};

pub struct Tool {
    pub format: Format,
    /// The fields that it reads, to tell the user.
    pub id_field: &'static str,
    pub answer_field: &'static str,
    pub(crate) matches: fn(&Value) -> bool,
    /// A record's replies: several where it declares repeats.
    pub read: fn(&Value) -> Vec<Reply>,
    /// What else the record tells of how they came about.
    pub trace: fn(&Value) -> Tracer,
}

const TOOLS: [&Tool; 11] = [
    &esl_harness::TOOL,
    &lm_eval::TOOL,
    &inspect::TOOL,
    &batches::ANTHROPIC,
    &batches::GEMINI,
    &batches::OPENAI,
    &opencompass::TOOL,
    &evalscope::PREDICTIONS,
    &evalscope::REVIEWS,
    &lighteval::TOOL,
    &promptfoo::TOOL,
];

pub fn recognise(record: &Value) -> Option<&'static Tool> {
    TOOLS.into_iter().find(|tool| (tool.matches)(record))
}

/// Whether the two are parts of one run by their tool's own layout, whatever they answer.
pub(crate) fn belong_together(a: &FileNote, b: &FileNote) -> bool {
    opencompass::are_parts(a, b) || evalscope::are_twins(a, b)
}

/// Files that are easy to drop by mistake, and hold questions rather than replies.
pub(crate) fn refuse_inputs(file: &str, record: &Value) -> Result<()> {
    let is_request =
        has(record, &["custom_id", "method", "body"]) || has(record, &["custom_id", "params"]);
    if is_request
        || has(record, &["request"])
            && !["response", "status", "error", "answer"]
                .iter()
                .any(|key| has(record, &[key]))
    {
        return Err(ReadError::BatchInput { file: file.into() });
    }
    let has_reply = || json::members(record).any(|(name, _)| super::plain::is_answer_name(name));
    if record["eval"].is_object() && record["user"].is_object() && !has_reply() {
        return Err(ReadError::IsABank { file: file.into() });
    }
    Ok(())
}

/// What can be settled only once every file has been read.
pub fn join(contents: &mut Contents, fields: &Fields) -> Result<()> {
    opencompass::join_parts(contents);
    evalscope::drop_reviewed(contents);
    evalscope::place_ungrouped(contents, fields.repeats)
}

fn has(record: &Value, keys: &[&str]) -> bool {
    // A record has few keys, and comparing them is quicker than hashing one.
    keys.iter()
        .all(|key| json::members(record).any(|(name, _)| name == key))
}

fn row(value: &Value) -> Option<usize> {
    super::plain::id_text(value).parse().ok()
}

fn gold(value: &Value) -> Option<String> {
    Some(super::plain::reply(value).text).filter(|gold| !gold.is_empty())
}

fn said(text: String, stop_reason: &Value) -> Reply {
    let flaw = Ending::of(json::string(stop_reason)).flaw();
    Reply {
        // The fragment of a request that failed is no reply.
        text: if flaw == Some(Flaw::Failed) {
            json::plain(stop_reason)
        } else {
            text
        },
        flaw,
        ..Reply::default()
    }
}

fn failed(error: &Value) -> Vec<Reply> {
    let message = json::plain(json::first(&[
        &error["message"],
        &error["error"]["message"],
        error,
    ]));
    vec![Reply {
        text: figures::shortened(&message, 500),
        flaw: Some(Flaw::Failed),
        ..Reply::default()
    }]
}

/// The replies of an OpenAI-style list of choices.
fn choices(choices: &Value) -> Vec<Reply> {
    let choice = |choice: &Value| {
        let text = content(json::first(&[
            &choice["message"]["content"],
            &choice["message"]["refusal"],
            &choice["text"],
        ]));
        said(
            text,
            json::first(&[&choice["finish_reason"], &choice["stop_reason"]]),
        )
    };
    json::list(choices).iter().map(choice).collect()
}

/// Gives each reply its question. Several replies are declared repeats; none is an empty one.
fn to_question(
    mut replies: Vec<Reply>,
    id: &Value,
    row: Option<usize>,
    logged_gold: Option<String>,
) -> Vec<Reply> {
    if replies.is_empty() {
        replies.push(Reply::default());
    }
    let id = super::plain::id_text(id);
    let repeats = replies.len() > 1;
    for (reply, epoch) in replies.iter_mut().zip(1..) {
        reply.id = id.clone();
        reply.row = row;
        reply.logged_gold = logged_gold.clone();
        reply.epoch = repeats.then_some(epoch);
    }
    replies
}

/// The letter of the option with the greatest log-likelihood.
fn likeliest(scores: impl Iterator<Item = Option<f64>>) -> Vec<Reply> {
    let scored = scores
        .zip('A'..='Z')
        .filter_map(|(score, letter)| Some((score?, letter)));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.map(|(_, letter)| said(letter.into(), &Value::Null))
        .into_iter()
        .collect()
}
