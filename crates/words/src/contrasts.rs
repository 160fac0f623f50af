//! Paired differences between runs, beside what a benchmark's paper found, as a chart and as tables.

use crate::{Words, markup};
use serde_json::{Value, json};
use vitalscope_app::ablation::{Arm, Contrast, TWINS};
use vitalscope_app::benchmarks;
use vitalscope_app::export::csv;
use vitalscope_chart::intervals::Intervals;
use vitalscope_chart::scores::Bar;
use vitalscope_model::Provenance;
use vitalscope_scoring::{About, Finding, ReadBy};
use vitalscope_text::figures::{self, NO_VALUE, points_or_dash, signed_points};

/// The columns of the CSV, and the keys of a row of the JSON.
const FIELDS: [&str; 12] = [
    "name",
    "source",
    "model",
    "setting",
    "value",
    "baseline",
    "slice",
    "n",
    "score",
    "baseline_score",
    "difference",
    "interval",
];

impl Words {
    fn setting_value(self, about: &About, setting: &str, value: &str) -> String {
        match value {
            "" if setting == TWINS => self.original_questions().into(),
            "" => self.not_set().into(),
            _ if about
                .prompt_choices
                .iter()
                .any(|(name, _)| *name == setting) =>
            {
                self.prompt_choice(value)
            }
            _ => value.into(),
        }
    }

    /// A run's name by the one setting in which it differs from the others.
    pub fn arm_name(self, about: &About, setting: &str, value: &str) -> String {
        self.setting_is(
            self.prompt_choice(setting),
            self.setting_value(about, setting, value),
        )
    }
}

/// One difference, of a user's run or of the paper's.
struct Row {
    name: String,
    model: String,
    setting: String,
    value: String,
    baseline: String,
    filter: Vec<(String, String)>,
    /// None for the paper's.
    questions: Option<usize>,
    /// The run's and the baseline's, from 0 to 1.
    scores: [Option<f64>; 2],
    difference: Option<f64>,
    interval: Option<(f64, f64)>,
}

/// Some runs of one bank, each against its baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Contrasts {
    /// Which bank, from where.
    pub from: Provenance,
    /// One for each setting that differs.
    pub contrasts: Vec<Contrast>,
    /// The reading that the scores are by.
    pub reading: ReadBy,
    /// Its language.
    pub words: Words,
}

