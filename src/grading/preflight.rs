//! What would go wrong if this run were submitted. Needs no gold, so it serves banks whose answers are withheld.

use super::Matched;
use crate::benchmark::Benchmark;
use crate::model::{Flaw, Reply, Run};
use crate::{esl, text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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
    Missing,
    GoldDiffers,
    ByRow,
    Failed,
    CutOff,
    UnseenAnswer,
    NoAnswerLine,
    WrongType,
    GiveUp,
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

pub fn verdict(findings: &[Finding]) -> String {
    match (findings.iter().filter(|finding| finding.blocking).count(), findings.len()) {
        (0, 0) => text::verdict_clean().into(),
        (0, warnings) => text::verdict_warnings(warnings),
        (blocking, _) => text::verdict_blocked(blocking),
    }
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
        Concern::Missing => {
            (text::found_missing(n, text::points(count as f64 / run.bank.questions.len() as f64)), text::cure_missing())
        }
        Concern::GoldDiffers => (text::found_gold_differs(n), text::cure_gold_differs()),
        Concern::ByRow => (text::found_by_row(n, text::count(matched.verified)), text::cure_rows()),
        Concern::Failed => (text::found_failed(n), text::cure_failed()),
        Concern::CutOff => (text::found_cut_off(n), text::cure_cut_off()),
        Concern::UnseenAnswer => (text::found_unseen(n), text::cure_unseen()),
        Concern::NoAnswerLine => (text::found_no_line(n), text::cure_no_line()),
        Concern::WrongType => (text::found_wrong_type(n), text::cure_wrong_type()),
        Concern::GiveUp => (text::found_give_up(n), text::cure_give_up()),
    }
}

/// Blocking findings first.
pub fn check(run: &Run, matched: &Matched) -> Vec<Finding> {
    let files = &run.predictions.files;
    let replies = &run.predictions.replies;
    let is_esl = run.bank.id.benchmark == Benchmark::Esl;
    let is_submission = |reply: &Reply| is_esl && files.get(reply.file).is_some_and(|file| file.format.is_plain());
    let in_file = |file: &str, place: String| if files.len() > 1 { format!("{file}: {place}") } else { place };
    let place = |index: &usize| {
        let reply = &replies[*index];
        in_file(files.get(reply.file).map_or("", |file| &file.name), text::line(reply.line))
    };
    let mut found = BTreeMap::<(bool, Concern), Vec<String>>::new();
    let mut add = |concern, blocking: bool, place| found.entry((!blocking, concern)).or_default().push(place);

    for problem in &run.predictions.problems {
        let line = || in_file(&problem.file, text::at_line(problem.line, &problem.detail));
        add(Concern::BadLines, false, if problem.line == 0 { problem.detail.clone() } else { line() });
    }
    let unmatched = matched.answered() == 0;
    let foreign = if unmatched && !matched.rows_refused { Concern::NothingMatches } else { Concern::Foreign };
    for index in &matched.foreign {
        add(foreign, true, format!("{} {}", place(index), text::shortened(&replies[*index].id, 60)));
    }
    let differs = if matched.rows_refused { Concern::RowsRefused } else { Concern::GoldDiffers };
    matched.gold_differs.iter().for_each(|index| add(differs, matched.rows_refused, place(index)));
    matched.by_row.iter().filter(|_| !matched.rows_refused).for_each(|index| add(Concern::ByRow, false, place(index)));
    for (question, slot) in run.bank.questions.iter().zip(&matched.slots).filter(|_| !unmatched) {
        if slot.counted.is_empty() {
            add(Concern::Missing, false, question.id.clone());
        }
        if !slot.replaced.is_empty() {
            let lines: Vec<_> = slot.replaced.iter().chain(&slot.counted).take(10).map(place).collect();
            add(Concern::Repeated, true, format!("{} ({})", question.id, lines.join(", ")));
        }
        for index in &slot.counted {
            let reply = &replies[*index];
            let mut flag = |concern, blocking| add(concern, blocking, place(index));
            match reply.flaw {
                // A failure with no text would reach the leaderboard as an empty answer.
                Some(Flaw::Failed) => flag(Concern::Failed, is_submission(reply) && reply.text.is_empty()),
                _ if is_esl && esl::is_failed_request(&reply.text) => flag(Concern::Failed, false),
                Some(Flaw::CutOff) if !(is_submission(reply) && reply.text.is_empty()) => flag(Concern::CutOff, false),
                _ if reply.text.trim().is_empty() => flag(Concern::Empty, is_submission(reply)),
                Some(Flaw::NotText) if is_submission(reply) => flag(Concern::NotText, true),
                _ => {
                    run.bank.id.benchmark.rules().advise(question, &reply.text).into_iter().for_each(|c| flag(c, false))
                }
            }
        }
    }
    let finding = |((warning, concern), mut places): ((bool, Concern), Vec<String>)| {
        let count = places.len();
        places.truncate(MAX_PLACES);
        let (message, cure) = words(concern, count, run, matched);
        Finding { concern, blocking: !warning, count, message, cure: cure.into(), places }
    };
    found.into_iter().map(finding).collect()
}
