//! What all of a quiz's screens share: its settings, and the student's answers, which the browser keeps.

use crate::address::VIEW_PARAMETERS;
use crate::report::quiz_result::Given;
use crate::service::{QuestionView, QuizSettings};
use crate::ui::browser::kept::Lasts;
use crate::ui::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Stored: add fields with a default, and rename none.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answers {
    /// Tells this go at the quiz from any other.
    pub attempt: String,
    /// By the question's id.
    pub given: BTreeMap<String, Given>,
}

#[derive(Clone, Copy)]
pub struct Attempt {
    pub settings: StoredValue<QuizSettings>,
    /// Tells this quiz from any other, in this browser's storage.
    pub name: StoredValue<String>,
    pub answers: RwSignal<Answers>,
}

impl Attempt {
    pub fn new(settings: QuizSettings) -> Self {
        let QuizSettings {
            bank,
            commit,
            filter,
            seed,
            length,
            is_first_edition,
        } = &settings;
        let origin = app().settings.read_untracked().origin().name().to_owned();
        let parts = serde_json::json!([
            origin,
            bank.benchmark,
            bank.batch,
            bank.name,
            commit,
            filter,
            seed,
            length,
            is_first_edition
        ]);
        let name = format!("quiz {parts}");
        Self {
            answers: Lasts::Always.signal(&name, Answers::default()),
            name: StoredValue::new(name),
            settings: StoredValue::new(settings),
        }
    }

    pub fn give(self, id: String, given: Given) {
        let mut answers = self.answers.write();
        if answers.attempt.is_empty() {
            answers.attempt = format!("{:x}", js_sys::Math::random().to_bits());
        }
        answers.given.insert(id, given);
    }

    pub fn start_again(self) {
        self.answers.set(Answers::default());
        app().go(untrack(|| address_of(1)));
    }
}

/// The address of a question, by its number from 1. 0 is the front page, and one past the last is the review.
pub fn address_of(number: usize) -> Address {
    app().changed(|address| {
        address.parameters.remove(&VIEW_PARAMETERS);
        address.parameters.remove(&["view", "run"]);
        address
            .parameters
            .set("n", (number > 0).then(|| number.to_string()));
    })
}

/// The gold as a student reads it: an option with its letter, or the published answer.
pub fn gold_of(asked: &QuestionView) -> Vec<String> {
    match asked.gold_option() {
        Some((letter, option)) => vec![format!("{letter}. {option}")],
        None => asked.solution.clone().unwrap_or_default().answer,
    }
}

/// The outcome's name, for an answer that has a mark.
pub fn outcome_of(given: &Given) -> Option<&'static str> {
    Some(match given.score? {
        1.0.. => "right",
        ..=0.0 => "wrong",
        _ => "partial",
    })
}
