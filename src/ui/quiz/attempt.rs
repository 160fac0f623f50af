//! What all of a quiz's screens share: its settings, and the student's answers, which the browser keeps.

use crate::ui::browser::{self, kept::Lasts};
use crate::ui::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vitalscope_app::address::VIEW_PARAMETERS;
use vitalscope_app::quiz::Given;
use vitalscope_app::service::{QuestionView, QuizSettings};

/// Stored: add fields with a default, and rename none.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Answers {
    /// Tells this go at the quiz from any other.
    pub attempt: String,
    /// When its first answer was given, in milliseconds since 1970.
    pub begun: Option<f64>,
    /// By the question's id.
    pub given: BTreeMap<String, Given>,
}

#[derive(Clone, Copy)]
pub struct Attempt {
    pub settings: StoredValue<QuizSettings>,
    /// Tells this quiz from any other, in this browser's storage.
    pub name: StoredValue<String>,
    own: RwSignal<Answers>,
    /// What was revealed in presenter mode, which the next class must not find revealed.
    presented: RwSignal<Answers>,
    pub is_presenting: Memo<bool>,
}

impl Attempt {
    pub fn new(settings: QuizSettings) -> Self {
        let QuizSettings {
            bank,
            commit,
            filter,
            seed,
            length,
            edition,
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
            *edition == 0
        ]);
        let name = format!("quiz {parts}");
        let present = app().parameter("present");
        Self {
            own: Lasts::Always.signal(&name, Answers::default()),
            presented: Lasts::UntilReload.signal(format!("presented {name}"), Answers::default()),
            is_presenting: Memo::new(move |_| present.read().is_some()),
            name: StoredValue::new(name),
            settings: StoredValue::new(settings),
        }
    }

    pub fn answers(self) -> RwSignal<Answers> {
        if self.is_presenting.get() {
            self.presented
        } else {
            self.own
        }
    }

    pub fn give(self, id: String, given: Given) {
        let signal = untrack(|| self.answers());
        let mut answers = signal.write();
        // Another tab may have given answers since this one read them.
        if !self.is_presenting.get_untracked() {
            *answers = Lasts::Always
                .read(&self.name.read_value())
                .unwrap_or_default();
        }
        if answers.attempt.is_empty() {
            answers.attempt = format!("{:x}", js_sys::Math::random().to_bits());
            answers.begun = Some(js_sys::Date::now());
        }
        answers.given.insert(id, given);
    }

    pub fn begin_presenting(self) {
        self.presented.set(Answers::default());
    }

    pub fn start_again(self) {
        if browser::confirm(words().start_again_confirm()) {
            untrack(|| self.answers()).set(Answers::default());
            app().go(untrack(|| address_of(1)));
        }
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
