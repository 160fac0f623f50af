//! The JSON report, and the stored form of a run. Both are public contracts: `docs/formats.md`
//! describes them.
//!
//! A report holds its whole run, so opening one again needs no network, and scores it by the
//! current rules.

use crate::AppError;
use crate::{Citation, Scored, Voice, WordedFinding, benchmarks};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::io::{self, BufReader, Read as _};
use vitalscope_message::{Error, Result, Say};
use vitalscope_model::{FileNote, Run};
use vitalscope_predictions::ReadError;
use vitalscope_scoring::account::Loss;
use vitalscope_scoring::baselines::Floor;
use vitalscope_scoring::repeats::Repeats;
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::{Graded, Item, Reading, Rule, Slice, Status, Total, digest};
use vitalscope_text::json;

/// The version of reports and stored runs.
pub const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Read<'a> {
    score: Option<f64>,
    read: Option<&'a str>,
    rule: String,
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
    estimate: bool,
    floor: Option<Floor>,
}

/// A variant of the questions, less the plain one.
#[derive(Serialize)]
struct VariantLine<'a> {
    variant: &'a str,
    difference: Option<f64>,
    n: usize,
    interval: Option<(f64, f64)>,
}

#[derive(Serialize)]
struct TotalLine<'a> {
    #[serde(flatten)]
    total: &'a Total,
    /// The 95% sampling interval of the score.
    interval: Option<(f64, f64)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failures_as_zero: Option<f64>,
}

#[derive(Serialize)]
struct FigureLine {
    score: Option<f64>,
    n: usize,
    interval: Option<(f64, f64)>,
}

#[derive(Serialize)]
struct RepeatsLine {
    most: usize,
    agreement: FigureLine,
    majority: FigureLine,
}

/// What the total is worth.
#[derive(Serialize)]
struct Worth {
    floor: Option<Floor>,
    careful: Option<f64>,
    lucky: f64,
    rests_on_luck: bool,
    questions: usize,
    answered: usize,
    of_answered: Option<f64>,
}

/// Which fields of a file were read.
#[derive(Serialize)]
struct FileLine<'a> {
    name: &'a str,
    id_field: &'a str,
    answer_field: &'a str,
}

#[derive(Serialize)]
struct Report<'a> {
    format: u32,
    benchmark: &'a str,
    /// Whether the bank is of our own making.
    practice: bool,
    total: TotalLine<'a>,
    lost: Vec<Loss>,
    baselines: &'a [Floor],
    worth: Worth,
    citation: Citation,
    judges: &'a [String],
    files: Vec<FileLine<'a>>,
    slices: Vec<SliceLine<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variants: Vec<VariantLine<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<RepeatsLine>,
    findings: &'a [WordedFinding],
    items: Vec<Line<'a>>,
    run: &'a Run,
}

#[derive(Serialize, Deserialize)]
struct Stored<R> {
    format: u32,
    run: R,
}

fn line<'a>(id: &'a str, item: &'a Item, say: Say) -> Line<'a> {
    let last = item.last_grade();
    let read = |score, reading: Option<&'a Reading>| Read {
        score,
        read: reading.and_then(|reading| reading.read.as_deref()),
        rule: match reading {
            Some(reading) => Vec::from_iter(reading.rules.iter().map(say)).join(" "),
            None => say(&Rule::Missing.into()),
        },
        unsure: reading.is_some_and(|reading| reading.unsure),
    };
    let official = read(item.score, last.map(|g| &g.official));
    let careful = read(item.careful, last.map(|g| &g.careful));
    Line {
        id,
        status: item.status,
        official,
        careful,
    }
}

fn slice_line(slice: &Slice) -> SliceLine<'_> {
    let filter = slice
        .filter
        .iter()
        .map(|(facet, value)| (&**facet, &**value))
        .collect();
    SliceLine {
        filter,
        score: slice.figure.mean,
        n: slice.figure.n,
        interval: slice.figure.interval,
        estimate: slice.estimate,
        floor: slice.figure.floor,
    }
}

fn variant_line((variant, figure): &(String, Figure)) -> VariantLine<'_> {
    VariantLine {
        variant,
        difference: figure.mean,
        n: figure.n,
        interval: figure.interval,
    }
}

fn repeats_line(repeats: &Repeats) -> RepeatsLine {
    let line = |figure: &Figure| FigureLine {
        score: figure.mean,
        n: figure.n,
        interval: figure.interval,
    };
    RepeatsLine {
        most: repeats.most,
        agreement: line(&repeats.agreement),
        majority: line(&repeats.majority),
    }
}

fn file_line(file: &FileNote) -> FileLine<'_> {
    FileLine {
        name: &file.name,
        id_field: &file.id_field,
        answer_field: &file.answer_field,
    }
}

