//! What would go wrong if this run were submitted. Needs no gold, so it serves banks whose answers
//! are withheld.

use super::{Matched, Worth};
use crate::benchmark::Benchmark;
use crate::model::{Flaw, Format, Question, Reply, Run};
use crate::{parallel, text};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// How many places a finding lists. Its count is always whole.
const MAX_PLACES: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    NothingMatches,
    RowsRefused,
    Repeated,
    Foreign,
    Empty,
    NotText,
    BadLines,
    RepeatedInBank,
    Retried,
    Missing,
    GoldDiffers,
    ByRow,
    Failed,
    CutOff,
    UnseenAnswer,
    NoAnswerLine,
    WrongType,
    GiveUp,
    NotUploadable,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub concern: Concern,
    pub blocking: bool,
    pub count: usize,
    pub message: String,
    pub cure: String,
    /// Lines, or the ids of missing questions.
    pub places: Vec<String>,
}

impl Concern {
    /// Whether the clean submission, which has one usable reply for each question, is free of it.
    fn is_cleaned_away(self) -> bool {
        use Concern::*;
        matches!(
            self,
            Repeated | Retried | Foreign | Empty | NotText | Failed | NotUploadable
        )
    }
}

/// Says whether the file itself can be uploaded, or only the clean one that is made from it.
pub fn verdict(benchmark: Benchmark, findings: &[Finding]) -> String {
    let blocking = findings.iter().filter(|finding| finding.blocking).count();
    let is_incurable = findings
        .iter()
        .any(|finding| finding.blocking && !finding.concern.is_cleaned_away());
    let needs_cleaning = findings
        .iter()
        .any(|finding| finding.concern == Concern::NotUploadable);
    match (benchmark == Benchmark::Esl, blocking, findings.len()) {
        (false, 0, 0) => text::verdict_nothing_found().into(),
        (false, 0, warnings) => text::verdict_only_warnings(warnings),
        (true, 0, _) if needs_cleaning => text::verdict_clean_only().into(),
        (true, 0, 0) => text::verdict_clean().into(),
        (true, 0, warnings) => text::verdict_warnings(warnings),
        (true, _, _) if !is_incurable => text::verdict_blocked_until_cleaned(blocking),
        _ => text::verdict_blocked(blocking),
    }
}

/// How the run differs from what ESL-Bench takes: one plain JSONL file, with an `id` and an
/// `answer` on each line.
fn upload_obstacles(run: &Run, matched: &Matched) -> Vec<String> {
    let has_repeats = matched.slots.iter().any(|slot| slot.counted.len() > 1);
    let files = &run.predictions.files;
    let is_jsonl = files.iter().all(|file| file.format == Format::Jsonl);
    let has_other_names = files
        .iter()
        .any(|file| file.id_field != "id" || file.answer_field != "answer");
    let has_bad_lines = run
        .predictions
        .problems
        .iter()
        .any(|problem| problem.line > 0);
    let obstacles = [
        (files.len() > 1, text::upload_several_files()),
        (!is_jsonl, text::upload_not_jsonl()),
        (is_jsonl && has_other_names, text::upload_other_names()),
        (has_repeats, text::upload_repeats()),
        (has_bad_lines, text::upload_bad_lines()),
    ];
    obstacles
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, obstacle)| obstacle.into())
        .collect()
}

fn words(concern: Concern, count: usize, run: &Run, matched: &Matched) -> (String, &'static str) {
    let n = text::count(count);
    match concern {
        Concern::NothingMatches => (text::nothing_matches(&run.bank.id), text::cure_bank()),
        Concern::RowsRefused => (text::found_rows_refused(n, &run.bank.id), text::cure_rows()),
        Concern::Repeated => (text::found_repeated(n), text::cure_repeated()),
        Concern::Foreign => (text::found_foreign(n), text::cure_bank()),
        Concern::Empty => (text::found_empty(n), text::cure_empty()),
        Concern::NotText => (text::found_not_text(n), text::cure_not_text()),
        Concern::BadLines => (text::found_bad_lines(n), text::cure_bad_lines()),
        Concern::RepeatedInBank => (
            text::found_repeated_in_bank(n),
            text::cure_repeated_in_bank(),
        ),
        Concern::Retried => (text::found_retried(n), text::cure_repeated()),
        Concern::NotUploadable => (
            text::found_not_uploadable().into(),
            text::cure_not_uploadable(),
        ),
        Concern::Missing => (
            text::found_missing(
                n,
                text::points(count as f64 / run.bank.questions.len() as f64),
            ),
            text::cure_missing(),
        ),
        Concern::GoldDiffers => (text::found_gold_differs(n), text::cure_gold_differs()),
        Concern::ByRow => (
            text::found_by_row(n, text::count(matched.verified)),
            text::cure_rows(),
        ),
        Concern::Failed => (text::found_failed(n), text::cure_failed()),
        Concern::CutOff => (text::found_cut_off(n), text::cure_cut_off()),
        Concern::UnseenAnswer => (text::found_unseen(n), text::cure_unseen()),
        Concern::NoAnswerLine => (text::found_no_line(n), text::cure_no_line()),
        Concern::WrongType => (text::found_wrong_type(n), text::cure_wrong_type()),
        Concern::GiveUp => (text::found_give_up(n), text::cure_give_up()),
    }
}

fn is_in_submission(run: &Run, reply: &Reply) -> bool {
    let is_plain = run
        .predictions
        .files
        .get(reply.file)
        .is_some_and(|file| file.format.is_plain());
    run.bank.id.benchmark == Benchmark::Esl && is_plain
}

