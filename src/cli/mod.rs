//! The command line. Arguments become checked types here, and every error is printed in one place.

mod check;
mod compare;
mod eee;
mod esl;
mod explain;
mod export;
mod gates;
mod judge;
mod loading;
mod names;
mod pack;
mod paid;
mod run;
mod score;
mod verify;
mod view;
mod wearableqa;

use clap::{CommandFactory, Parser, Subcommand};
use pollster::block_on;
use std::io::Write;
use std::path::PathBuf;

use std::ffi::OsString;
use vitalscope_app::demo;
use vitalscope_machine::hub;
use vitalscope_machine::terminal::{self, note};
use vitalscope_message::{Kind, Result};
use vitalscope_model::BankId;
use vitalscope_model::demo::SEED;
use vitalscope_source::DEFAULT_HUB;
use vitalscope_words::Words;

const AFTER_HELP: &str = "\
Examples:
  vitalscope score run.jsonl
  vitalscope run --questions wearableqa --sample 20 --url http://localhost:11434/v1 --model qwen3 --out run.jsonl
  vitalscope view run.jsonl

Environment:
  HF_ENDPOINT, HF_TOKEN, HF_HUB_OFFLINE  The Hub's address, its token, and whether to use only the cache
  VITALSCOPE_CACHE                       Where downloads are kept
  VITALSCOPE_RAW_URL                     Another address for WearableQA's raw file
  VITALSCOPE_API_KEY                     The key of the model that is run
  VITALSCOPE_JUDGE_KEY                   The key of the judge

Exit status: 0 on success; 1 on a blocking finding, a failed gate, or a missing reply or verdict; 2 on
unreadable input, or a server that cannot be used.";

/// Runs models on ESL-Bench and WearableQA, and scores and checks their predictions.
#[derive(Parser)]
#[command(version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Show each request, retry and cache hit on standard error
    #[arg(short, long, global = true)]
    verbose: bool,
    /// Read the datasets from this pack, and from the Hub only what it lacks [default: VITALSCOPE_PACK]
    #[arg(long, global = true, value_name = "DIR")]
    pack: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Ask a model a bank's questions. The same command resumes a run that stopped
    #[command(after_help = "Examples:
  vitalscope run --questions esl/202604/full-20260324 --sample 50 --url http://localhost:8000/v1 --model qwen3 --out esl.jsonl
  vitalscope run --questions wearableqa --ending direct --url https://api.openai.com/v1 --model gpt-4o --out direct.jsonl")]
    Run(run::Arguments),
    /// Write WearableQA's requests as OpenAI batch files
    #[command(after_help = "Example:
  vitalscope batch --questions wearableqa --model gpt-4o --out requests")]
    Batch(run::batch::Arguments),
    /// Score predictions by the official rules
    #[command(after_help = "Examples:
  vitalscope score run.jsonl
  vitalscope score --questions bank.jsonl shard-1.jsonl shard-2.jsonl --format markdown
  vitalscope score run.jsonl --fail-under 60 --baseline released.jsonl")]
    Score(score::Arguments),
    /// Set two or more runs of one bank side by side
    #[command(after_help = "Examples:
  vitalscope compare baseline.jsonl direct.jsonl no-series.jsonl --format latex
  vitalscope compare series.jsonl chart.jsonl tools.jsonl --by category --format csv")]
    Compare(compare::Arguments),
    /// Find what would go wrong if these predictions were submitted
    #[command(after_help = "Example:
  vitalscope check run.jsonl")]
    Check(loading::Files),
    /// Write the clean file to submit: one id and one answer for each question
    #[command(after_help = "Example:
  vitalscope submission run.jsonl --out submission.jsonl")]
    Submission {
        #[command(flatten)]
        files: loading::Files,
        /// [default: standard output]
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
        /// Restate an answer on a last line where the scorer would miss it. No score is lowered
        #[arg(long)]
        add_answer_lines: bool,
    },
    /// Open the site on this machine, with these runs loaded
    #[command(after_help = "Example:
  vitalscope view baseline.jsonl direct.jsonl")]
    View(view::Arguments),
    /// Name the banks on the Hub, or the banks and the records of one batch
    #[command(after_help = "Examples:
  vitalscope list
  vitalscope list esl/202604")]
    List { batch: Option<String> },
    /// Save a bank or a record, under the paths that the dataset gives its files
    #[command(after_help = "Examples:
  vitalscope download esl/202604/full-20260324 --with-records
  vitalscope download esl/202604/user5022 --out records")]
    Download {
        /// As `vitalscope list` gives it
        #[arg(value_parser = names::parse_name)]
        name: BankId,
        /// Also save the record of each person that the bank asks about
        #[arg(long)]
        with_records: bool,
        #[arg(long, value_name = "DIR", default_value = ".")]
        out: PathBuf,
    },
    /// Write questions, readings, events or exams as a tidy table, or a subset as a bank
    #[command(after_help = "Examples:
  vitalscope export questions --questions esl/202604/full-20260324 --out questions.csv
  vitalscope export readings --record esl/202604/user5022 --out readings.parquet
  vitalscope export bank --questions wearableqa~200-1-category --out sample.jsonl")]
    Export(export::Arguments),
    /// Write ESL-Bench as static files, which the site loads quickly and without the Hub
    #[command(after_help = "Examples:
  vitalscope pack site/pack
  vitalscope pack pack --batch 202604 --person user5022")]
    Pack(pack::Arguments),
    /// Recompute a bank's published answers from a record, step by step
    #[command(after_help = "Example:
  vitalscope explain --questions esl/202604/full-20260324 --record esl/202604/user5022")]
    Explain {
        /// A bank with its answers, as a file or by its name
        #[arg(long, value_name = "BANK")]
        questions: PathBuf,
        /// The folder or the name of one ESL-Bench person. A WearableQA bank holds its own records
        #[arg(long, value_name = "DIR")]
        record: Option<PathBuf>,
        /// Print the workings as JSON
        #[arg(long)]
        json: bool,
    },
    /// Render WearableQA's prompts as JSONL, to standard output
    #[command(after_help = "Example:
  vitalscope prompts WearableQA_raw.json --format csv --ending cot > prompts.jsonl")]
    Prompts(wearableqa::Prompts),
    /// Make fresh people and questions from a seed, as practice data
    #[command(subcommand)]
    Make(Make),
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
    /// Print a script that completes this program's commands in a shell
    #[command(after_help = "Example:
  source <(vitalscope completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
enum Make {
    /// People and questions in ESL-Bench's manner, laid out as its dataset is
    #[command(after_help = "Examples:
  vitalscope make esl practice --seed 7
  vitalscope make esl shard-2 --seed 7 --people 5000 --first-person 5001
  vitalscope make esl edited --seed 7 --first-person 3 --events events.json")]
    Esl(esl::Make),
    /// Questions in WearableQA's manner about its people or your own, in the shape of its raw file
    #[command(after_help = "Examples:
  vitalscope make wearableqa fresh.json --seed 7
  vitalscope make wearableqa twins.json --seed 7 --twins
  vitalscope make wearableqa own.json --seed 7 --from cohort.json")]
    Wearableqa(wearableqa::Make),
}

fn completions(shell: clap_complete::Shell) -> Result<bool> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "vitalscope", &mut script);
    terminal::print(&String::from_utf8_lossy(&script)).map(|_| true)
}

