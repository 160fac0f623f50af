//! Renders prompts byte for byte as the authors' script does. The fixed strings are theirs, and
//! must not change.

use super::metrics::label;
use super::question::{gold_letter, question, rule_of};
use super::raw::Entry;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use serde_json_fmt::JsonFormat;
use vitalscope_model::Question;

pub(crate) const PROFILE: &str = "=== USER PROFILE ===";
/// How the heading of a prompt's readings begins.
pub const SENSOR: &str = "=== SENSOR DATA";
pub(crate) const BLOOD: &str = "=== BLOOD BIOMARKER PANEL ===";
pub(crate) const COHORT: &str = "=== COHORT REFERENCE (population percentiles) ===";
pub(crate) const QUESTION: &str = "=== QUESTION ===";
/// The heading of its options.
pub const OPTIONS: &str = "=== OPTIONS ===";

/// How a prompt lays out the readings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Layout {
    /// A line for each day.
    #[default]
    Row,
    /// A line for each signal.
    Col,
    /// Comma-separated.
    Csv,
    /// A Markdown table.
    Markdown,
}

impl Layout {
    /// In the order in which they are offered.
    pub const ALL: [Self; 4] = [Self::Row, Self::Col, Self::Csv, Self::Markdown];

    /// As the authors name it.
    pub fn name(self) -> &'static str {
        ["row", "col", "csv", "markdown"][self as usize]
    }

    /// The heading that it gives the readings.
    pub fn heading(self) -> &'static str {
        [
            " (row: one line per day) ===",
            " (column: one block per metric) ===",
            " (csv) ===",
            " (markdown table) ===",
        ][self as usize]
    }
}

/// The instruction that ends a prompt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Ending {
    /// No instruction.
    #[default]
    None,
    /// Chain of thought
    Cot,
    /// Ask for the letter alone.
    Direct,
}

impl Ending {
    /// Appends its instruction.
    pub fn add_to(self, prompt: &mut String) {
        prompt.push_str(match self {
            Self::None => "",
            Self::Cot => "\n\nThink step by step. Show your reasoning, then on the LAST line write ONLY: Answer: X where X is the single letter of your answer.",
            Self::Direct => "\n\nChoose the single best answer. Respond with ONLY the letter (A–J). Do not explain or output anything else. Answer:",
        });
    }
}

/// Writes `name`, `between`, `value` for each pair, with commas between them.
fn pairs<'a>(out: &mut String, between: &str, pairs: impl Iterator<Item = (&'a str, &'a str)>) {
    for (index, (name, value)) in pairs.enumerate() {
        if index > 0 {
            out.push_str(", ");
        }
        out.push_str(name);
        out.push_str(between);
        out.push_str(value);
    }
}

fn borrowed(pairs: &[(String, String)]) -> impl Iterator<Item = (&str, &str)> {
    pairs
        .iter()
        .map(|(name, value)| (name.as_str(), value.as_str()))
}

/// The readings that a prompt shows: a row for each day, and a column for each metric that has any.
struct Readings<'a> {
    labels: Vec<String>,
    dates: Vec<&'a str>,
    /// By column, and then by row.
    cells: Vec<Vec<Option<&'a str>>>,
}

impl<'a> Readings<'a> {
    fn of(entry: &Entry<'a>) -> Self {
        let shown = entry.shown();
        let rows = entry.history.rows.iter();
        let rows: Vec<_> = rows
            .filter(|row| shown.is_some_and(|shown| shown.contains(row.day)))
            .collect();
        let mut readings = Self {
            labels: Vec::new(),
            dates: rows.iter().map(|row| &*row.date).collect(),
            cells: Vec::new(),
        };
        for (column, key) in entry.history.keys.iter().enumerate() {
            let withheld = entry.withheld(key);
            let mut cells = Vec::with_capacity(rows.len());
            for row in &rows {
                let is_shown = !withheld.is_some_and(|span| span.contains(row.day));
                cells.push(
                    row.cells[column]
                        .as_ref()
                        .filter(|_| is_shown)
                        .map(|cell| &*cell.text),
                );
            }
            if cells.iter().any(Option::is_some) {
                readings.labels.push(label(key));
                readings.cells.push(cells);
            }
        }
        readings
    }

    fn write_by_day(&self, out: &mut String) {
        for (row, date) in self.dates.iter().enumerate() {
            let columns = self.labels.iter().zip(&self.cells);
            let mut filled = columns
                .filter_map(|(label, cells)| Some((&**label, cells[row]?)))
                .peekable();
            if filled.peek().is_some() {
                out.extend(["\n  ", date, ": "]);
                pairs(out, "=", filled);
            }
        }
    }

    fn write_by_metric(&self, out: &mut String) {
        for (label, cells) in self.labels.iter().zip(&self.cells) {
            out.extend(["\n  ", label, ": "]);
            let days = self.dates.iter().zip(cells);
            pairs(
                out,
                "=",
                days.filter_map(|(date, cell)| Some((*date, (*cell)?))),
            );
        }
    }