pub(super) fn write(scored: &Scored, voice: &dyn Voice) -> Result<String> {
    let Scored {
        run,
        graded,
        summary,
        ..
    } = scored;
    let findings = &voice.findings(scored, &scored.findings());
    let report = Report {
        format: FORMAT,
        benchmark: &run.bank.id.benchmark,
        practice: run.bank.is_made(),
        total: TotalLine {
            total: &summary.total,
            interval: summary.overall.interval,
            failures_as_zero: summary.failures_as_zero.mean,
        },
        lost: scored.account(),
        baselines: &summary.baselines,
        worth: Worth {
            floor: summary.overall.floor,
            careful: summary.careful.mean,
            lucky: summary.lucky.0,
            rests_on_luck: summary.rests_on_luck(),
            questions: summary.questions,
            answered: summary.answered,
            of_answered: summary.of_answered.mean,
        },
        citation: voice.citation(scored),
        judges: &summary.judges,
        files: run.predictions.files.iter().map(file_line).collect(),
        slices: summary.slices.iter().map(slice_line).collect(),
        variants: summary.variants.iter().map(variant_line).collect(),
        repeats: summary.repeats.as_ref().map(repeats_line),
        findings,
        items: run
            .bank
            .questions
            .iter()
            .zip(&graded.items)
            .map(|(question, item)| line(&question.id, item, voice.sayer()))
            .collect(),
        run,
    };
    serde_json::to_string(&report).map_err(Error::internal)
}

/// A run as a browser stores it.
pub fn stored(run: &Run) -> Result<Vec<u8>> {
    serde_json::to_vec(&Stored {
        format: FORMAT,
        run,
    })
    .map_err(Error::internal)
}

/// Whether the file is one of our reports, as written or as saved again with other spacing or its
/// keys sorted.
pub fn is_report(file: &mut dyn io::Read) -> bool {
    const KEYS: [&str; 14] = [
        "format",
        "benchmark",
        "practice",
        "total",
        "lost",
        "baselines",
        "citation",
        "worth",
        "files",
        "judges",
        "slices",
        "findings",
        "items",
        "run",
    ];
    let mut start = Vec::new();
    let _ = file.take(64).read_to_end(&mut start);
    let start = json::without_bom(&start);
    // Looking at the first key spares a large log from being read twice.
    let first_key = start.split(|byte| *byte == b'"').nth(1).unwrap_or_default();
    if !KEYS.iter().any(|key| key.as_bytes() == first_key) {
        return false;
    }
    let documents = serde_json::Deserializer::from_reader(BufReader::new(start.chain(file)));
    let keys = documents.into_iter::<BTreeMap<String, IgnoredAny>>().next();
    match keys {
        Some(Ok(keys)) => ["format", "total", "run"]
            .iter()
            .all(|key| keys.contains_key(*key)),
        // A report that is cut off should be called that.
        _ => first_key == b"format",
    }
}

#[derive(Deserialize)]
struct ListedItems {
    items: Vec<ListedItem>,
}

#[derive(Deserialize)]
struct ListedItem {
    status: Status,
    score: Option<f64>,
    rule: String,
}

/// A verdict is filed under a digest of its gold's JSON, which changes if the report's keys are
/// sorted. The report's own items say which verdict each had, so it is filed again from them.
fn refile_verdicts(run: &mut Run, items: &[ListedItem]) {
    let graded = Graded::new(benchmarks::of(&run.bank.id), run);
    let mut digests = Vec::new();
    for (question, item) in run.bank.questions.iter().zip(&graded.items) {
        let reply = item
            .attempts
            .last()
            .map(|attempt| &run.predictions.replies[attempt.reply]);
        digests.push(reply.map(|reply| digest(question, &reply.text)));
    }
    let known: HashSet<_> = digests.iter().flatten().collect();
    let strays = run
        .verdicts
        .iter()
        .filter(|(digest, _)| !known.contains(digest));
    let strays: Vec<_> = strays
        .map(|(digest, verdict)| (digest.clone(), verdict.clone()))
        .collect();
    for (digest, item) in digests.iter().zip(items) {
        let Some(digest) = digest
            .as_ref()
            .filter(|digest| !run.verdicts.contains_key(*digest))
        else {
            continue;
        };
        let had = strays.iter().find(|(_, verdict)| {
            verdict.score == item.score
                && (verdict.score.is_none() || item.status == Status::Judged)
                && item.rule.contains(&verdict.model)
                && item.rule.ends_with(&verdict.reason)
        });
        if let Some((stray, verdict)) = had {
            run.verdicts.remove(stray);
            run.verdicts.insert(digest.clone(), verdict.clone());
        }
    }
}

/// Opens a report or a stored run.
pub fn open(name: &str, bytes: &[u8]) -> Result<Run> {
    let unreadable = |error: serde_json::Error| ReadError::BadJson {
        file: name.into(),
        detail: error.to_string(),
    };
    let version: Stored<IgnoredAny> = json::parse(bytes).map_err(unreadable)?;
    if version.format > FORMAT {
        return Err(AppError::NewerFormat {
            file: name.to_string(),
            format: version.format,
        }
        .into());
    }
    let mut run = json::parse::<Stored<Run>>(bytes).map_err(unreadable)?.run;
    if !benchmarks::is_known(&run.bank.id) {
        return Err(AppError::UnknownBenchmark {
            file: name.to_string(),
            benchmark: run.bank.id.benchmark.to_string(),
        }
        .into());
    }
    if !run.verdicts.is_empty()
        && let Ok(listed) = json::parse::<ListedItems>(bytes)
    {
        refile_verdicts(&mut run, &listed.items);
    }
    Ok(run)
}
