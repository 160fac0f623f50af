//! What the unit tests share.

use crate::endpoint::Endpoint;
use crate::error::{Error, Kind, Result};
use crate::model::{
    Bank, Day, FileNote, Format, Predictions, Question, Reply, Run, Series, Source,
};
use crate::source::{Body, Host, Request, Response, Shelf};
use crate::{esl, wearableqa};
use async_trait::async_trait;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::sync::LazyLock;

pub const DEMO_URL: &str = "https://site.example/demo/";
pub static DEMO_FILES: LazyLock<BTreeMap<String, Vec<u8>>> =
    LazyLock::new(|| crate::demo::generate(1).unwrap().into_iter().collect());

/// Seeded, so that a failure repeats.
pub fn config() -> Config {
    Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn day(text: &str) -> Day {
    Day::parse(text).unwrap()
}

pub fn series(key: &str, points: &[(i32, f64)]) -> Series {
    let (days, values) = points
        .iter()
        .map(|(day, value)| (Day(*day), *value))
        .unzip();
    Series {
        days,
        values,
        ..Series::new(key, Source::Device, "")
    }
}

pub fn reply(id: &str, text: &str) -> Reply {
    Reply {
        id: id.into(),
        text: text.into(),
        ..Reply::default()
    }
}

pub fn predictions(format: Format, replies: Vec<Reply>) -> Predictions {
    Predictions {
        files: vec![FileNote {
            format,
            ..FileNote::default()
        }],
        replies,
        ..Predictions::default()
    }
}

pub fn esl_question(number: usize, answer_type: &str, expected: Value) -> Question {
    let eval = json!({"answer_type": answer_type, "expected_value": expected, "key_points": ["k"], "difficulty": "Trend"});
    esl::bank::question(
        format!("user1_AT_demo_Q{number}"),
        "Asked?".into(),
        (&eval).into(),
        &Value::Null,
    )
    .unwrap()
}

/// From each question's answer type, gold and reply.
pub fn esl_run(items: &[(&str, Value, &str)]) -> Run {
    let questions: Vec<_> = items
        .iter()
        .enumerate()
        .map(|(n, (kind, gold, _))| esl_question(n, kind, gold.clone()))
        .collect();
    let replies = questions
        .iter()
        .zip(items)
        .map(|(question, (.., text))| reply(&question.id, text))
        .collect();
    Run::new(
        Bank {
            questions,
            ..Bank::default()
        },
        predictions(Format::Jsonl, replies),
    )
}

pub fn letter_rows(count: usize) -> Vec<Value> {
    let choices = |row| {
        wearableqa::LETTERS
            .iter()
            .map(|letter| (letter.to_string(), format!("{letter}{row}")))
            .collect::<Value>()
    };
    (0..count)
        .map(|row| json!({"id": format!("q{row}"), "question": format!("prompt {row}"), "choices": choices(row)}))
        .collect()
}

/// Questions `q0`, `q1` and so on, about two people, with these gold letters.
pub fn letter_bank(gold: &str) -> Bank {
    let question = |((mut row, letter), n): ((Value, char), usize)| {
        row["answer"] = json!(letter);
        row["user_id"] = json!(format!("user_{}", n % 2));
        wearableqa::question(&row)
    };
    let questions = letter_rows(gold.len())
        .into_iter()
        .zip(gold.chars())
        .zip(0..)
        .map(question)
        .collect();
    Bank {
        id: wearableqa::bank_id(),
        questions,
        ..Bank::default()
    }
}

pub fn endpoint(model: &str) -> Endpoint {
    Endpoint {
        url: "http://localhost:1".into(),
        model: model.into(),
        key: "secret".into(),
        ..Endpoint::default()
    }
}

/// A chat endpoint's reply, for a `FakeHost`'s script.
pub fn completion(content: &str, finish_reason: &str) -> (u16, String) {
    (
        200,
        json!({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]})
            .to_string(),
    )
}

/// Serves the demo at `DEMO_URL`, answers anything else from a script, and is unreachable once that
/// runs out.
#[derive(Default)]
pub struct FakeHost {
    script: RefCell<VecDeque<(u16, String)>>,
    pub requests: RefCell<Vec<Request>>,
    pub waits: RefCell<Vec<u32>>,
    pub shelves: RefCell<BTreeMap<(Shelf, String), Vec<u8>>>,
    pub is_full: Cell<bool>,
    /// Sent as `Retry-After` with every response.
    pub retry_after: RefCell<String>,
}

impl FakeHost {
    pub fn scripted(replies: Vec<(u16, String)>) -> Self {
        Self {
            script: RefCell::new(replies.into()),
            ..Self::default()
        }
    }
}

#[async_trait(?Send)]
impl Body for Option<Vec<u8>> {
    async fn next(&mut self) -> Result<Option<Vec<u8>>> {
        Ok(self.take())
    }
}

#[async_trait(?Send)]
impl Host for FakeHost {
    async fn send(&self, request: Request) -> Result<Response> {
        self.requests.borrow_mut().push(request.clone());
        let (status, body) = match (
            request
                .url
                .strip_prefix(DEMO_URL)
                .map(|path| DEMO_FILES.get(path)),
            request.range,
        ) {
            (Some(Some(file)), Some(range)) => {
                (206, file[range.start as usize..range.end as usize].to_vec())
            }
            (Some(file), _) => file.map_or((404, Vec::new()), |file| (200, file.clone())),
            (None, _) => self
                .script
                .borrow_mut()
                .pop_front()
                .map(|(status, body)| (status, body.into()))
                .ok_or(Error::new(Kind::Network, ""))?,
        };
        let content_type = if body.starts_with(b"<html") {
            "text/html"
        } else {
            ""
        }
        .into();
        Ok(Response {
            status,
            content_type,
            link: String::new(),
            retry_after: self.retry_after.borrow().clone(),
            retry_after_ms: String::new(),
            body: Box::new(Some(body)),
        })
    }

    async fn sleep(&self, milliseconds: u32) {
        self.waits.borrow_mut().push(milliseconds);
    }

    async fn get(&self, shelf: Shelf, key: &str) -> Option<Vec<u8>> {
        self.shelves.borrow().get(&(shelf, key.into())).cloned()
    }

    async fn put(&self, shelf: Shelf, key: &str, bytes: &[u8]) -> bool {
        self.shelves
            .borrow_mut()
            .extend((!self.is_full.get()).then(|| ((shelf, key.into()), bytes.into())));
        !self.is_full.get()
    }

    async fn keys(&self, shelf: Shelf) -> Vec<String> {
        self.shelves
            .borrow()
            .keys()
            .filter(|(on, _)| *on == shelf)
            .map(|(_, key)| key.clone())
            .collect()
    }

    async fn remove(&self, shelf: Shelf, key: Option<&str>) {
        self.shelves
            .borrow_mut()
            .retain(|(on, known), _| *on != shelf || key.is_some_and(|key| key != known));
    }
}