impl Contrasts {
    fn about(&self) -> &'static About {
        benchmarks::about(&self.from.bank)
    }

    fn name(&self, contrast: &Contrast, arm: &Arm) -> String {
        let Some(setting) = &contrast.setting else {
            return arm.name.clone();
        };
        let name = self.words.arm_name(self.about(), setting, &arm.value);
        let all = contrast.arms.iter().chain([&contrast.baseline]);
        match all.filter(|other| other.value == arm.value).count() {
            1 => name,
            _ => format!("{name} ({})", arm.name),
        }
    }

    /// The paper's are against its usual prompt, and on the published questions.
    fn findings(&self, contrast: &Contrast, arm: &Arm) -> Vec<&'static Finding> {
        let usual = self.about().default_choices();
        let applies = |finding: &&Finding| {
            contrast.setting.as_deref() == Some(finding.setting)
                && arm.value == finding.value
                && usual.get(finding.setting) == Some(&contrast.baseline.value)
        };
        self.about()
            .findings
            .iter()
            .filter(applies)
            .filter(|_| !self.from.is_made)
            .collect()
    }

    fn rows_of(&self, contrast: &Contrast) -> Vec<Row> {
        let mut rows = Vec::new();
        for arm in &contrast.arms {
            let row = |name, model: &str| Row {
                name,
                model: model.into(),
                setting: contrast.setting.clone().unwrap_or_default(),
                value: arm.value.clone(),
                baseline: self.name(contrast, &contrast.baseline),
                filter: Vec::new(),
                questions: None,
                scores: [None; 2],
                difference: None,
                interval: None,
            };
            rows.extend(arm.differences.iter().map(|own| Row {
                filter: own.filter.clone(),
                questions: Some(own.paired.n),
                scores: [own.first, own.second],
                difference: own.paired.mean,
                interval: own.paired.interval,
                ..row(self.name(contrast, arm), &contrast.model)
            }));
            for finding in self.findings(contrast, arm) {
                let [usual, changed] = finding.scores.map(|score| score / 100.0);
                let name = self
                    .words
                    .in_the_paper(finding.model, self.words.term("paper", finding.condition));
                rows.push(Row {
                    scores: [Some(changed), Some(usual)],
                    difference: Some(changed - usual),
                    ..row(name, finding.model)
                });
            }
        }
        rows
    }

    fn rows(&self) -> Vec<Row> {
        self.contrasts
            .iter()
            .flat_map(|contrast| self.rows_of(contrast))
            .collect()
    }

    fn label(&self, row: &Row) -> String {
        match row.filter.is_empty() {
            true => row.name.clone(),
            false => format!("{} · {}", row.name, self.words.filter_label(&row.filter)),
        }
    }

    fn difference(&self, row: &Row) -> String {
        let difference = row.difference.map_or(NO_VALUE.into(), signed_points);
        match row.interval {
            Some((low, high)) => {
                format!(
                    "{difference} ({})",
                    self.words.span_of(signed_points(low), signed_points(high))
                )
            }
            None => difference,
        }
    }

    /// What one contrast compares.
    pub fn title(&self, contrast: &Contrast) -> String {
        let against = self
            .words
            .against_arm(self.name(contrast, &contrast.baseline));
        match contrast.model.as_str() {
            "" => against,
            model => format!("{model} · {against}"),
        }
    }

    /// How to read the figures.
    pub fn legend(&self) -> String {
        let words = self.words;
        let mut parts = vec![words.contrast_intervals()];
        if self.reading == ReadBy::Careful {
            parts.push(words.table_careful());
        }
        if self.rows().iter().any(|row| row.questions.is_none()) {
            parts.push(words.contrast_paper());
        }
        if self
            .contrasts
            .iter()
            .any(|contrast| contrast.setting.as_deref() == Some(TWINS))
        {
            parts.push(words.twins_show());
        }
        parts.join(" ")
    }

    /// All that a reader of the table must know.
    pub fn caption(&self) -> String {
        format!("{}. {}", self.words.source_of(&self.from), self.legend())
    }

    /// One contrast's differences, without a title or a caption.
    pub fn chart(&self, contrast: &Contrast) -> Intervals {
        let bar = |row: Row| {
            Some(Bar {
                label: self.label(&row),
                score: row.difference?,
                interval: row.interval,
                floor: None,
                figures: signed_points(row.difference?),
            })
        };
        Intervals {
            title: String::new(),
            caption: String::new(),
            bars: self.rows_of(contrast).into_iter().filter_map(bar).collect(),
            reference: Some(0.0),
            are_differences: true,
        }
    }

    /// The chart with all that it needs to stand by itself.
    pub fn figure_for_print(&self, contrast: &Contrast) -> Intervals {
        Intervals {
            title: self.title(contrast),
            caption: self.caption(),
            ..self.chart(contrast)
        }
    }

    /// The header, and then each contrast's rows.
    pub fn text_rows(&self) -> Vec<Vec<Vec<String>>> {
        let words = self.words;
        let header = [
            words.run(),
            words.baseline_field(),
            words.score(),
            words.baseline_score(),
            words.difference(),
            "n",
        ];
        let cells = |row: &Row| {
            vec![
                self.label(row),
                row.baseline.clone(),
                points_or_dash(row.scores[0]),
                points_or_dash(row.scores[1]),
                self.difference(row),
                row.questions.map_or(NO_VALUE.into(), figures::count),
            ]
        };
        let group = |contrast: &Contrast| {
            let mut rows: Vec<_> = self.rows_of(contrast).iter().map(cells).collect();
            if self
                .contrasts
                .iter()
                .any(|other| other.model != contrast.model)
            {
                for row in &mut rows {
                    row[1] = format!("{} · {}", contrast.model, row[1]);
                }
            }
            rows
        };
        [vec![header.map(String::from).into()]]
            .into_iter()
            .chain(self.contrasts.iter().map(group))
            .collect()
    }

    /// The table and its caption in Markdown.
    pub fn markdown(&self) -> String {
        markup::markdown_table(&self.text_rows().concat(), &self.caption())
    }

    /// The table and its caption in LaTeX.
    pub fn booktabs(&self) -> String {
        let groups = self.text_rows();
        let groups: Vec<_> = groups.iter().map(Vec::as_slice).collect();
        format!(
            "% Needs \\usepackage{{booktabs}}\n{}",
            markup::latex_table(&groups, &self.caption(), markup::BOOKTABS)
        )
    }

    /// An object for each row. Scores run from 0 to 1, as in a report.
    pub fn json(&self) -> Vec<Value> {
        let object = |row: Row| {
            let source = if row.questions.is_some() {
                "run"
            } else {
                "paper"
            };
            let slice = row
                .filter
                .first()
                .map(|(facet, value)| format!("{facet}={value}"));
            let values = [
                json!(row.name),
                json!(source),
                json!(row.model),
                json!(row.setting),
                json!(row.value),
                json!(row.baseline),
                json!(slice),
                json!(row.questions),
                json!(row.scores[0]),
                json!(row.scores[1]),
                json!(row.difference),
                json!(row.interval),
            ];
            FIELDS.into_iter().zip(values).collect()
        };
        self.rows().into_iter().map(object).collect()
    }

    /// The same for a spreadsheet, with scores out of 100.
    pub fn csv(&self) -> String {
        let (plain, scores) = FIELDS[..FIELDS.len() - 1].split_at(8);
        let last = ["difference_low", "difference_high", "notice"];
        let header = plain
            .iter()
            .chain(scores)
            .chain(&last)
            .map(|name| (*name).to_owned());
        let notice = if self.from.is_made {
            self.words.practice_data()
        } else {
            ""
        };
        let cells = |row: Value| {
            let texts = plain
                .iter()
                .map(|name| vitalscope_text::json::plain(&row[name]));
            let numbers = scores
                .iter()
                .map(|name| &row[name])
                .chain([0, 1].map(|end| &row["interval"][end]));
            let numbers =
                numbers.map(|score| score.as_f64().map(|score| figures::exact(100.0 * score)));
            texts
                .chain(numbers.map(Option::unwrap_or_default))
                .chain([notice.into()])
                .collect()
        };
        csv([header.collect()]
            .into_iter()
            .chain(self.json().into_iter().map(cells)))
    }
}
