//! Questions and records as tidy tables: one row for each observation, and one type in each column.
//! Their columns are a public contract, which `docs/formats.md` lists.

use super::csv;
use crate::benchmarks;
use serde::{Deserialize, Serialize};
use vitalscope_message::{Error, Result};
use vitalscope_model::{Bank, Day, Exam, LabResult, Record, Source};
use vitalscope_source::parquet::{Column, Table};

/// How a table is saved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Format {
    /// Text, for a spreadsheet.
    Csv,
    /// Typed columns, for a data frame.
    Parquet,
}

/// One of the tables that records make.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RecordTable {
    /// A row for each reading of a device.
    Readings,
    /// A row for each event.
    Events,
    /// A row for each result of an exam or a blood panel.
    Exams,
}

/// An empty text is a missing value.
fn text<'a, T>(rows: &'a [T], cell: impl Fn(&'a T) -> &'a str) -> Column {
    let cell = |row| {
        Some(cell(row))
            .filter(|text| !text.is_empty())
            .map(String::from)
    };
    Column::Text(rows.iter().map(cell).collect())
}

fn date<T>(rows: &[T], cell: impl Fn(&T) -> Option<Day>) -> Column {
    Column::Date(rows.iter().map(|row| Some(cell(row)?.0)).collect())
}

fn number<T>(rows: &[T], cell: impl Fn(&T) -> Option<f64>) -> Column {
    Column::Number(rows.iter().map(cell).collect())
}

/// `texts` are the words of each question, and `details` its benchmark's further columns.
pub fn questions(bank: &Bank, texts: &[&str], details: Table) -> Table {
    let benchmark = benchmarks::of(&bank.id);
    let (about, questions) = (benchmark.about(), &bank.questions);
    let mut table = Table::default().with("id", text(questions, |question| &question.id));
    for facet in about.facets {
        table = table.with(
            facet,
            text(questions, |question| {
                question.facets.get(facet).unwrap_or_default()
            }),
        );
    }
    table.0.extend(details.0);
    table = table.with("question", text(texts, |text| text));
    for letter in about.letters {
        let column = text(questions, |question| {
            let option = question.options.iter().find(|(own, _)| own == letter);
            option.map_or("", |(_, words)| words)
        });
        table = table.with(&format!("option_{}", letter.to_ascii_lowercase()), column);
    }
    table.with(
        "gold",
        Column::Text(
            questions
                .iter()
                .map(|question| benchmark.gold(question))
                .collect(),
        ),
    )
}

fn readings(records: &[Record]) -> Table {
    let mut rows = Vec::new();
    for record in records {
        for series in record
            .series
            .iter()
            .filter(|series| series.source == Source::Device)
        {
            rows.extend((0..series.days.len()).map(|index| (record, series, index)));
        }
    }
    Table::default()
        .with("person", text(&rows, |(record, ..)| &record.person))
        .with(
            "day",
            date(&rows, |(_, series, index)| Some(series.days[*index])),
        )
        .with("indicator", text(&rows, |(_, series, _)| &series.key))
        .with(
            "value",
            number(&rows, |(_, series, index)| Some(series.values[*index])),
        )
        .with("unit", text(&rows, |(_, series, _)| &series.unit))
}

fn events(records: &[Record]) -> Table {
    let mut rows = Vec::new();
    for record in records {
        rows.extend(record.events.iter().map(|event| (record, event)));
    }
    let interrupted = rows
        .iter()
        .map(|(_, event)| Some(event.interrupted.is_some()));
    Table::default()
        .with("person", text(&rows, |(record, _)| &record.person))
        .with("id", text(&rows, |(_, event)| &event.id))
        .with("type", text(&rows, |(_, event)| &event.kind))
        .with("name", text(&rows, |(_, event)| &event.name))
        .with(
            "first_day",
            date(&rows, |(_, event)| Some(event.span.first)),
        )
        .with(
            "last_planned_day",
            date(&rows, |(_, event)| Some(event.span.last)),
        )
        .with("interrupted", Column::Flag(interrupted.collect()))
        .with(
            "last_day",
            date(&rows, |(_, event)| {
                event.interrupted.or(Some(event.span.last))
            }),
        )
}

fn exams(records: &[Record]) -> Table {
    let mut rows: Vec<(&Record, Option<&Exam>, &LabResult)> = Vec::new();
    for record in records {
        for exam in &record.exams {
            rows.extend(
                exam.results
                    .iter()
                    .map(|result| (record, Some(exam), result)),
            );
        }
        rows.extend(record.panel.iter().map(|result| (record, None, result)));
    }
    let value = |result: &LabResult| {
        result
            .value
            .trim()
            .parse()
            .ok()
            .filter(|value: &f64| value.is_finite())
    };
    Table::default()
        .with("person", text(&rows, |(record, ..)| &record.person))
        .with("day", date(&rows, |(_, exam, _)| exam.map(|exam| exam.day)))
        .with(
            "exam",
            text(&rows, |(_, exam, _)| exam.map_or("", |exam| &exam.kind)),
        )
        .with("indicator", text(&rows, |(.., result)| &result.key))
        .with("value", number(&rows, |(.., result)| value(result)))
        .with(
            "finding",
            text(&rows, |(.., result)| {
                if value(result).is_some() {
                    ""
                } else {
                    &result.value
                }
            }),
        )
        .with("unit", text(&rows, |(.., result)| &result.unit))
        .with("range", text(&rows, |(.., result)| &result.range))
        .with("status", text(&rows, |(.., result)| &result.status))
}

impl RecordTable {
    /// In the order in which they are offered.
    pub const ALL: [Self; 3] = [Self::Readings, Self::Events, Self::Exams];

    /// As file names have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Readings => "readings",
            Self::Events => "events",
            Self::Exams => "exams",
        }
    }

    /// This table of these records.
    pub fn of(self, records: &[Record]) -> Table {
        match self {
            Self::Readings => readings(records),
            Self::Events => events(records),
            Self::Exams => exams(records),
        }
    }
}

/// None past the column's end.
fn cell(column: &Column, row: usize) -> Option<String> {
    let cell = match column {
        Column::Text(texts) => texts.get(row)?.clone(),
        Column::Number(numbers) => numbers.get(row)?.map(|number| number.to_string()),
        Column::Date(days) => days.get(row)?.map(|day| Day(day).to_string()),
        Column::Flag(flags) => flags.get(row)?.map(|flag| flag.to_string()),
    };
    Some(cell.unwrap_or_default())
}

impl Format {
    /// In the order in which they are offered.
    pub const ALL: [Self; 2] = [Self::Csv, Self::Parquet];

    /// As a button shows it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Csv => "CSV",
            Self::Parquet => "Parquet",
        }
    }

    /// Without its dot.
    pub fn extension(self) -> String {
        self.label().to_lowercase()
    }

    /// The content of the file.
    pub fn write(self, table: &Table) -> Result<Vec<u8>> {
        if self == Self::Parquet {
            return table
                .to_parquet(Table::properties())
                .map_err(Error::internal);
        }
        let header = table.0.iter().map(|(name, _)| name.clone()).collect();
        let rows = (0..).map_while(|row| {
            table
                .0
                .iter()
                .map(|(_, column)| cell(column, row))
                .collect()
        });
        Ok(csv([header].into_iter().chain(rows)).into_bytes())
    }
}
