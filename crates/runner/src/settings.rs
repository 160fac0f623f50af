//! What shapes a run's replies, and so must be the same for all of them.

use crate::RunError;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use vitalscope_endpoint::{Client, Options};
use vitalscope_model::{Bank, Question};
use vitalscope_source::sha256;
use vitalscope_text::{figures, json};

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
    /// The user's own, in place of the benchmark's.
    pub system_prompt: Option<String>,
    /// The names of the tools that the model gets. None for all that the benchmark has.
    pub tools: Option<Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            choices: BTreeMap::new(),
            max_steps: DEFAULT_MAX_STEPS,
            max_tokens: None,
            reasoning_effort: None,
            system_prompt: None,
            tools: None,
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

    /// Reads a list of tools as a user writes it: names between commas, or `none`.
    pub fn choose_tools(&mut self, list: &str) {
        let names = list.split(',').map(str::trim);
        let names = names.filter(|name| !["", "none"].contains(name));
        self.tools = Some(names.map(String::from).collect());
    }

    /// Whether the model gets this tool, if the benchmark has it.
    pub fn offers(&self, tool: &str) -> bool {
        let is_among = |names: &Vec<String>| names.iter().any(|name| name == tool);
        self.tools.as_ref().is_none_or(is_among)
    }

    /// Those of a benchmark's tools that the model gets. It refuses a name that none has.
    pub fn offered(&self, mut tools: Vec<Value>) -> Result<Vec<Value>, RunError> {
        let known: Vec<_> = tools.iter().map(name_of_tool).chain(["none"]).collect();
        let mut chosen = self.tools.iter().flatten();
        if let Some(name) = chosen.find(|name| !known.contains(&name.as_str())) {
            let (name, tools) = (name.clone(), known.join(", "));
            return Err(RunError::NoSuchTool { name, tools });
        }
        tools.retain(|tool| self.offers(name_of_tool(tool)));
        Ok(tools)
    }

    /// The value of one choice about prompts.
    pub fn choice(&self, name: &str) -> &str {
        self.choices.get(name).map_or("", String::as_str)
    }
}

/// From its definition.
pub(crate) fn name_of_tool(tool: &Value) -> &str {
    json::string(&tool["function"]["name"])
}

/// Whether a reply that was cut off under one limit may finish under the other. The server's own
/// limit is unknown, so it may be either the higher or the lower.
pub(crate) fn is_raised(was: Option<u32>, now: Option<u32>) -> bool {
    was.zip(now).map_or(was != now, |(was, now)| now > was)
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

/// What every row of one run says about that run. It holds no secret.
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
    pub(crate) fn new(client: &Client, bank: &Bank, settings: &Settings, tools: &[Value]) -> Self {
        let Client {
            endpoint, template, ..
        } = client;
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
            recorded["max_steps"] = json!(settings.max_steps);
        }
        if !tools.is_empty() || settings.tools.is_some() {
            recorded["tools"] = tools.iter().map(name_of_tool).collect();
        }
        if let Some(temperature) = template.temperature.filter(|chosen| *chosen != 0.0) {
            recorded["temperature"] = json!(temperature);
        }
        if !template.recorded_extra.is_empty() {
            recorded["extra_body"] = json!(template.recorded_extra);
        }
        if !endpoint.own_headers.is_empty() {
            let names = endpoint
                .own_headers
                .iter()
                .map(|(name, _)| name.to_lowercase());
            recorded["headers"] = json!(BTreeSet::from_iter(names));
        }
        if let Some(prompt) = &settings.system_prompt {
            recorded["system_prompt"] = json!(prompt);
        }
        Self {
            model: endpoint.model().into(),
            bank: bank.id.name.clone(),
            settings: recorded,
        }
    }

    /// The limit on tokens under which its row was asked.
    pub fn max_tokens(&self) -> Option<u32> {
        self.settings["max_tokens"].as_u64()?.try_into().ok()
    }

    /// Whether both are of the very same questions.
    pub(crate) fn has_bank_of(&self, other: &Self) -> bool {
        self.settings["questions"] == other.settings["questions"]
    }

    /// Refuses to go on with a run that asked in another way. Its limit on tokens may be raised,
    /// and its questions are for the caller to compare.
    pub fn continues(&self, earlier: &Self) -> Result<(), RunError> {
        let may_differ = |name: &str| {
            name == "questions"
                || name == "max_tokens" && is_raised(earlier.max_tokens(), self.max_tokens())
        };
        let (was, now) = (json!(earlier.model), json!(self.model));
        let settings = json::members(&self.settings).chain(json::members(&earlier.settings));
        let settings = settings
            .map(|(name, _)| (name.as_str(), &earlier.settings[name], &self.settings[name]));
        let mut all = [("model", &was, &now)].into_iter().chain(settings);
        let shown = |value: &Value| figures::shortened(&value.to_string(), 200);
        match all.find(|(name, was, now)| was != now && !may_differ(name)) {
            None => Ok(()),
            Some((setting, was, now)) => Err(RunError::Changed {
                setting: setting.into(),
                was: shown(was),
                now: shown(now),
            }),
        }
    }

    /// A name for the model and all its settings.
    pub fn digest(&self) -> String {
        sha256(json!([self.model, self.settings]).to_string().as_bytes())[..16].into()
    }
}
