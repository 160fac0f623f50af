//! Several runs of one bank side by side.

use crate::compare::{Difference, difference};
use crate::item::Graded;
use crate::paired::Paired;
use crate::power::Noise;
use crate::reading::{ReadBy, SAME};
use crate::statistics::Figure;
use crate::summary::{Summary, grouped};
use crate::{About, Benchmark, subset};
use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use vitalscope_model::{Cost, Question, Run};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Answered {
    id: String,
    gold: String,
    score: f64,
}

/// A question's id and gold, by which runs are paired. A twin has those of its original.
pub fn identity(benchmark: &dyn Benchmark, question: &Question) -> [String; 2] {
    match question.original() {
        Some(original) => original.map(String::from),
        None => [
            question.id.clone(),
            benchmark.gold(question).unwrap_or_default(),
        ],
    }
}

/// All that a table needs of a run. It is a small part of the run, and so is quick to keep and load.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scorecard {
    /// Its totals and slices, with failures as 0.
    pub summary: Summary,
    /// What its replies took.
    pub cost: Cost,
    /// The name of its whole bank.
    pub bank: String,
    /// Whether it answers twins of other questions.
    #[serde(default)]
    pub is_on_twins: bool,
    /// The model that gave its replies. Empty if they name none, or several.
    pub model: String,
    /// How our own runner asked it. Empty for anyone else's run.
    pub settings: BTreeMap<String, String>,
    answers: Vec<Answered>,
}

impl Scorecard {
    /// A failure counts as 0, so that no run wins on the few questions that it answered.
    pub fn new(run: &Run, graded: &Graded, reading: ReadBy) -> Self {
        let graded = graded.clone().with_failures_as_zero().read_by(reading, run);
        let mut answers = Vec::new();
        for (question, item) in run.bank.questions.iter().zip(&graded.items) {
            if let Some(score) = item.score_if_answered() {
                let [id, gold] = identity(graded.benchmark, question);
                answers.push(Answered { id, gold, score });
            }
        }
        let setting =
            |(name, values): (&str, BTreeSet<_>)| (name.into(), Vec::from_iter(values).join(", "));
        Self {
            summary: Summary::new(run, &graded),
            is_on_twins: run.bank.is_of_twins(),
            cost: Cost::of(run.predictions.traces()),
            bank: subset::whole(&run.bank.id).name,
            model: run.predictions.model().unwrap_or_default().into(),
            settings: run
                .predictions
                .settings()
                .into_iter()
                .map(setting)
                .collect(),
            answers,
        }
    }
}

/// Each run's score on each question of one bank.
pub struct Standings<'a> {
    questions: &'a [Question],
    /// By run, and then by question. None where the run has no reply or no score.
    pub scores: Vec<Vec<Option<f64>>>,
}

impl<'a> Standings<'a> {
    /// `golds` has one answer for each question. A run that was scored against another, in another
    /// copy of the bank, has no score there.
    pub fn new(questions: &'a [Question], golds: &[String], cards: &[&Scorecard]) -> Self {
        let aligned = |card: &&Scorecard| {
            let answers = card.answers.iter();
            let by_id: HashMap<_, _> = answers.map(|answer| (answer.id.as_str(), answer)).collect();
            let score = |(question, gold): (&Question, &String)| {
                let answer = by_id.get(question.original_id())?;
                (answer.gold == *gold).then_some(answer.score)
            };
            questions.iter().zip(golds).map(score).collect()
        };
        Self {
            questions,
            scores: cards.iter().map(aligned).collect(),
        }
    }

