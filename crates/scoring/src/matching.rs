//! Which replies answer which question of a bank.

use super::benchmark::Benchmark;
use foldhash::{HashMap, HashSet};
use vitalscope_model::{Bank, Flaw, Format, Predictions, Question, Reply, Run};

/// Indices into the run's replies.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slot {
    /// One reply, or one for each declared repeat.
    pub counted: Vec<usize>,
    /// Replies with the same id that gave way to a later one, or to a better one.
    pub replaced: Vec<usize>,
}

/// What a reply is good for. Of two with one id, the later counts unless it is worth less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    Failed,
    Empty,
    Usable,
}

impl Worth {
    pub fn of(benchmark: &dyn Benchmark, reply: &Reply) -> Self {
        if reply.flaw == Some(Flaw::Failed) || benchmark.is_failure(&reply.text) {
            Self::Failed
        } else if reply.text.trim().is_empty() {
            Self::Empty
        } else {
            Self::Usable
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Matched {
    /// In bank order.
    pub slots: Vec<Slot>,
    /// Replies to no question of this bank.
    pub foreign: Vec<usize>,
    /// Replies placed by their row number, and how many of those had a logged gold that confirmed
    /// it.
    pub by_row: Vec<usize>,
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

/// Batch services want unique ids, so repeats carry a suffix. Real ids end in `_3` too, so a bare
/// `_n` is none.
fn split_repeat(id: &str) -> Option<(&str, u32)> {
    let stem = id.trim_end_matches(|c: char| c.is_ascii_digit());
    let marks = [
        "__", "#", "-", "_epoch_", "_epoch", "-epoch-", "_rep", "-rep", "_run", "-run", "_r", "-r",
    ];
    let base = marks
        .iter()
        .filter_map(|mark| stem.strip_suffix(mark))
        .min_by_key(|base| base.len())?;
    Some((base, id[stem.len()..].parse().ok()?))
}

impl Matched {
    pub fn new(benchmark: &dyn Benchmark, bank: &Bank, predictions: &Predictions) -> Self {
        let size = bank.questions.len();
        let replies = &predictions.replies;
        let positions: HashMap<&str, usize> = bank
            .questions
            .iter()
            .map(|q| q.id.as_str())
            .zip(0..)
            .collect();
        let format = |reply: &Reply| {
            predictions
                .files
                .get(reply.file)
                .map(|file| file.format)
                .unwrap_or_default()
        };
        let by_id = |reply: &Reply| {
            let is_batch = matches!(
                format(reply),
                Format::OpenaiBatch | Format::AnthropicBatch | Format::GeminiBatch
            );
            let repeat = || split_repeat(&reply.id).filter(|_| is_batch);
            let exact = positions
                .get(reply.id.as_str())
                .map(|position| (*position, reply.epoch));
            exact.or_else(|| {
                repeat().and_then(|(id, n)| {
                    Some((*positions.get(id)?, Some(n.saturating_add(1 << 16))))
                })
            })
        };
        // Rows stand in only for a file whose ids say nothing: ids of another bank must not be
        // passed off as this one's.
        let has_ids = |reply: &Reply| by_id(reply).is_some() || reply.id.contains("user");
        let files_with_ids: HashSet<_> = replies
            .iter()
            .filter(|r| has_ids(r))
            .map(|r| r.file)
            .collect();
        let last_row = replies
            .iter()
            .filter_map(|reply| reply.row)
            .max()
            .unwrap_or_default();
        let repeats = (last_row / size.max(1)).saturating_add(1);
        let by_row = |reply: &Reply| {
            let row = reply
                .row
                .filter(|_| size > 0 && !files_with_ids.contains(&reply.file))?;
            let nth = |n: usize| {
                Some(
                    (n as u32)
                        .wrapping_shl(16)
                        .wrapping_add(reply.epoch.unwrap_or_default()),
                )
            };
            match format(reply) {
                Format::Opencompass if repeats > 1 => Some((row % size, nth(row / size))),
                // Only runs that were stored in format 1 have evalscope's rows without an epoch.
                Format::Evalscope if repeats > 1 && reply.epoch.is_none() => {
                    Some((row / repeats, nth(row % repeats)))
                }
                _ => (row < size).then_some((row, reply.epoch)),
            }
        };

        let mut matched = Self {
            slots: vec![Slot::default(); size],
            ..Self::default()
        };
        let mut placed = Vec::new();
        for (index, reply) in replies.iter().enumerate() {
            let named = by_id(reply);
            let Some((position, epoch)) = named.or_else(|| by_row(reply)) else {
                matched.foreign.push(index);
                continue;
            };
            let agrees = gold_agrees(benchmark, &bank.questions[position], reply);
            matched
                .gold_differs
                .extend((agrees == Some(false)).then_some(index));
            if named.is_none() {
                matched.by_row.push(index);
                matched.verified += usize::from(agrees == Some(true));
                matched.rows_refused |= agrees == Some(false);
            }
            placed.push((index, position, epoch, named.is_none()));
        }
        let worth = |index: usize| Worth::of(benchmark, &replies[index]);
        let mut taken = HashMap::default();
        for (index, position, epoch, _) in placed
            .into_iter()
            .filter(|(.., by_row)| !(*by_row && matched.rows_refused))
        {
            let slot = &mut matched.slots[position];
            let place = *taken.entry((position, epoch)).or_insert(slot.counted.len());
            match slot.counted.get_mut(place) {
                Some(earlier) if worth(*earlier) > worth(index) => slot.replaced.push(index),
                Some(earlier) => slot.replaced.push(std::mem::replace(earlier, index)),
                None => slot.counted.push(index),
            }
        }
        // A request that failed as a whole has no epoch, and is not one more repeat beside those of
        // its retry.
        for slot in &mut matched.slots {
            if slot.counted.len() > 1
                && slot
                    .counted
                    .iter()
                    .any(|index| worth(*index) == Worth::Usable)
            {
                let was_retried = |index: &mut usize| {
                    replies[*index].epoch.is_none() && worth(*index) == Worth::Failed
                };
                slot.replaced
                    .extend(slot.counted.extract_if(.., was_retried));
            }
        }
        matched
    }

    /// The questions with no usable reply: those that are missing, failed or empty.
    pub fn to_run_again<'a>(&self, benchmark: &dyn Benchmark, run: &'a Run) -> Vec<&'a Question> {
        let is_usable =
            |index: &usize| Worth::of(benchmark, &run.predictions.replies[*index]) == Worth::Usable;
        let questions = run.bank.questions.iter().zip(&self.slots);
        questions
            .filter(|(_, slot)| !slot.counted.iter().any(is_usable))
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
