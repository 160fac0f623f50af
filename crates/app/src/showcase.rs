//! What the home page and the lessons show of made data. None of it needs the network or the maker.

use crate::address::{Address, Page};
use vitalscope_esl::ABOUT;
use vitalscope_esl::made::MadeId;
use vitalscope_model::demo::SEED;
use vitalscope_model::{BankId, Day, Event, Question, Record, Series, Source, Span};
use vitalscope_source::made;

/// The name of the demo's run that the home page offers to score.
pub const SAMPLE_RUN: &str = "esl-strong";
/// The demo's batch. No seed names it, since it is smaller than a seed's own.
pub const DEMO_BATCH: &str = "made-demo";
/// The seed of the batch that the site offers first.
pub const PRACTICE_SEED: u64 = 7;
/// A question of the demo's first person in each dimension, in the order of `esl::DIMENSIONS`.
pub const EXAMPLES: [&str; 5] = ["Q005", "Q025", "Q045", "Q065", "Q091"];

/// The first day of the influenza of [`sandbox_person`], which is 2023-01-03.
const INFLUENZA: Day = Day(19360);
/// Their resting heart rate, by the days from then. A test holds it to what the maker gives.
#[rustfmt::skip]
const HEART_RATES: &[(i32, f64)] = &[
    (-21, 69.5), (-20, 68.8), (-19, 68.5), (-18, 65.9), (-17, 62.9), (-16, 60.3), (-15, 59.0), (-14, 60.2),
    (-12, 60.3), (-11, 61.6), (-10, 61.1), (-9, 62.8), (-8, 61.5), (-7, 61.2), (-6, 61.2), (-4, 60.0),
    (-3, 60.4), (-2, 61.1), (0, 61.2), (2, 74.6), (3, 76.7), (4, 77.1), (5, 76.2), (6, 76.8),
    (7, 73.0), (8, 68.7), (9, 66.0), (10, 63.7), (11, 63.9), (12, 62.7), (13, 61.9), (14, 62.5),
    (15, 61.4), (16, 62.2), (17, 63.2), (18, 66.5), (19, 72.8), (20, 72.8), (21, 70.9), (22, 69.3),
    (23, 65.7), (24, 63.4), (25, 62.4), (26, 62.5), (27, 62.3),
];

/// The demo's bank that has workings.
pub fn bank() -> BankId {
    ABOUT.bank_id(DEMO_BATCH, made::BANK)
}

/// One of the demo's people.
pub fn demo_person(number: u32) -> MadeId {
    MadeId {
        years: 1,
        ..MadeId::new(SEED, number)
    }
}

/// The timeline of the demo's first person.
pub fn timeline() -> Address {
    let page = Page::own(&ABOUT, &[DEMO_BATCH, "person", &demo_person(1).to_string()]);
    Address::from(page).with("panel", "timeline")
}

/// The person whom the guide's sandbox and the home page show.
pub fn sandbox_person() -> MadeId {
    MadeId::new(PRACTICE_SEED, 1)
}

/// Their page.
pub fn sandbox() -> Page {
    let person = sandbox_person();
    Page::own(&ABOUT, &[&person.batch(), "person", &person.to_string()])
}

/// A few weeks of their record, with one event and one indicator that it moves.
pub fn record_with_one_event() -> Record {
    let mut series = Series::new("RestingHeartRate-RHR", Source::Device, "bpm");
    for (days, value) in HEART_RATES {
        series.push(INFLUENZA + *days, *value);
    }
    let event = Event {
        id: "health_event_63".into(),
        kind: "health_event".into(),
        name: "Influenza with fever".into(),
        span: Span::new(INFLUENZA, INFLUENZA + 5),
        interrupted: None,
    };
    Record {
        series: vec![series],
        events: vec![event],
        ..Record::default()
    }
}

/// A question for that bank's rules, whose answer is 36.
pub fn age_question() -> Question {
    let gold = serde_json::json!({"answer_type": "numeric_value", "expected_value": 36});
    Question {
        gold: Some((&gold).into()),
        ..Question::default()
    }
}