/// Whether all is well.
fn execute(command: Command) -> Result<bool> {
    match command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Batch(arguments) => run::batch::write(&arguments).map(|()| true),
        Command::Score(arguments) => score::score(&arguments),
        Command::Compare(arguments) => compare::compare(&arguments),
        Command::Check(files) => check::check(&files),
        Command::Submission {
            files,
            out,
            add_answer_lines,
        } => check::submission(&files, out.as_deref(), add_answer_lines),
        Command::View(arguments) => view::view(&arguments).map(|()| true),
        Command::List { batch } => block_on(names::list(batch.as_deref())).map(|()| true),
        Command::Download {
            name,
            with_records,
            out,
        } => block_on(names::download(&name, with_records, &out)).map(|()| true),
        Command::Explain {
            questions,
            record,
            json,
        } => explain::explain(&questions, record.as_deref(), json).map(|()| true),
        Command::Prompts(arguments) => arguments.write().map(|()| true),
        Command::Export(arguments) => export::export(&arguments).map(|()| true),
        Command::Pack(arguments) => block_on(pack::pack(arguments)).map(|()| true),
        Command::Make(Make::Esl(arguments)) => arguments.write().map(|()| true),
        Command::Make(Make::Wearableqa(arguments)) => arguments.write().map(|()| true),
        Command::Demo { dir, seed } => demo::write(&dir, seed).map(|()| true),
        Command::Verify { hub, raw } => block_on(verify::verify(hub, raw)),
        Command::Completions { shell } => completions(shell),
    }
}

/// Only our own lines, since the HTTP client's could show a header.
fn start_log() {
    let _ = env_logger::Builder::new()
        .filter_module("vitalscope", log::LevelFilter::Info)
        .format(|out, record| writeln!(out, "{}", terminal::printable(&record.args().to_string())))
        .try_init();
}

/// Gives the exit status. The first argument is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let arguments = Arguments::parse_from(arguments);
    if arguments.verbose {
        start_log();
    }
    match hub::use_pack(arguments.pack).and_then(|()| execute(arguments.command)) {
        Ok(true) => 0,
        Ok(false) => 1,
        Err(error) => {
            let hint = match error.kind {
                Kind::Fields(_) => Words::ENGLISH.field_flags(),
                Kind::Repeats => Words::ENGLISH.repeats_flag(),
                Kind::Network if hub::is_offline() => Words::ENGLISH.hub_is_offline(),
                _ => "",
            };
            let message = Words::ENGLISH.say(&error.message);
            note(format!("vitalscope: {message} {hint}").trim_end());
            2
        }
    }
}
