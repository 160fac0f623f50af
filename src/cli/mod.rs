//! The command line. Arguments become checked types here, and every error is printed in one place.

mod host;
mod judge;
mod score;
mod verify;

use crate::demo::SEED;
use crate::error::{Error, Kind, Result};
use crate::source::DEFAULT_HUB;
use crate::wearableqa::ABOUT;
use crate::wearableqa::prompt::{self, Ending, Layout};
use crate::wearableqa::raw::Raw;
use crate::{parallel, text};
use clap::{Parser, Subcommand};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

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
        #[arg(long, value_name = "FACET=VALUE", value_parser = parse_filter)]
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

fn parse_filter(filter: &str) -> Result<(String, String), String> {
    let facets = ABOUT.facets;
    let known = filter
        .split_once('=')
        .filter(|(facet, _)| facets.contains(facet));
    known
        .map(|(facet, value)| (facet.into(), value.into()))
        .ok_or_else(|| text::bad_filter(facets.join(", ")))
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    let bytes = std::fs::read(path)
        .map_err(|error| Error::input(text::cannot_read(path.display(), error)))?;
    crate::source::refuse_lfs_pointer(&path.display().to_string(), &bytes)?;
    Ok(bytes)
}

/// Whether anyone is still reading. A closed pipe, as after `| head`, is no error.
fn print_with(write: impl FnOnce(&mut BufWriter<StdoutLock>) -> io::Result<()>) -> Result<bool> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::input(text::cannot_write("stdout", error)))
        }
        written => Ok(written.is_ok()),
    }
}

fn print(output: &str) -> Result<bool> {
    print_with(|out| out.write_all(output.as_bytes()))
}

/// Text from a file must not steer the terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

fn prompts(path: &Path, layout: Layout, ending: Ending, only: &[(String, String)]) -> Result<()> {
    /// About 6 MB of prompts.
    const AT_A_TIME: usize = 64;
    let unreadable = |detail| Error::input(text::not_the_raw_file(path.display(), detail));
    let raw = Raw::read(&read_file(path)?).map_err(unreadable)?;
    let mut questions: Vec<_> = raw.questions().into_iter().enumerate().collect();
    questions.retain(|(_, question)| {
        only.iter()
            .all(|(facet, value)| question.facets.get(facet) == Some(value))
    });
    for questions in questions.chunks(AT_A_TIME) {
        let lines = parallel::map(questions, |(index, question)| {
            let mut rendered = prompt::render(&raw.entry(*index)?, layout);
            ending.add_to(&mut rendered);
            Ok(prompt::line(question, &rendered, layout))
        });
        for line in lines {
            if !print(&line.map_err(unreadable)?)? {
                return Ok(());
            }
        }
    }
    Ok(())
}

fn demo(folder: &Path, seed: u64) -> Result<()> {
    for (path, bytes) in crate::demo::generate(seed)? {
        let path = folder.join(path);
        let written = std::fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| std::fs::write(&path, bytes));
        written.map_err(|error| Error::input(text::cannot_write(path.display(), error)))?;
    }
    Ok(())
}

/// Whether all is well.
fn execute(command: Command) -> Result<bool> {
    match command {
        Command::Score { files, json, judge } => score::score(&files, json, &judge),
        Command::Check { files } => score::check(&files),
        Command::Prompts {
            raw,
            format,
            ending,
            only,
        } => prompts(&raw, format, ending, &only).map(|()| true),
        Command::Demo { dir, seed } => demo(&dir, seed).map(|()| true),
        Command::Verify { hub, raw } => pollster::block_on(verify::verify(hub, raw)),
    }
}

pub fn run() -> ExitCode {
    match execute(Arguments::parse().command) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            let hint = match error.kind {
                Kind::Fields(_) => text::field_flags(),
                Kind::Repeats => text::repeats_flag(),
                _ => "",
            };
            note(format!("vitalscope: {error} {hint}").trim_end());
            ExitCode::from(2)
        }
    }
}
