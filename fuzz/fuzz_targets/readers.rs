//! Any bytes through every reader, and whatever is read through the scorers.

#![no_main]

use std::io::Write;
use vitalscope_esl::timeline::Parser;
use vitalscope_scoring::Benchmark;
use vitalscope_source::Sink;
use vitalscope_wearableqa::WearableQa;

const BANK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/bank.jsonl");

fn score(bytes: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
    let mut file = tempfile::NamedTempFile::new()?;
    file.write_all(bytes)?;
    let bank = vitalscope::Bank::open(file.path()).or_else(|_| vitalscope::Bank::open(BANK))?;
    let run = vitalscope::Run::open([file.path()])?;
    vitalscope::score(&bank, &run)?.to_json();
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let mut timeline = Parser::default();
    let _ = timeline.feed(bytes).map(|()| timeline.finish());
    let _ = vitalscope_wearableqa::parse::context("id", &text);
    WearableQa.grade(&Default::default(), &text);
    let _ = score(bytes);
});
