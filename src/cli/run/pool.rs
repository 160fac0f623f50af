//! Asks several questions at once. This thread prepares them, and others wait for the model.

use super::ledger::Ledger;
use crate::cli::host::Native;
use crate::cli::terminal::{bar, note};
use crate::wording::Words;
use indicatif::ProgressBar;
use std::sync::{Mutex, Once, OnceLock, PoisonError, mpsc};
use vitalscope_message::{Error, Result};
use vitalscope_model::Question;
use vitalscope_runner::{Budget, Row, Runner, Task, Tasks};

const WORDS: Words = Words::ENGLISH;
/// A log has no bar, and gets a line after so many questions.
const LINE_EVERY: u64 = 50;

struct Pool<'a> {
    runner: &'a Runner,
    budget: Budget,
    ledger: Mutex<&'a mut Ledger>,
    /// Once this is set nothing new starts. What is under way is paid for, and so is let finish.
    stopped: OnceLock<Error>,
    bar: ProgressBar,
    cut_prompt_warning: Once,
}

impl Pool<'_> {
    fn keep(&self, row: &Row) -> Result<()> {
        let mut ledger = self.ledger.lock().unwrap_or_else(PoisonError::into_inner);
        ledger.append(row)?;
        if let Some(error) = &row.error {
            note(&format!("{}: {error}", row.id));
        }
        if row.prompt_seems_cut {
            self.cut_prompt_warning
                .call_once(|| note(WORDS.prompt_seems_cut()));
        }
        self.bar.inc(1);
        if self.bar.is_hidden() && self.bar.position().is_multiple_of(LINE_EVERY) {
            note(&WORDS.asked_so_far(self.bar.position(), self.bar.length().unwrap_or_default()));
        }
        Ok(())
    }

    fn ask(&self, host: &Native, task: &Task) -> Result<()> {
        self.runner.keep_within(self.budget)?;
        self.keep(&pollster::block_on(self.runner.ask(host, task, &|_| ()))?)
    }

    fn work(&self, queue: &Mutex<mpsc::Receiver<Task>>) {
        let host = Native::default();
        let next = || queue.lock().ok()?.recv().ok();
        while let Some(task) = next() {
            if self.stopped.get().is_none()
                && let Err(error) = self.ask(&host, &task)
            {
                self.stopped.get_or_init(|| error);
            }
        }
    }

    fn feed(
        &self,
        mut tasks: Tasks,
        questions: &[&Question],
        queue: mpsc::SyncSender<Task>,
    ) -> Result<()> {
        for question in questions {
            if self.stopped.get().is_some()
                || queue.send(pollster::block_on(tasks.of(question))?).is_err()
            {
                break;
            }
        }
        Ok(())
    }
}

/// Returns the error that stopped it early, if any.
pub fn ask_all(
    runner: &Runner,
    tasks: Tasks,
    questions: &[&Question],
    ledger: &mut Ledger,
    budget: Budget,
) -> Option<Error> {
    let pool = Pool {
        runner,
        budget,

        ledger: Mutex::new(ledger),
        stopped: OnceLock::new(),
        bar: bar(
            "{wide_bar} {pos}/{len} · {elapsed} · ≈ {eta}",
            questions.len() as u64,
        ),
        cut_prompt_warning: Once::new(),
    };
    let (sender, receiver) = mpsc::sync_channel(0);
    let receiver = Mutex::new(receiver);
    let fed = std::thread::scope(|scope| {
        for _ in 0..runner.endpoint().concurrency {
            scope.spawn(|| pool.work(&receiver));
        }
        pool.feed(tasks, questions, sender)
    });
    pool.stopped.into_inner().or(fed.err())
}
