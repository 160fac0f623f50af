//! A question as a line of a bank.

use super::case::Asked;
use super::kind::{Form, Kind, Slots};
use super::wording;
use crate::Life;
use crate::catalogue::CATALOGUE;
use serde_json::{Value, json};
use vitalscope_esl::{bank, short_name};
use vitalscope_model::Question;

/// How far, in percent, a reply may be from a number that is not a count.
const TOLERANCE: f64 = 0.5;
const TITLE_CHARACTERS: usize = 60;

fn source_data(kind: &Kind, slots: &Slots, life: &Life) -> Value {
    let mut source = json!({"data_type": kind.name});
    let key = |place: &usize| CATALOGUE.indicators[*place].key(life.id());
    for (name, place) in ["indicator_name", "ind_b"]
        .into_iter()
        .zip(&slots.indicators)
    {
        source[name] = key(place).into();
    }
    if let Some(day) = slots.date {
        source["date"] = day.to_string().into();
    }
    for (prefix, window) in ["window", "later_window"].into_iter().zip(&slots.windows) {
        source[format!("{prefix}_start")] = window.first.to_string().into();
        source[format!("{prefix}_end")] = window.last.to_string().into();
    }
    match &slots.events[..] {
        [] => {}
        [id] => source["event_id"] = json!(id),
        ids => source["candidates"] = json!(ids),
    }
    if let Some(limit) = slots.limit {
        source["threshold"] = limit.into();
    }
    if let Some(place) = slots.condition {
        source["condition_queried"] = wording::condition(place, life.id()).into();
    }
    match kind.answer {
        Form::Number => source["tolerance"] = json!({"scheme": "percent", "value": TOLERANCE}),
        Form::Count => source["tolerance"] = json!({"scheme": "percent", "value": 0.0}),
        _ => {}
    }
    source
}

/// The question as a reader of the bank has it, with a blank for its answer.
pub fn unanswered(kind: &Kind, slots: &Slots, text: &str, life: &Life) -> Option<Question> {
    let eval = json!({"expected_value": "", "source_data": source_data(kind, slots, life)});
    bank::question(id(life, 'Q', 0), text.into(), (&eval).into(), &Value::Null).ok()
}

pub fn id(life: &Life, letter: char, number: usize) -> String {
    format!("{}_{letter}{number:03}", life.id())
}

/// All that a harness needs around a question's text and its `eval`.
pub fn whole(
    life: &Life,
    id: String,
    label: &str,
    text: &str,
    eval: Value,
    mut tags: Vec<String>,
) -> Value {
    let email = format!("{}@demo", short_name(&life.id().to_string()));
    tags.push("practice:made-by-vitalscope".into());
    json!({
        "id": id,
        "title": format!("[{label}] {}", String::from_iter(text.chars().take(TITLE_CHARACTERS))),
        "description": text,
        "user": {
            "type": "manual",
            "strict_inputs": [text],
            "target_overrides": {"llm_api": {"tool_context": {"user_email": email}}, "mirobody": {"user_email": email}},
        },
        "eval": eval,
        "tags": tags,
    })
}

pub fn of(asked: &Asked, life: &Life, number: usize) -> Value {
    let Asked {
        kind,
        slots,
        text,
        answer,
    } = asked;
    let joined = answer.join("; ");
    let expected = match kind.answer {
        Form::Number | Form::Count => joined.parse().unwrap_or(json!(joined)),
        Form::Boolean => json!(joined),
        _ => json!(answer),
    };
    let answer_type = kind.answer.answer_type();
    let eval = json!({
        "evaluator": "kg_qa",
        "answer_type": answer_type,
        "expected_value": expected,
        "key_points": [format!("answer={joined}")],
        "difficulty": kind.dimension,
        "source_data": source_data(kind, slots, life),
    });
    let tags = vec![
        format!("difficulty:{}", kind.dimension),
        format!("answer_type:{answer_type}"),
        format!("tier:{}", kind.tier),
    ];
    whole(
        life,
        id(life, 'Q', number),
        &kind.dimension,
        text,
        eval,
        tags,
    )
}
