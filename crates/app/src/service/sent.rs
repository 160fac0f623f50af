//! What a model is sent for one question, for its user to read first.

use super::questions::position;
use crate::asking::Exam;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use vitalscope_message::Result;
use vitalscope_text::json;

/// One part of a message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// Its words.
    Text(String),
    /// A picture of our own drawing, as a `data:` address.
    Picture(String),
}

/// The first request for one question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sent {
    /// Each message's role and parts.
    pub messages: Vec<(String, Vec<Part>)>,
    /// The tools that it offers, as indented JSON. None if it offers none.
    pub tools: Option<String>,
}

fn parts(content: &Value) -> Vec<Part> {
    let part = |part: &Value| match part["image_url"]["url"].as_str() {
        Some(address) => Part::Picture(address.into()),
        None => Part::Text(json::plain(&part["text"])),
    };
    match content.as_array() {
        Some(parts) => parts.iter().map(part).collect(),
        None => vec![Part::Text(json::plain(content))],
    }
}

impl Sent {
    pub(super) async fn of(exam: &Exam<'_>, id: &str) -> Result<Self> {
        let tasks = exam.tasks();
        let prompt = tasks
            .prompt(&exam.bank.questions[position(&exam.bank, id)?])
            .await?;
        let message = |turn: &Value| (json::plain(&turn["role"]), parts(&turn["content"]));
        let tools = Some(tasks.offered()?).filter(|tools| !tools.is_empty());
        Ok(Self {
            messages: prompt.messages.iter().map(message).collect(),
            tools: tools.map(|tools| format!("{:#}", Value::from(tools))),
        })
    }
}