    /// On the questions that both answered.
    fn paired(&self, run: usize, other: usize) -> Paired<'a> {
        let scores = self.scores[run].iter().zip(&self.scores[other]);
        let pair = |(question, (own, other)): (_, (&Option<f64>, &Option<f64>))| {
            Some((question, (*own)?, (*other)?))
        };
        Paired(self.questions.iter().zip(scores).filter_map(pair).collect())
    }

    /// How much two runs' difference varies, and on how many questions that was measured.
    pub fn noise(&self, [run, other]: [usize; 2]) -> Option<(Noise, usize)> {
        let paired = self.paired(run, other);
        Some((paired.noise()?, paired.0.len()))
    }

    /// Each run less the baseline, with intervals that all hold together 95 times in 100.
    pub fn against(&self, baseline: usize) -> Vec<Option<Figure>> {
        let runs = self.scores.len();
        let paired =
            |run| (run != baseline).then(|| self.paired(run, baseline).difference(runs - 1));
        (0..runs).map(paired).collect()
    }

    /// A run less a baseline: on all the questions, and then on each value of a facet.
    pub fn by_slice(
        &self,
        about: &About,
        [run, baseline]: [usize; 2],
        facet: Option<&str>,
    ) -> Vec<Difference> {
        let shared = self.paired(run, baseline).0;
        let groups = facet
            .into_iter()
            .flat_map(|facet| grouped(about, &shared, |row| row.0, &[facet]));
        let slices = groups.map(|(filter, rows)| difference(filter, &rows));
        [difference(Vec::new(), &shared)]
            .into_iter()
            .chain(slices)
            .collect()
    }

    /// The best run less the next. The two were picked by their scores, so the interval allows for
    /// every pair that could have been.
    pub fn lead(&self, [best, next]: [usize; 2]) -> Figure {
        let runs = self.scores.len();
        self.paired(best, next).difference(runs * (runs - 1) / 2)
    }

    /// How the runs that answered a question stand on it, as addresses name that.
    pub fn agreement(&self, question: usize) -> Vec<&'static str> {
        let scores: Vec<_> = self.scores.iter().filter_map(|run| run[question]).collect();
        let is_right = |score: &f64| *score > 1.0 - SAME;
        let mut names = Vec::new();
        if scores.iter().any(|score| (score - scores[0]).abs() > SAME) {
            names.push("differ");
        }
        match scores.iter().filter(|score| is_right(score)).count() {
            _ if scores.is_empty() => {}
            0 => names.push("all-fail"),
            right if right == scores.len() => names.push("all-right"),
            _ => {}
        }
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fastrand::Rng;

    fn questions(count: usize) -> Vec<Question> {
        let question = |n: usize| {
            let mut question = Question {
                id: n.to_string(),
                ..Question::default()
            };
            question.facets.add("person", &(n % 20).to_string());
            question
        };
        (0..count).map(question).collect()
    }

    fn random<'a>(questions: &'a [Question], accuracies: &[f64], rng: &mut Rng) -> Standings<'a> {
        let mut run = |accuracy: f64| {
            let scores = questions
                .iter()
                .map(|_| Some(f64::from(rng.f64() < accuracy)));
            scores.collect()
        };
        let scores = accuracies.iter().map(|accuracy| run(*accuracy)).collect();
        Standings { questions, scores }
    }

    #[test]
    fn among_equal_runs_hardly_any_table_calls_a_difference_real() {
        let (questions, mut rng) = (questions(200), Rng::with_seed(1));
        let (mut corrected, mut uncorrected) = (0, 0);
        for _ in 0..200 {
            let standings = random(&questions, &[0.5; 11], &mut rng);
            corrected += usize::from(standings.against(0).iter().flatten().any(Figure::is_real));
            uncorrected +=
                usize::from((1..11).any(|run| standings.paired(run, 0).difference(1).is_real()));
        }
        assert!(
            corrected <= 14 && uncorrected > 35,
            "{corrected} {uncorrected}"
        );
    }

    #[test]
    fn a_run_that_is_better_is_told_from_the_rest() {
        let questions = questions(1000);
        let standings = random(&questions, &[0.5, 0.5, 0.7], &mut Rng::with_seed(1));
        let real: Vec<_> = standings
            .against(0)
            .iter()
            .map(|paired| paired.as_ref().map(Figure::is_real))
            .collect();
        assert_eq!(real, [None, Some(false), Some(true)]);
        assert!(standings.lead([2, 0]).is_real() && !standings.lead([1, 0]).is_real());
    }

    #[test]
    fn only_answers_to_the_same_gold_stand_side_by_side() {
        let card = |answers: &[(usize, &str, f64)]| {
            let answered = |(id, gold, score): &(usize, &str, f64)| Answered {
                id: id.to_string(),
                gold: (*gold).into(),
                score: *score,
            };
            Scorecard {
                summary: Summary::default(),
                cost: Cost::default(),
                bank: String::new(),
                is_on_twins: false,
                model: String::new(),
                settings: BTreeMap::new(),
                answers: answers.iter().map(answered).collect(),
            }
        };
        let first = card(&[(0, "A", 1.0), (1, "A", 0.0), (2, "A", 1.0)]);
        let second = card(&[(2, "B", 0.0), (1, "A", 0.0), (0, "A", 0.0)]);
        let questions = questions(4);
        let standings = Standings::new(&questions, &vec!["A".into(); 4], &[&first, &second]);
        assert_eq!(standings.scores[1], [Some(0.0), Some(0.0), None, None]);
        let agreements = [0, 1, 2, 3].map(|question| standings.agreement(question).join(" "));
        assert_eq!(agreements, ["differ", "all-fail", "all-right", ""]);
    }
}
