//! The table of a bank's runs as text, for a terminal, a paper or a spreadsheet.

use super::contrasts::Contrasts;
use super::markup;
use super::run_table::{Column, RunTable};
use serde_json::{Value, json};
use vitalscope_app::benchmarks;
use vitalscope_app::export::{SCORER, commit_of, csv};
use vitalscope_app::field::RunLine;
use vitalscope_scoring::{Outcome, ReadBy};
use vitalscope_text::figures;

impl RunTable {
    /// All that a reader of the table must know.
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
        parts.extend(self.disagreement());
        parts.extend(self.about_twins().map(String::from));
        parts.extend(
            self.lines
                .first()
                .map(|line| self.words.scored_by(&line.summary.bank_digest, SCORER)),
        );
        if !self.published().is_empty() {
            parts.push(
                self.words
                    .published_note(benchmarks::about(&self.from.bank)),
            );
        }
        parts.join(" ")
    }

    /// The header, the runs, and the floor with the published models, without
    /// the columns that a paper has no use for.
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
        let published = self.published().into_iter().map(|(name, score, interval)| {
            let mut row = vec![
                self.words.published_model(name),
                self.words.published_figure(score, interval),
            ];
            row.resize(columns.len(), String::new());
            row
        });
        let floors = columns.iter().map(|column| self.floor(column)).collect();
        [
            vec![header],
            runs.collect(),
            [floors].into_iter().chain(published).collect(),
        ]
    }

    /// The table and its caption in Markdown.
    pub fn markdown(&self) -> String {
        markup::markdown_table(&self.text_rows().concat(), &self.caption())
    }

    /// The table and its caption in LaTeX.
    pub fn booktabs(&self) -> String {
        let [header, runs, published] = self.text_rows();
        let table = markup::latex_table(
            &[&header, &runs, &published],
            &self.caption(),
            markup::BOOKTABS,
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
                // Later columns go last, so that the others keep their places.
                Column::Failed | Column::Missing => continue,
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
        for column in self.columns() {
            if matches!(
                column,
                Column::Total | Column::ByDimension | Column::Slice(..)
            ) {
                cells.push((format!("{}_floor", column.key()), score(column.floor(line))));
            }
        }

        cells.extend([
            ("reading".into(), self.reading_name().into()),
            ("bank_digest".into(), line.summary.bank_digest.clone()),
            (
                "commit".into(),
                commit_of(&self.from.commit).unwrap_or_default().into(),
            ),
            ("scorer".into(), SCORER.into()),
        ]);
        for column in [Column::Failed, Column::Missing] {
            cells.push((column.key().into(), plain(column.number(line))));
        }
        if self.from.is_made || self.lines.iter().any(|line| line.is_on_twins) {
            let is_made = self.from.is_made || line.is_on_twins;
            let notice = if is_made {
                self.words.practice_data()
            } else {
                ""
            };
            cells.push(("notice".into(), notice.into()));
        }
        cells
    }

    /// The runs, and their paired differences. Scores run from 0 to 1, as in a report.
    pub fn json(&self, contrasts: &Contrasts) -> String {
        let run = |line: &RunLine| {
            json!({
                "name": line.name,
                "score": line.summary.total.score,
                "interval": line.summary.overall.interval,
                "estimate": line.summary.total.estimate,
                "answered": line.summary.answered,
                "failed": line.summary.count(Outcome::Failed),
                "missing": line.summary.count(Outcome::Missing),
                "twins": line.is_on_twins,
            })
        };
        let document = json!({
            "format": 1,
            "benchmark": self.from.bank.benchmark,
            "bank": benchmarks::name_of(&self.from.bank),
            "practice": self.from.is_made,
            "reading": self.reading_name(),
            "runs": Value::from_iter(self.lines.iter().map(run)),
            "differences": contrasts.json(),
            "notes": Vec::from_iter([contrasts.caption().as_str()].into_iter().chain(self.about_twins())),
            "scorer": SCORER,
        });
        format!("{document:#}\n")
    }

    fn reading_name(&self) -> &'static str {
        match self.reading {
            ReadBy::Official => "official",
            ReadBy::Careful => "careful",
        }
    }

    /// A row for each run, for a spreadsheet.
    pub fn csv(&self) -> String {
        let mut rows = Vec::new();
        for line in &self.lines {
            let (header, row): (Vec<_>, Vec<_>) = self.csv_cells(line).into_iter().unzip();
            if rows.is_empty() {
                rows.push(header);
            }
            rows.push(row);
        }
        for (name, score, interval) in self.published() {
            let mut row = vec![self.words.published_model(name), score.to_string()];
            row.extend(
                interval
                    .into_iter()
                    .flat_map(|(low, high)| [low, high])
                    .map(|bound| figures::rounded(bound, 1)),
            );
            row.resize(rows.first().map_or(2, Vec::len), String::new());
            rows.push(row);
        }
        csv(rows)
    }
}
