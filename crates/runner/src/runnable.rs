//! What a benchmark supplies for a model to be run on it.

use crate::Settings;
use async_trait::async_trait;
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;
use vitalscope_message::Result;
use vitalscope_model::{Provenance, Question};
use vitalscope_source::Datasets;

const TOKENS_A_PICTURE: u64 = 1600;

/// Where a run's prompts and records come from.
pub struct Materials<'a> {
    /// The source in use.
    pub datasets: Datasets<'a>,
    /// Which bank, from where.
    pub from: Provenance,
    /// A folder of the user's with a folder for each person, in place of the dataset's.
    pub records: Option<&'a Path>,
}

/// What opens the conversation about one question.
pub struct Prompt {
    /// As a chat request has them.
    pub messages: Vec<Value>,
    /// An estimate, since each model counts in its own way. It leaves out any picture.
    pub tokens: u64,
}

impl Prompt {
    /// Its tokens are estimated from its length.
    pub fn new(messages: Vec<Value>, characters_a_token: f64) -> Self {
        let texts = messages.iter().filter_map(|turn| turn["content"].as_str());
        let characters: usize = texts.map(|text| text.chars().count()).sum();
        Self {
            tokens: (characters as f64 / characters_a_token) as u64,
            messages,
        }
    }

    /// A guess at what its pictures add, which differs several times over between providers.
    pub(crate) fn tokens_of_pictures(&self) -> u64 {
        let parts = self
            .messages
            .iter()
            .filter_map(|turn| turn["content"].as_array())
            .flatten();
        parts.filter(|part| part["type"] == "image_url").count() as u64 * TOKENS_A_PICTURE
    }

    /// One message from the user.
    pub fn of_user(text: &str, characters_a_token: f64) -> Self {
        Self::new(
            vec![json!({"role": "user", "content": text})],
            characters_a_token,
        )
    }

    /// The same after a picture, which is given as a `data:` address.
    pub fn with_picture(picture: &str, text: &str, characters_a_token: f64) -> Self {
        let content = json!([
            {"type": "image_url", "image_url": {"url": picture}},
            {"type": "text", "text": text},
        ]);
        Self {
            messages: vec![json!({"role": "user", "content": content})],
            tokens: Self::of_user(text, characters_a_token).tokens,
        }
    }
}

/// The tools over one person's record.
pub trait Tools: Send + Sync {
    /// The model is shown an error as it is a result, so that it can try again.
    fn call(&self, name: &str, arguments: &Value) -> Result<String, String>;
}

/// It stands apart from the trait for scoring, so that a program that only scores holds no agent.
/// By default a question is put as it stands, with no tools.
#[async_trait(?Send)]
pub trait Runnable: Sync {
    /// It must not depend on the gold answer.
    async fn prompt(
        &self,
        _materials: &Materials<'_>,
        question: &Question,
        _settings: &Settings,
    ) -> Result<Prompt> {
        let mut text = question.text.clone();
        for (letter, option) in &question.options {
            text += &format!("\n{letter}. {option}");
        }
        Ok(Prompt::of_user(&text, 4.0))
    }

    /// As a request lists them.
    fn tool_definitions(&self, _settings: &Settings) -> Vec<Value> {
        Vec::new()
    }

    /// Questions for which this is the same share their tools.
    fn record_name<'q>(&self, question: &'q Question) -> &'q str {
        question.person()
    }

    /// The tools over a question's record. None where a model gets none.
    async fn tools(
        &self,
        _materials: &Materials<'_>,
        _question: &Question,
    ) -> Result<Option<Arc<dyn Tools>>> {
        Ok(None)
    }

    /// The files that a question's record is read from, by their names. None holds an answer.
    async fn raw_files(
        &self,
        _materials: &Materials<'_>,
        _question: &Question,
    ) -> Result<Vec<(&'static str, Vec<u8>)>> {
        Ok(Vec::new())
    }

    /// The most that a person's tools download, in bytes. It fails if there is no such record.
    async fn record_size(&self, _materials: &Materials<'_>, _person: &str) -> Result<u64> {
        Ok(0)
    }
}
