//! What a bank's questions score for replies that were written without reading any record. The best
//! of these on a set of questions is that set's floor.

use crate::benchmark::Benchmark;
use crate::reading::ReadBy;
use crate::reading::SAME;
use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use vitalscope_model::Question;
use vitalscope_source::sha256;

/// A way to reply without reading any record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Baseline {
    /// What an option picked at random scores on average.
    Chance,
    /// The reply `0`.
    Zero,
    /// The question's own words.
    QuestionRepeated,
    /// Of the questions of the same kind about other people.
    CommonestAnswer,
    /// Of all the questions about other people.
    CommonestLetter,
    /// The option with the most characters.
    LongestOption,
}

/// A baseline's mean over some questions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Floor {
    /// Which baseline.
    pub name: Baseline,
    /// From 0 to 1.
    pub score: f64,
}

/// What a baseline gets for one question. Where only a judge could say, that is 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Earned {
    /// Which baseline.
    pub baseline: Baseline,
    /// From 0 to 1.
    pub score: f64,
}

/// All that is worked out of a bank for every run on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Baselines {
    /// By question. Empty for a question whose answer is withheld.
    pub(crate) earned: Vec<Vec<Earned>>,
    /// Of the ids, words and answers, so it is the same for every copy of a bank.
    pub digest: String,
}

impl Baseline {
    /// As reports name it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Chance => "chance",
            Self::Zero => "zero",
            Self::QuestionRepeated => "question-repeated",
            Self::CommonestAnswer => "commonest-answer",
            Self::CommonestLetter => "commonest-letter",
            Self::LongestOption => "longest-option",
        }
    }
}

/// How often each answer is given, in all and about each person.
#[derive(Default)]
struct Tally<'a> {
    all: BTreeMap<&'a str, usize>,
    by_person: HashMap<(&'a str, &'a str), usize>,
}

impl<'a> Tally<'a> {
    fn add(&mut self, person: &'a str, answer: &'a str) {
        *self.all.entry(answer).or_default() += 1;
        *self.by_person.entry((person, answer)).or_default() += 1;
    }

    fn among_others(&self, person: &str, answer: &str) -> usize {
        let own = self.by_person.get(&(person, answer)).unwrap_or(&0);
        self.all.get(answer).unwrap_or(&0) - own
    }

    /// A tie goes to the first in the order of the alphabet.
    fn commonest(&self, person: &str) -> Option<&'a str> {
        let counted = self
            .all
            .keys()
            .map(|answer| (self.among_others(person, answer), *answer));
        let (_, answer) = counted
            .filter(|(count, _)| *count > 0)
            .min_by_key(|(count, _)| Reverse(*count))?;
        Some(answer)
    }
}

/// A question's kind or else its category, by which answers are pooled.
pub fn kind_of(question: &Question) -> &str {
    let kind = question
        .facets
        .get("kind")
        .or(question.facets.get("category"));
    kind.unwrap_or_default()
}

/// The letter of the option that ranks highest, or of the first of several that do.
fn best_option(question: &Question, rank: impl Fn(&str) -> usize) -> Option<String> {
    let options = question.options.iter();
    let (letter, _) = options.min_by_key(|(_, words)| Reverse(rank(words)))?;
    Some(letter.to_string())
}

/// The answers of a bank, as a baseline may know them.
#[derive(Default)]
struct Answers<'a> {
    letters: Tally<'a>,
    /// For multiple choice, these are the words of the options.
    by_kind: HashMap<&'a str, Tally<'a>>,
}

impl<'a> Answers<'a> {
    fn new(questions: &'a [Question], golds: &'a [Option<String>]) -> Self {
        let mut answers = Self::default();
        for (question, gold) in questions.iter().zip(golds) {
            let Some(gold) = gold else { continue };
            let mut options = question.options.iter();
            let option = options.find(|(letter, _)| letter.to_string() == *gold);
            if option.is_some() {
                answers.letters.add(question.person(), gold);
            }
            let of_kind = answers.by_kind.entry(kind_of(question)).or_default();
            of_kind.add(question.person(), option.map_or(gold, |(_, words)| words));
        }
        answers
    }

