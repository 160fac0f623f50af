//! `vitalscope run`: asks a model a bank's questions, and writes each reply as it arrives.

pub mod batch;
mod exam;
mod watch;

use super::paid::{self, Limits};
use pollster::block_on;
use std::cell::RefCell;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use vitalscope_app::asking::Asking;
use vitalscope_app::disk::ledger::Ledger;
use vitalscope_endpoint::{DEFAULT_TIMEOUT_SECONDS, Endpoint};
use vitalscope_machine::host::{Native, paying};
use vitalscope_machine::terminal::note;
use vitalscope_message::{Error, Kind, Result};
use vitalscope_runner::{DEFAULT_MAX_STEPS, Earlier, Provider};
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
    /// With tools: the most calls for one question [default: 30]
    #[arg(long, value_name = "N")]
    max_steps: Option<NonZeroUsize>,
    /// With tools: those that the model gets, between commas, or none [default: all]
    #[arg(long, value_name = "NAMES")]
    tools: Option<String>,
    /// Ask each question this many times
    #[arg(long, value_name = "N", default_value_t = NonZeroU32::MIN)]
    repeats: NonZeroU32,
    /// A further header, whose value is in that environment variable
    #[arg(long, value_name = "NAME=VARIABLE")]
    header: Vec<String>,
    #[command(flatten)]
    limits: Limits,
    /// How many questions to have under way at once [default: 4, or 1 on this machine]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    concurrency: Option<u16>,
    /// How long the server may be silent [default: 180]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<NonZeroU32>,
    /// Send the calls without asking first
    #[arg(long)]
    yes: bool,
}

impl Arguments {
    fn provider(&self) -> Result<Provider> {
        Ok(Provider {
            endpoint: Endpoint {
                url: self.url.clone(),
                model: self.exam.model.clone(),
                key: std::env::var(KEY_VARIABLE).unwrap_or_default(),
                own_headers: paid::headers(&self.header)?,
                concurrency: self.concurrency.and_then(|n| NonZeroUsize::new(n.into())),
                timeout_seconds: self
                    .timeout
                    .map_or(DEFAULT_TIMEOUT_SECONDS, NonZeroU32::get),
                in_browser: false,
            },
            tuning: self.exam.tuning(),
            budget: self.limits.budget(),
        })
    }

    fn confirm(&self, asking: &Asking, earlier: &Earlier) -> Result<()> {
        let driver = &asking.runner.driver;
        driver.resume_from(earlier.spent);
        driver.may_spend()?;
        note(&WORDS.run_plan(&block_on(asking.plan(earlier))?, driver.endpoint()));
        paid::confirm(driver.endpoint(), "--concurrency", self.yes)
    }

    /// Asks what is left. It gives all that the file then holds, and why it stopped early if it did.
    fn ask(&self, asking: &Asking) -> Result<(Earlier, Option<Error>)> {
        let (ledger, earlier) = Ledger::open(&self.out, &asking.runner.register)?;
        let watch = RefCell::new(Watch::new(asking.pending(&earlier)?.len(), &asking.runner));
        let keep = async |row| ledger.append(&row).map(|()| watch.borrow_mut().show(&row));
        let stopped = paying(asking.run(&Native, &earlier, keep)).err();
        watch.into_inner().finish();
        match ledger.tidied() {
            Ok((_, all)) => Ok((all, stopped)),
            Err(error) => Err(stopped.unwrap_or(error)),
        }
    }
}

/// Whether every question has a reply.
pub fn run(arguments: &Arguments) -> Result<bool> {
    let (bank, hub) = arguments.exam.bank()?;
    let mut exam = arguments.exam.exam(bank, &hub)?;
    exam.records = arguments.records.as_deref();
    exam.settings.max_steps = arguments
        .max_steps
        .map_or(DEFAULT_MAX_STEPS, NonZeroUsize::get);
    if let Some(list) = &arguments.tools {
        exam.settings.choose_tools(list);
    }
    let asking = Asking::new(
        exam,
        arguments.provider()?,
        arguments.repeats,
        WORDS.sayer(),
    )?;
    let earlier = Ledger::inspect(&arguments.out, &asking.runner.register)?;
    if !asking.pending(&earlier)?.is_empty() {
        arguments.confirm(&asking, &earlier)?;
    }
    let (all, stopped) = arguments.ask(&asking)?;

    let tally = asking.tally(&all)?;
    note(&WORDS.run_ended(
        arguments.out.display(),
        count(tally.replies),
        count(tally.all),
    ));
    for message in asking.account(&all)? {
        note(&WORDS.say(&message));
    }
    if !asking.pending(&all)?.is_empty() {
        note(WORDS.run_again());
    }
    let was_denied = stopped
        .as_ref()
        .is_some_and(|error| error.kind == Kind::Denied);
    if was_denied && asking.runner.driver.endpoint().key().is_empty() {
        note(&WORDS.no_key_is_set(KEY_VARIABLE));
    }
    stopped.map_or(Ok(tally.replies == tally.all), Err)
}
