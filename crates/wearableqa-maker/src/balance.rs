//! Chooses among the candidates, so that no answer is a shortcut and each category has its share.

use crate::candidates::Candidate;
use crate::kinds::kind_of;
use crate::options::OPTIONS;
use std::collections::{BTreeMap, VecDeque};
use vitalscope_dice::Dice;
use vitalscope_text::json;
use vitalscope_wearableqa::made::Category;
use vitalscope_wearableqa::pairs::{self, DEFINITIONAL};

/// No answer is right in more than one of so many of a category's questions.
const ONE_IN: usize = 6;
/// So many of each answer are kept all the same, or a cohort with one relation would show none.
const ALWAYS_KEPT: usize = 3;

/// The keys of the pair that a question is about. Any other number of keys is no pair.
fn keys_of<'a>(candidate: &'a Candidate) -> Vec<&'a str> {
    match candidate.asks.category {
        Category::SignedCorrelation | Category::CrossSignalPrediction => {
            candidate.asks.signals.iter().map(String::as_str).collect()
        }
        Category::StrongestPair => json::list(&candidate.answer)
            .iter()
            .map(json::string)
            .collect(),
        _ => Vec::new(),
    }
}

/// The candidates with one answer.
#[derive(Default)]
struct Pile<'a> {
    definitional: VecDeque<Candidate<'a>>,
    others: VecDeque<Candidate<'a>>,
    taken: usize,
}

/// One category's candidates, an answer at a time, for as long as enough answers have any left. No
/// stretch from the start has more definitional pairs than empirical ones.
fn in_turn<'a>(candidates: Vec<Candidate<'a>>, most: usize, dice: &mut Dice) -> Vec<Candidate<'a>> {
    let mut piles = BTreeMap::<_, Pile>::new();
    for (candidate, nth) in dice.shuffled(candidates).into_iter().zip(0..) {
        let name = match candidate.asks.category {
            // A number is seldom right twice, and its rank is drawn later.
            Category::SignalSummary => (nth % OPTIONS).to_string(),
            _ => candidate.answer.to_string(),
        };
        let pile = piles.entry(name).or_default();
        match pairs::sort_of(&keys_of(&candidate)) {
            Some(DEFINITIONAL) => pile.definitional.push_back(candidate),
            _ => pile.others.push_back(candidate),
        }
    }
    let mut piles = dice.shuffled(piles.into_values());
    let (mut chosen, mut definitional) = (Vec::new(), 0);
    while chosen.len() < most {
        let before = chosen.len();
        for pile in &mut piles {
            let has_room = 2 * definitional < chosen.len();
            let first = pile.definitional.pop_front_if(|_| has_room);
            definitional += usize::from(first.is_some());
            let next = first.or_else(|| pile.others.pop_front());
            pile.taken += usize::from(next.is_some());
            chosen.extend(next);
        }
        let commonest = piles.iter().map(|pile| pile.taken).max().unwrap_or(0);
        if chosen.len() == before || commonest > ALWAYS_KEPT && commonest * ONE_IN > chosen.len() {
            chosen.truncate(before);
            break;
        }
    }
    chosen
}

/// At most so many. A category that falls short of its published share leaves it to the others.
pub fn choose<'a>(
    candidates: impl Iterator<Item = Candidate<'a>>,
    most: usize,
    seed: u64,
) -> Vec<Candidate<'a>> {
    let mut by_category = BTreeMap::<_, Vec<_>>::new();
    for candidate in candidates {
        by_category
            .entry(candidate.asks.category)
            .or_default()
            .push(candidate);
    }
    let mut dice = Dice::new(seed, "balance");
    let mut queue = Vec::new();
    for (category, own) in by_category {
        let turns = (0..).map(|nth| f64::from(nth) / f64::from(kind_of(category).published));
        queue.extend(turns.zip(in_turn(own, most, &mut dice)));
    }
    queue.sort_by(|a, b| a.0.total_cmp(&b.0));
    queue
        .into_iter()
        .take(most)
        .map(|(_, candidate)| candidate)
        .collect()
}
