//! The publisher's scoring rules (mirobody-eval 0.2.0), oddities included. `docs/scoring.md`
//! describes them.

mod behaviour;
mod keywords;
mod lists;
mod numbers;
mod steps;
#[cfg(test)]
mod tests;

use super::gold::{AnswerType, Gold};
use crate::rule::EslRule;
pub use behaviour::{contract_score, premise_score};
use keywords::Keywords;
pub use keywords::normalise;
pub use numbers::{close, give_up_phrase, numbers};
use vitalscope_scoring::{Reading, Rule};
use vitalscope_text::figures;
use vitalscope_text::python::{self, has_word, trim};

/// Where the official rules send a reply.
pub enum Route {
    Scored(Reading),
    Error,
    Judge,
}

/// The value of the last `ANSWER:` line.
pub fn answer_line(reply: &str) -> Option<&str> {
    reply.rsplit('\n').find_map(|line| {
        let rest = python::strip_word(line.trim_start_matches([' ', '\t']), "answer")?;
        rest.trim_start_matches([' ', '\t'])
            .strip_prefix(':')?
            .split('\r')
            .next()
            .map(trim)
    })
}

pub(crate) fn is_failed_request(reply: &str) -> bool {
    reply.contains("502 Bad Gateway") || reply.contains("API 调用失败")
}

pub fn score(gold: &Gold, reply: &str) -> Route {
    if reply.is_empty() {
        return Route::Scored(Reading::new(0.0, Rule::Empty));
    }
    if is_failed_request(reply) {
        return Route::Error;
    }
    let line = answer_line(reply);
    let own = match gold.answer_type {
        AnswerType::Number => numbers::score(gold, reply, line),
        AnswerType::Boolean => boolean(gold, reply, line),
        AnswerType::List => lists::score(gold, reply, line),
        AnswerType::Text if gold.key_points().is_empty() => {
            return Route::Scored(keyword_score(gold, line.unwrap_or(reply)).at(reply, line));
        }
        AnswerType::Behavioural => {
            let scored = contract_score(gold, line.unwrap_or_default());
            return scored.map_or(Route::Judge, |reading| {
                Route::Scored(reading.at(reply, line))
            });
        }
        AnswerType::Text => return Route::Judge,
    };
    let stepped = (own.score < Some(1.0))
        .then(|| steps::score(gold, reply))
        .flatten();
    Route::Scored(match stepped {
        Some(stepped) if stepped.score > own.score => Reading {
            rules: [own.rules, stepped.rules].concat(),
            read: own.read,
            span: own.span,
            ..stepped
        },
        _ => own,
    })
}

pub(crate) fn keyword_score(gold: &Gold, candidate: &str) -> Reading {
    let ratio = Keywords::of(&gold.text()).ratio(&keywords::normalise(candidate));
    Reading::new(
        ratio,
        EslRule::Keywords {
            share: figures::points(ratio),
        },
    )
    .read(candidate)
}

const FOR: [&str; 9] = [
    "yes", "true", "correct", "是的", "对的", "正确", "确实", "有的", "存在",
];
const AGAINST: [&str; 11] = [
    "no",
    "not",
    "false",
    "never",
    "incorrect",
    "不是",
    "没有",
    "不对",
    "不正确",
    "不存在",
    "否",
];

/// How many different words for true, and for false, the text holds.
pub(crate) fn votes(candidate: &str) -> (usize, usize) {
    let lower = candidate.to_lowercase();
    let occurs = |word: &str| {
        lower.contains(word) && (!word.is_ascii() || word.len() > 5 || has_word(&lower, word))
    };
    let tally = |words: &[&str]| words.iter().filter(|word| occurs(word)).count();
    (tally(&FOR), tally(&AGAINST))
}

fn boolean(gold: &Gold, reply: &str, line: Option<&str>) -> Reading {
    let (yes, no) = votes(line.unwrap_or(reply));
    if yes + no == 0 {
        return Reading::new(0.0, EslRule::NoBoolean).at(reply, line);
    }
    let reading = Reading::right_if(
        (yes > no) == gold.is_true(),
        EslRule::Boolean {
            yes,
            no,
            read: yes > no,
            gold: gold.is_true(),
        },
    );
    reading.read((yes > no).to_string()).at(reply, line)
}
