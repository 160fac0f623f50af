//! What an ESL-Bench reply means to an attentive reader: one answer, right or wrong, with no consolation.

mod list;
pub mod number;

use super::gold::{AnswerType, Gold};
use super::official::{self, close};
use crate::grading::Reading;
use crate::grading::statement::{Stated, Visible};
use crate::text;

pub fn boolean(statement: &str) -> Stated<bool> {
    const NO: [&str; 11] = ["no", "false", "incorrect", "never", "not", "否", "不", "没有", "未", "错", "无"];
    const YES: [&str; 8] = ["yes", "true", "correct", "是", "对", "正确", "有", "存在"];
    let lower = statement.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let side = |word: &str| {
        let is = |known: &&str| word == *known || !known.is_ascii() && word.starts_with(known);
        if NO.iter().any(is) { Some(false) } else { YES.iter().any(is).then_some(true) }
    };
    let opposed = |a: &str, b: &str| side(a).zip(side(b)).is_some_and(|(a, b)| a != b) && a != "not";
    match words[..] {
        ["not", "sure" | "clear" | "certain" | "known", ..] | ["no", "data" | "idea", ..] => Stated::Nothing,
        [a, "or" | "and", b, ..] | [a, b] if opposed(a, b) => Stated::Hedge,
        _ => match (words.first().and_then(|word| side(word)), official::votes(statement)) {
            (Some(side), _) => Stated::One(side),
            (None, (0, 0)) => Stated::Nothing,
            (None, (yes, no)) if yes == 0 || no == 0 => Stated::One(no == 0),
            (None, _) => Stated::Hedge,
        },
    }
}

pub fn score(gold: &Gold, reply: &str) -> Reading {
    let visible = Visible::of(reply);
    let whole = visible.text().trim();
    let last_line = whole.lines().last().unwrap_or_default();
    let stated_line = || visible.stated().map(|statement| statement.line);
    let reading = match gold.answer_type {
        AnswerType::Number => {
            let stated = visible.last(|statement| number::read(statement.line));
            let stated = if visible.has_marker() {
                stated
            } else {
                stated.or(|| number::read(last_line)).or(|| number::read(whole))
            };
            let wanted = number::read(&gold.text()).one();
            let tolerance = gold.tolerance();
            stated.reading(|given| {
                let near = |value| wanted.as_ref().is_some_and(|wanted| close(wanted.value, value, tolerance));
                let right = near(given.value) || given.is_percent && near(given.value / 100.0);
                Reading::right_if(right, text::careful_number(&given.text, gold.text(), text::exact(tolerance * 100.0)))
                    .read(given.text)
            })
        }
        AnswerType::Boolean => {
            let stated = visible.last(|statement| boolean(statement.line));
            (if visible.has_marker() { stated } else { stated.or(|| boolean(whole)) }).reading(|given| {
                Reading::right_if(given == gold.is_true(), text::careful_reads(given, gold.is_true()))
                    .read(given.to_string())
            })
        }
        AnswerType::List => list::score(gold, visible.stated().map_or(whole, |statement| statement.block)),
        AnswerType::Text => official::keyword_score(gold, stated_line().unwrap_or(whole)),
        AnswerType::Behavioural => {
            let scored = official::contract_score(gold, stated_line().unwrap_or(last_line));
            scored.unwrap_or_else(|| Reading::new(0.0, text::careful_nothing()))
        }
    };
    reading.found_in(reply)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::{Value, json};

    fn careful(answer_type: &str, expected: Value, reply: &str) -> f64 {
        score(&Gold::new(json!({"answer_type": answer_type, "expected_value": expected})), reply).score.unwrap()
    }

    #[test]
    fn one_number_in_any_usual_notation() {
        for reply in [
            "**ANSWER:** 1,500",
            "ANSWER：１５００",
            "Answer:\n\n1.5e+03",
            "So $\\boxed{1.5 \\times 10^{3}}$",
            "1500",
            "<think>ANSWER: 3</think>The answer is 1500 steps (on 12 days).",
            "On 2024-01-02 it was 1501.",
            "ANSWER: 3\nNo, wait.\nANSWER: 3000 / 2 = 1500",
            "ANSWER: 1500 kg/m2",
            "ANSWER: 1 500",
        ] {
            assert_eq!(careful("numeric_value", json!(1500), reply), 1.0, "{reply}");
        }
        assert_eq!(careful("numeric_value", json!(0.75), "ANSWER: 75%"), 1.0);
        assert_eq!(careful("numeric_value", json!(0.75), "ANSWER: 3/4"), 1.0);
        assert_eq!(careful("numeric_value", json!(7), "ANSWER: seven days"), 1.0);
    }

    #[test]
    fn hedges_drafts_and_near_misses_earn_nothing() {
        for reply in [
            "ANSWER: 1500 or 1600",
            "ANSWER: 1400-1500",
            "ANSWER: 1450",
            "<think>ANSWER: 1500",
            "1500?\nANSWER: unclear",
        ] {
            assert_eq!(careful("numeric_value", json!(1500), reply), 0.0, "{reply}");
        }
        assert_eq!(careful("numeric_value", json!(0.4), "ANSWER: 0"), 0.0);
    }

    #[test]
    fn lists_are_compared_by_whole_items() {
        let gold = json!(["Cold, then cough（2025-01-31）", "Run（2025-02-01）"]);
        assert_eq!(careful("list", gold.clone(), "ANSWER: cold, then cough (2025-01-31), RUN [2025-02-01]."), 1.0);
        assert_eq!(
            careful("list", gold.clone(), "Answer:\n- **Run (2025-02-01)**\n- Cold, then cough (2025-01-30)\n\nDone"),
            0.5
        );
        assert_eq!(careful("list", json!([42.366, 41.0]), "ANSWER: [42.37, 41]"), 1.0);
        assert_eq!(careful("list", json!(["2023-06-02"]), "ANSWER: 2023-06-19"), 0.0);
    }

    #[test]
    fn booleans_follow_the_opening_word() {
        assert_eq!(careful("boolean", json!("true"), "Yes, it was not finished."), 1.0);
        assert_eq!(careful("boolean", json!("false"), "答案：不存在"), 1.0);
        assert_eq!(careful("boolean", json!("false"), "ANSWER: yes or no"), 0.0);
    }
}
