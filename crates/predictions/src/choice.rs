//! Decides which field of a plain row is the id, and which the reply and not the gold. Where the
//! names and the content leave that open, the user is asked.

use super::intake::{Fields, Setup};
use super::plain::{ANSWERS, Choice, GOLDS, IDS, KEY, REPLIES, Row, is_among, simple};
use crate::error::{Candidates, FieldNames, ReadError, Result};
use serde_json::Value;
use vitalscope_model::glossary;
use vitalscope_text::json;
use vitalscope_text::phrases::has_any;

const MAX_FIELDS: usize = 200;
/// How many rows are looked at to tell what a field holds.
const SAMPLED_ROWS: usize = 50;
/// A name with one of these words is a reply's, as `llm_response` is.
const REPLY_WORDS: &[&str] = &[
    "pred",
    "prediction",
    "predict",
    "predicted",
    "response",
    "reply",
    "completion",
    "generation",
    "output",
    "回复",
];
/// A name with one of these words is something that goes with a reply: its question, its gold or
/// its cost.
#[rustfmt::skip]
const OTHER_WORDS: &[&str] = &[
    "id", "index", "idx", "question", "query", "prompt", "input", "stem", "instruction", "description", "title", "gold",
    "gt", "truth", "expected", "reference", "target", "label", "correct", "score", "type", "category", "group", "signal",
    "grounding", "dimension", "difficulty", "tags", "split", "dataset", "benchmark", "user", "person", "name", "start",
    "end", "time", "timestamp", "date", "created", "latency", "duration", "seconds", "ms", "cost", "tokens", "usage",
    "length", "error", "abstain", "status", "finish", "stop", "epoch", "run", "seed", "temperature", "confidence",
    "provider", "version", "unnamed", "问题", "题目", "标准", "参考",
];

struct Table<'a> {
    file: &'a str,
    rows: &'a [(Row, usize)],
    names: Vec<String>,
    setup: Setup,
}

fn name_has(name: &str, words: &[&str]) -> bool {
    has_any(&glossary::words(name), words)
}

fn is_reply_name(name: &str) -> bool {
    is_among(name, &REPLIES) || name_has(name, REPLY_WORDS) && !name_has(name, OTHER_WORDS)
}

fn is_figure(text: &str) -> bool {
    text.parse::<f64>().is_ok() || ["true", "false"].contains(&text.to_lowercase().as_str())
}

impl Table<'_> {
    fn values(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.rows.iter().filter_map(move |(row, _)| row.get(name))
    }

    /// The first values that are not blank, lists and objects aside.
    fn sample(&self, name: &str) -> Vec<String> {
        let plain = self
            .values(name)
            .filter(|value| !value.is_array() && !value.is_object())
            .map(json::plain);
        plain
            .filter(|text| !text.trim().is_empty())
            .take(SAMPLED_ROWS)
            .collect()
    }

    fn among(&self, wanted: &[&str]) -> Vec<&String> {
        self.names
            .iter()
            .filter(|name| is_among(name, wanted))
            .collect()
    }

    fn listed(&self) -> FieldNames {
        FieldNames(self.names.clone())
    }

    fn given(&self, wanted: &str) -> Result<&String> {
        let exact = self.names.iter().find(|name| *name == wanted);
        let found = exact.or(self
            .names
            .iter()
            .find(|name| simple(name) == simple(wanted)));
        found.ok_or_else(|| ReadError::NoSuchField {
            file: self.file.into(),
            field: wanted.into(),
            fields: self.listed(),
        })
    }

    fn id(&self) -> Option<&String> {
        let holds_ids = |name: &&String| {
            self.values(name)
                .filter(|id| (self.setup.is_question_id)(json::string(id)))
                .count()
                * 2
                > self.rows.len()
        };
        let by_content = self
            .among(&IDS)
            .into_iter()
            .find(holds_ids)
            .or(self.names.iter().find(holds_ids));
        let by_name = || {
            IDS.iter()
                .find_map(|wanted| self.among(&[wanted]).into_iter().find(|name| *name != KEY))
        };
        by_content
            .or_else(by_name)
            .or(self.names.iter().find(|name| *name == KEY || *name == "1"))
    }

    /// Whether most of a field's values announce an answer, as a model's reply does and a gold
    /// never does.
    fn states_answers(&self, name: &str) -> bool {
        let sample = self.sample(name);
        sample
            .iter()
            .filter(|text| (self.setup.states_answer)(text))
            .count()
            * 2
            > sample.len()
    }

    /// Whether a field whose name says nothing could hold replies.
    fn could_be_reply(&self, name: &str, answers: &[&String]) -> bool {
        let sample = self.sample(name);
        let is_constant = sample.len() > 2 && sample.iter().all(|text| *text == sample[0]);
        let answers_are_figures = answers
            .iter()
            .any(|answer| self.sample(answer).iter().any(|text| is_figure(text)));
        let fits = |text: &String| {
            !(self.setup.is_question_id)(text) && (answers_are_figures || !is_figure(text))
        };
        let is_known =
            name.is_empty() || name == KEY || name_has(name, OTHER_WORDS) || is_among(name, &GOLDS);
        let is_model_name = simple(name) == "model" && sample.iter().all(|text| *text == sample[0]);
        !is_known
            && !is_model_name
            && (!is_constant || self.states_answers(name))
            && sample.iter().any(fits)
    }

    fn without_copies<'n>(&self, mut names: Vec<&'n String>) -> Vec<&'n String> {
        names.dedup_by(|a, b| simple(a) == simple(b) || self.values(a).eq(self.values(b)));
        names
    }

    fn reply(&self, id: Option<&String>) -> Result<Option<&String>> {
        let others: Vec<_> = self.names.iter().filter(|name| Some(*name) != id).collect();
        let named = self.without_copies(
            others
                .iter()
                .copied()
                .filter(|name| is_reply_name(name))
                .collect(),
        );
        let answers = self.among(&ANSWERS);
        let is_unnamed = |name: &&String| {
            !is_reply_name(name) && !answers.contains(name) && self.could_be_reply(name, &answers)
        };
        let unnamed: Vec<_> = others.iter().copied().filter(is_unnamed).collect();
        let several = |names: &[&String]| {
            let fields = Candidates {
                likely: names.iter().copied().cloned().collect(),
                all: self.names.clone(),
            };
            Err(ReadError::SeveralReplyFields {
                file: self.file.into(),
                fields,
            })
        };
        let has_options = self
            .names
            .iter()
            .any(|name| is_among(name, &["choices", "options"]) || name.starts_with("choices."));
        match named[..] {
            // Beside a field named as a reply, `answer` is the gold.
            [one] => {
                let is_doubtful = !name_has(one, &["pred", "prediction", "predicted"])
                    && !self.states_answers(one);
                match unnamed
                    .iter()
                    .find(|name| is_doubtful && self.states_answers(name))
                {
                    Some(rival) => several(&[one, rival]),
                    None => Ok(Some(one)),
                }
            }
            [_, ..] => several(&named),
            [] => {
                let candidates = self.without_copies([&answers[..], &unnamed].concat());
                let stating: Vec<_> = candidates
                    .iter()
                    .copied()
                    .filter(|name| self.states_answers(name))
                    .collect();
                match (&stating[..], &candidates[..]) {
                    ([one], _) => Ok(Some(one)),
                    _ if has_options && unnamed.is_empty() => Err(ReadError::IsABank {
                        file: self.file.into(),
                    }),
                    (_, [one]) if !answers.is_empty() => Ok(Some(one)),
                    (_, [_, _, ..]) => several(&candidates),
                    _ if matches!(others[..], [only] if only == "2") => Ok(Some(others[0])),
                    _ => Ok(self
                        .among(&["abstain", "error"])
                        .first()
                        .copied()
                        .filter(|_| candidates.is_empty())),
                }
            }
        }
    }
}

