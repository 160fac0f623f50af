//! The one repair that is offered: an answer line added to a reply that marks its answer where the
//! scorer cannot see.
//!
//! The official rules are generous to a reply with no answer line, so adding one can cost points.
//! It is added only where it cannot.

use super::careful::number;
use super::careful::{boolean, list};
use super::gold::{AnswerType, Gold};
use super::official::{self, Route, answer_line};
use vitalscope_model::Question;
use vitalscope_scoring::statement::{Stated, Visible};

/// What a reply marks as its answer, as the scorer wants it written. None unless the reading is
/// sure.
pub(crate) fn marked_answer(question: &Question, reply: &str) -> Option<String> {
    let visible = Visible::of(reply);
    match AnswerType::of(question) {
        AnswerType::Number => {
            let number = visible
                .marked(|statement| number::read(statement, &question.text))?
                .one()?;
            let is_plain = official::numbers(&number.text)
                .first()
                .is_some_and(|seen| seen.value == number.value);
            let percent = if number.is_percent { "%" } else { "" };
            let written = if is_plain {
                number.text
            } else {
                format!("{}{percent}", number.value)
            };
            (!number.is_fall).then_some(written)
        }
        AnswerType::Boolean => {
            let predicate = boolean::predicate(&question.text);
            Some(
                visible
                    .marked(|statement| boolean::read(statement, predicate.as_deref()))?
                    .one()?
                    .to_string(),
            )
        }
        AnswerType::List => visible
            .marked(|statement| Stated::One(list::pieces(statement.text).join("; ")))?
            .one(),
        AnswerType::Text | AnswerType::Behavioural => {
            visible.marked_text().filter(|text| !text.contains('\n'))
        }
    }
}

/// Whether the line costs nothing whatever the gold may be.
fn is_safe_for_any_gold(question: &Question, reply: &str, value: &str) -> bool {
    match AnswerType::of(question) {
        // Any other number in the reply might be the gold, and is credited only while there is no
        // line.
        AnswerType::Number => {
            let stated = official::numbers(value);
            official::numbers(reply)
                .iter()
                .all(|number| stated.contains(number))
        }
        // A question with this contract scores 0 without a line.
        AnswerType::Behavioural => question.text.contains("premise-incorrect"),
        AnswerType::Boolean | AnswerType::List | AnswerType::Text => false,
    }
}

fn keeps_its_score(question: &Question, reply: &str, repaired: &str) -> bool {
    let gold = Gold::of(question);
    let is_sure = !super::careful::score(&question.text, &gold, reply).unsure;
    match (
        official::score(&gold, reply),
        official::score(&gold, repaired),
    ) {
        (Route::Scored(before), Route::Scored(after)) => is_sure && after.score >= before.score,
        _ => false,
    }
}

/// The line to add below the reply, if there is one.
pub fn added_line(question: &Question, reply: &str) -> Option<String> {
    if answer_line(reply).is_some() {
        return None;
    }
    let value = marked_answer(question, reply).filter(|value| !value.is_empty())?;
    let line = format!("ANSWER: {value}");
    let is_safe = match question.gold {
        Some(_) => keeps_its_score(question, reply, &format!("{reply}\n{line}")),
        None => is_safe_for_any_gold(question, reply, &value),
    };
    is_safe.then_some(line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::esl_question;
    use proptest::prelude::*;
    use serde_json::json;

    fn withheld(question: &Question) -> Question {
        Question {
            gold: None,
            ..question.clone()
        }
    }

    #[test]
    fn adds_only_what_is_marked_unseen_and_sure() {
        let number = esl_question(1, "numeric_value", json!(150));
        let list = esl_question(2, "list", json!(["Run", "Swim"]));
        assert_eq!(
            added_line(&number, "**Answer:** 1.5e+02 steps").as_deref(),
            Some("ANSWER: 150")
        );
        assert_eq!(
            added_line(&list, "**Answer**\n- Run\n- Swim").as_deref(),
            Some("ANSWER: Run; Swim")
        );
        for reply in [
            "ANSWER: 5/7 days",
            "ANSWER: 12\nConfidence in this answer: 90%",
            "It was 12.",
            "**Answer:** 12 or 13",
            "**Answer:** 12 hours 30 minutes",
            "<think>Answer： 12",
            "The mean is 150.\n**Answer:** 12",
            "",
        ] {
            assert_eq!(added_line(&number, reply), None, "{reply}");
        }
    }

    #[test]
    fn without_the_gold_a_line_is_added_only_where_no_gold_could_make_it_cost() {
        let number = withheld(&esl_question(1, "numeric_value", json!(1)));
        assert_eq!(
            added_line(&number, "No data for May.\n**Answer:** twelve").as_deref(),
            Some("ANSWER: 12")
        );
        assert_eq!(
            added_line(&number, "The mean is 150.\n**Answer:** 12"),
            None
        );
    }

    proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 2000, ..Default::default() })]
        #[test]
        fn a_repair_lowers_no_score(
            before in "(5|7|5\\.0|4\\.96|no data |Run |Swim |yes |not |[;,.\n ]){0,5}",
            marker in prop::sample::select(&["**Answer:** ", "答案：", "So the answer is ", "## Answer\n", "ANSWER: "][..]),
            value in "(5|7|5/7|5\\.0|five|50%|5e0|Run|Swim|yes|no|[;,]| days){1,3}",
            gold in prop::sample::select(vec![
                ("numeric_value", json!(5)), ("numeric_value", json!(5.4)), ("numeric_value", json!(0.71)),
                ("numeric_value", json!(7)), ("boolean", json!("true")), ("boolean", json!("false")),
                ("list", json!(["Run", "Swim"])),
            ]),
            is_withheld: bool,
        ) {
            let question = esl_question(1, gold.0, gold.1);
            let reply = format!("{before}\n{marker}{value}");
            let shown = if is_withheld { withheld(&question) } else { question.clone() };
            if let Some(line) = added_line(&shown, &reply) {
                let score = |reply: &str| match official::score(&Gold::of(&question), reply) {
                    Route::Scored(reading) => reading.score,
                    Route::Error | Route::Judge => None,
                };
                prop_assert!(answer_line(&reply).is_none());
                prop_assert!(score(&format!("{reply}\n{line}")) >= score(&reply), "{reply} + {line}");
            }
        }
    }
}
