//! The judge on the command line. Verdicts go to a file as they arrive, so that a stopped run
//! resumes without cost.

use super::host::Native;
use super::output::{first_line, require_free, unwritable};
use super::terminal::{confirm, note};
use crate::judge::{Judge, Plan};
use crate::wording::Words;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, mpsc};
use vitalscope_endpoint::{DEFAULT_TIMEOUT_SECONDS, Endpoint, MAX_CONCURRENCY};
use vitalscope_message::{Error, Result};
use vitalscope_model::{Run, Verdict};
use vitalscope_scoring::judge::Case;
use vitalscope_scoring::record_verdict;
use vitalscope_text::{figures, json};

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
    /// How long to wait for one verdict
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT_SECONDS, value_parser = clap::value_parser!(u32).range(1..))]
    judge_timeout: u32,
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

/// Its first line may have been cut short by an interruption.
fn is_verdicts(path: &Path) -> bool {
    let start = format!(r#"{{"format":{FORMAT},"digest":"#);
    first_line(path).is_some_and(|line| {
        let is_cut = line.starts_with(&start) || start.starts_with(&line) && line.len() > 1;
        is_cut || json::parse::<Line>(line.as_bytes()).is_ok()
    })
}

/// What judging left undone. The report is printed all the same.
#[derive(Default)]
pub struct Shortfall {
    unjudged: usize,
    /// Why it stopped early, if it did.
    stopped: Option<Error>,
}

impl Shortfall {
    /// Tells the user of it. True where there is none.
    pub fn report(self) -> Result<bool> {
        if self.unjudged > 0 {
            note(&Words::ENGLISH.judge_fell_short(self.unjudged));
        }
        self.stopped.map_or(Ok(self.unjudged == 0), Err)
    }
}

impl Options {
    fn confirm(&self, plan: &Plan, endpoint: &Endpoint) -> Result<()> {
        let summary = Words::ENGLISH.judge_plan(
            plan.calls,
            &plan.address,
            &endpoint.model,
            figures::count(plan.characters),
        );
        note(&format!(
            "{summary}\n{}\n\n{}\n",
            Words::ENGLISH.judge_sends(),
            plan.sample
        ));
        confirm(endpoint, self.yes)
    }

    /// Returns the error that stopped it early, if any.
    fn ask_all(
        &self,
        run: &mut Run,
        judge: &Judge,
        calls: Vec<(String, Case)>,
    ) -> Result<Option<Error>> {
        let file = std::fs::OpenOptions::new()
            .create(true)
            .append(true)
            .open(&self.verdicts);
        let mut file = file.map_err(|error| unwritable(&self.verdicts, error))?;
        let total = calls.len();
        let queue = Mutex::new(calls.into_iter());
        let (sender, results) = mpsc::channel();
        let next = || queue.lock().ok()?.next();
        std::thread::scope(|scope| {
            for sender in vec![sender; self.judge_concurrency.clamp(1, MAX_CONCURRENCY)] {
                scope.spawn(move || {
                    let host = Native::default();
                    while let Some((digest, case)) = next() {
                        let verdict = pollster::block_on(judge.ask(&host, &case));
                        // After a fatal failure nothing new starts, and what is under way is let
                        // finish.
                        while verdict.is_err() && next().is_some() {}
                        let _ = sender.send(verdict.map(|verdict| Line {
                            format: FORMAT,
                            digest,
                            verdict,
                        }));
                    }
                });
            }
            let mut stopped = None;
            for (line, done) in results.iter().zip(1..) {
                match line {
                    Ok(line) => {
                        // The line end comes first, so that a line cut short by an interruption
                        // spoils no other.
                        let text = json::line(serde_json::to_string(&line).unwrap_or_default());
                        let written = write!(file, "\n{}", text.trim_end());
                        stopped = stopped
                            .or(written.err().map(|error| unwritable(&self.verdicts, error)));
                        record_verdict(run, line.digest, line.verdict);
                    }
                    Err(error) => stopped = stopped.or(Some(error)),
                }
                if stopped.is_none() && (done % 20 == 0 || done == total) {
                    note(&Words::ENGLISH.judged_so_far(done, total));
                }
            }
            Ok(stopped)
        })
    }

    /// Gives the run what this judge has already said about its replies.
    fn recall(&self, run: &mut Run, judge: &Judge) {
        let wanted: HashSet<_> = judge
            .pending(run)
            .into_iter()
            .map(|(digest, _)| digest)
            .collect();
        let kept = std::fs::read(&self.verdicts).unwrap_or_default();
        for line in kept
            .split(|byte| *byte == b'\n')
            .filter_map(|line| serde_json::from_slice::<Line>(line).ok())
        {
            if judge.gave(&line.verdict) && wanted.contains(&line.digest) {
                record_verdict(run, line.digest, line.verdict);
            }
        }
    }

    /// Judges each run in turn, until the judge cannot be used.
    pub fn apply<'r>(&self, runs: impl IntoIterator<Item = &'r mut Run>) -> Result<Shortfall> {
        let mut all = Shortfall::default();
        for run in runs {
            let own = self.apply_to(run)?;
            all.unjudged += own.unjudged;
            all.stopped = own.stopped;
            if all.stopped.is_some() {
                break;
            }
        }
        Ok(all)
    }

    fn apply_to(&self, run: &mut Run) -> Result<Shortfall> {
        let (Some(url), Some(model)) = (self.judge_url.clone(), self.judge_model.clone()) else {
            return Ok(Shortfall::default());
        };
        require_free(&self.verdicts, is_verdicts)?;
        let judge = Judge::new(
            Endpoint {
                url,
                model,
                key: std::env::var(KEY_VARIABLE).unwrap_or_default(),
                concurrency: self.judge_concurrency,
                timeout_seconds: self.judge_timeout,
                in_browser: false,
            },
            Words::ENGLISH,
        )?;
        let wanted = judge.pending(run).len();
        self.recall(run, &judge);
        let calls = judge.pending(run);
        if calls.is_empty() {
            return Ok(Shortfall::default());
        }
        self.confirm(&judge.plan(&calls, wanted - calls.len())?, judge.endpoint())?;
        let stopped = self.ask_all(run, &judge, calls)?;
        Ok(Shortfall {
            unjudged: judge.pending(run).len(),
            stopped,
        })
    }
}