    fn replies_to(&self, question: &Question) -> Vec<(Baseline, String)> {
        let (person, of_kind) = (question.person(), &self.by_kind[kind_of(question)]);
        let stated = |answer: Option<&str>| {
            answer
                .map(|answer| format!("ANSWER: {answer}"))
                .unwrap_or_default()
        };
        if question.options.is_empty() {
            return vec![
                (Baseline::Zero, "0".into()),
                (Baseline::QuestionRepeated, question.text.clone()),
                (Baseline::CommonestAnswer, stated(of_kind.commonest(person))),
            ];
        }
        let commonest = best_option(question, |words| of_kind.among_others(person, words));
        let longest = best_option(question, |words| words.chars().count());
        vec![
            (Baseline::CommonestAnswer, stated(commonest.as_deref())),
            (
                Baseline::CommonestLetter,
                stated(self.letters.commonest(person)),
            ),
            (Baseline::LongestOption, stated(longest.as_deref())),
        ]
    }

    fn earned(
        &self,
        benchmark: &dyn Benchmark,
        question: &Question,
        reading: ReadBy,
    ) -> Vec<Earned> {
        let mut earned = Vec::new();
        if !question.options.is_empty() {
            let score = 1.0 / question.options.len() as f64;
            earned.push(Earned {
                baseline: Baseline::Chance,
                score,
            });
        }
        let (baselines, replies): (Vec<_>, Vec<_>) = self.replies_to(question).into_iter().unzip();
        for (baseline, score) in baselines
            .into_iter()
            .zip(benchmark.scores_of(question, &replies, reading))
        {
            earned.push(Earned {
                baseline,
                score: score.unwrap_or_default(),
            });
        }
        earned
    }
}

fn golds(benchmark: &dyn Benchmark, questions: &[Question]) -> Vec<Option<String>> {
    let golds = questions
        .par_iter()
        .map(|question| benchmark.gold(question));
    golds.collect()
}

fn digest(questions: &[Question], golds: &[Option<String>]) -> String {
    let mut identities = Vec::new();
    for (question, gold) in questions.iter().zip(golds) {
        // Some copies have a multiple-choice question's words only inside its prompt.
        let text = if question.options.is_empty() {
            question.text.as_str()
        } else {
            ""
        };
        identities.push((&question.id, text, &question.options, gold));
    }
    sha256(&serde_json::to_vec(&identities).unwrap_or_default())[..16].into()
}

impl Baselines {
    /// Scores each baseline on each question.
    pub fn new(benchmark: &dyn Benchmark, questions: &[Question], reading: ReadBy) -> Self {
        let golds = golds(benchmark, questions);
        let answers = Answers::new(questions, &golds);
        let earned = questions
            .par_iter()
            .zip(&golds)
            .map(|(question, gold)| match gold {
                Some(_) => answers.earned(benchmark, question, reading),
                None => Vec::new(),
            });
        Self {
            earned: earned.collect(),
            digest: digest(questions, &golds),
        }
    }

    /// Whether they were worked out for these questions and answers.
    pub fn are_of(&self, benchmark: &dyn Benchmark, questions: &[Question]) -> bool {
        self.digest == digest(questions, &golds(benchmark, questions))
    }
}

/// Each baseline's mean over some questions, which come as what was earned on each.
pub fn means<'a>(questions: impl IntoIterator<Item = &'a Vec<Earned>>) -> Vec<Floor> {
    let (mut floors, mut count) = (Vec::<Floor>::new(), 0.0);
    for question in questions {
        count += 1.0;
        for earned in question {
            match floors
                .iter_mut()
                .find(|floor| floor.name == earned.baseline)
            {
                Some(floor) => floor.score += earned.score,
                None => floors.push(Floor {
                    name: earned.baseline,
                    score: earned.score,
                }),
            }
        }
    }
    for floor in &mut floors {
        floor.score /= count;
    }
    floors
}

/// A tie goes to the first.
pub fn best(floors: &[Floor]) -> Option<Floor> {
    let higher = |best: Floor, next: Floor| {
        if next.score > best.score + SAME {
            next
        } else {
            best
        }
    };
    floors.iter().copied().reduce(higher)
}
