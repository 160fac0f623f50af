//! `vitalscope batch`: a bank's requests as OpenAI batch files, for a provider's service or vLLM.

use super::exam;
use std::path::PathBuf;
use vitalscope_app::batch::Batch;
use vitalscope_app::disk::output::{require_free, write_file};
use vitalscope_machine::terminal::{note, print, printable};
use vitalscope_message::{Error, Result};
use vitalscope_text::figures::count;
use vitalscope_words::Words;

const WORDS: Words = Words::ENGLISH;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder to write batch-1.jsonl and the rest into
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    exam: exam::Arguments,
    /// For OpenAI's reasoning models: send no temperature, and name the limit max_completion_tokens
    #[arg(long)]
    reasoning_model: bool,
    /// The largest file that the provider takes
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..))]
    max_megabytes: u32,
    /// The most requests in a file that the provider takes
    #[arg(long, value_name = "N", default_value_t = 50_000, value_parser = clap::value_parser!(u32).range(1..))]
    max_requests: u32,
    /// The most input tokens that the provider queues at once, which depends on your model and tier
    #[arg(long, value_name = "N", default_value_t = 2_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    max_queued_tokens: u64,
}

pub fn write(arguments: &Arguments) -> Result<()> {
    let (bank, hub) = arguments.exam.bank()?;
    let exam = arguments.exam.exam(bank, &hub)?;
    let batch = Batch {
        model: &arguments.exam.model,
        is_reasoning_model: arguments.reasoning_model,
        max_bytes: u64::from(arguments.max_megabytes) * 1_000_000,
        max_requests: arguments.max_requests,
        max_tokens: arguments.max_queued_tokens,
        tuning: arguments.exam.tuning(),
    };
    let mut files = 0;
    let save = |lines: &str| {
        files += 1;
        let path = arguments.out.join(format!("batch-{files}.jsonl"));
        // Parts of an earlier, longer batch would be left among the new ones.
        if files == 1 && path.exists() {
            return Err(Error::input(WORDS.batch_exists(arguments.out.display())));
        }
        require_free(&path, |_| false)?;
        write_file(&path, lines.as_bytes())?;
        print(&printable(&format!("{}\n", path.display()))).map(drop)
    };
    let tokens = pollster::block_on(batch.write(&exam, save))?;
    note(&WORDS.batch_written(count(exam.questions()?.len()), count(tokens as usize)));
    if files > 1 {
        note(&WORDS.batch_in_turn(files, count(arguments.max_queued_tokens as usize)));
    }
    Ok(())
}
