//! The command line. Arguments become checked types here, and every error is printed in one place.

pub mod demo;
mod explain;
mod host;
mod judge;
mod prompts;
mod score;
mod terminal;
mod verify;

use crate::wording::Words;
use clap::{Parser, Subcommand};
use std::path::PathBuf;
use std::process::ExitCode;
use terminal::note;
use vitalscope_message::{Kind, Result};
use vitalscope_model::demo::SEED;
use vitalscope_source::DEFAULT_HUB;
use vitalscope_wearableqa::prompt::{self, Ending, Layout};

/// Scores and checks predictions on ESL-Bench and WearableQA.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 on success, 1 on a blocking finding or a missing verdict, 2 on unreadable input or a judge that cannot be used."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Score predictions by the official rules
    Score {
        #[command(flatten)]
        files: score::Files,
        /// Print the whole report as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        judge: judge::Options,
    },
    /// Find what would go wrong if these predictions were submitted
    Check {
        #[command(flatten)]
        files: score::Files,
    },
    /// Recompute a bank's published answers from a record, step by step
    Explain {
        /// A bank with its answers
        #[arg(long, value_name = "BANK")]
        questions: PathBuf,
        /// The folder of one ESL-Bench person. A WearableQA bank holds its own records
        #[arg(long, value_name = "DIR")]
        record: Option<PathBuf>,
        /// Print the workings as JSON
        #[arg(long)]
        json: bool,
    },
    /// Render WearableQA's prompts as JSONL, to standard output
    Prompts {
        /// The authors' WearableQA_raw.json
        raw: PathBuf,
        #[arg(long, value_enum, default_value_t)]
        format: Layout,
        /// The instruction to end each prompt with
        #[arg(long, value_enum, default_value_t)]
        ending: Ending,
        /// Keep only questions with this group, signal, grounding, category or person
        #[arg(long, value_name = "FACET=VALUE", value_parser = prompts::parse_filter)]
        only: Vec<(String, String)>,
    },
    /// Write made-up data for both benchmarks, laid out as the Hub is
    Demo {
        dir: PathBuf,
        #[arg(long, default_value_t = SEED)]
        seed: u64,
    },
    /// Check this program's assumptions about the datasets against a Hub (downloads up to about 200
    /// MB)
    Verify {
        #[arg(long, value_name = "URL", default_value = DEFAULT_HUB)]
        hub: String,
        /// The address of WearableQA's raw file [default: the authors']
        #[arg(long, value_name = "URL")]
        raw: Option<String>,
    },
}

/// Whether all is well.
fn execute(command: Command) -> Result<bool> {
    match command {
        Command::Score { files, json, judge } => score::score(&files, json, &judge),
        Command::Check { files } => score::check(&files),
        Command::Explain {
            questions,
            record,
            json,
        } => explain::explain(&questions, record.as_deref(), json).map(|()| true),
        Command::Prompts {
            raw,
            format,
            ending,
            only,
        } => prompts::write(&raw, format, ending, &only).map(|()| true),
        Command::Demo { dir, seed } => demo::write(&dir, seed).map(|()| true),
        Command::Verify { hub, raw } => pollster::block_on(verify::verify(hub, raw)),
    }
}

pub fn run() -> ExitCode {
    match execute(Arguments::parse().command) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            let hint = match error.kind {
                Kind::Fields(_) => Words::ENGLISH.field_flags(),
                Kind::Repeats => Words::ENGLISH.repeats_flag(),
                _ => "",
            };
            let message = Words::ENGLISH.say(&error.message);
            note(format!("vitalscope: {message} {hint}").trim_end());
            ExitCode::from(2)
        }
    }
}
