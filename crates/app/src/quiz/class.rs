//! A class's results on one quiz, in which each student counts once.

use super::result::{Given, QuizResult};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vitalscope_text::names::simple;

/// Every result that was given, in the order in which they came.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Class(Vec<QuizResult>);

/// One attempt at the quiz.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// The fullest copy of it that was handed in.
    pub result: QuizResult,
    /// Its place among its student's attempts, from 1, and how many they made. Only the first counts,
    /// since it showed them the answers.
    pub nth: usize,
    /// How many attempts its student made.
    pub attempts: usize,
}

/// A file that was saved again, perhaps with its name corrected, is still one attempt.
fn is_same_attempt(a: &QuizResult, b: &QuizResult) -> bool {
    a.attempt == b.attempt && (!a.attempt.is_empty() || a.student == b.student)
}

impl Class {
    /// Whether no result has been given.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The ids of the quiz's questions.
    pub fn ids(&self) -> Vec<String> {
        self.0.first().map(QuizResult::ids).unwrap_or_default()
    }

    /// False for a result on other questions than the rest.
    pub fn add(&mut self, result: QuizResult) -> bool {
        let fits = self.is_empty() || result.ids() == self.ids();
        if fits {
            self.0.retain(|known| *known != result);
            self.0.push(result);
        }
        fits
    }

    /// Removes every copy of this attempt.
    pub fn remove(&mut self, result: &QuizResult) {
        self.0.retain(|known| !is_same_attempt(known, result));
    }

    /// Results are one student's if they are linked by a name or an attempt that they share.
    fn students(&self) -> Vec<Vec<&QuizResult>> {
        let mut numbers: Vec<_> = (0..self.0.len()).collect();
        for (index, result) in self.0.iter().enumerate() {
            for (earlier, other) in self.0[..index].iter().enumerate() {
                if is_same_attempt(result, other)
                    || simple(&result.student) == simple(&other.student)
                {
                    let (own, theirs) = (numbers[index], numbers[earlier]);
                    for number in numbers.iter_mut().filter(|number| **number == own) {
                        *number = theirs;
                    }
                }
            }
        }
        let mut students = BTreeMap::<usize, Vec<_>>::new();
        for (number, result) in numbers.into_iter().zip(&self.0) {
            students.entry(number).or_default().push(result);
        }
        students.into_values().collect()
    }

    /// By student, and then oldest first.
    pub fn entries(&self) -> Vec<Entry> {
        let answers = |result: &QuizResult| {
            result
                .quiz_answers
                .iter()
                .flat_map(|answer| &answer.given)
                .count()
        };
        let mut students = Vec::new();
        for results in self.students() {
            let mut attempts = Vec::<&QuizResult>::new();
            for result in results {
                match attempts
                    .iter_mut()
                    .find(|known| is_same_attempt(known, result))
                {
                    Some(known) if answers(result) >= answers(known) => *known = result,
                    Some(_) => {}
                    None => attempts.push(result),
                }
            }
            // One with no answers has no date, and comes last.
            attempts
                .sort_by_key(|result| (answers(result) == 0, result.begun.map(|time| time as u64)));
            students.push(attempts);
        }
        students.sort_by_key(|attempts| attempts[0].student.to_lowercase());
        let mut entries = Vec::new();
        for attempts in students {
            entries.extend(attempts.iter().zip(1..).map(|(result, nth)| Entry {
                result: QuizResult::clone(result),
                nth,
                attempts: attempts.len(),
            }));
        }
        entries
    }

    /// One result for each student.
    pub fn counted(&self) -> Vec<QuizResult> {
        let entries = self.entries().into_iter().filter(|entry| entry.nth == 1);
        entries.map(|entry| entry.result).collect()
    }
}

/// How a class did on one question.
#[derive(Debug, Default, PartialEq)]
pub struct ClassTally {
    /// How many had full marks.
    pub right: usize,
    /// Those who gave no answer, or whose answer has no mark.
    pub unmarked: usize,
    /// The wrong answer that most gave, and how many did.
    pub commonest_wrong: Option<(String, usize)>,
}

impl ClassTally {
    /// `question` is its place in the quiz.
    pub fn new(class: &[QuizResult], question: usize) -> Self {
        let mut tally = Self::default();
        let mut wrong = BTreeMap::<String, usize>::new();
        for result in class {
            match result
                .quiz_answers
                .get(question)
                .and_then(|answer| answer.given.as_ref())
            {
                Some(Given {
                    score: Some(1.0..), ..
                }) => tally.right += 1,
                Some(Given {
                    score: Some(_),
                    answer,
                    ..
                }) if !answer.is_empty() => {
                    *wrong.entry(answer.trim().into()).or_default() += 1;
                }
                _ => tally.unmarked += 1,
            }
        }
        tally.commonest_wrong = wrong.into_iter().max_by_key(|(_, count)| *count);
        tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quiz::{FORMAT, QuizAnswer};

    fn result(student: &str, attempt: &str, begun: f64, score: f64) -> QuizResult {
        let given = Given {
            score: Some(score),
            ..Given::default()
        };
        QuizResult {
            format: FORMAT,
            student: student.into(),
            attempt: attempt.into(),
            begun: Some(begun),
            bank: Default::default(),
            quiz_answers: vec![QuizAnswer {
                id: "q".into(),
                given: Some(given),
            }],
        }
    }

    #[test]
    fn each_student_counts_once_by_their_first_attempt() {
        let mut class = Class::default();
        for result in [
            result("student  one", "b", 2.0, 1.0),
            result("Studnet One", "a", 1.0, 0.0),
            result("Student One", "a", 1.0, 0.0),
            result("Two", "c", 3.0, 0.5),
            result("Two", "d", 4.0, 1.0),
        ] {
            assert!(class.add(result));
        }
        let counted = |class: &Class| {
            Vec::from_iter(
                class
                    .counted()
                    .iter()
                    .map(|own| (own.student.clone(), own.points())),
            )
        };
        assert_eq!(
            counted(&class),
            [("Student One".into(), 0.0), ("Two".into(), 0.5)]
        );
        class.remove(&result("Two", "c", 3.0, 0.5));
        assert_eq!(counted(&class)[1], ("Two".into(), 1.0));
    }
}
