//! All that is particular to WearableQA: its files, its prompts, its readings of a reply, and its
//! evidence.

mod careful;
pub mod context;
mod letter;
mod metrics;
pub mod parse;
pub mod prompt;
pub mod raw;
pub mod table;

use crate::benchmark::{About, Benchmark, Rules, Solution};
use crate::grading::statement::Stated;
use crate::grading::{Concern, Grade, Reading, Status};
use crate::json::{self, Json};
use crate::model::{BankId, Facets, Question};
use crate::text;
pub use metrics::evidence;
use serde_json::Value;

pub const ABOUT: About = About {
    title: "WearableQA",
    slug: "wearableqa",
    repository: "facebook/WearableQA",
    landmark: "data/row/",
    facets: &["group", "signal", "grounding", "category", "person"],
    plain_facets: &["group", "signal", "grounding", "category", "person"],
    chance: Some(0.1),
};
pub const LETTERS: [char; 10] = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H', 'I', 'J'];
/// The published set, on which the paper's figures were measured.
pub const QUESTIONS: usize = 4084;
pub const PAPER: &str = "https://arxiv.org/abs/2609.05405";

pub fn bank_id() -> BankId {
    BankId {
        benchmark: Benchmark::WearableQa,
        batch: String::new(),
        name: ABOUT.title.into(),
    }
}

/// The `user_<digits>` in an id.
pub fn person_of(id: &str) -> Option<&str> {
    let from = &id[id.find("user_")?..];
    let digits = from["user_".len()..]
        .bytes()
        .take_while(u8::is_ascii_digit)
        .count();
    (digits > 0).then(|| &from[.."user_".len() + digits])
}

/// A question from a row of the published table or an entry of the raw file, which name a few
/// things differently.
pub fn question(row: &Value) -> Question {
    let either = |a: &str, b: &str| json::first(&[&row[a], &row[b]]);
    let id = json::plain(&row["id"]);
    let options = either("choices", "options");
    let mut facets = Facets::default();
    facets.add("group", json::string(&row["reasoning_group"]));
    facets.add("signal", json::string(&row["signal"]));
    facets.add("grounding", json::string(&row["grounding"]));
    facets.add(
        "category",
        json::string(either("category", "question_type")),
    );
    facets.add(
        "person",
        row["user_id"]
            .as_str()
            .or(person_of(&id))
            .unwrap_or_default(),
    );
    let option = |letter: &char| Some((*letter, options[letter.to_string()].as_str()?.to_owned()));
    Question {
        text: json::plain(&row["stem"]),
        options: LETTERS.iter().filter_map(option).collect(),
        gold: Some(either("answer", "gt_letter"))
            .filter(|gold| gold.is_string())
            .map(Json::from),
        id,
        facets,
        history: Vec::new(),
    }
}

pub fn gold_letter(question: &Question) -> Option<char> {
    json::string(&question.gold.as_ref()?.value())
        .trim()
        .chars()
        .next()
        .map(|letter| letter.to_ascii_uppercase())
}

pub struct Scorer;

impl Rules for Scorer {
    fn grade(&self, question: &Question, reply: &str) -> Grade {
        let gold = gold_letter(question).unwrap_or_default();
        let official = match letter::official(reply) {
            Some((letter, at, rule)) => {
                let reading =
                    Reading::right_if(letter == gold, text::rule_letter(letter, rule, gold));
                Reading {
                    span: Some(at),
                    ..reading.read(letter.to_string())
                }
            }
            None if reply.is_empty() => Reading::new(0.0, text::rule_empty()),
            None => Reading::new(0.0, text::rule_no_letter()),
        };
        Grade::scored(official, self.mark(question, reply))
    }

    fn mark(&self, question: &Question, reply: &str) -> Reading {
        let gold = gold_letter(question).unwrap_or_default();
        careful::letter(reply, &question.options).reading(|letter| {
            Reading::right_if(letter == gold, text::careful_reads(letter, gold))
                .read(letter.to_string())
        })
    }

    fn failed(&self) -> Grade {
        Grade::alike(
            Status::Scored,
            Reading::new(0.0, text::rule_failed_is_wrong()),
        )
    }

    fn solution(&self, question: &Question) -> Option<Solution> {
        Some(Solution {
            answer: vec![gold_letter(question)?.to_string()],
            ..Solution::default()
        })
    }

    fn advise(&self, question: &Question, reply: &str) -> Vec<Concern> {
        let official = letter::official(reply).map(|(letter, ..)| letter);
        match careful::letter(reply, &question.options) {
            Stated::One(meant) if official != Some(meant) => vec![Concern::UnseenAnswer],
            Stated::One(_) | Stated::Unsure if official.is_some() => Vec::new(),
            _ => vec![Concern::NoAnswerLine],
        }
    }
}
