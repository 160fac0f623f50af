//! Finds the question that a reply is for: by its id or, in a tool's log without ids, by its row.

use foldhash::{HashMap, HashSet};
use vitalscope_model::{Bank, Format, Predictions, Reply};

/// A question, and which of its declared repeats.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    pub position: usize,
    epoch: Option<u32>,
    /// A repeat that only an id's suffix or the order of the rows tells apart.
    round: Option<usize>,
}

pub struct Finder<'a> {
    predictions: &'a Predictions,
    positions: HashMap<&'a str, usize>,
    questions: usize,
    /// Rows stand in only for a file whose ids say nothing, so that the ids of another bank are not
    /// passed off as this one's.
    files_with_ids: HashSet<usize>,
    /// How many times the rows run through the bank.
    rounds: usize,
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

impl<'a> Finder<'a> {
    pub fn new(bank: &'a Bank, predictions: &'a Predictions) -> Self {
        let rows = predictions.replies.iter().filter_map(|reply| reply.row);
        let last_row = rows.max().unwrap_or_default();
        let questions = bank.questions.len();
        let ids = bank.questions.iter().map(|question| question.id.as_str());
        let mut finder = Self {
            predictions,
            positions: ids.zip(0..).collect(),
            questions,
            files_with_ids: HashSet::default(),
            rounds: (last_row / questions.max(1)).saturating_add(1),
        };
        for reply in &predictions.replies {
            // An id that names a user is some bank's, and not a number that a tool gave.
            if finder.by_id(reply).is_some() || reply.id.contains("user") {
                finder.files_with_ids.insert(reply.file);
            }
        }
        finder
    }

    fn format_of(&self, reply: &Reply) -> Format {
        let file = self.predictions.files.get(reply.file);
        file.map(|file| file.format).unwrap_or_default()
    }

    pub fn by_id(&self, reply: &Reply) -> Option<Target> {
        if let Some(position) = self.positions.get(reply.id.as_str()) {
            return Some(Target {
                position: *position,
                epoch: reply.epoch,
                round: None,
            });
        }
        let batches = [
            Format::OpenaiBatch,
            Format::AnthropicBatch,
            Format::GeminiBatch,
        ];
        if !batches.contains(&self.format_of(reply)) {
            return None;
        }
        let (id, round) = split_repeat(&reply.id)?;
        Some(Target {
            position: *self.positions.get(id)?,
            epoch: None,
            round: Some(round as usize),
        })
    }

    pub(crate) fn by_row(&self, reply: &Reply) -> Option<Target> {
        let row = reply.row?;
        if self.questions == 0 || self.files_with_ids.contains(&reply.file) {
            return None;
        }
        let (position, round) = match self.format_of(reply) {
            Format::Opencompass if self.rounds > 1 => {
                (row % self.questions, Some(row / self.questions))
            }
            // Only runs that were stored in format 1 have evalscope's rows without an epoch.
            Format::Evalscope if self.rounds > 1 && reply.epoch.is_none() => {
                (row / self.rounds, Some(row % self.rounds))
            }
            _ => (row, None),
        };
        (position < self.questions).then_some(Target {
            position,
            epoch: reply.epoch,
            round,
        })
    }
}
