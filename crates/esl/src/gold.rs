//! A bank line's `eval` object, which is free-form beyond a few keys.

use crate::bank::TAGGED_KIND;
use crate::rule::Tolerance;
use memchr::memmem;
use serde::Deserialize;
use serde_json::Value;
use std::cell::OnceCell;
use vitalscope_model::Question;
use vitalscope_scoring::Solution;
use vitalscope_text::figures;
use vitalscope_text::json::{self, Json};
use vitalscope_text::python::{text_of, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerType {
    Number,
    Boolean,
    List,
    Text,
    Behavioural,
}

impl AnswerType {
    /// Takes the older spellings too. Dates, strings and anything unknown are text.
    pub fn parse(name: &str) -> Self {
        match name {
            "numeric_value" | "numeric" | "number" => Self::Number,
            "boolean" | "bool" => Self::Boolean,
            "list" => Self::List,
            "behavioral" => Self::Behavioural,
            _ => Self::Text,
        }
    }

    pub fn of(question: &Question) -> Self {
        Self::parse(question.facets.get("type").unwrap_or_default())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "numeric_value",
            Self::Boolean => "boolean",
            Self::List => "list",
            Self::Text => "text",
            Self::Behavioural => "behavioral",
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Eval {
    answer_type: Value,
    expected_value: Value,
    key_points: Value,
    number_tolerance: Value,
    behavior_kind: Value,
    source_data: Option<Json>,
}

pub struct Gold {
    pub(crate) answer_type: AnswerType,
    eval: Eval,
    has_kind_tag: bool,
    /// Most of a bank's bytes, and in the older banks of no use to the rules, so parsed only when
    /// needed.
    source_data: OnceCell<Value>,
}

impl Gold {
    pub fn new(eval: Value) -> Self {
        Self::of(&Question {
            gold: Some(Json::from(&eval)),
            ..Question::default()
        })
    }

    pub fn of(question: &Question) -> Self {
        let eval: Eval = question
            .gold
            .as_ref()
            .and_then(|gold| serde_json::from_str(gold.as_str()).ok())
            .unwrap_or_default();
        Self {
            answer_type: AnswerType::parse(json::string(&eval.answer_type)),
            eval,
            has_kind_tag: question.facets.get(TAGGED_KIND).is_some(),
            source_data: OnceCell::new(),
        }
    }

    pub fn source_data(&self) -> &Value {
        self.source_data.get_or_init(|| {
            self.eval
                .source_data
                .as_ref()
                .map(Json::value)
                .unwrap_or_default()
        })
    }

    pub fn source(&self, key: &str) -> &Value {
        let may_hold = self.eval.source_data.as_ref().is_some_and(|source| {
            memmem::find(source.as_str().as_bytes(), key.as_bytes()).is_some()
        });
        if may_hold {
            &self.source_data()[key]
        } else {
            &Value::Null
        }
    }

    pub fn text(&self) -> String {
        match &self.eval.expected_value {
            Value::Bool(flag) => u8::from(*flag).to_string(),
            value => text_of(value),
        }
    }

    pub fn items(&self) -> Vec<String> {
        match &self.eval.expected_value {
            Value::Array(items) => items.iter().map(text_of).collect(),
            _ => self
                .text()
                .split(';')
                .map(trim)
                .filter(|item| !item.is_empty())
                .map(str::to_owned)
                .collect(),
        }
    }

    pub(crate) fn is_true(&self) -> bool {
        ["true", "yes", "是", "对", "正确", "有", "存在"]
            .contains(&trim(&self.text()).to_lowercase().as_str())
    }

    pub fn key_points(&self) -> &[Value] {
        json::list(&self.eval.key_points)
    }

    /// As a share: 0.01 is 1%.
    pub fn tolerance(&self) -> f64 {
        let stated = self.source("tolerance");
        let percent = stated["value"]
            .as_f64()
            .filter(|_| stated["scheme"] == "percent");
        percent
            .map(|percent| percent / 100.0)
            .or(self.eval.number_tolerance.as_f64())
            .unwrap_or(0.01)
    }

    /// Whether only a judge can score it. Such a gold also names the causes that it rejects, and
    /// instructs the grader, so sharing its words means nothing.
    pub(crate) fn is_rubric(&self) -> bool {
        self.answer_type == AnswerType::Text
            && (self.has_kind_tag || !self.source("batch").is_null())
    }

    pub(crate) fn premise_is_true(&self) -> bool {
        self.source("premise_polarity") == "true"
    }

    pub(crate) fn behaviour_kind(&self) -> &str {
        json::string(json::first(&[
            self.source("behavior_kind"),
            &self.eval.behavior_kind,
        ]))
    }

    pub fn answer(&self) -> Vec<String> {
        match self.answer_type {
            AnswerType::List => self.items(),
            _ => vec![self.text()],
        }
    }

    pub fn solution(&self) -> Solution {
        let step = |step: &Value| (json::plain(&step["label"]), json::plain(&step["value"]));

        Solution {
            answer: self.answer(),
            key_points: self.key_points().iter().map(json::plain).collect(),
            steps: json::list(self.source("reasoning_steps"))
                .iter()
                .map(step)
                .collect(),
            tolerance: Some(match self.answer_type {
                AnswerType::Number => Tolerance::Percent {
                    percent: figures::exact(self.tolerance() * 100.0),
                }
                .into(),
                AnswerType::List => Tolerance::Items.into(),
                AnswerType::Boolean => Tolerance::Exact.into(),
                AnswerType::Text | AnswerType::Behavioural => Tolerance::Meaning.into(),
            }),
            source: Some(self.source_data())
                .filter(|source| !source.is_null())
                .map(|source| format!("{source:#}")),
        }
    }
}
