//! Tables for spreadsheets and papers. Text from a file stays text in each of them.

use super::citation::{SCORER, commit_of};
use crate::wording::Words;
use vitalscope_model::Cost;
use vitalscope_model::{Provenance, Run};
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::{Graded, Item, Summary, baselines};
use vitalscope_text::figures;

const MAX_FILES_NAMED: usize = 5;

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
pub fn items_csv(run: &Run, graded: &Graded, shown: &[usize]) -> String {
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

/// A double dagger marks a score that is no better than its floor.
fn floor_cell(figure: &Figure) -> String {
    let mark = if figure.is_at_floor() { "‡" } else { "" };
    figures::points_or_dash(figure.floor.map(|floor| floor.score)) + mark
}

/// The header, the totals and the main slices.
pub fn score_rows(summary: &Summary, words: Words) -> Vec<[String; 5]> {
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
        .collect()
}

/// What the scores are for, and whether they are exact.
pub fn caption(run: &Run, summary: &Summary, words: Words) -> String {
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
        floor,
        Some(words.scored_by(&summary.bank_digest, SCORER)),
    ];
    for sentence in worth.into_iter().flatten() {
        caption = format!("{caption} {sentence}");
    }
    caption
}

/// The caption, and which fields of which files were read.
fn full_caption(run: &Run, summary: &Summary, words: Words) -> String {
    let files = run
        .predictions
        .files
        .iter()
        .take(MAX_FILES_NAMED)
        .map(|file| words.file_note(file));
    [caption(run, summary, words)]
        .into_iter()
        .chain(files)
        .collect::<Vec<_>>()
        .join(" ")
}

fn markdown_text(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\|*_`[]<>#&!".contains(c) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}

/// The first row is the header, and all columns but the first hold figures.
pub fn markdown_table(rows: &[Vec<String>], caption: &str) -> String {
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row.iter().map(|cell| markdown_text(cell)).collect();
        format!("| {} |", cells.join(" | "))
    };
    let mut lines: Vec<_> = rows.iter().map(line).collect();
    lines.insert(1, format!("|---|{}", "--:|".repeat(rows[0].len() - 1)));
    format!("{}\n\n{}\n", lines.join("\n"), markdown_text(caption))
}

pub fn markdown(run: &Run, summary: &Summary, words: Words) -> String {
    let rows: Vec<_> = score_rows(summary, words)
        .into_iter()
        .map(Vec::from)
        .collect();
    markdown_table(&rows, &full_caption(run, summary, words))
}

fn latex_text(text: &str) -> String {
    let escaped = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' | '^' => format!("\\{c}{{}}"),
        '[' | '*' => format!("{{{c}}}"),
        '–' => "--".into(),
        '·' => "$\\cdot$".into(),
        '†' => "\\dag{}".into(),
        '‡' => "\\ddag{}".into(),
        '…' => "\\dots{}".into(),
        '“' => "``".into(),
        '”' => "''".into(),
        c if c.is_control() => " ".into(),
        c => c.into(),
    };
    text.chars().map(escaped).collect()
}

/// The rules above a table, between its groups of rows, and below it.
pub type Rules = [&'static str; 3];
pub const BOOKTABS: Rules = ["\\toprule", "\\midrule", "\\bottomrule"];

/// The first group of rows is the header, and all columns but the first hold figures.
pub fn latex_table(
    groups: &[&[Vec<String>]],
    caption: &str,
    [top, middle, bottom]: Rules,
) -> String {
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row.iter().map(|cell| latex_text(cell)).collect();
        format!("{} \\\\\n", cells.join(" & "))
    };
    let filled = groups.iter().filter(|rows| !rows.is_empty());
    let body: Vec<String> = filled.map(|rows| rows.iter().map(line).collect()).collect();
    let body = body.join(&format!("{middle}\n"));
    let columns = "r".repeat(groups[0][0].len() - 1);
    let caption = latex_text(caption);
    format!(
        "\\begin{{table}}\n\\centering\n\\begin{{tabular}}{{l{columns}}}\n{top}\n{body}{bottom}\n\
         \\end{{tabular}}\n\\caption{{{caption}}}\n\\end{{table}}\n"
    )
}

pub fn latex(run: &Run, summary: &Summary, words: Words) -> String {
    let rows: Vec<_> = score_rows(summary, words)
        .into_iter()
        .map(Vec::from)
        .collect();
    latex_table(
        &[&rows[..1], &rows[1..]],
        &full_caption(run, summary, words),
        ["\\hline"; 3],
    )
}
