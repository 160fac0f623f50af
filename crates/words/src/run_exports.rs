//! The table of a bank's runs as text, for a terminal, a paper or a spreadsheet.

use super::markup;
use super::run_table::{Column, RunTable};
use vitalscope_app::benchmarks;
use vitalscope_app::export::{SCORER, commit_of, csv};
use vitalscope_app::field::RunLine;
use vitalscope_scoring::ReadBy;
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
        let reading = match self.reading {
            ReadBy::Official => "official",
            ReadBy::Careful => "careful",
        };
        cells.extend([
            ("reading".into(), reading.into()),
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
        if self.from.is_made {
            cells.push(("notice".into(), self.words.practice_data().into()));
        }
        cells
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
