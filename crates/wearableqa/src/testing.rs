//! A small bank, for the program's tests.

use super::about::{ABOUT, LETTERS};
use super::question::question;
use serde_json::{Value, json};
use vitalscope_model::Bank;

/// Questions `q0`, `q1` and so on, about two people, with these gold letters.
pub fn letter_bank(gold: &str) -> Bank {
    let mut questions = Vec::new();
    for (row, answer) in gold.chars().enumerate() {
        let choices = LETTERS.map(|letter| (letter.to_string(), format!("{letter}{row}")));
        questions.push(question(&json!({
            "id": format!("q{row}"),
            "user_id": format!("user_{}", row % 2),
            "choices": Value::from_iter(choices),
            "answer": answer,
        })));
    }
    Bank {
        id: ABOUT.only_bank(),
        questions,
        ..Bank::default()
    }
}
