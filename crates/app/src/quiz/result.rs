//! The file in which a student hands in a quiz. It is a stored format, which `docs/formats.md`
//! describes: add fields with a default, and rename none.

use crate::AppError;
use serde::{Deserialize, Serialize};
use std::io::Read;
use vitalscope_message::{Error, Result};
use vitalscope_model::BankId;
use vitalscope_source::Input;
use vitalscope_text::{figures, json};

/// The version of the file.
pub const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 1_000_000;

/// What a student gave for one question.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Given {
    /// Empty if the gold was revealed first.
    pub answer: String,
    /// None while an answer that cannot be marked for sure waits for the student's own mark.
    pub score: Option<f64>,
    /// Whether the student gave the score, since the rules were unsure.
    pub is_own_mark: bool,
}

/// One question of a result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuizAnswer {
    /// The question's id.
    pub id: String,
    /// None for a question that was never reached.
    pub given: Option<Given>,
}

/// One student's attempt at a quiz.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QuizResult {
    /// The version that it was written in.
    pub format: u32,
    /// The name that they typed.
    pub student: String,
    /// Drawn at random when the quiz was begun, so that a file that is given twice counts once.
    pub attempt: String,
    /// When the attempt was begun, in milliseconds since 1970.
    #[serde(default)]
    pub begun: Option<f64>,
    /// The bank that the quiz was drawn from.
    pub bank: BankId,
    /// In the quiz's order.
    pub quiz_answers: Vec<QuizAnswer>,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

impl QuizResult {
    /// Refuses any other file, and one of a later format.
    pub fn read(file: &mut Input) -> Result<Self> {
        let refusal = |detail: String| {
            Error::from(AppError::NotAQuizResult {
                file: file.name.to_string(),
                detail: detail.to_string(),
            })
        };
        if file.size > MAX_BYTES {
            return Err(refusal(format!("> {}", figures::size(MAX_BYTES))));
        }
        let mut bytes = Vec::new();
        let text = vitalscope_predictions::to_utf8(&mut file.reader);
        text.and_then(|mut text| text.read_to_end(&mut bytes))
            .map_err(|error| refusal(error.to_string()))?;
        if let Ok(Version { format }) = json::parse(&bytes)
            && format > FORMAT
        {
            return Err(AppError::NewerFormat {
                file: file.name.to_string(),
                format,
            }
            .into());
        }
        json::parse(&bytes).map_err(|error| refusal(error.to_string()))
    }

    /// The ids of the quiz's questions.
    pub fn ids(&self) -> Vec<String> {
        let answers = self.quiz_answers.iter();
        answers.map(|answer| answer.id.clone()).collect()
    }

    /// The sum of its scores.
    pub fn points(&self) -> f64 {
        let scores = self
            .quiz_answers
            .iter()
            .filter_map(|answer| answer.given.as_ref()?.score);
        scores.fold(0.0, |sum, score| sum + score)
    }
}
