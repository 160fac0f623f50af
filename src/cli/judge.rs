//! The judge on the command line. Verdicts go to a file as they arrive, so that a stopped run
//! resumes without cost.

use super::paid::{self, Limits};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use vitalscope_app::disk::verdicts::{self, VerdictFile};
use vitalscope_app::judge::{Judge, Plan, Ruling};
use vitalscope_app::{AppError, Notice};
use vitalscope_endpoint::{Bill, DEFAULT_TIMEOUT_SECONDS, Endpoint, Tuning};
use vitalscope_machine::host::{Native, paying};
use vitalscope_machine::terminal::note;
use vitalscope_message::{Error, Result};
use vitalscope_model::Run;
use vitalscope_runner::Provider;
use vitalscope_scoring::record_verdict;
use vitalscope_text::figures;
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;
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
    /// How many calls to have under way at once [default: 4, or 1 on this machine]
    #[arg(long, value_name = "N")]
    judge_concurrency: Option<NonZeroUsize>,
    /// How long the judge's server may be silent
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIMEOUT_SECONDS, value_parser = clap::value_parser!(u32).range(1..))]
    judge_timeout: u32,
    /// The judge's temperature [default: 0]
    #[arg(long, value_name = "T")]
    judge_temperature: Option<f64>,
    /// A further header, whose value is in that environment variable
    #[arg(long, value_name = "NAME=VARIABLE")]
    judge_header: Vec<String>,
    /// Further fields for each request, as one object
    #[arg(long, value_name = "JSON")]
    judge_extra_body: Option<String>,
    #[command(flatten)]
    limits: Limits,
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
    /// What each verdict has cost, since one budget covers all the runs of a command.
    bills: HashMap<String, Bill>,
}

impl Shortfall {
    /// Tells the user of it. True where there is none.
    pub fn report(self) -> Result<bool> {
        if self.unjudged > 0 {
            note(&WORDS.tell(AppError::JudgeFellShort { n: self.unjudged }));
        }
        self.stopped.map_or(Ok(self.unjudged == 0), Err)
    }
}

impl Options {
    fn confirm(&self, plan: &Plan, endpoint: &Endpoint) -> Result<()> {
        let characters = figures::count(plan.characters);
        let summary = WORDS.judge_plan(plan.calls, &plan.address, &endpoint.model, characters);
        let notes = WORDS.say_all(&plan.notes);
        note(&format!(
            "{summary} {notes}\n{}\n\n{}\n",
            WORDS.judge_sends(),
            plan.sample
        ));
        paid::confirm(endpoint, "--judge-concurrency", self.yes)
    }

    fn judge(&self) -> Result<Option<Judge>> {
        let (Some(url), Some(model)) = (self.judge_url.clone(), self.judge_model.clone()) else {
            return Ok(None);
        };
        let provider = Provider {
            endpoint: Endpoint {
                url,
                model,
                key: std::env::var(KEY_VARIABLE).unwrap_or_default(),
                own_headers: paid::headers(&self.judge_header)?,
                concurrency: self.judge_concurrency,
                timeout_seconds: self.judge_timeout,
                in_browser: false,
            },
            tuning: Tuning {
                temperature: self.judge_temperature,
                extra_body: self.judge_extra_body.clone().unwrap_or_default(),
            },
            budget: self.limits.budget(),
        };
        Judge::new(provider, WORDS.sayer()).map(Some)
    }

    /// Judges a run, unless there is no judge or it could not be used for an earlier run.
    pub fn apply(&self, run: &mut Run, shortfall: &mut Shortfall) -> Result<()> {
        let Some(judge) = self.judge()?.filter(|_| shortfall.stopped.is_none()) else {
            return Ok(());
        };
        let wanted = judge.pending(run).len();
        shortfall
            .bills
            .extend(verdicts::recall(&self.verdicts, run, &judge)?);
        let calls = judge.pending(run);
        if calls.is_empty() {
            return Ok(());
        }
        self.confirm(&judge.plan(&calls, wanted - calls.len())?, judge.endpoint())?;

        let file = VerdictFile::open(&self.verdicts)?;
        // Another judge may have added to the file before it was locked.
        shortfall
            .bills
            .extend(verdicts::recall(&self.verdicts, run, &judge)?);
        judge.driver.resume_from(shortfall.bills.values().sum());
        let calls = judge.pending(run);
        let (all, done) = (calls.len(), Cell::new(0_usize));
        let (run, bills) = (RefCell::new(run), RefCell::new(&mut shortfall.bills));
        let keep = async |ruling: Ruling| {
            let written = file.append(&ruling);
            *bills.borrow_mut().entry(ruling.digest.clone()).or_default() += ruling.bill;
            record_verdict(&mut run.borrow_mut(), ruling.digest, ruling.verdict);
            done.set(done.get() + 1);
            if done.get().is_multiple_of(LINE_EVERY) && done.get() < all {
                show_progress(&judge, done.get(), all);
            }
            written
        };
        shortfall.stopped = paying(judge.ask_all(&Native, calls, keep)).err();
        show_progress(&judge, done.get(), all);
        shortfall.unjudged += judge.pending(&run.borrow()).len();
        Ok(())
    }
}

fn show_progress(judge: &Judge, done: usize, all: usize) {
    let so_far = WORDS.tell(Notice::JudgedSoFar { done, all });
    note(&format!(
        "{so_far} · {}",
        WORDS.tell(judge.driver.spending())
    ));
}
