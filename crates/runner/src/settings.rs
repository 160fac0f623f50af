//! What shapes a run's replies, and so must be the same for all of them.

use crate::RunError;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use vitalscope_endpoint::{Endpoint, Options};
use vitalscope_model::{Bank, Question};
use vitalscope_source::sha256;
use vitalscope_text::json;

/// The most calls for one question, unless the user says.
pub const DEFAULT_MAX_STEPS: usize = 30;

/// How a model is asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// A value for each of the choices that the benchmark offers about its prompts.
    pub choices: BTreeMap<String, String>,
    /// The most calls for one question.
    pub max_steps: usize,
    /// The most that it may write in one call.
    pub max_tokens: Option<u32>,
    /// Passed on as it stands.
    pub reasoning_effort: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            choices: BTreeMap::new(),
            max_steps: DEFAULT_MAX_STEPS,
            max_tokens: None,
            reasoning_effort: None,
        }
    }
}

impl Settings {
    /// What each request carries besides its messages.
    pub fn request_options(&self, tools: Vec<Value>) -> Options {
        Options {
            max_tokens: self.max_tokens,
            reasoning_effort: self.reasoning_effort.clone(),
            tools,
            must_answer: false,
        }
    }

    /// The value of one choice about prompts.
    pub fn choice(&self, name: &str) -> &str {
        self.choices.get(name).map_or("", String::as_str)
    }
}

/// It is the same for every copy of a bank, with answers or without.
pub fn questions_digest<'a>(questions: impl IntoIterator<Item = &'a Question>) -> String {
    // Some copies have a multiple-choice question's words only inside its prompt.
    let identity = |question: &Question| match question.options.is_empty() {
        true => json!([question.id, question.text]),
        false => json!([question.id, question.options]),
    };
    let all: Value = questions.into_iter().map(identity).collect();
    sha256(all.to_string().as_bytes())[..16].into()
}

/// What every row of one run says about that run. It never holds the key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// As its server names it.
    pub model: String,
    /// The name of the bank or the subset.
    pub bank: String,
    /// All else that could change a reply.
    pub settings: Value,
}

impl Label {
    /// For a run that is given these tools.
    pub fn new(endpoint: &Endpoint, bank: &Bank, settings: &Settings, tools: &[Value]) -> Self {
        let mut recorded = json!({
            "server": endpoint.server(),
            "questions": questions_digest(&bank.questions),
            "max_tokens": settings.max_tokens,
            "reasoning_effort": settings.reasoning_effort,
        });
        for (name, value) in &settings.choices {
            recorded[name] = json!(value);
        }
        if !tools.is_empty() {
            let name = |tool: &Value| tool["function"]["name"].clone();
            recorded["max_steps"] = json!(settings.max_steps);
            recorded["tools"] = tools.iter().map(name).collect();
        }
        Self {
            model: endpoint.model().into(),
            bank: bank.id.name.clone(),
            settings: recorded,
        }
    }

    /// Refuses to go on with a run that began under another label. A bank's file may be renamed.
    pub fn continues(&self, earlier: &Self) -> Result<(), RunError> {
        let (was, now) = (json!(earlier.model), json!(self.model));
        let settings = json::members(&self.settings).chain(json::members(&earlier.settings));
        let settings = settings
            .map(|(name, _)| (name.as_str(), &earlier.settings[name], &self.settings[name]));
        let mut all = [("model", &was, &now)].into_iter().chain(settings);
        match all.find(|(_, was, now)| was != now) {
            None => Ok(()),
            Some((setting, was, now)) => Err(RunError::Changed {
                setting: setting.into(),
                was: was.to_string(),
                now: now.to_string(),
            }),
        }
    }

    /// The same for any two labels of which one continues the other.
    pub fn digest(&self) -> String {
        sha256(json!([self.model, self.settings]).to_string().as_bytes())[..16].into()
    }
}
