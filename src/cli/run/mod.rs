//! `vitalscope run`: asks a model a bank's questions, and writes each reply as it arrives.

pub mod batch;
mod exam;
mod watch;

use super::host::Native;
use super::terminal::{confirm, note};
use pollster::block_on;
use std::cell::RefCell;
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use vitalscope_app::asking::Asking;
use vitalscope_app::benchmarks;
use vitalscope_app::disk::ledger::Found;
use vitalscope_endpoint::{DEFAULT_TIMEOUT_SECONDS, Endpoint};
use vitalscope_message::{Kind, Result};
use vitalscope_runner::DEFAULT_MAX_STEPS;
use vitalscope_text::figures::count;
use vitalscope_words::Words;
use watch::Watch;

const WORDS: Words = Words::ENGLISH;
const KEY_VARIABLE: &str = "VITALSCOPE_API_KEY";

#[derive(clap::Args)]
pub struct Arguments {
    /// An OpenAI-compatible endpoint, such as http://localhost:11434/v1. Its key, if it needs one,
    /// is read from VITALSCOPE_API_KEY
    #[arg(long)]
    url: String,
    /// The predictions to write, or to resume
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    exam: exam::Arguments,
    /// ESL-Bench: a folder that holds a folder for each person [default: from the Hub]
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// ESL-Bench: the most calls for one question [default: 30]
    #[arg(long, value_name = "N")]
    max_steps: Option<NonZeroUsize>,
    /// Start no further question once the run has used this many tokens
    #[arg(long, value_name = "N")]
    max_total_tokens: Option<NonZeroU64>,
    /// How many questions to have under way at once
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=256))]
    concurrency: u16,
    /// How long to wait for one call [default: 180]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<NonZeroU32>,
    /// Send the calls without asking first
    #[arg(long)]
    yes: bool,
}

impl Arguments {
    fn endpoint(&self) -> Endpoint {
        Endpoint {
            url: self.url.clone(),
            model: self.exam.model.clone(),
            key: std::env::var(KEY_VARIABLE).unwrap_or_default(),
            concurrency: self.concurrency.into(),
            timeout_seconds: self
                .timeout
                .map_or(DEFAULT_TIMEOUT_SECONDS, NonZeroU32::get),
            in_browser: false,
        }
    }
}

/// Whether every question has a reply.
pub fn run(arguments: &Arguments) -> Result<bool> {
    let (bank, hub) = arguments.exam.bank()?;
    let has_tools = benchmarks::about(&bank.id).has_tools;
    let mut exam = arguments.exam.exam(bank, &hub)?;
    exam.records = arguments.records.as_deref();
    exam.settings.max_steps = arguments
        .max_steps
        .map_or(DEFAULT_MAX_STEPS, NonZeroUsize::get);
    let budget = arguments.max_total_tokens.map(NonZeroU64::get);
    let asking = Asking::new(exam, arguments.endpoint(), budget, WORDS.sayer())?;
    let (runner, questions) = (&asking.runner, asking.exam.questions()?);
    let mut found = Found::read(&arguments.out, runner.label())?;
    let earlier = std::mem::take(&mut found.earlier);

    let mut left = asking.pending(&earlier)?.len();
    let mut stopped = None;
    if left > 0 {
        asking.keep_within_budget(&earlier)?;
        let plan = block_on(asking.plan(&earlier))?;
        note(&WORDS.run_plan(&plan.plan, plan.known, runner.endpoint()));
        confirm(runner.endpoint(), arguments.yes)?;
        let (ledger, watch) = (found.continued()?, RefCell::new(Watch::new(left)));
        let keep = async |row| ledger.append(&row).map(|()| watch.borrow_mut().show(&row));
        stopped = block_on(asking.run(&Native::default(), &earlier, keep)).err();
        let watch = watch.into_inner();
        left -= watch.replies;
        if has_tools && watch.replies > 0 && watch.tool_calls == 0 {
            note(WORDS.no_tool_was_called());
        }
    }

    let (answered, all) = (count(questions.len() - left), count(questions.len()));
    note(&WORDS.run_ended(arguments.out.display(), answered, all));
    if left > 0 {
        note(WORDS.run_again());
    }
    let was_denied = stopped
        .as_ref()
        .is_some_and(|error| error.kind == Kind::Denied);
    if was_denied && runner.endpoint().key().is_empty() {
        note(&WORDS.no_key_is_set(KEY_VARIABLE));
    }
    stopped.map_or(Ok(left == 0), Err)
}
