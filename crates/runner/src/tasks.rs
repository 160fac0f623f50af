//! Makes questions ready to be asked, and says beforehand what asking them will take.

use crate::{Materials, Prompt, Runnable, Settings, Tools, questions_digest};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::sync::Arc;
use vitalscope_message::Result;
use vitalscope_model::Question;

/// An estimate comes from this many prompts, since each can be a download.
const PROMPTS_MEASURED: usize = 8;
pub(crate) const CHARACTERS_A_TOKEN: usize = 4;

/// An estimate of what the tools' definitions add to each call.
pub(crate) fn tokens_of_tools(tools: &[Value]) -> u64 {
    let characters: usize = tools.iter().map(|tool| tool.to_string().len()).sum();
    (characters / CHARACTERS_A_TOKEN) as u64
}

/// All that asking one question takes.
pub struct Task {
    /// The question's id.
    pub id: String,
    /// Which of its repeats, in a run that has them.
    pub epoch: Option<u32>,
    /// A digest of the question.
    pub digest: String,
    /// What opens the conversation.
    pub prompt: Prompt,
    /// None where the model gets none.
    pub tools: Option<Arc<dyn Tools>>,
}

/// What asking some questions will take.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// How many there are.
    pub questions: usize,
    /// The most calls that they can take.
    pub most_calls: usize,
    /// An estimate of the input tokens in the first call for each question.
    pub tokens: u64,
    /// The most that their records download.
    pub record_bytes: u64,
}

/// Prepares one question after another.
pub struct Tasks<'a> {
    runnable: &'a dyn Runnable,
    materials: Materials<'a>,
    settings: &'a Settings,
    /// The last record's, since the next question is usually about it too.
    tools: Option<(String, Option<Arc<dyn Tools>>)>,
}

impl<'a> Tasks<'a> {
    /// Reads nothing yet.
    pub fn new(
        runnable: &'a dyn Runnable,
        materials: Materials<'a>,
        settings: &'a Settings,
    ) -> Self {
        Self {
            runnable,
            materials,
            settings,
            tools: None,
        }
    }

    /// A question's prompt alone.
    pub async fn prompt(&self, question: &Question) -> Result<Prompt> {
        let mut prompt = self
            .runnable
            .prompt(&self.materials, question, self.settings)
            .await?;
        if let Some(own) = &self.settings.system_prompt {
            if prompt
                .messages
                .first()
                .is_some_and(|first| first["role"] == "system")
            {
                let usual = prompt.messages.remove(0)["content"].to_string();
                prompt.tokens = prompt
                    .tokens
                    .saturating_sub((usual.len() / CHARACTERS_A_TOKEN) as u64);
            }
            prompt
                .messages
                .insert(0, json!({"role": "system", "content": own}));
            prompt.tokens += (own.len() / CHARACTERS_A_TOKEN) as u64;
        }
        Ok(prompt)
    }

    /// The tools that the model gets, as a request lists them.
    pub fn offered(&self) -> Result<Vec<Value>> {
        Ok(self
            .settings
            .offered(self.runnable.tool_definitions(self.settings))?)
    }

    fn needs_records(&self) -> bool {
        self.offered().is_ok_and(|tools| !tools.is_empty())
    }

    /// A question's prompt and tools.
    pub async fn of(&mut self, question: &Question) -> Result<Task> {
        let record = self.runnable.record_name(question);
        let tools = match self.tools.take().filter(|(last, _)| last == record) {
            Some((_, tools)) => tools,
            None if !self.needs_records() => None,
            None => self.runnable.tools(&self.materials, question).await?,
        };
        self.tools = Some((record.into(), tools.clone()));
        Ok(Task {
            id: question.id.clone(),
            epoch: None,
            digest: questions_digest([question]),
            prompt: self.prompt(question).await?,
            tools,
        })
    }

    /// It fails if a record is missing, so that this is known before anything is spent.
    pub async fn plan(&self, questions: &[&Question]) -> Result<Plan> {
        let mut record_bytes = 0;
        let needs_records = self.needs_records();
        let people = questions.iter().map(|question| question.person());
        for person in BTreeSet::from_iter(people.filter(|_| needs_records)) {
            record_bytes += self.runnable.record_size(&self.materials, person).await?;
        }
        let stride = questions.len().div_ceil(PROMPTS_MEASURED).max(1);
        let mut measured = Vec::new();
        for question in questions.iter().step_by(stride) {
            let prompt = self.prompt(question).await?;
            measured.push(prompt.tokens + prompt.tokens_of_pictures());
        }
        let mean = measured.iter().sum::<u64>() / measured.len().max(1) as u64;
        let tools = self.offered()?;
        let each = mean + tokens_of_tools(&tools);
        let steps = if tools.is_empty() {
            1
        } else {
            self.settings.max_steps
        };
        Ok(Plan {
            questions: questions.len(),
            most_calls: questions.len().saturating_mul(steps),
            tokens: each * questions.len() as u64,
            record_bytes,
        })
    }
}
