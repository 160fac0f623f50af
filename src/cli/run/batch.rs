//! `vitalscope batch`: a bank's requests as OpenAI batch files, for a provider's service or vLLM.

use super::exam::{self, Exam};
use crate::benchmarks;
use crate::cli::output::{require_free, write_file};
use crate::cli::terminal::{note, print, printable};
use crate::wording::Words;
use serde_json::{Value, json};
use std::path::PathBuf;
use vitalscope_endpoint::{Refusals, request_body};
use vitalscope_message::{Error, Result};
use vitalscope_text::figures::count;
use vitalscope_text::json;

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
}

#[derive(Default)]
struct Part {
    lines: String,
    requests: u32,
}

impl Arguments {
    fn line(&self, exam: &Exam, id: &str, messages: &[Value]) -> String {
        let refusals = Refusals {
            temperature: self.reasoning_model,
            max_tokens: self.reasoning_model,
        };
        let options = exam.settings.request_options(Vec::new());
        let body = request_body(&self.exam.model, messages, &options, refusals);
        let request =
            json!({"custom_id": id, "method": "POST", "url": "/v1/chat/completions", "body": body});
        json::line(request)
    }

    fn has_room(&self, part: &Part, line: &str) -> bool {
        let bytes = (part.lines.len() + line.len()) as u64;
        part.requests < self.max_requests && bytes <= u64::from(self.max_megabytes) * 1_000_000
    }

    fn path(&self, number: usize) -> PathBuf {
        self.out.join(format!("batch-{number}.jsonl"))
    }

    fn write(&self, number: usize, part: &Part) -> Result<()> {
        let path = self.path(number);
        require_free(&path, |_| false)?;
        write_file(&path, part.lines.as_bytes())?;
        print(&printable(&format!("{}\n", path.display()))).map(drop)
    }
}

pub fn write(arguments: &Arguments) -> Result<()> {
    let exam = arguments.exam.open()?;
    let about = benchmarks::about(&exam.bank.id);
    if about.has_tools {
        return Err(Error::input(WORDS.no_batch_with_tools(about.title())));
    }
    // Parts of an earlier, longer batch would be left among the new ones.
    if arguments.path(1).exists() {
        return Err(Error::input(WORDS.batch_exists(arguments.out.display())));
    }
    let (questions, tasks) = (exam.questions()?, exam.tasks(None));
    let (mut part, mut number, mut tokens) = (Part::default(), 1, 0);
    for question in &questions {
        let prompt = pollster::block_on(tasks.prompt(question))?;
        let line = arguments.line(&exam, &question.id, &prompt.messages);
        if part.requests > 0 && !arguments.has_room(&part, &line) {
            arguments.write(number, &std::mem::take(&mut part))?;
            number += 1;
        }
        part.lines += &line;
        part.requests += 1;
        tokens += prompt.tokens;
    }
    arguments.write(number, &part)?;
    note(&WORDS.batch_written(count(questions.len()), count(tokens as usize)));
    Ok(())
}
