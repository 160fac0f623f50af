//! The file of a run whose replies come from the user's own program.

use crate::disk::ledger::Ledger;
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::Path;
use vitalscope_message::{Result, Say};
use vitalscope_model::Bank;
use vitalscope_runner::{Label, Register, Row, RunError, ToolUse, questions_digest};
use vitalscope_text::json;

/// What came of calling the agent once.
#[derive(Deserialize)]
pub struct Attempt {
    /// The question's id.
    pub id: String,
    /// A text, a number, a boolean or a list of those. Null where there is none.
    pub reply: Value,
    /// Why the agent failed, if it did.
    pub error: Option<String>,
    /// Its uses of our tools.
    pub tool_calls: Vec<ToolUse>,
    /// How long it took.
    pub seconds: f64,
}

/// An agent's run, which is saved and resumed as a model's is.
pub struct Sitting {
    ledger: Ledger,
    register: Register,
}

impl Sitting {
    /// Makes or resumes the file. It also gives the places of the questions that are still to ask,
    /// with each person's together.
    pub fn open(path: &Path, bank: &Bank, agent: &str) -> Result<(Self, Vec<usize>)> {
        let label = Label {
            model: agent.into(),
            bank: bank.id.name.clone(),
            settings: json!({"agent": "python", "questions": questions_digest(&bank.questions)}),
        };
        let register = Register::new(label, bank);
        let (ledger, earlier) = Ledger::open(path, &register)?;
        let is_wanted = |place: &usize| earlier.turn(&bank.questions[*place].id, 1, None).is_some();
        let mut pending: Vec<_> = (0..bank.questions.len()).filter(is_wanted).collect();
        pending.sort_by_key(|place| bank.questions[*place].person());
        Ok((Self { ledger, register }, pending))
    }

    /// Writes a row at once, and gives why the question failed if it did.
    pub fn keep(&self, attempt: Attempt, now: f64, say: Say) -> Result<Option<String>> {
        let text = match &attempt.reply {
            Value::Array(items) => Vec::from_iter(items.iter().map(json::plain)).join("; "),
            reply => json::plain(reply),
        };
        let no_text = || {
            text.trim()
                .is_empty()
                .then(|| say(&RunError::NoText.into()))
        };
        let error = attempt.error.or_else(no_text);
        let row = Row {
            answer: error.is_none().then_some(text),
            error,
            tool_calls: attempt.tool_calls,
            seconds: attempt.seconds,
            ..self.register.row(&attempt.id, now)
        };
        self.ledger.append(&row)?;
        Ok(row.error)
    }

    /// Leaves one row for each question, and unlocks the file.
    pub fn close(self) -> Result<()> {
        self.ledger.tidied().map(drop)
    }
}
