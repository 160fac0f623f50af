//! The table of a bank's runs, as the page shows it and as it is exported.

use super::tables;
use crate::benchmarks;
use crate::wording::Words;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use vitalscope_chart::intervals::Intervals;
use vitalscope_chart::scores::Bar;
use vitalscope_model::{Cost, Day, Provenance};
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::{Slice, Summary};
use vitalscope_text::figures::{self, NO_VALUE, points, points_or_dash, signed_points};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunLine {
    pub id: String,
    pub name: String,
    /// When it was first scored, in milliseconds since 1970.
    pub added: f64,
    pub summary: Summary,
    pub cost: Cost,
    /// This run less the baseline. None for the baseline itself.
    pub difference: Option<Figure>,
}

impl RunLine {
    pub fn slice(&self, facet: &str, value: &str) -> Option<&Slice> {
        let is_wanted =
            |slice: &&Slice| matches!(&slice.filter[..], [own] if own.0 == facet && own.1 == value);
        self.summary.slices.iter().find(is_wanted)
    }
}

/// A time in milliseconds since 1970, as `2026-03-01 14:05`.
pub fn minute(milliseconds: f64) -> String {
    let minutes = (milliseconds / 60_000.0) as i32;
    let of_day = minutes.rem_euclid(1440);
    format!(
        "{} {:02}:{:02}",
        Day(minutes.div_euclid(1440)),
        of_day / 60,
        of_day % 60
    )
}

#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    Name,
    Total,
    Difference,
    ByDimension,
    /// A facet and one of its values.
    Slice(&'static str, String),
    Date,
    Tokens,
    Time,
}

impl Column {
    /// As addresses name it.
    pub fn key(&self) -> &str {
        match self {
            Self::Name => "name",
            Self::Total => "total",
            Self::Difference => "difference",
            Self::ByDimension => "by-dimension",
            Self::Slice(_, value) => value,
            Self::Date => "date",
            Self::Tokens => "tokens",
            Self::Time => "time",
        }
    }

    pub fn title(&self, words: Words) -> String {
        match self {
            Self::Name => words.run().into(),
            Self::Total => words.score().into(),
            Self::Difference => words.against_baseline().into(),
            Self::ByDimension => words.by_dimension().into(),
            Self::Slice(facet, value) => words.facet_value(facet, value),
            Self::Date => words.scored_on().into(),
            Self::Tokens => words.tokens().into(),
            Self::Time => words.time_taken().into(),
        }
    }

    pub fn number(&self, line: &RunLine) -> Option<f64> {
        match self {
            Self::Name => None,
            Self::Total => line.summary.total.score,
            Self::Difference => line
                .difference
                .as_ref()
                .map_or(Some(0.0), |paired| paired.mean),
            Self::ByDimension => line.summary.total.by_dimension,
            Self::Slice(facet, value) => line.slice(facet, value)?.figure.mean,
            Self::Date => Some(line.added),
            Self::Tokens => line.cost.tokens.map(|tokens| tokens as f64),
            Self::Time => line.cost.seconds,
        }
    }

