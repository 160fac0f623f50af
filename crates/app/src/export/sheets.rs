//! Tables for spreadsheets, in which text from a file stays text.

use super::{SCORER, commit_of};
use crate::Scored;
use vitalscope_model::Cost;
use vitalscope_scoring::{Item, baselines};

/// A spreadsheet would run a cell that starts like a formula, so it gets an apostrophe. Numbers are
/// left alone.
fn csv_cell(cell: &str) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']);
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    if is_formula && !is_number {
        format!("'{cell}")
    } else {
        cell.into()
    }
}

/// With a BOM, without which Excel misreads Chinese.
pub fn csv(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    // Some locales split at semicolons, where an unquoted cell would start a new one.
    let style = csv::QuoteStyle::NonNumeric;
    let mut writer = csv::WriterBuilder::new()
        .flexible(true)
        .quote_style(style)
        .from_writer(Vec::from("\u{feff}"));
    for row in rows {
        // Writing to memory cannot fail.
        let _ = writer.write_record(row.iter().map(|cell| csv_cell(cell)));
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// `shown` are the places in the bank of the items to write, in their order.
pub(super) fn items_csv(scored: &Scored, shown: &[usize]) -> String {
    let Scored { run, graded, .. } = scored;
    let facets = graded.benchmark.about().facets;

    let header = ["id"].iter().chain(facets).chain(&[
        "outcome",
        "score",
        "read",
        "careful_score",
        "careful_read",
        "gold",
        "reply",
        "status",
        "careful_unsure",
        "mark",
        "note",
        "question",
        "tokens",
        "seconds",
        "floor",
        "bank_digest",
        "commit",
        "scorer",
    ]);
    let number = |score: Option<f64>| score.map(|score| score.to_string()).unwrap_or_default();
    let best = baselines::best(&baselines::means(
        graded
            .items
            .iter()
            .filter(|item| item.score.is_some())
            .map(|item| &item.baselines),
    ));
    let floor_on = |item: &Item| {
        let mut earned = item.baselines.iter();
        Some(
            earned
                .find(|earned| best.is_some_and(|best| best.name == earned.baseline))?
                .score,
        )
    };
    let items = shown
        .iter()
        .filter_map(|index| run.bank.questions.get(*index).zip(graded.items.get(*index)));
    let rows = items.map(|(question, item)| {
        let last = item.attempts.last();
        let flag = run.marks.get(&question.id).cloned().unwrap_or_default();
        let replies = item
            .attempts
            .iter()
            .map(|attempt| &run.predictions.replies[attempt.reply]);
        let cost = Cost::of(replies.filter_map(|reply| reply.trace.as_deref()));
        let mut row = vec![question.id.clone()];
        row.extend(
            facets
                .iter()
                .map(|facet| question.facets.get(facet).unwrap_or_default().to_owned()),
        );
        row.extend([
            item.outcome.name().into(),
            number(item.score),
            last.and_then(|last| last.grade.official.read.clone())
                .unwrap_or_default(),
            number(item.careful),
            last.and_then(|last| last.grade.careful.read.clone())
                .unwrap_or_default(),
            graded.benchmark.gold(question).unwrap_or_default(),
            last.map(|last| run.predictions.replies[last.reply].text.clone())
                .unwrap_or_default(),
            item.status.name().into(),
            item.is_unsure().to_string(),
            flag.names().join(" "),
            flag.note,
            question.text.clone(),
            cost.tokens
                .map(|tokens| tokens.to_string())
                .unwrap_or_default(),
            number(cost.seconds),
            number(floor_on(item)),
            graded.bank_digest.clone(),
            commit_of(&run.bank.commit).unwrap_or_default().into(),
            SCORER.into(),
        ]);
        row
    });
    csv([header.map(|name| (*name).to_owned()).collect()]
        .into_iter()
        .chain(rows))
}
