//! The table of a bank's runs, with its columns, figures and chart.

use crate::Words;
use std::cmp::Ordering;
use vitalscope_app::benchmarks;
use vitalscope_app::field::RunLine;
use vitalscope_chart::intervals::Intervals;
use vitalscope_chart::scores::Bar;
use vitalscope_model::{Day, Provenance};
use vitalscope_scoring::statistics::Figure;
use vitalscope_scoring::{Outcome, ReadBy, Summary};
use vitalscope_text::figures::{self, NO_VALUE, points, points_or_dash, signed_points};

/// A mean of many scores is not exact in its last digits.
const ROUNDING: f64 = 1e-9;

/// A published model, its score out of 100, and any interval.
pub type Published = (&'static str, f64, Option<(f64, f64)>);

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

/// A column of the table of runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// The run's name.
    Name,
    /// Its score by question.
    Total,
    /// Its difference from the baseline.
    Difference,
    /// Its score by dimension.
    ByDimension,
    /// A facet and one of its values.
    Slice(&'static str, String),
    /// How many requests failed.
    Failed,
    /// How many questions have no reply.
    Missing,
    /// When it was first scored.
    Date,
    /// The tokens that it used.
    Tokens,
    /// The time that it took.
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
            Self::Failed => "failed",
            Self::Missing => "missing",
            Self::Date => "date",
            Self::Tokens => "tokens",
            Self::Time => "time",
        }
    }

    /// Its heading.
    pub fn title(&self, words: Words) -> String {
        match self {
            Self::Name => words.run().into(),
            Self::Total => words.score().into(),
            Self::Difference => words.against_baseline().into(),
            Self::ByDimension => words.by_dimension().into(),
            Self::Slice(facet, value) => words.facet_value(facet, value),
            Self::Failed => words.column_failed().into(),
            Self::Missing => words.column_missing().into(),
            Self::Date => words.scored_on().into(),
            Self::Tokens => words.tokens().into(),
            Self::Time => words.time_taken().into(),
        }
    }

    /// A run's value in it, for sorting.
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
            Self::Failed => Some(line.summary.count(Outcome::Failed) as f64),
            Self::Missing => Some(line.summary.count(Outcome::Missing) as f64),
            Self::Date => Some(line.added),
            Self::Tokens => line.cost.tokens.map(|tokens| tokens as f64),
            Self::Time => line.cost.seconds,
        }
    }

    /// For a column of scores.
    fn score<'a>(&self, line: &'a RunLine) -> Option<&'a Figure> {
        match self {
            Self::Total => Some(&line.summary.overall),
            Self::ByDimension => Some(&line.summary.by_dimension),
            Self::Slice(facet, value) => Some(&line.slice(facet, value)?.figure),
            _ => None,
        }
    }

    /// What a reply that reads no record scores there.
    pub fn floor(&self, line: &RunLine) -> Option<f64> {
        Some(self.score(line)?.floor?.score)
    }

    /// Whether a run does no better there.
    pub fn is_at_floor(&self, line: &RunLine) -> bool {
        self.score(line).is_some_and(Figure::is_at_floor)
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

/// The runs of one bank, as a reader sees them.
#[derive(Clone, Debug, PartialEq)]
pub struct RunTable {
    /// Which bank, from where.
    pub from: Provenance,
    /// In the order in which they are shown.
    pub lines: Vec<RunLine>,
    /// The baseline's id.
    pub baseline: String,
    /// Whether the published models stand below them.
    pub shows_published: bool,
    /// The reading that the scores are by.
    pub reading: ReadBy,
    /// Its language.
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

    /// Those that these runs have values for.
    pub fn columns(&self) -> Vec<Column> {
        let mut columns = vec![Column::Name, Column::Total];
        if self.lines.len() > 1 {
            columns.push(Column::Difference);
        }
        columns.extend([Column::Failed, Column::Missing]);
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

    /// The same for a screen, which has no room for a column of dashes.
    pub fn filled_columns(&self) -> Vec<Column> {
        let mut columns = self.columns();
        columns.retain(|column| {
            let is_filled = self.lines.iter().any(|line| column.number(line).is_some());
            is_filled || !matches!(column, Column::Tokens | Column::Time)
        });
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
            (Column::Tokens | Column::Failed | Column::Missing, Some(count), _) => {
                figures::count(count as usize)
            }
            (Column::Time, Some(seconds), _) => self.words.duration(seconds),
            (_, Some(score), _) => points(score) + star,
        }
    }

    /// A column's floor, on the questions of the run that has the most scores.
    pub fn floor(&self, column: &Column) -> String {
        let fullest = self.lines.iter().max_by_key(|line| line.summary.overall.n);
        match (column, fullest.and_then(|line| column.floor(line))) {
            (Column::Name, _) => self.words.floor().into(),
            (_, floor) => floor.map(points).unwrap_or_default(),
        }
    }

    /// Says so if the two readings put different runs first.
    pub fn disagreement<'a>(&'a self) -> Option<String> {
        let both = |line: &'a RunLine| {
            Some((
                &line.name,
                line.summary.total.score?,
                line.summary.careful.mean?,
            ))
        };
        let runs = self.lines.iter().filter_map(both);
        let shown = runs.clone().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let (name, own, other) = runs.max_by(|a, b| a.2.total_cmp(&b.2))?;
        let lead = other - shown.2;
        (lead > ROUNDING && shown.1 - own > ROUNDING)
            .then(|| self.words.readings_disagree(self.reading, name, lead))
    }

    pub(super) fn bounds(line: &RunLine, column: &Column) -> Option<(f64, f64)> {
        match column {
            Column::Total => line.summary.overall.interval,
            Column::Difference => line.difference.as_ref()?.interval,
            _ => None,
        }
    }

    /// A cell's interval, if it has one.
    pub fn interval(&self, line: &RunLine, column: &Column) -> Option<String> {
        let (low, high) = Self::bounds(line, column)?;
        Some(match column {
            Column::Difference => self.words.span_of(signed_points(low), signed_points(high)),
            _ => self.words.interval(Some((low, high))),
        })
    }

    /// What a difference shows, where runs on twins stand with runs on their originals.
    pub fn about_twins(&self) -> Option<&'static str> {
        let has_both =
            [true, false].map(|twins| self.lines.iter().any(|line| line.is_on_twins == twins));
        (has_both == [true; 2]).then(|| self.words.twins_show())
    }

    /// What makes a run's total less than comparable.
    pub fn caveat(&self, line: &RunLine) -> Option<String> {
        let Summary {
            answered,
            questions,
            judges,
            ..
        } = &line.summary;
        let mut parts = Vec::new();
        if line.is_on_twins && !self.from.is_made {
            parts.push(self.words.on_twins().into());
        }
        if answered < questions {
            parts.push(
                self.words
                    .answered_only(figures::count(*answered), figures::count(*questions)),
            );
            parts.push(
                self.words
                    .over_answered(points_or_dash(line.summary.of_answered.mean)),
            );
        }
        if self.reading == ReadBy::Official && line.summary.rests_on_luck() {
            parts.push(
                self.words
                    .mostly_luck(points_or_dash(line.summary.careful.mean)),
            );
        }
        if !judges.is_empty() {
            parts.push(self.words.by_own_judge(judges.join(", ")));
        }
        (!parts.is_empty()).then(|| parts.join(" · "))
    }

    /// Best first.
    pub fn published(&self) -> Vec<Published> {
        let about = benchmarks::about(&self.from.bank);
        let mut models = (about.published)();
        models.retain(|_| self.shows_published && about.has_published_for(&self.from));
        models.sort_by(|a, b| b.1.total_cmp(&a.1));
        models
            .into_iter()
            .map(|(name, score)| (name, score, (about.published_interval)(name, score)))
            .collect()
    }

    /// What the figures and their signs mean.
    pub fn legend(&self) -> String {
        let mut parts = vec![self.words.table_intervals().to_owned()];
        if self.filled_columns().contains(&Column::Time) {
            parts.push(self.words.table_time().into());
        }
        if self.reading == ReadBy::Careful {
            parts.push(self.words.table_careful().into());
        }
        parts.push(self.words.table_failures().into());
        parts.push(self.words.table_floor().into());
        if self.lines.len() > 1 {
            parts.push(self.words.table_differences(self.lines.len() - 1));
        }
        if self.lines.iter().any(|line| line.summary.total.estimate) {
            parts.push(self.words.table_estimates().into());
        }
        parts.join(" ")
    }

    /// The totals with their intervals, without a title or a caption.
    pub fn chart(&self) -> Intervals {
        let bar = |line: &RunLine| {
            Some(Bar {
                label: line.name.clone(),
                score: line.summary.total.score?,
                interval: line.summary.overall.interval,
                floor: None,
                figures: self.figure(line, &Column::Total),
            })
        };
        let baseline = self.lines.iter().find(|line| line.id == self.baseline);
        Intervals {
            title: String::new(),
            caption: String::new(),
            bars: self.lines.iter().filter_map(bar).collect(),
            reference: baseline.and_then(|line| line.summary.total.score),
            are_differences: false,
        }
    }

    /// The chart with all that it needs to stand by itself.
    pub fn figure_for_print(&self) -> Intervals {
        let mut caption = vec![self.words.intervals_about().to_owned()];
        caption.push(self.words.floor_in_caption(self.floor(&Column::Total)));
        if self.reading == ReadBy::Careful {
            caption.push(self.words.table_careful().into());
        }
        if self.lines.iter().any(|line| line.summary.total.estimate) {
            caption.push(self.words.table_estimates().into());
        }
        caption.push(self.words.table_failures().into());
        for line in &self.lines {
            let [failed, missing] =
                [Column::Failed, Column::Missing].map(|column| self.figure(line, &column));
            if failed != "0" || missing != "0" {
                let counts = self.words.failed_and_missing(failed, missing);
                caption.push(format!("{}: {counts}.", line.name));
            }
        }
        Intervals {
            title: self.words.scores_on(self.words.source_of(&self.from)),
            caption: caption.join(" "),
            ..self.chart()
        }
    }
}
