//! `vitalscope run`: asks a model a bank's questions, and writes each reply as it arrives.

pub mod batch;
mod exam;
mod ledger;
mod pool;

use super::terminal::{confirm, note};
use crate::benchmarks;
use crate::wording::Words;
use ledger::{Earlier, Ledger};
use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use vitalscope_endpoint::{DEFAULT_TIMEOUT_SECONDS, Endpoint};
use vitalscope_message::{Kind, Result};
use vitalscope_model::Bank;
use vitalscope_runner::{Budget, DEFAULT_MAX_STEPS, Runner};
use vitalscope_text::figures::count;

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

/// Says what is worth knowing about the replies that were just added.
fn remark_on(ledger: &Ledger, bank: &Bank) {
    let has_tools = benchmarks::about(&bank.id).has_tools;
    if has_tools && ledger.replies_added > 0 && ledger.tool_calls_added == 0 {
        note(WORDS.no_tool_was_called());
    }
}

/// Whether every question has a reply.
pub fn run(arguments: &Arguments) -> Result<bool> {
    let mut exam = arguments.exam.open()?;
    exam.settings.max_steps = arguments
        .max_steps
        .map_or(DEFAULT_MAX_STEPS, NonZeroUsize::get);
    let tools = benchmarks::runnable(&exam.bank.id).tool_definitions();
    let say = |message: &_| WORDS.say(message);
    let runner = Runner::new(arguments.endpoint(), &exam.bank, &exam.settings, tools, say)?
        .naming_bank(benchmarks::name_asked(&exam.bank, &exam.selection)?);
    let questions = exam.questions()?;
    let earlier = Earlier::read(&arguments.out, runner.label())?;
    let mut pending = questions.clone();
    pending.retain(|question| !earlier.answered.contains(&question.id));

    let mut left = pending.len();
    let mut stopped = None;
    if !pending.is_empty() {
        let budget = Budget {
            limit: arguments.max_total_tokens.map(NonZeroU64::get),
            spent_earlier: earlier.tokens,
        };
        runner.keep_within(budget)?;
        let tasks = exam.tasks(arguments.records.as_deref());
        let plan = pollster::block_on(tasks.plan(&pending))?;
        note(&WORDS.run_plan(&plan, questions.len() - pending.len(), runner.endpoint()));
        confirm(runner.endpoint(), arguments.yes)?;
        let mut ledger = earlier.continued()?;
        stopped = pool::ask_all(&runner, tasks, &pending, &mut ledger, budget);
        left -= ledger.replies_added;
        remark_on(&ledger, &exam.bank);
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
