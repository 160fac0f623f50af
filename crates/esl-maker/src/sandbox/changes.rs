//! Which of a person's questions an edit has changed.

pub use crate::questions::Failure;
use crate::questions::{Asked, Case, Records, draw_all};
use crate::{Life, MakeError};
use serde::{Deserialize, Serialize};
use vitalscope_esl::ABOUT;
use vitalscope_esl::made::MadeId;

/// A question whose answer is no longer what it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Changed {
    /// Its number among the person's questions, from 1.
    pub number: usize,
    /// Its words as they were, without their instructions.
    pub text: String,
    /// Its answer as made.
    pub old: String,
    /// Its answer now, or why it could no longer be asked.
    pub new: Result<String, Failure>,
}

/// What the edits did to a person's questions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    /// How many questions they have.
    pub questions: usize,
    /// Those that changed.
    pub changed: Vec<Changed>,
}

/// Asks each of the person's questions again, of the edited record.
pub fn changes(id: MadeId, edits: &[String]) -> Result<Changes, MakeError> {
    let (after, before) = (super::edited(id.clone(), edits)?, Life::new(id));
    let asked = draw_all(&Case::new(&before, &Records::of(&before)));
    let records = Records::of(&after);
    let case = Case::new(&after, &records);
    let again = |(asked, number): (&Asked, usize)| Changed {
        number,
        text: ABOUT.split_instruction(&asked.text).0.into(),
        old: asked.answer.join("; "),
        new: case
            .ask(asked.kind, asked.slots.clone())
            .map(|asked| asked.answer.join("; ")),
    };
    let all = asked.iter().zip(1..).map(again);
    Ok(Changes {
        questions: asked.len(),
        changed: all
            .filter(|changed| changed.new.as_ref() != Ok(&changed.old))
            .collect(),
    })
}
