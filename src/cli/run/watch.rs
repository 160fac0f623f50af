//! What the terminal shows of a run while it goes on.

use crate::cli::terminal::{bar, note};
use indicatif::ProgressBar;
use vitalscope_app::Notice;
use vitalscope_runner::Row;
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;
/// A log has no bar, and gets a line after so many questions.
const LINE_EVERY: usize = 50;

pub struct Watch {
    bar: ProgressBar,
    all: usize,
    done: usize,
    has_warned: bool,
    pub replies: usize,
    pub tool_calls: usize,
}

impl Watch {
    pub fn new(all: usize) -> Self {
        Self {
            bar: bar("{wide_bar} {pos}/{len} · {elapsed} · ≈ {eta}", all as u64),
            all,
            done: 0,
            has_warned: false,
            replies: 0,
            tool_calls: 0,
        }
    }

    pub fn show(&mut self, row: &Row) {
        self.done += 1;
        self.replies += usize::from(row.answer.is_some());
        self.tool_calls += row.tool_calls.len();
        if let Some(error) = &row.error {
            note(&format!("{}: {error}", row.id));
        }
        if row.prompt_seems_cut && !std::mem::replace(&mut self.has_warned, true) {
            note(&WORDS.tell(Notice::PromptSeemsCut));
        }
        self.bar.inc(1);
        if self.bar.is_hidden() && self.done.is_multiple_of(LINE_EVERY) {
            note(&WORDS.tell(Notice::AskedSoFar {
                done: self.done,
                all: self.all,
            }));
        }
    }
}
