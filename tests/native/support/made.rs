//! Small ESL-Bench banks and runs, whose scores can be worked out by hand.

use super::server::Server;
use serde_json::{Value, json};

pub fn id(number: usize, people: usize) -> String {
    format!("user{}_AT_demo_Q{number}", number % people)
}

/// Every gold is `gold`. Even questions are of the dimension Lookup, and odd ones of Trend.
pub fn bank(questions: usize, people: usize, gold: u32) -> Vec<Value> {
    let question = |number| {
        json!({
            "id": id(number, people),
            "description": format!("What is {gold} times one, for the {number}th time?"),
            "eval": {
                "answer_type": "numeric_value",
                "expected_value": gold,
                "difficulty": (["Lookup", "Trend"][number % 2]),
            },
        })
    };
    (0..questions).map(question).collect()
}

pub fn replies(
    questions: usize,
    people: usize,
    answer: impl Fn(usize) -> &'static str,
) -> Vec<Value> {
    let reply = |number| json!({"id": id(number, people), "answer": answer(number)});
    (0..questions).map(reply).collect()
}

/// A model that always gives this message.
pub fn model(message: Value) -> Server {
    let completion = json!({"choices": [{"message": message}]}).to_string();
    Server::new(move |_, _| (200, completion.clone().into()))
}
