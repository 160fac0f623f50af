//! The judge on the command line. Verdicts go to a file as they arrive, so that a stopped run resumes without cost.

use super::host::Native;
use super::note;
use crate::error::{Error, Result};
use crate::grading::judge::{self, Case, Endpoint};
use crate::model::{Run, Verdict};
use crate::service::Plan;
use crate::text;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};

const KEY_VARIABLE: &str = "VITALSCOPE_JUDGE_KEY";
const FORMAT: u32 = 1;

#[derive(clap::Args)]
#[command(next_help_heading = "Judge (off by default; a key is read from VITALSCOPE_JUDGE_KEY)")]
pub struct Options {
    /// An OpenAI-compatible endpoint, such as http://localhost:11434/v1
    #[arg(long, value_name = "URL", requires = "judge_model")]
    judge_url: Option<String>,
    #[arg(long, value_name = "NAME", requires = "judge_url")]
    judge_model: Option<String>,
    /// How many calls to have under way at once
    #[arg(long, value_name = "N", default_value_t = 4)]
    judge_concurrency: usize,
    /// Where verdicts are kept, so that none is paid for twice
    #[arg(long, value_name = "FILE", default_value = "vitalscope-verdicts.jsonl")]
    verdicts: PathBuf,
    /// Send the calls without asking first
    #[arg(long)]
    yes: bool,
}

#[derive(Serialize, Deserialize)]
struct Line {
    format: u32,
    digest: String,
    verdict: Verdict,
}

impl Options {
    fn confirm(&self, plan: &Plan, endpoint: &Endpoint) -> Result<()> {
        let summary = text::judge_plan(plan.calls, &plan.address, &endpoint.model, text::count(plan.characters));
        note(&format!("{summary}\n{}\n\n{}\n", text::judge_sends(), plan.sample));
        let asked = || {
            note(text::judge_confirm());
            std::io::stdin()
                .lines()
                .next()
                .is_some_and(|line| line.is_ok_and(|line| line.trim().eq_ignore_ascii_case("y")))
        };
        if self.yes || std::io::stdin().is_terminal() && asked() {
            Ok(())
        } else {
            Err(Error::input(text::judge_needs_yes()))
        }
    }

    fn ask_all(&self, run: &mut Run, endpoint: &Endpoint, calls: Vec<(String, Case)>) -> Result<()> {
        let unwritable = |error| Error::input(text::cannot_write(self.verdicts.display(), error));
        let mut file =
            std::fs::OpenOptions::new().create(true).append(true).open(&self.verdicts).map_err(unwritable)?;
        let total = calls.len();
        let queue = Mutex::new(calls);
        let (sender, results) = mpsc::channel();
        let next = || queue.lock().ok()?.pop();
        std::thread::scope(|scope| {
            for sender in vec![sender; endpoint.concurrency.clamp(1, judge::MAX_CONCURRENCY)] {
                scope.spawn(move || {
                    let host = Native::default();
                    while let Some((digest, case)) = next() {
                        let verdict = pollster::block_on(judge::ask(&host, endpoint, &case));
                        // After a failure nothing new starts, and what is under way is let finish.
                        while verdict.is_err() && next().is_some() {}
                        let _ = sender.send(verdict.map(|verdict| Line { format: FORMAT, digest, verdict }));
                    }
                });
            }
            let mut outcome = Ok(());
            for (line, done) in results.iter().zip(1..) {
                // The line end comes first, so that a line cut short by an interruption spoils no other.
                let keep = |line: Line| {
                    write!(file, "\n{}", serde_json::to_string(&line).unwrap_or_default())
                        .map(|()| line)
                        .map_err(unwritable)
                };
                match line.and_then(keep) {
                    Ok(line) => drop(run.verdicts.insert(line.digest, line.verdict)),
                    Err(error) => outcome = outcome.and(Err(error)),
                }
                if done % 20 == 0 || done == total {
                    note(&text::judged_so_far(done, total));
                }
            }
            outcome
        })
    }

    pub fn apply(&self, run: &mut Run) -> Result<()> {
        let (Some(url), Some(model)) = (self.judge_url.clone(), self.judge_model.clone()) else { return Ok(()) };
        let endpoint = Endpoint {
            url,
            model,
            key: std::env::var(KEY_VARIABLE).unwrap_or_default(),
            concurrency: self.judge_concurrency,
        };
        let wanted: HashSet<_> = judge::pending(run).into_iter().map(|(digest, _)| digest).collect();
        let kept = std::fs::read(&self.verdicts).unwrap_or_default();
        let kept = kept.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice::<Line>(line).ok());
        let is_wanted = |line: &Line| {
            line.verdict.score.is_some() && line.verdict.model == endpoint.model.trim() && wanted.contains(&line.digest)
        };
        run.verdicts.extend(kept.filter(is_wanted).map(|line| (line.digest, line.verdict)));
        let calls = judge::pending(run);
        let plan = Plan::new(&endpoint, &calls, wanted.len() - calls.len())?;
        if calls.is_empty() {
            return Ok(());
        }
        self.confirm(&plan, &endpoint)?;
        self.ask_all(run, &endpoint, calls)
    }
}
