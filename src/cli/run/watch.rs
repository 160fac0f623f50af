//! What the terminal shows of a run while it goes on.

use indicatif::ProgressBar;
use vitalscope_app::Notice;
use vitalscope_machine::terminal::{bar, note};
use vitalscope_runner::{Row, Runner};
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;
/// A log has no bar, and gets a line after so many questions.
const LINE_EVERY: usize = 20;

pub struct Watch<'a> {
    runner: &'a Runner,
    bar: ProgressBar,
    all: usize,
    done: usize,
    has_warned: bool,
    replies: usize,
    tool_calls: usize,
}

impl<'a> Watch<'a> {
    pub fn new(all: usize, runner: &'a Runner) -> Self {
        Self {
            runner,
            bar: bar(
                "{wide_bar} {pos}/{len} · {elapsed} · ≈ {eta} · {msg}",
                all as u64,
            ),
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
        let spending = WORDS.tell(self.runner.driver.spending());
        if self.bar.is_hidden() && self.done.is_multiple_of(LINE_EVERY) {
            let (done, all) = (self.done, self.all);
            note(&format!(
                "{} · {spending}",
                WORDS.tell(Notice::AskedSoFar { done, all })
            ));
        }
        self.bar.set_message(spending);
        self.bar.inc(1);
    }

    pub fn finish(self) {
        if self.runner.has_tools() && self.replies > 0 && self.tool_calls == 0 {
            note(WORDS.no_tool_was_called());
        }
    }
}
