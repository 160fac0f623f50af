//! Several runs of one bank side by side. It keeps their scores, and none of their replies.

use crate::{AppError, Scored, benchmarks};
use serde::{Deserialize, Serialize};
use vitalscope_message::Result;
use vitalscope_model::{Bank, Cost, Question};
use vitalscope_scoring::standings::{Scorecard, Standings, identity};
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::{Slice, Summary, subset};

/// A row of the table of runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunLine {
    /// What tells it from the other runs.
    pub id: String,
    /// What it is shown as.
    pub name: String,
    /// When it was first scored, in milliseconds since 1970.
    pub added: f64,
    /// Its totals and slices, with failures as 0.
    pub summary: Summary,
    /// What its replies took.
    pub cost: Cost,
    /// Whether it answers twins of the published questions.
    pub is_on_twins: bool,
    /// This run less the baseline. None for the baseline itself.
    pub difference: Option<Figure>,
}

impl RunLine {
    /// Its score on the questions that have one value of a facet.
    pub fn slice(&self, facet: &str, value: &str) -> Option<&Slice> {
        let is_wanted =
            |slice: &&Slice| matches!(&slice.filter[..], [own] if own.0 == facet && own.1 == value);
        self.summary.slices.iter().find(is_wanted)
    }
}

/// One run of a [`Field`].
pub struct Entrant {
    /// What tells it from the others.
    pub id: String,
    /// What it is shown as.
    pub name: String,
    /// When it was first scored, in milliseconds since 1970.
    pub added: f64,
    /// Its scores.
    pub card: Scorecard,
}

/// A file of twins can have any name, so it is known by the question that its first one names.
fn are_twins_of(twins: &Bank, originals: &Bank) -> bool {
    let original = twins.questions.first().and_then(Question::original);
    original.is_some_and(|[id, _]| originals.questions.iter().any(|question| question.id == id))
}

/// Runs on different subsets of a bank are set against each other on what they share.
#[derive(Default)]
pub struct Field {
    /// Its questions are the table's.
    pub bank: Bank,
    /// In the table's order.
    pub entrants: Vec<Entrant>,
}

impl Field {
    /// Takes the first run's bank as its own, and refuses a later run of any other. Twins stand
    /// with their originals, whose bank the table then has.
    pub fn admit(&mut self, bank: &Bank) -> Result<()> {
        if self.entrants.is_empty() {
            self.bank = bank.clone();
        }
        let family = |bank: &Bank| subset::whole(&benchmarks::original(&bank.id));
        let are_paired = are_twins_of(bank, &self.bank) || are_twins_of(&self.bank, bank);
        if family(bank) != family(&self.bank) && !are_paired {
            let [a, b] = [&self.bank.id, &bank.id].map(benchmarks::name_of);
            return Err(AppError::DifferentBanks { a, b }.into());
        }
        if self.bank.is_of_twins() && !bank.is_of_twins() {
            self.bank = bank.clone();
        }
        Scored::require_answers(benchmarks::about(&bank.id), bank)
    }

    /// Each run's score on each question.
    pub fn standings(&self) -> Standings<'_> {
        let (benchmark, questions) = (benchmarks::of(&self.bank.id), &self.bank.questions);
        let golds = questions.iter().map(|question| {
            let [_, gold] = identity(benchmark, question);
            gold
        });
        let cards = self.entrants.iter().map(|entrant| &entrant.card);
        Standings::new(questions, &Vec::from_iter(golds), &Vec::from_iter(cards))
    }

    /// A line for each run, with its difference from the baseline if there is one.
    pub fn lines(&self, baseline: Option<usize>) -> Vec<RunLine> {
        let differences = match baseline {
            Some(baseline) => self.standings().against(baseline),
            None => vec![None; self.entrants.len()],
        };
        let line = |(entrant, difference): (&Entrant, _)| RunLine {
            id: entrant.id.clone(),
            name: entrant.name.clone(),
            added: entrant.added,
            summary: entrant.card.summary.clone(),
            cost: entrant.card.cost,
            is_on_twins: entrant.card.is_on_twins,
            difference,
        };
        self.entrants.iter().zip(differences).map(line).collect()
    }

    /// The places of the two runs with the highest totals. None with fewer than two.
    pub fn leaders(&self) -> Option<[usize; 2]> {
        let totals = self
            .entrants
            .iter()
            .map(|entrant| entrant.card.summary.total.score);
        let mut ranked: Vec<_> = totals
            .enumerate()
            .filter_map(|(place, total)| Some((place, total?)))
            .collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        Some(ranked.first_chunk::<2>()?.map(|(place, _)| place))
    }
}
