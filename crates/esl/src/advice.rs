//! What the official scorer would misread in a reply, so that a participant can mend it in time.

use super::careful::boolean;
use super::careful::number;
use super::gold::AnswerType;
use super::official::{answer_line, give_up_phrase, numbers, votes};
use super::repair;
use vitalscope_model::Question;
use vitalscope_scoring::Concern;
use vitalscope_scoring::statement::{Stated, Visible};

pub fn advise(question: &Question, reply: &str) -> Vec<Concern> {
    let answer_type = AnswerType::of(question);
    let line = answer_line(reply);
    let mut concerns = Vec::new();
    let is_bare = !reply.trim().contains('\n') && reply.chars().count() <= 40;
    let wants_line = answer_type != AnswerType::Behavioural || question.text.contains("ANSWER");
    if line.is_none_or(str::is_empty) && repair::marked_answer(question, reply).is_some() {
        concerns.push(Concern::UnseenAnswer);
    } else if line.is_none() && wants_line && !(is_bare && answer_type != AnswerType::Behavioural) {
        concerns.push(Concern::NoAnswerLine);
    }
    let read = line.unwrap_or(reply);
    match answer_type {
        AnswerType::Number => {
            let has_number = !numbers(read).is_empty();
            let hedges = |line| number::answer(&Visible::of(line), &question.text) == Stated::Hedge;
            if !(has_number && line.is_some()) && give_up_phrase(reply).is_some() {
                concerns.push(Concern::GiveUp);
            } else if !has_number || line.is_some_and(hedges) {
                concerns.push(Concern::WrongType);
            }
        }
        AnswerType::Boolean
            if votes(read) == (0, 0)
                || boolean::answer(&Visible::of(read), &question.text) == Stated::Hedge =>
        {
            concerns.push(Concern::WrongType);
        }
        _ => {}
    }
    concerns
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::esl_question;
    use serde_json::json;

    #[test]
    fn warns_of_what_the_scorer_will_misread() {
        let number = esl_question(1, "numeric_value", json!(1));
        assert_eq!(advise(&number, "ANSWER: 429"), []);
        assert_eq!(advise(&number, "ANSWER: many"), [Concern::WrongType]);
        assert_eq!(advise(&number, "ANSWER：3"), [Concern::UnseenAnswer]);
        assert_eq!(
            advise(&number, "No data for May.\nJune had 4."),
            [Concern::NoAnswerLine, Concern::GiveUp]
        );
    }
}
