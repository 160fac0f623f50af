//! The published table, as Parquet or as rendered JSONL. Prompts are nearly all of it, so they are
//! read one by one.

use super::parse;
use super::question::question;
use crate::error::WearableQaError;
use serde_json::Value;
use std::ops::Range;
use vitalscope_message::{Result, Size};
use vitalscope_model::Question;
use vitalscope_source::parquet::{Parquet, Ranges, TEXT_ONLY};
use vitalscope_source::{Damage, MAX_LINE_BYTES, Sink};
use vitalscope_text::json;

const PROMPT: &str = "question";
/// A download above this waits for the user's consent.
pub(crate) const UNASKED_BYTES: u64 = 3_000_000;

pub(crate) fn is_question(row: &Value) -> bool {
    !row["id"].is_null() && row["choices"].is_object()
}

pub async fn questions(file: &Parquet, ranges: &dyn Ranges) -> Result<Vec<Question>> {
    let wanted = [
        "id",
        "choices",
        "answer",
        "category",
        "reasoning_group",
        "signal",
        "grounding",
        "rule",
    ];
    let rows = file
        .rows(
            ranges,
            &|path| wanted.contains(&path[0].as_str()),
            TEXT_ONLY,
        )
        .await?;
    if !rows.iter().all(is_question) {
        return Err(Damage::lacks_key("choices").in_file(ranges.name()).into());
    }
    Ok(rows.iter().map(question).collect())
}

pub async fn prompt(
    file: &Parquet,
    ranges: &dyn Ranges,
    row: usize,
    consent: bool,
) -> Result<String> {
    let cell = file.locate(ranges, PROMPT, row).await?;
    if !consent && cell.size() > UNASKED_BYTES && !cell.is_at_hand(ranges).await {
        return Err(WearableQaError::NeedsConsent {
            size: Size(cell.size()),
        }
        .into());
    }
    Ok(json::plain(&cell.read(ranges).await?))
}

/// Indexes a rendered JSONL file as it streams past, keeping where each prompt lies and not the
/// prompt.
#[derive(Default)]
pub struct Lines {
    pub questions: Vec<Question>,
    pub places: Vec<Range<u64>>,
    pending: Vec<u8>,
    offset: u64,
    number: usize,
}

impl Sink for Lines {
    fn feed(&mut self, chunk: &[u8]) -> Result<(), Damage> {
        for piece in chunk.split_inclusive(|byte| *byte == b'\n') {
            self.pending.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                self.end_line()?;
            } else if self.pending.len() > MAX_LINE_BYTES {
                return Err(Damage::lacks_key("choices").at_line(self.number + 1));
            }
        }
        Ok(())
    }
}

impl Lines {
    /// Call once more at the end, for a last line with no line end.
    pub(crate) fn end_line(&mut self) -> Result<(), Damage> {
        let place = self.offset..self.offset + self.pending.len() as u64;
        self.offset = place.end;
        self.number += 1;
        if !self.pending.trim_ascii().is_empty() {
            let row: Value = json::parse(&self.pending)
                .map_err(|error| Damage::of_json_line(&error).at_line(self.number))?;
            if !is_question(&row) {
                return Err(Damage::lacks_key("choices").at_line(self.number));
            }
            let text = parse::stem(json::string(&row[PROMPT]))
                .unwrap_or_default()
                .into();
            self.questions.push(Question {
                text,
                ..question(&row)
            });
            self.places.push(place);
        }
        self.pending.clear();
        Ok(())
    }
}

pub(crate) fn prompt_in_line(line: &[u8]) -> Result<String, Damage> {
    json::parse::<Value>(line)
        .map(|row| json::plain(&row[PROMPT]))
        .map_err(|error| Damage::of_json_line(&error))
}
