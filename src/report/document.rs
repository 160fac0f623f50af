//! The JSON report, and the stored form of a run. Both are public contracts: `docs/formats.md` describes them.
//!
//! A report holds its whole run, so opening one again needs no network, and scores it by the current rules.

use super::{Graded, Item, Slice, Summary, Total};
use crate::benchmark::Benchmark;
use crate::error::{Error, Result};
use crate::grading::preflight::Finding;
use crate::grading::{Reading, Status};
use crate::model::Run;
use crate::{json, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io::{self, Write};

pub const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Read<'a> {
    score: Option<f64>,
    read: Option<&'a str>,
    rule: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    unsure: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    id: &'a str,
    status: Status,
    #[serde(flatten)]
    official: Read<'a>,
    careful: Read<'a>,
}

#[derive(Serialize)]
struct SliceLine<'a> {
    filter: BTreeMap<&'a str, &'a str>,
    score: Option<f64>,
    n: usize,
    interval: Option<(f64, f64)>,
}

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    benchmark: Benchmark,
    total: &'a Total,
    slices: Vec<SliceLine<'a>>,
    findings: &'a [Finding],
    items: Vec<Line<'a>>,
    run: &'a Run,
}

#[derive(Serialize, Deserialize)]
struct Stored<R> {
    format: u32,
    run: R,
}

fn line<'a>(id: &'a str, item: &'a Item) -> Line<'a> {
    let last = item.last_grade();
    let read = |score, reading: Option<&'a Reading>| Read {
        score,
        read: reading.and_then(|reading| reading.read.as_deref()),
        rule: reading.map_or(text::rule_missing(), |reading| &reading.rule),
        unsure: reading.is_some_and(|reading| reading.unsure),
    };
    let official = read(item.score, last.map(|g| &g.official));
    let careful = read(item.careful, last.map(|g| &g.careful));
    Line { id, status: item.status, official, careful }
}

fn slice_line(slice: &Slice) -> SliceLine<'_> {
    let filter = slice.filter.iter().map(|(facet, value)| (&**facet, &**value)).collect();
    SliceLine { filter, score: slice.figure.mean, n: slice.figure.n, interval: slice.figure.interval }
}

pub fn write_report(
    to: impl Write,
    run: &Run,
    graded: &Graded,
    summary: &Summary,
    findings: &[Finding],
) -> io::Result<()> {
    let report = Report {
        format: FORMAT,
        benchmark: run.bank.id.benchmark,
        total: &summary.total,
        slices: summary.slices.iter().map(slice_line).collect(),
        findings,
        items: run.bank.questions.iter().zip(&graded.items).map(|(question, item)| line(&question.id, item)).collect(),
        run,
    };
    Ok(serde_json::to_writer(to, &report)?)
}

pub fn report(run: &Run, graded: &Graded, summary: &Summary, findings: &[Finding]) -> String {
    let mut bytes = Vec::new();
    // Writing to memory cannot fail.
    let _ = write_report(&mut bytes, run, graded, summary, findings);
    String::from_utf8(bytes).unwrap_or_default()
}

pub fn stored(run: &Run) -> Vec<u8> {
    serde_json::to_vec(&Stored { format: FORMAT, run }).unwrap_or_default()
}

/// Whether a file that starts with these bytes is one of our reports, as written or indented since.
pub fn is_report(start: &[u8]) -> bool {
    let bare: Vec<u8> = json::without_bom(start).iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    bare.starts_with(b"{\"format\":")
        && memchr::memmem::find(&bare, b"\"benchmark\":").is_some()
        && memchr::memmem::find(&bare, b"\"total\":").is_some()
}

/// Opens a report or a stored run.
pub fn open(name: &str, bytes: &[u8]) -> Result<Run> {
    let unreadable = |error| Error::input(text::bad_json(name, error));
    let version: Stored<serde::de::IgnoredAny> = json::parse(bytes).map_err(unreadable)?;
    if version.format > FORMAT {
        return Err(Error::input(text::newer_format(name, version.format)));
    }
    json::parse::<Stored<Run>>(bytes).map(|stored| stored.run).map_err(unreadable)
}
