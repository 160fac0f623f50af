//! The judge on the command line. Verdicts go to a file as they arrive, so that a stopped run
//! resumes without cost.

use super::host::Native;
use super::terminal::{confirm, note};
use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use vitalscope_app::AppError;
use vitalscope_app::Notice;
use vitalscope_app::disk::verdicts::{self, VerdictFile};
use vitalscope_app::judge::{Judge, Plan};
use vitalscope_endpoint::{DEFAULT_TIMEOUT_SECONDS, Endpoint};
use vitalscope_message::{Error, Result};
use vitalscope_model::Run;
use vitalscope_scoring::record_verdict;
use vitalscope_text::figures;
use vitalscope_words::Words;

const KEY_VARIABLE: &str = "VITALSCOPE_JUDGE_KEY";
/// A line tells of the progress after so many verdicts.
const LINE_EVERY: usize = 20;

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
            note(&Words::ENGLISH.tell(AppError::JudgeFellShort { n: self.unjudged }));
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

    fn endpoint(&self) -> Option<Endpoint> {
        Some(Endpoint {
            url: self.judge_url.clone()?,
            model: self.judge_model.clone()?,
            key: std::env::var(KEY_VARIABLE).unwrap_or_default(),
            concurrency: self.judge_concurrency,
            timeout_seconds: self.judge_timeout,
            in_browser: false,
        })
    }

    /// Judges a run, unless there is no judge or it could not be used for an earlier run.
    pub fn apply(&self, run: &mut Run, shortfall: &mut Shortfall) -> Result<()> {
        let Some(endpoint) = self.endpoint().filter(|_| shortfall.stopped.is_none()) else {
            return Ok(());
        };
        let judge = Judge::new(endpoint, Words::ENGLISH.sayer())?;
        let wanted = judge.pending(run).len();
        verdicts::recall(&self.verdicts, run, &judge)?;
        let calls = judge.pending(run);
        if calls.is_empty() {
            return Ok(());
        }
        self.confirm(&judge.plan(&calls, wanted - calls.len())?, judge.endpoint())?;

        let file = VerdictFile::open(&self.verdicts)?;
        let (run, all, done) = (RefCell::new(run), calls.len(), Cell::new(0_usize));
        let keep = async |digest: String, verdict| {
            let written = file.append(&digest, &verdict);
            record_verdict(&mut run.borrow_mut(), digest, verdict);
            done.set(done.get() + 1);
            if done.get().is_multiple_of(LINE_EVERY) || done.get() == all {
                note(&Words::ENGLISH.tell(Notice::JudgedSoFar {
                    done: done.get(),
                    all,
                }));
            }
            written
        };
        shortfall.stopped =
            pollster::block_on(judge.ask_all(&Native::default(), calls, keep)).err();
        shortfall.unjudged += judge.pending(&run.borrow()).len();
        Ok(())
    }
}
