//! Making a run safe to submit: what the scorer would misread, and a clean file in the
//! leaderboard's form.

use super::careful::boolean;
use super::careful::number::{self, Asked};
use super::gold::AnswerType;
use super::official::{answer_line, give_up_phrase, numbers, votes};
use super::repair;
use crate::grading::statement::{Stated, Visible};
use crate::grading::{Concern, Matched, Worth};
use crate::model::{Question, Run};
use serde::{Deserialize, Serialize};
use serde_json::json;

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
            let hedges = |line| {
                number::answer(&Visible::of(line), Asked::by(&question.text)) == Stated::Hedge
            };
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub id: String,
    /// The end of the reply as it stands.
    pub ending: String,
    pub added: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub kept: usize,
    pub failed: usize,
    pub empty: usize,
    pub repeats: usize,
    pub foreign: usize,
    /// What restating would add, whether or not it was asked for.
    pub changes: Vec<Change>,
}

/// One line for each question that has a usable reply: the last. Restating only ever appends a
/// line.
pub fn write(run: &Run, matched: &Matched, restate: bool) -> (String, Summary) {
    let mut file = String::new();
    let mut summary = Summary {
        foreign: matched.foreign.len(),
        ..Summary::default()
    };
    for (question, slot) in run.bank.questions.iter().zip(&matched.slots) {
        let replies = slot
            .replaced
            .iter()
            .chain(&slot.counted)
            .map(|index| &run.predictions.replies[*index]);
        let worth = |reply| Worth::of(&run.bank, reply);
        let mut usable: Vec<_> = replies
            .clone()
            .filter(|reply| worth(reply) == Worth::Usable)
            .map(|reply| &reply.text)
            .collect();
        match replies.clone().map(worth).max() {
            Some(Worth::Failed) => summary.failed += 1,
            Some(Worth::Empty) => summary.empty += 1,
            Some(Worth::Usable) | None => {}
        }
        summary.repeats += replies.count().saturating_sub(1);
        let Some(mut answer) = usable.pop().cloned() else {
            continue;
        };
        if let Some(added) = repair::added_line(question, &answer) {
            let ending = answer
                .trim_end()
                .char_indices()
                .rev()
                .nth(160)
                .map_or(&*answer, |(at, _)| &answer[at..])
                .into();
            if restate {
                answer = format!("{answer}\n{added}");
            }
            summary.changes.push(Change {
                id: question.id.clone(),
                ending,
                added,
            });
        }
        summary.kept += 1;
        file += &format!("{}\n", json!({"id": question.id, "answer": answer}));
    }
    (file, summary)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::esl_question;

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
