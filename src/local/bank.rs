//! A local questions file of either benchmark, recognised by its content.

use crate::benchmark::Benchmark;
use crate::error::{Error, Result};
use crate::model::{Bank, BankId, Question};
use crate::predictions::Input;
use crate::source::parquet::{self, Local, Parquet};
use crate::wearableqa::raw::Raw;
use crate::wearableqa::table;
use crate::{esl, json, text};
use serde::de::IgnoredAny;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};

/// The keys of the first JSON value.
fn first_keys(start: &[u8]) -> HashMap<String, IgnoredAny> {
    let start = json::without_bom(start);
    json::value_length(start)
        .and_then(|length| json::parse(&start[..length]).ok())
        .unwrap_or_default()
}

fn from_text(name: &str, mut reader: impl BufRead) -> Result<(Benchmark, Vec<Question>)> {
    let unreadable = |error| Error::input(text::cannot_read(name, error));
    let not_a_bank = |detail| Error::input(text::not_a_bank(name, detail));
    let mut bytes = Vec::new();
    reader.read_until(b'\n', &mut bytes).map_err(unreadable)?;
    crate::source::refuse_lfs_pointer(name, &bytes)?;
    let mut keys = first_keys(&bytes);
    if keys.contains_key("choices") {
        let mut lines = table::Lines::default();
        while !bytes.is_empty() {
            lines.feed(&bytes).map_err(not_a_bank)?;
            bytes.clear();
            reader
                .by_ref()
                .take(1 << 20)
                .read_to_end(&mut bytes)
                .map_err(unreadable)?;
        }
        lines.end_line().map_err(not_a_bank)?;
        return Ok((Benchmark::WearableQa, lines.questions));
    }
    reader.read_to_end(&mut bytes).map_err(unreadable)?;
    if keys.is_empty() {
        keys = first_keys(&bytes);
    }
    let read = if keys.contains_key("mcqs") {
        Raw::read(&bytes).map(|raw| (Benchmark::WearableQa, raw.questions()))
    } else if keys.contains_key("evaluation_queries") {
        esl::bank::read_per_person(&bytes, None).map(|q| (Benchmark::Esl, q))
    } else {
        esl::bank::read_lines(&bytes).map(|questions| (Benchmark::Esl, questions))
    };
    read.map_err(not_a_bank)
}

pub fn read(Input { name, size, reader }: Input) -> Result<Bank> {
    let mut reader = BufReader::new(reader);
    let (benchmark, questions) = if reader
        .fill_buf()
        .is_ok_and(|start| start.starts_with(parquet::MAGIC))
    {
        let file = Local::new(&name, size, reader);
        (
            Benchmark::WearableQa,
            pollster::block_on(async {
                table::questions(&Parquet::open(&file).await?, &file).await
            })?,
        )
    } else {
        from_text(&name, reader)?
    };
    if questions.is_empty() {
        return Err(Error::input(text::not_a_bank(&name, text::no_questions())));
    }
    let id = BankId {
        benchmark,
        batch: String::new(),
        name: esl::manifest::bank_name(&name).into(),
    };
    Ok(Bank {
        id,
        questions,
        ..Bank::default()
    })
}