    fn is_estimate(&self, line: &RunLine) -> bool {
        match self {
            Self::Total | Self::ByDimension => line.summary.total.estimate,
            Self::Slice(facet, value) => {
                line.slice(facet, value).is_some_and(|slice| slice.estimate)
            }
            _ => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct RunTable {
    pub from: Provenance,
    pub lines: Vec<RunLine>,
    /// The baseline's id.
    pub baseline: String,
    pub shows_published: bool,
    pub words: Words,
    /// How far the reader's clock is ahead of UTC, in milliseconds.
    pub zone_offset: f64,
}

impl RunTable {
    /// The values of a facet that any run has, in order.
    pub fn values(&self, facet: &str) -> Vec<String> {
        let mut values = Vec::new();
        for slice in self.lines.iter().flat_map(|line| &line.summary.slices) {
            match &slice.filter[..] {
                [(own, value)] if own == facet && !values.contains(value) => {
                    values.push(value.clone())
                }
                _ => {}
            }
        }
        values
    }

    pub fn columns(&self) -> Vec<Column> {
        let mut columns = vec![Column::Name, Column::Total];
        if self.lines.len() > 1 {
            columns.push(Column::Difference);
        }
        if self
            .lines
            .iter()
            .any(|line| line.summary.total.by_dimension.is_some())
        {
            columns.push(Column::ByDimension);
        }
        if let Some(facet) = benchmarks::about(&self.from.bank).facets.first() {
            columns.extend(
                self.values(facet)
                    .into_iter()
                    .map(|value| Column::Slice(facet, value)),
            );
        }
        columns.extend([Column::Date, Column::Tokens, Column::Time]);
        columns
    }

    /// A run that has no value comes last either way.
    pub fn sort(&mut self, column: &Column, descends: bool) {
        let directed = |order: Ordering| if descends { order.reverse() } else { order };
        self.lines
            .sort_by(|a, b| match (column.number(a), column.number(b)) {
                _ if *column == Column::Name => {
                    directed(a.name.to_lowercase().cmp(&b.name.to_lowercase()))
                }
                (Some(a), Some(b)) => directed(a.total_cmp(&b)),
                (a, b) => b.is_some().cmp(&a.is_some()),
            });
    }

    /// A cell's figure. A star marks an estimate, and a dagger a difference that is real.
    pub fn figure(&self, line: &RunLine, column: &Column) -> String {
        let star = if column.is_estimate(line) { "*" } else { "" };
        match (column, column.number(line), &line.difference) {
            (Column::Name, ..) => line.name.clone(),
            (Column::Difference, ..) if line.id == self.baseline => self.words.baseline().into(),
            (_, None, _) | (Column::Difference, _, None) => NO_VALUE.into(),
            (Column::Difference, Some(difference), Some(paired)) => {
                signed_points(difference) + if paired.is_real() { "†" } else { "" }
            }
            (Column::Date, Some(added), _) => minute(added + self.zone_offset),
            (Column::Tokens, Some(tokens), _) => figures::count(tokens as usize),
            (Column::Time, Some(seconds), _) => self.words.duration(seconds),
            (_, Some(score), _) => points(score) + star,
        }
    }

    fn bounds(line: &RunLine, column: &Column) -> Option<(f64, f64)> {
        match column {
            Column::Total => line.summary.overall.interval,
            Column::Difference => line.difference.as_ref()?.interval,
            _ => None,
        }
    }

    pub fn interval(&self, line: &RunLine, column: &Column) -> Option<String> {
        let (low, high) = Self::bounds(line, column)?;
        Some(match column {
            Column::Difference => self.words.span_of(signed_points(low), signed_points(high)),
            _ => self.words.interval(Some((low, high))),
        })
    }

    /// What makes a run's total less than comparable.
    pub fn caveat(&self, line: &RunLine) -> Option<String> {
        let Summary {
            answered,
            questions,
            failed,
            judges,
            ..
        } = &line.summary;
        let mut parts = Vec::new();
        if answered < questions {
            parts.push(
                self.words
                    .answered_only(figures::count(*answered), figures::count(*questions)),
            );
        }
        if *failed > 0 {
            parts.push(
                self.words
                    .with_failures_as_zero(points_or_dash(line.summary.failures_as_zero.mean)),
            );
        }
        if !judges.is_empty() {
            parts.push(self.words.by_own_judge(judges.join(", ")));
        }
        (!parts.is_empty()).then(|| parts.join(" · "))
    }

    /// The published models, each with its score, best first.
    pub fn published(&self) -> Vec<(&'static str, f64)> {
        let mut models = (benchmarks::about(&self.from.bank).published)();
        models.retain(|_| self.shows_published);
        models.sort_by(|a, b| b.1.total_cmp(&a.1));
        models
    }

    /// What the figures and their signs mean.
    pub fn legend(&self) -> String {
        let mut parts = vec![self.words.table_intervals().to_owned()];
        if self.lines.len() > 1 {
            parts.push(self.words.table_differences(self.lines.len() - 1));
        }
        if self.lines.iter().any(|line| line.summary.total.estimate) {
            parts.push(self.words.table_estimates().into());
        }
        parts.join(" ")
    }

    pub fn caption(&self) -> String {
        let mut parts = vec![
            format!("{}.", self.words.source_of(&self.from)),
            self.legend(),
        ];
        for line in &self.lines {
            parts.extend(
                self.caveat(line)
                    .map(|caveat| format!("{}: {caveat}.", line.name)),
            );
        }
        if !self.published().is_empty() {
            parts.push(
                self.words
                    .published_note(benchmarks::about(&self.from.bank)),
            );
        }
        parts.join(" ")
    }

    /// The header, the runs and the published models, without the columns that a paper has no use for.
    pub fn text_rows(&self) -> [Vec<Vec<String>>; 3] {
        let mut columns = self.columns();
        columns.retain(|column| match column {
            Column::Name => true,
            Column::Date => false,
            _ => self.lines.iter().any(|line| column.number(line).is_some()),
        });
        let cell = |line, column| match self.interval(line, column) {
            Some(interval) => format!("{} ({interval})", self.figure(line, column)),
            None => self.figure(line, column),
        };
        let header = columns
            .iter()
            .map(|column| column.title(self.words))
            .collect();
        let runs = self
            .lines
            .iter()
            .map(|line| columns.iter().map(|column| cell(line, column)).collect());
        let published = self.published().into_iter().map(|(name, score)| {
            let mut row = vec![self.words.published_model(name), format!("{score:.1}")];
            row.resize(columns.len(), String::new());
            row
        });
        [vec![header], runs.collect(), published.collect()]
    }

    pub fn markdown(&self) -> String {
        tables::markdown_table(&self.text_rows().concat(), &self.caption())
    }

    pub fn booktabs(&self) -> String {
        let [header, runs, published] = self.text_rows();
        let table = tables::latex_table(
            &[&header, &runs, &published],
            &self.caption(),
            tables::BOOKTABS,
        );
        format!("% Needs \\usepackage{{booktabs}}\n{table}")
    }

    /// A run's cells for a spreadsheet, each with its column's name. Scores are out of 100.
    fn csv_cells(&self, line: &RunLine) -> Vec<(String, String)> {
        let plain = |number: Option<f64>| number.map(figures::exact).unwrap_or_default();
        let score = |score: Option<f64>| plain(score.map(|score| score * 100.0));
        let mut cells = Vec::new();
        for column in self.columns() {
            let key = column.key();
            cells.push(match column {
                Column::Name | Column::Date => (key.into(), self.figure(line, &column)),
                Column::Tokens => (key.into(), plain(column.number(line))),
                Column::Time => ("seconds".into(), plain(column.number(line))),
                _ => (key.into(), score(column.number(line))),
            });
            if matches!(column, Column::Total | Column::Difference) {
                let (low, high) = Self::bounds(line, &column).unzip();
                cells.extend([
                    (format!("{key}_low"), score(low)),
                    (format!("{key}_high"), score(high)),
                ]);
            }
        }
        cells.extend([
            ("answered".into(), line.summary.answered.to_string()),
            ("estimate".into(), line.summary.total.estimate.to_string()),
            ("baseline".into(), (line.id == self.baseline).to_string()),
        ]);
        cells
    }

    pub fn csv(&self) -> String {
        let mut rows = Vec::new();
        for line in &self.lines {
            let (header, row): (Vec<_>, Vec<_>) = self.csv_cells(line).into_iter().unzip();
            if rows.is_empty() {
                rows.push(header);
            }
            rows.push(row);
        }
        for (name, score) in self.published() {
            let mut row = vec![self.words.published_model(name), score.to_string()];
            row.resize(rows.first().map_or(2, Vec::len), String::new());
            rows.push(row);
        }
        tables::csv(rows)
    }

    /// The totals with their intervals, without a title or a caption.
    pub fn chart(&self) -> Intervals {
        let bar = |line: &RunLine| Bar {
            label: line.name.clone(),
            score: line.summary.total.score.unwrap_or_default(),
            interval: line.summary.overall.interval,
            figures: self.figure(line, &Column::Total),
        };
        let baseline = self.lines.iter().find(|line| line.id == self.baseline);
        Intervals {
            title: String::new(),
            caption: String::new(),
            bars: self.lines.iter().map(bar).collect(),
            reference: baseline.and_then(|line| line.summary.total.score),
        }
    }

    /// The chart with all that it needs to stand by itself.
    pub fn figure_for_print(&self) -> Intervals {
        let mut caption = vec![self.words.intervals_about().to_owned()];
        if self.lines.iter().any(|line| line.summary.total.estimate) {
            caption.push(self.words.table_estimates().into());
        }
        Intervals {
            title: self.words.scores_on(self.words.source_of(&self.from)),
            caption: caption.join(" "),
            ..self.chart()
        }
    }
}