pub fn choose(file: &str, rows: &[(Row, usize)], fields: &Fields, setup: Setup) -> Result<Choice> {
    let mut names: Vec<String> = Vec::new();
    for name in rows.iter().flat_map(|(row, _)| row.keys()) {
        if names.len() < MAX_FIELDS && !names.contains(name) {
            names.push(name.clone());
        }
    }
    let table = Table {
        file,
        rows,
        names,
        setup,
    };
    let id = match &fields.id {
        Some(wanted) => Some(table.given(wanted)?),
        None => table.id(),
    };
    let answer = match &fields.answer {
        Some(wanted) => Some(table.given(wanted)?),
        None => table.reply(id)?,
    };
    let (id, answer) = match (id, answer) {
        (Some(id), Some(answer)) => (id.clone(), answer.clone()),
        (None, None) => {
            return Err(ReadError::NoKnownFields {
                file: file.into(),
                fields: table.listed(),
            });
        }
        (None, _) => {
            return Err(ReadError::NoIdField {
                file: file.into(),
                fields: table.listed(),
            });
        }
        (_, None) => {
            return Err(ReadError::NoReplyField {
                file: file.into(),
                fields: table.listed(),
            });
        }
    };
    // Only beside a field named as a reply is `answer` known to be the gold.
    let answers = table
        .among(&ANSWERS)
        .into_iter()
        .filter(|_| is_reply_name(&answer));
    let gold = table
        .among(&GOLDS)
        .into_iter()
        .chain(answers)
        .find(|name| simple(name) != simple(&answer))
        .cloned();
    Ok(Choice {
        id,
        answer,
        gold,
        all: table.names,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;
    use vitalscope_message::Kind;

    /// The reply's field, or None where the user is asked.
    fn reply_field(mut row: Value) -> Option<String> {
        row["id"] = json!("user1_AT_demo_Q1");
        match choose(
            "f",
            &[(row.as_object().unwrap().clone(), 1)],
            &Fields::default(),
            crate::tests::SETUP,
        ) {
            Ok(choice) => Some(choice.answer),
            Err(error) if matches!(error.kind(), Kind::Fields(_)) => None,
            Err(error) => panic!("{error}"),
        }
    }

    #[test]
    fn a_name_or_the_content_tells_the_reply_from_the_gold() {
        for (row, wanted) in [
            (json!({"answer": "B", "llm_response": "F"}), "llm_response"),
            (
                json!({"answer": "B", "rawOutput": "F", "output_tokens": 3}),
                "rawOutput",
            ),
            (
                json!({"answer": "42", "claude": "I counted.\nANSWER: 40"}),
                "claude",
            ),
            (json!({"answer": "ANSWER: 42", "notes": "slow"}), "answer"),
            (
                json!({"answer": "B", "expected_output": "C", "model": "m", "response_time": 1.5, "x": 3}),
                "answer",
            ),
            (
                json!({"answer": "8", "q": "How many? End with 'ANSWER: <number>'.", "pred": "8"}),
                "pred",
            ),
        ] {
            assert_eq!(reply_field(row.clone()).as_deref(), Some(wanted), "{row}");
        }
    }

    #[test]
    fn where_neither_does_the_user_is_asked() {
        for row in [
            json!({"answer": "B", "claude": "F"}),
            json!({"answer": 42, "claude": 40}),
            json!({"answer": "ANSWER: 42", "claude": "ANSWER: 40"}),
            json!({"output": "B", "claude": "Answer: F"}),
            json!({"gpt_response": "B", "claude_response": "F"}),
        ] {
            assert_eq!(reply_field(row.clone()), None, "{row}");
        }
    }
}
