//! Two runs on the same questions, compared item by item.

use super::item::Graded;
use super::paired::{Paired, shared_items};
use super::power::Noise;
use super::reading::{ReadBy, SAME, Status};
use super::statistics::{Figure, mcnemar};
use super::summary::grouped;
use serde::{Deserialize, Serialize};
use vitalscope_message::messages;
use vitalscope_model::measure::mean;
use vitalscope_model::{Provenance, Question, Run};
use vitalscope_text::figures;

/// Two runs on one slice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// Empty for the total.
    pub filter: Vec<(String, String)>,
    /// The first's mean.
    pub first: Option<f64>,
    /// The second's mean.
    pub second: Option<f64>,
    /// The first less the second.
    pub paired: Figure,
}

/// Two runs on the questions that both answered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    /// The first's and the second's.
    pub names: [String; 2],
    /// Which bank, from where.
    pub source: Provenance,
    /// Over all of those.
    pub total: Difference,
    /// Over each slice.
    pub slices: Vec<Difference>,
    /// Questions that only one run, or neither, has a score for.
    pub left_out: usize,
    /// Whether any score in it needs a judge.
    pub estimate: bool,
    /// Only where every score is 0 or 1.
    pub mcnemar: Option<f64>,
    /// The id and both scores of each item on which they differ.
    pub flips: Vec<(String, f64, f64)>,
    /// The reading that the scores are by.
    pub reading: ReadBy,
    /// The first less the second by the other reading.
    pub(crate) by_other_reading: f64,
    /// How much their difference varies.
    pub noise: Option<Noise>,
    /// The first's sum of scores less the second's, with missing replies as 0.
    lead_over_all: f64,
}

type Shared<'a> = (&'a Question, f64, f64);

pub(crate) fn difference(filter: Vec<(String, String)>, shared: &[Shared]) -> Difference {
    let (first, second): (Vec<_>, Vec<_>) = shared.iter().map(|(_, a, b)| (*a, *b)).unzip();

    Difference {
        filter,
        first: mean(&first),
        second: mean(&second),
        paired: Paired(shared.into()).difference(1),
    }
}

/// Only questions that both were asked count, and a failed request as 0.
/// None if the runs answer different questions.
pub fn compare(
    (first, first_graded): (&Run, &Graded),
    (second, second_graded): (&Run, &Graded),
    reading: ReadBy,
) -> Option<Comparison> {
    let benchmark = first_graded.benchmark;
    let about = benchmark.about();
    let gold = |question| benchmark.solution(question).map(|solution| solution.answer);
    let mut shared = Vec::<Shared>::new();
    let mut estimate = false;
    let mut lead_over_all = 0.0;
    let mut by_other_reading = Vec::new();
    for [(question, a), (other, b)] in shared_items((first, first_graded), (second, second_graded))
    {
        // One id names different questions in different banks.
        if question.gold != other.gold && gold(question) != gold(other) {
            return None;
        }
        let both = |reading| a.score_or_failure(reading).zip(b.score_or_failure(reading));
        lead_over_all += both(reading).map_or(0.0, |(a, b)| a - b);
        if let Some(scores) = both(reading).filter(|_| a.status.min(b.status) != Status::Missing) {
            shared.push((question, scores.0, scores.1));
            let others = both(reading.other());
            by_other_reading.extend(others.map(|(a, b)| a - b));
            estimate |= a.status.max(b.status) == Status::Estimated;
        }
    }
    if shared.is_empty() {
        return None;
    }
    let facets = about
        .facets
        .iter()
        .filter(|facet| !["person", "kind"].contains(facet));
    let groups = facets.flat_map(|facet| grouped(about, &shared, |row| row.0, &[facet]));
    let flips: Vec<_> = shared
        .iter()
        .filter(|(_, a, b)| (a - b).abs() > SAME)
        .map(|(q, a, b)| (q.id.clone(), *a, *b))
        .collect();
    let wins = flips.iter().filter(|(_, a, b)| a > b).count();
    let is_binary = shared
        .iter()
        .all(|(_, a, b)| a.fract() == 0.0 && b.fract() == 0.0);
    Some(Comparison {
        names: [first.name.clone(), second.name.clone()],
        source: Provenance::of(&first.bank),
        total: difference(Vec::new(), &shared),
        slices: groups
            .map(|(filter, rows)| difference(filter, &rows))
            .collect(),
        left_out: first
            .bank
            .questions
            .len()
            .max(second.bank.questions.len())
            .saturating_sub(shared.len()),
        estimate,
        mcnemar: is_binary.then(|| mcnemar(wins as u64, (flips.len() - wins) as u64)),
        flips,
        reading,
        by_other_reading: mean(&by_other_reading).unwrap_or_default(),
        noise: Paired(shared).noise(),
        lead_over_all,
    })
}

messages! {
    /// Whether one run is really ahead of another.
    pub enum Conclusion {
        Same = "compare-same",
        Real { run: String, points: String } = "compare-real",
        Chance { run: String, points: String } = "compare-chance",
        InPart { run: String, points: String } = "compare-in-part",
        OnePerson { run: String, points: String } = "compare-one-person",
    }
}

impl Comparison {
    /// The run that the other reading puts ahead, and by how much, if this one does not.
    pub fn other_winner(&self) -> Option<(&str, f64)> {
        let (own, other) = (self.total.paired.mean?, self.by_other_reading);
        let disagree = other.abs() > SAME && own * other.signum() <= SAME;
        disagree.then(|| (self.names[usize::from(other < 0.0)].as_str(), other.abs()))
    }

    /// Whether the difference is real.
    pub fn conclusion(&self) -> Conclusion {
        if self.flips.is_empty() {
            return Conclusion::Same;
        }
        let paired = &self.total.paired;
        let difference = paired.mean.unwrap_or_default();
        let run = self.names[usize::from(difference < 0.0)].clone();
        let points = figures::points(difference.abs());
        if difference * self.lead_over_all < -SAME {
            Conclusion::InPart { run, points }
        } else if paired.is_real() {
            Conclusion::Real { run, points }
        } else if paired.people > 1 {
            Conclusion::Chance { run, points }
        } else {
            Conclusion::OnePerson { run, points }
        }
    }
}
