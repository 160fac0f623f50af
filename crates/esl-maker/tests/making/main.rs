//! Made people and questions, checked as a stranger would check them: from the files.

// The helpers of tests may fail as tests do.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod answers;
mod banks;
mod causes;
mod events;
mod likeness;
mod plain;

use serde_json::Value;
use vitalscope_esl::made::MadeId;
use vitalscope_esl_maker::{Life, files, questions};

/// How many rows `questions.csv` has.
const KINDS: usize = 51;

fn life(seed: u64, number: u32) -> Life {
    Life::new(MadeId::new(seed, number))
}

fn file(life: &Life, name: &str) -> Value {
    files::content(life, name).unwrap().parse().unwrap()
}

fn lines(life: &Life, with_twins: bool) -> Vec<Value> {
    let lines = questions::lines(life, with_twins);
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
