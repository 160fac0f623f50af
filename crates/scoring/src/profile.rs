//! What a bank is made of, and what two banks have in common. None of it needs a record.

use crate::baselines::{self, Baselines, Floor, kind_of};
use crate::benchmark::{Benchmark, Workings};
use crate::reading::ReadBy;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use vitalscope_model::{Bank, Provenance, Question};

/// How many of the commonest values a spread names.
const NAMED: usize = 5;

/// How some questions are spread over the values of something.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// How many different values there are.
    pub distinct: usize,
    /// The questions that share their value with another.
    pub repeated: usize,
    /// With the number of questions that have each.
    pub commonest: Vec<(String, usize)>,
}

/// What can be told only of a bank that has its answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answered {
    /// How the gold answers are spread.
    pub answers: Spread,
    /// How many can be worked again from a record.
    pub with_working: usize,
    /// What replies that read no record score.
    pub baselines: Vec<Floor>,
}

/// What a bank is made of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// Which bank, from where.
    pub from: Provenance,
    /// A digest of its questions and answers.
    pub digest: String,
    /// How many it has.
    pub questions: usize,
    /// How many it asks about.
    pub people: usize,
    /// The people of its batch, whether it asks about them or not.
    pub people_published: Option<usize>,
    /// By the benchmark's first facet.
    pub parts: Spread,
    /// By the kind of question.
    pub kinds: Spread,
    /// None where the questions' words are not at hand.
    pub wordings: Option<Spread>,
    /// How many may need a judge.
    pub need_judge: usize,
    /// None where its answers are withheld.
    pub answered: Option<Answered>,
}

/// What two banks have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overlap {
    /// How many ids both have.
    pub shared_ids: usize,
    /// Those of them that name the same question in both banks.
    pub same_questions: usize,
}

impl Spread {
    fn of<'a>(values: impl Iterator<Item = &'a str>) -> Self {
        let mut counts = BTreeMap::<_, usize>::new();
        for value in values.filter(|value| !value.is_empty()) {
            *counts.entry(value).or_default() += 1;
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_cached_key(|(_, count)| Reverse(*count));
        Self {
            distinct: counts.len(),
            repeated: counts
                .iter()
                .map(|(_, count)| count)
                .filter(|count| **count > 1)
                .sum(),
            commonest: counts
                .iter()
                .take(NAMED)
                .map(|(value, count)| ((*value).into(), *count))
                .collect(),
        }
    }
}

impl Profile {
    /// `texts` are the words of each question.
    pub fn new(
        benchmark: &dyn Workings,
        bank: &Bank,
        texts: &[&str],
        people_published: Option<usize>,
    ) -> Self {
        let (about, questions) = (benchmark.about(), &bank.questions);
        let count = |is_counted: &dyn Fn(&Question) -> bool| {
            questions
                .iter()
                .filter(|question| is_counted(question))
                .count()
        };
        let baselines = Baselines::new(benchmark, questions, ReadBy::Official);
        let golds: Vec<_> = questions
            .iter()
            .filter_map(|question| benchmark.gold(question))
            .collect();
        let first_facet = about.facets.first().copied().unwrap_or_default();
        let wordings = Spread::of(texts.iter().map(|text| about.split_instruction(text).0));
        Self {
            from: Provenance::of(bank),
            questions: questions.len(),
            people: Spread::of(questions.iter().map(Question::person)).distinct,
            people_published,
            parts: Spread::of(
                questions
                    .iter()
                    .filter_map(|question| question.facets.get(first_facet)),
            ),
            kinds: Spread::of(questions.iter().map(kind_of)),
            wordings: Some(wordings).filter(|wordings| wordings.distinct > 0),
            need_judge: count(&|question| benchmark.may_need_judge(question)),
            answered: bank.has_answers().then(|| Answered {
                answers: Spread::of(golds.iter().map(String::as_str)),
                with_working: count(&|question| benchmark.has_working(question)),
                baselines: baselines::means(
                    baselines.earned.iter().filter(|earned| !earned.is_empty()),
                ),
            }),
            digest: baselines.digest,
        }
    }
}

impl Overlap {
    /// Compares them id by id.
    pub fn new(benchmark: &dyn Benchmark, first: &Bank, second: &Bank) -> Self {
        let words = |text| benchmark.about().split_instruction(text).0;
        let others: HashMap<_, _> = second
            .questions
            .iter()
            .map(|question| (&question.id, question))
            .collect();
        let (mut shared, mut same) = (HashSet::new(), HashSet::new());
        for question in &first.questions {
            if let Some(other) = others.get(&question.id) {
                shared.insert(&question.id);
                if words(&question.text) == words(&other.text) && question.options == other.options
                {
                    same.insert(&question.id);
                }
            }
        }
        Self {
            shared_ids: shared.len(),
            same_questions: same.len(),
        }
    }
}
