//! Which replies answer which question of a bank.

use super::benchmark::Benchmark;
use super::finder::{Finder, Target};
use super::worth::Worth;
use foldhash::HashMap;
use vitalscope_model::{Bank, Predictions, Question, Reply, Run};

/// Indices into the run's replies.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slot {
    /// One reply, or one for each declared repeat.
    pub counted: Vec<usize>,
    /// Replies with the same id that gave way to a later one, or to a better one.
    pub replaced: Vec<usize>,
}

/// Which of a run's replies answer which questions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matched {
    /// In bank order.
    pub slots: Vec<Slot>,
    /// Replies to no question of this bank.
    pub foreign: Vec<usize>,
    /// Replies placed by their row number, and how many of those had a logged gold that confirmed
    /// it.
    pub(crate) by_row: Vec<usize>,
    /// How many rows were confirmed by the gold that their tool logged.
    pub verified: usize,
    /// Replies whose logged gold is not the bank's.
    pub gold_differs: Vec<usize>,
    /// Whether the row numbers were set aside because of that.
    pub rows_refused: bool,
}

/// None where there is nothing to compare.
fn gold_agrees(benchmark: &dyn Benchmark, question: &Question, reply: &Reply) -> Option<bool> {
    let logged = reply
        .logged_gold
        .as_deref()
        .map(str::trim)
        .filter(|gold| !gold.is_empty())?;
    let gold = benchmark.solution(question)?.answer;
    let option = question
        .options
        .iter()
        .position(|(letter, _)| gold == [letter.to_string()]);
    let is_option = option
        .is_some_and(|index| logged == index.to_string() || logged == question.options[index].1);
    let bare = |text: &str| {
        text.chars()
            .filter(|c| c.is_alphanumeric())
            .collect::<String>()
            .to_lowercase()
    };
    let same_number = gold
        .concat()
        .parse::<f64>()
        .is_ok_and(|number| logged.parse() == Ok(number));
    Some(is_option || same_number || bare(logged) == bare(&gold.concat()))
}

impl Slot {
    /// A request that failed as a whole has no epoch, and is not one more repeat beside those of
    /// its retry.
    fn set_aside_retried(&mut self, replies: &[Reply], worths: &[Worth]) {
        if self
            .counted
            .iter()
            .any(|index| worths[*index] > Worth::Empty)
        {
            let was_retried = |index: &mut usize| {
                replies[*index].epoch.is_none() && worths[*index] == Worth::Failed
            };
            self.replaced
                .extend(self.counted.extract_if(.., was_retried));
        }
    }
}

impl Matched {
    /// Matches by id, or else by row.
    pub fn new(benchmark: &dyn Benchmark, bank: &Bank, predictions: &Predictions) -> Self {
        let replies = &predictions.replies;
        let finder = Finder::new(bank, predictions);
        let mut matched = Self {
            slots: vec![Slot::default(); bank.questions.len()],
            ..Self::default()
        };
        let mut placed = Vec::new();
        for (index, reply) in replies.iter().enumerate() {
            let by_id = finder.by_id(reply);
            let Some(target) = by_id.or_else(|| finder.by_row(reply)) else {
                matched.foreign.push(index);
                continue;
            };
            let agrees = gold_agrees(benchmark, &bank.questions[target.position], reply);
            if agrees == Some(false) {
                matched.gold_differs.push(index);
            }
            if by_id.is_none() {
                matched.by_row.push(index);
                matched.verified += usize::from(agrees == Some(true));
                matched.rows_refused |= agrees == Some(false);
            }
            placed.push((index, target));
        }
        if matched.rows_refused {
            placed.retain(|(index, _)| matched.by_row.binary_search(index).is_err());
        }
        let worths: Vec<_> = replies
            .iter()
            .map(|reply| Worth::of(benchmark, reply))
            .collect();
        matched.fill_slots(placed, &worths);
        for slot in &mut matched.slots {
            slot.set_aside_retried(replies, &worths);
        }
        matched
    }

    /// Each target keeps the last of its best replies.
    fn fill_slots(&mut self, placed: Vec<(usize, Target)>, worths: &[Worth]) {
        let mut taken = HashMap::default();
        for (index, target) in placed {
            let slot = &mut self.slots[target.position];
            let place = *taken.entry(target).or_insert(slot.counted.len());
            match slot.counted.get_mut(place) {
                Some(earlier) if worths[*earlier] > worths[index] => slot.replaced.push(index),
                Some(earlier) => slot.replaced.push(std::mem::replace(earlier, index)),
                None => slot.counted.push(index),
            }
        }
    }

    /// The questions whose reply is missing, failed, empty or unfinished.
    pub fn to_run_again<'a>(&self, benchmark: &dyn Benchmark, run: &'a Run) -> Vec<&'a Question> {
        let is_final =
            |index: &usize| Worth::of(benchmark, &run.predictions.replies[*index]).is_final();
        let questions = run.bank.questions.iter().zip(&self.slots);
        questions
            .filter(|(_, slot)| !slot.counted.iter().any(is_final))
            .map(|(question, _)| question)
            .collect()
    }

    /// How many of the bank's questions have a reply.
    pub fn answered(&self) -> usize {
        self.slots
            .iter()
            .filter(|slot| !slot.counted.is_empty())
            .count()
    }
}
