//! A run's scores as a table, with its caption.

use crate::Words;
use crate::markup::{latex_table, markdown_table};
use vitalscope_app::export::SCORER;
use vitalscope_app::{Markup, Scored};
use vitalscope_model::Provenance;
use vitalscope_scoring::Summary;
use vitalscope_scoring::statistics::Figure;
use vitalscope_text::figures;

const MAX_FILES_NAMED: usize = 5;

/// A double dagger marks a score that is no better than its floor.
fn floor_cell(figure: &Figure) -> String {
    let mark = if figure.is_at_floor() { "‡" } else { "" };
    figures::points_or_dash(figure.floor.map(|floor| floor.score)) + mark
}

/// The header, the totals and the main slices.
pub fn score_rows(summary: &Summary, words: Words) -> Vec<Vec<String>> {
    let row = |label: String, figure: &Figure, estimate: bool| {
        let score = format!(
            "{}{}",
            figures::points_or_dash(figure.mean),
            if estimate { "*" } else { "" }
        );
        [
            label,
            score,
            words.interval(figure.interval),
            figure.n.to_string(),
            floor_cell(figure),
        ]
    };
    let header = [
        words.slice(),
        words.score(),
        words.interval_95(),
        "n",
        words.floor(),
    ]
    .map(str::to_owned);
    let estimate = summary.total.estimate;
    let totals = [
        (words.by_question(), &summary.overall),
        (words.failures_as_zero(), &summary.failures_as_zero),
        (words.by_dimension(), &summary.by_dimension),
        (words.inducement(), &summary.inducement),
    ];
    let of_answered = (summary.answered < summary.questions)
        .then_some((words.of_answered(), &summary.of_answered));
    let totals = totals
        .into_iter()
        .chain(of_answered)
        .filter(|(_, figure)| figure.n > 0)
        .map(|(name, figure)| row(name.into(), figure, estimate));
    let slices = summary.main_slices();
    [header]
        .into_iter()
        .chain(totals)
        .chain(slices.map(|slice| {
            row(
                words.filter_label(&slice.filter),
                &slice.figure,
                slice.estimate,
            )
        }))
        .map(Vec::from)
        .collect()
}

/// What the scores are for, and whether they are exact.
pub fn caption(scored: &Scored, words: Words) -> String {
    let Scored { run, summary, .. } = scored;
    let mut caption = format!(
        "{}: {}.",
        run.name,
        words.source_of(&Provenance::of(&run.bank))
    );
    if let Some((low, high)) = summary
        .total
        .low
        .zip(summary.total.high)
        .filter(|_| summary.total.estimate)
    {
        caption = format!(
            "{caption} {}",
            words.estimate_footnote(figures::points(low), figures::points(high))
        );
    }
    if !summary.judges.is_empty() {
        caption = format!(
            "{caption} {}",
            words.judged_by_own(summary.judges.join(", "))
        );
    }
    if let Some(runner) = run.predictions.runner() {
        caption = format!("{caption} {}", words.run_by_us(runner));
    }
    if summary.failed > 0 {
        caption = format!(
            "{caption} {}",
            words.failures_left_out(figures::count(summary.failed))
        );
    }
    let floor = words
        .floor_sentence(summary)
        .map(|floor| format!("{floor} {}", words.floor_mark()));
    let worth = [
        words.luck_warning(summary),
        words.partial_figures(summary),
        words.variants_sentence(summary),
        words.repeats_sentence(summary),
        floor,
        Some(words.scored_by(&summary.bank_digest, SCORER)),
    ];
    for sentence in worth.into_iter().flatten() {
        caption = format!("{caption} {sentence}");
    }
    caption
}

/// The caption, and which fields of which files were read.
fn full_caption(scored: &Scored, words: Words) -> String {
    let files = scored
        .run
        .predictions
        .files
        .iter()
        .take(MAX_FILES_NAMED)
        .map(|file| words.file_note(file));
    [caption(scored, words)]
        .into_iter()
        .chain(files)
        .collect::<Vec<_>>()
        .join(" ")
}

pub(crate) fn in_markup(scored: &Scored, markup: Markup, words: Words) -> String {
    let (rows, caption) = (
        score_rows(&scored.summary, words),
        full_caption(scored, words),
    );
    match markup {
        Markup::Markdown => markdown_table(&rows, &caption),
        Markup::Latex => latex_table(&[&rows[..1], &rows[1..]], &caption, ["\\hline"; 3]),
    }
}