    fn write_table(&self, out: &mut String, is_markdown: bool) {
        let (open, between, close) = if is_markdown {
            ("\n| ", " | ", " |")
        } else {
            ("\n", ",", "")
        };
        out.extend([open, "date", between, &self.labels.join(between), close]);
        if is_markdown {
            out.extend(["\n|", &"---|".repeat(self.labels.len() + 1)]);
        }
        for (row, date) in self.dates.iter().enumerate() {
            out.extend([open, date]);
            for cells in &self.cells {
                out.extend([between, cells[row].unwrap_or_default()]);
            }
            out.push_str(close);
        }
    }
}

/// The sensor section, with the line ends before it.
pub(crate) fn sensor_section(out: &mut String, entry: &Entry, layout: Layout) {
    let readings = Readings::of(entry);
    if readings.dates.is_empty() {
        return out.extend([
            "\n\n",
            SENSOR,
            " ===\n  (no wearable time-series available)",
        ]);
    }
    if readings.labels.is_empty() {
        return out.push('\n');
    }
    out.extend(["\n\n", SENSOR, layout.heading()]);
    match layout {
        Layout::Row => readings.write_by_day(out),
        Layout::Col => readings.write_by_metric(out),
        Layout::Csv | Layout::Markdown => readings.write_table(out, layout == Layout::Markdown),
    }
}

fn stem_with_window(stem: &str, days: i32) -> String {
    let lower = stem.to_lowercase();
    if ["based on", "day window", "recent days", "days of data"]
        .iter()
        .any(|words| lower.contains(words))
    {
        return stem.into();
    }
    let mut rest = stem.chars();
    let first: String = rest
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .collect();
    format!(
        "Based on the most recent {days} days of data, {first}{}",
        rest.as_str()
    )
}

/// A prompt, byte for byte as the authors render it.
pub fn render(entry: &Entry, layout: Layout) -> String {
    let context = entry.outline();
    let mut out = String::with_capacity(1 << 17);
    out.extend([
        "You are given a user's demographics, wearable health sensor history, blood biomarker panel, ",
        if context.cohort.is_empty() { "" } else { "a cohort reference distribution, " },
        "and a multiple-choice question. Analyze the data carefully and select the single best answer.",
    ]);
    if !context.profile.is_empty() {
        out.extend(["\n\n", PROFILE, "\n  "]);
        pairs(&mut out, ": ", borrowed(&context.profile));
    }
    sensor_section(&mut out, entry, layout);
    if !context.blood.is_empty() {
        out.extend(["\n\n", BLOOD, "\n "]);
        pairs(&mut out, ": ", borrowed(&context.blood));
    }
    if !context.cohort.is_empty() {
        out.extend(["\n\n", COHORT]);
    }
    for (metric, figures) in &context.cohort {
        out.extend(["\n  ", metric, ": "]);
        pairs(&mut out, "=", borrowed(figures));
    }
    out.extend([
        "\n\n",
        QUESTION,
        "\n",
        &stem_with_window(&context.stem, entry.window_days()),
        "\n\n",
        OPTIONS,
    ]);
    for (letter, option) in question(entry.fields).options {
        out.extend(["\n", &letter.to_string(), ". ", &option]);
    }
    out
}

/// JSON as Python writes it by default: in ASCII, with a space after each comma and colon.
fn python_json(value: &Value) -> String {
    let format = JsonFormat::new()
        .ascii(true)
        .comma(", ")
        .and_then(|format| format.colon(": "));
    let json = format
        .ok()
        .and_then(|format| format.format_to_string(value).ok())
        .unwrap_or_default();
    // Python escapes DEL too.
    json.replace('\x7f', "\\u007f")
}

/// A line of the published JSONL.
pub fn line(question: &Question, prompt: &str, layout: Layout) -> String {
    let facet = |name| question.facets.get(name).unwrap_or_default();
    let choices: Value = question
        .options
        .iter()
        .map(|(letter, option)| (letter.to_string(), option.as_str()))
        .collect();
    let mut row = json!({ "id": question.id,
        "question": prompt,
        "choices": choices,
        "answer": gold_letter(question).map(String::from).unwrap_or_default(),
        "category": facet("category"),
        "reasoning_group": facet("group"),
        "signal": facet("signal"),
        "grounding": facet("grounding"),
        "representation": layout.name(),
    });
    if let Some(rule) = rule_of(question) {
        row["rule"] = json!(rule);
    }
    if let Some([id, gold]) = question.original() {
        row["twin_of"] = json!({"id": id, "gt_letter": gold});
    }
    vitalscope_text::json::line(python_json(&row))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_is_written_as_python_writes_it() {
        let written = python_json(&json!({"k": ["a/\"b\"\n\t\x7f—😀", 1]}));
        assert_eq!(
            written,
            r#"{"k": ["a/\"b\"\n\t\u007f\u2014\ud83d\ude00", 1]}"#
        );
    }
}
