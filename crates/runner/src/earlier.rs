//! What a run has done so far, and so what is left to ask.

use crate::Row;
use crate::settings::is_raised;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use vitalscope_endpoint::Bill;

/// What has come of one repeat of one question.
#[derive(Clone, Copy)]
struct Standing {
    has_reply: bool,
    is_cut_off: bool,
    max_tokens: Option<u32>,
    /// Its place among all the tries.
    tried: usize,
}

/// How far some questions have come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// How many replies are wanted.
    pub all: usize,
    /// How many there are, with those that were cut off in their text.
    pub replies: usize,
    /// How many reached the limit on tokens, with text or without.
    pub cut_off: usize,
}

/// The sum of a run's rows.
#[derive(Default)]
pub struct Earlier {
    standings: HashMap<(String, u32), Standing>,
    rows: usize,
    /// For every row, failed or not.
    pub spent: Bill,
}

impl Earlier {
    /// From its rows, oldest first.
    pub fn of<'a>(rows: impl IntoIterator<Item = &'a Row>) -> Self {
        let mut earlier = Self::default();
        for row in rows {
            earlier.add(row);
        }
        earlier
    }

    fn add(&mut self, row: &Row) {
        self.spent += row.bill();
        self.rows += 1;
        let standing = Standing {
            has_reply: row.answer.is_some(),
            is_cut_off: row.is_cut_off(),
            max_tokens: row.label.max_tokens(),
            tried: self.rows,
        };
        let known = self.standings.entry(row.key()).or_insert(standing);
        if standing.has_reply || !known.has_reply {
            *known = standing;
        }
    }

    fn standing(&self, id: &str, repeat: u32) -> Option<&Standing> {
        self.standings.get(&(id.into(), repeat))
    }

    /// None where it need not be asked under this limit. Otherwise its place in the queue: the
    /// untried come first, and then those that were tried longest ago.
    pub fn turn(&self, id: &str, repeat: u32, max_tokens: Option<u32>) -> Option<usize> {
        match self.standing(id, repeat) {
            None => Some(0),
            Some(own) if own.is_cut_off => {
                is_raised(own.max_tokens, max_tokens).then_some(own.tried)
            }
            Some(own) => (!own.has_reply).then_some(own.tried),
        }
    }

    /// Over these repeats of these questions.
    pub fn tally<'a>(&self, wanted: impl IntoIterator<Item = (&'a str, u32)>) -> Tally {
        let mut tally = Tally::default();
        for (id, repeat) in wanted {
            tally.all += 1;
            if let Some(standing) = self.standing(id, repeat) {
                tally.replies += usize::from(standing.has_reply);
                tally.cut_off += usize::from(standing.is_cut_off);
            }
        }
        tally
    }
}
