//! What the home page and the lesson show of the demo. None of it needs the network.

use crate::address::Page;
use vitalscope_esl::ABOUT;
use vitalscope_esl::demo::people::{INDICATORS, PEOPLE, RHR};
use vitalscope_esl::demo::simulate::Life;
use vitalscope_esl::demo::{BANK, BATCH};
use vitalscope_model::demo::SEED;
use vitalscope_model::{BankId, Question, Record};

/// The name of the demo's run that the home page offers to score.
pub const SAMPLE_RUN: &str = "esl-strong";

/// The demo's bank that has workings.
pub fn bank() -> BankId {
    ABOUT.bank_id(BATCH, BANK)
}

/// The page of the demo's first person.
pub fn person_page() -> Page {
    Page::own(&ABOUT, &[BATCH, "person", PEOPLE[0].id])
}

/// That person's record with one event, and the key of an indicator that the event moves.
pub fn record_with_one_event() -> (Record, &'static str) {
    let mut record = Life::new(&PEOPLE[0], SEED).record();
    record
        .events
        .retain(|event| event.name.starts_with("Influenza"));
    record.events.truncate(1);
    (record, INDICATORS[RHR].key)
}

/// A question for that bank's rules, whose answer is 36.
pub fn age_question() -> Question {
    let gold = serde_json::json!({"answer_type": "numeric_value", "expected_value": 36});
    Question {
        gold: Some((&gold).into()),
        ..Question::default()
    }
}