/// What is wrong with one reply, and whether that blocks.
fn reply_concerns(run: &Run, question: &Question, reply: &Reply) -> Vec<(Concern, bool)> {
    let benchmark = run.bank.id.benchmark;
    let is_submission = is_in_submission(run, reply);
    // Whatever the reason, this would reach the leaderboard as an empty answer.
    let submits_nothing = is_submission && reply.text.is_empty();
    match reply.flaw {
        Some(Flaw::Failed) => vec![(Concern::Failed, submits_nothing)],
        _ if benchmark.rules().is_failure(&reply.text) => vec![(Concern::Failed, false)],
        Some(Flaw::CutOff) if !submits_nothing => vec![(Concern::CutOff, false)],
        _ if reply.text.trim().is_empty() => vec![(Concern::Empty, is_submission)],
        Some(Flaw::NotText) if is_submission => vec![(Concern::NotText, true)],
        _ => benchmark
            .rules()
            .advise(question, &reply.text)
            .into_iter()
            .map(|concern| (concern, false))
            .collect(),
    }
}

/// Blocking findings first.
pub fn check(run: &Run, matched: &Matched) -> Vec<Finding> {
    let files = &run.predictions.files;
    let replies = &run.predictions.replies;
    let in_file = |file: &str, place: String| {
        if files.len() > 1 {
            format!("{file}: {place}")
        } else {
            place
        }
    };
    let place = |index: &usize| {
        let reply = &replies[*index];
        in_file(
            files.get(reply.file).map_or("", |file| &file.name),
            text::line(reply.line),
        )
    };
    let mut found = BTreeMap::<(bool, Concern), Vec<String>>::new();
    let mut add =
        |concern, blocking: bool, place| found.entry((!blocking, concern)).or_default().push(place);

    for problem in &run.predictions.problems {
        let line = || in_file(&problem.file, text::at_line(problem.line, &problem.detail));
        add(
            Concern::BadLines,
            false,
            if problem.line == 0 {
                problem.detail.clone()
            } else {
                line()
            },
        );
    }
    let mut ids = HashSet::new();
    for question in run
        .bank
        .questions
        .iter()
        .filter(|question| !ids.insert(&question.id))
    {
        add(Concern::RepeatedInBank, false, question.id.clone());
    }
    let unmatched = matched.answered() == 0;
    if run.bank.id.benchmark == Benchmark::Esl && !unmatched {
        upload_obstacles(run, matched)
            .into_iter()
            .for_each(|obstacle| add(Concern::NotUploadable, false, obstacle));
    }
    let foreign = if unmatched && !matched.rows_refused {
        Concern::NothingMatches
    } else {
        Concern::Foreign
    };
    for index in &matched.foreign {
        add(
            foreign,
            true,
            format!(
                "{} {}",
                place(index),
                text::shortened(&replies[*index].id, 60)
            ),
        );
    }
    let differs = if matched.rows_refused {
        Concern::RowsRefused
    } else {
        Concern::GoldDiffers
    };
    matched
        .gold_differs
        .iter()
        .for_each(|index| add(differs, matched.rows_refused, place(index)));
    matched
        .by_row
        .iter()
        .filter(|_| !matched.rows_refused)
        .for_each(|index| add(Concern::ByRow, false, place(index)));
    let questions: Vec<_> = run
        .bank
        .questions
        .iter()
        .zip(&matched.slots)
        .filter(|_| !unmatched)
        .collect();
    let concerns = parallel::map(&questions, |(question, slot)| {
        let of_reply = |index: &usize| {
            let index = *index;
            reply_concerns(run, question, &replies[index])
                .into_iter()
                .map(move |(concern, blocking)| (concern, blocking, index))
        };
        slot.counted.iter().flat_map(of_reply).collect::<Vec<_>>()
    });
    for ((question, slot), concerns) in questions.into_iter().zip(concerns) {
        if slot.counted.is_empty() {
            add(Concern::Missing, false, question.id.clone());
        }
        if !slot.replaced.is_empty() {
            let lines: Vec<_> = slot
                .replaced
                .iter()
                .chain(&slot.counted)
                .take(10)
                .map(place)
                .collect();
            let lines = format!("{} ({})", question.id, lines.join(", "));
            let set_aside = || slot.replaced.iter().map(|index| &replies[*index]);
            if set_aside().any(|reply| Worth::of(&run.bank, reply) == Worth::Usable) {
                add(Concern::Repeated, true, lines);
            } else {
                // To run a failed request again is what is advised. It blocks only a file that
                // would be uploaded.
                add(
                    Concern::Retried,
                    files.len() == 1 && set_aside().any(|reply| is_in_submission(run, reply)),
                    lines,
                );
            }
        }
        for (concern, blocking, index) in concerns {
            let needs_running = matches!(concern, Concern::Failed | Concern::Empty);
            add(
                concern,
                blocking,
                if needs_running {
                    format!("{} ({})", question.id, place(&index))
                } else {
                    place(&index)
                },
            );
        }
    }
    let finding = |((warning, concern), mut places): ((bool, Concern), Vec<String>)| {
        let count = places.len();
        places.truncate(MAX_PLACES);
        let (message, cure) = words(concern, count, run, matched);
        Finding {
            concern,
            blocking: !warning,
            count,
            message,
            cure: cure.into(),
            places,
        }
    };
    found.into_iter().map(finding).collect()
}
