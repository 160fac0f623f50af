//! All that is particular to ESL-Bench: its files, its readings of a reply, and its evidence.

pub mod audit;
pub mod bank;
mod careful;
mod dates;
mod estimate;
pub mod evidence;
mod exams;
mod gold;
pub mod manifest;
mod official;
mod repair;
mod rubric;
pub mod submission;
pub mod timeline;
mod unpublished;

use crate::benchmark::{About, Rules, Solution};
use crate::grading::{Concern, Grade, Reading, Status, judge};
use crate::model::Question;
use crate::text;
pub use exams::add_exams;
use gold::{AnswerType, Gold};
use official::Route;

pub const ABOUT: About = About {
    title: "ESL-Bench",
    slug: "esl",
    repository: "mirobody/ESL-Bench",
    landmark: "manifest.json",
    facets: &["dimension", "type", "kind", "premise", "tier", "person"],
    plain_facets: &["dimension", "type", "person"],
    chance: None,
};
pub const DIMENSIONS: [&str; 5] = ["Lookup", "Trend", "Comparison", "Anomaly", "Explanation"];
pub const SITE: &str = "https://healthmemoryarena.ai";
const PERSON_SUFFIX: &str = "_AT_demo";

/// The person that a question's id opens with.
pub fn person_of(id: &str) -> Option<&str> {
    id.find(PERSON_SUFFIX)
        .map(|at| &id[..at + PERSON_SUFFIX.len()])
}

pub fn short_name(person: &str) -> &str {
    person.strip_suffix(PERSON_SUFFIX).unwrap_or(person)
}

pub struct Scorer;

impl Rules for Scorer {
    fn grade(&self, question: &Question, reply: &str) -> Grade {
        let gold = Gold::of(question);
        match official::score(&gold, reply) {
            Route::Scored(official) => {
                Grade::scored(official, careful::score(&question.text, &gold, reply))
            }
            Route::Error => self.failed(),
            Route::Judge if gold.answer_type == AnswerType::Text => Grade::alike(
                Status::Estimated,
                estimate::score(&question.text, &gold, reply),
            ),
            Route::Judge => Grade::alike(
                Status::Ungraded,
                Reading::unscored(text::rule_needs_judge()),
            ),
        }
    }

    fn mark(&self, question: &Question, reply: &str) -> Reading {
        careful::score(&question.text, &Gold::of(question), reply)
    }

    fn is_failure(&self, reply: &str) -> bool {
        official::is_failed_request(reply)
    }

    fn failed(&self) -> Grade {
        Grade::alike(Status::Error, Reading::unscored(text::rule_error()))
    }

    fn solution(&self, question: &Question) -> Option<Solution> {
        question
            .gold
            .as_ref()
            .map(|_| Gold::of(question).solution())
    }

    fn advise(&self, question: &Question, reply: &str) -> Vec<Concern> {
        submission::advise(question, reply)
    }

    fn judge_case(&self, question: &Question, reply: &str) -> Option<judge::Case> {
        let gold = Gold::of(question);
        matches!(official::score(&gold, reply), Route::Judge)
            .then(|| rubric::case(question, &gold, reply))
    }
}
