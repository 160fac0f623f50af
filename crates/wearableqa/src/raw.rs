//! The authors' raw file: every person's whole history, and each question's place in it.

use super::context::Context;
use super::metrics::{self, new_series};
use super::question::question;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;
use vitalscope_model::{Day, Question, Series, Span};
use vitalscope_source::Damage;
use vitalscope_text::json;
use vitalscope_text::python::text_of;

/// Where the authors publish the raw file.
pub const URL: &str = "https://media.githubusercontent.com/media/facebookresearch/WearableQA/39fb7ab5f25127e290e6e7e09e38b4fb3d2d7df3/WearableQA_raw.json";
/// Its size in bytes.
pub const SIZE: u64 = 40_962_333;
pub(crate) const SHA256: &str = "73dedd7290d80b1f0e78f1c51771ef3252a809da66e2484d2cc78cc844c140df";
/// The length of a question's window.
pub const WINDOW_DAYS: i32 = 28;
/// How far a prompt reaches back before its window.
pub const HISTORY_DAYS: i32 = 500;

/// The usual window with this last day.
pub fn window_ending(last: Day) -> Span {
    Span::new(last - (WINDOW_DAYS - 1), last)
}

/// The first fourteen days of a window, and the rest.
pub(crate) fn halves_of(window: Span) -> [Span; 2] {
    let middle = window.first + window.days() / 2;
    [
        Span::new(window.first, middle - 1),
        Span::new(middle, window.last),
    ]
}

/// One reading.
#[derive(Clone)]
pub struct Cell {
    /// Its value.
    pub value: f64,
    /// Written once, since some twenty prompts show each reading.
    pub text: Box<str>,
}

/// One day's readings.
pub struct Row {
    /// The day.
    pub day: Day,
    /// The same as it was written.
    pub date: String,
    /// One for each of the history's keys.
    pub cells: Vec<Option<Cell>>,
}

/// One person's readings.
#[derive(Default)]
pub struct History {
    /// Sorted.
    pub(crate) keys: Vec<String>,
    /// In file order.
    pub rows: Vec<Row>,
    misread: Option<Misread>,
}

/// A date in another form, or a number in quotes, which a history leaves out.
#[derive(Clone)]
pub struct Misread {
    /// Counted from 1.
    pub row: usize,
    /// The metric, or `date`.
    pub key: String,
    /// As it was written.
    pub text: String,
}

fn first_misread(rows: &[BTreeMap<String, Value>]) -> Option<Misread> {
    rows.iter().zip(1..).find_map(|(fields, row)| {
        fields.iter().find_map(|(key, value)| {
            let text = value.as_str()?;
            let is_lost = match key.as_str() {
                "date" => Day::parse(text).is_none(),
                "_source" | "_period" => false,
                _ => text.trim().parse().is_ok_and(f64::is_finite),
            };
            is_lost.then(|| Misread {
                row,
                key: key.clone(),
                text: text.into(),
            })
        })
    })
}

/// A value as prompts write it.
pub fn written(value: &Value) -> String {
    let Some(float) = value.as_f64().filter(|_| value.is_f64()) else {
        return text_of(value);
    };
    let decimals = [1.0, 10.0, 1000.0]
        .iter()
        .filter(|limit| float.abs() < **limit)
        .count();
    // Most readings are whole, which is the slowest case for the standard formatter.
    if float.fract() == 0.0 && (1.0..1e15).contains(&float) {
        return (float as u64).to_string() + ["", ".0", ".00", ".000"][decimals];
    }
    format!("{float:.decimals$}")
}

impl History {
    fn read(rows: &RawValue) -> serde_json::Result<Self> {
        let rows: Vec<BTreeMap<String, Value>> = serde_json::from_str(rows.get())?;
        // Collecting would first sort every key of every row.
        let mut keys = BTreeSet::new();
        keys.extend(rows.iter().flat_map(BTreeMap::keys));
        let keys: Vec<_> = keys
            .into_iter()
            .filter(|key| !["date", "_source", "_period"].contains(&key.as_str()))
            .cloned()
            .collect();
        let row = |row: &BTreeMap<String, Value>| {
            let cell = |key: &String| {
                let reading = row.get(key)?;
                let value = reading
                    .as_f64()
                    .filter(|value| !metrics::is_placeholder(key, *value))?;
                Some(Cell {
                    value,
                    text: written(reading).into(),
                })
            };
            let date = json::string(row.get("date")?);
            Some(Row {
                day: Day::parse(date)?,
                date: date.into(),
                cells: keys.iter().map(cell).collect(),
            })
        };
        Ok(Self {
            rows: rows.iter().filter_map(row).collect(),
            misread: first_misread(&rows),
            keys,
        })
    }

    /// The first few days in a span, of a few metrics.
    pub(crate) fn excerpt(&self, keys: &[&str], span: Option<Span>, days: usize) -> Self {
        let columns: Vec<_> = (0..self.keys.len())
            .filter(|column| keys.contains(&self.keys[*column].as_str()))
            .collect();
        let cells = |row: &Row| {
            columns
                .iter()
                .map(|column| row.cells[*column].clone())
                .collect()
        };
        let rows = self
            .rows
            .iter()
            .filter(|row| span.is_some_and(|span| span.contains(row.day)))
            .take(days);
        let rows = rows
            .map(|row| Row {
                day: row.day,
                date: row.date.clone(),
                cells: cells(row),
            })
            .collect();
        Self {
            keys: columns
                .iter()
                .map(|column| self.keys[*column].clone())
                .collect(),
            rows,
            misread: None,
        }
    }

    fn series(&self, span: Option<Span>) -> Vec<Series> {
        let column = |(index, key): (usize, &String)| {
            let mut series = new_series(key);
            for row in self
                .rows
                .iter()
                .filter(|row| span.is_none_or(|span| span.contains(row.day)))
            {
                if let Some(cell) = &row.cells[index] {
                    series.push(row.day, cell.value);
                }
            }
            series.sort();
            series
        };
        self.keys
            .iter()
            .enumerate()
            .map(column)
            .filter(|series| !series.days.is_empty())
            .collect()
    }
}

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    description: Value,
    #[serde(default)]
    cohort_reference: Value,
    user_histories: BTreeMap<String, Box<RawValue>>,
    #[serde(default)]
    mcqs: Vec<Value>,
}

/// The authors' raw file.
pub struct Raw {
    /// What the file says of itself.
    pub description: Value,
    /// Its `cohort_reference`.
    pub cohort: Value,
    /// Parsed on first use: a visitor opens few of the 200.
    histories: BTreeMap<String, (Box<RawValue>, OnceLock<History>)>,
    nobody: History,
    /// Its `mcqs`.
    pub entries: Vec<Value>,
}

/// One question of the raw file.
pub struct Entry<'a> {
    /// The question's JSON.
    pub fields: &'a Value,
    /// Its person's readings.
    pub history: &'a History,
    cohort: &'a Value,
}

impl Raw {
    /// Reads the file, and leaves each history until it is needed.
    pub fn read(bytes: &[u8]) -> Result<Self, Damage> {
        let file: File = json::parse(bytes).map_err(Damage::from)?;
        let histories = file
            .user_histories
            .into_iter()
            .map(|(person, rows)| (person, (rows, OnceLock::new())))
            .collect();
        Ok(Self {
            description: file.description,
            cohort: file.cohort_reference,
            histories,
            nobody: History::default(),
            entries: file.mcqs,
        })
    }

    /// In the file's order.
    pub fn questions(&self) -> Vec<Question> {
        self.entries.iter().map(question).collect()
    }

    /// Each person's id and their history as the file has it, in the order of the ids.
    pub fn histories(&self) -> impl Iterator<Item = (&str, &RawValue)> {
        let histories = self.histories.iter();
        histories.map(|(person, (rows, _))| (person.as_str(), &**rows))
    }

    fn history(&self, person: &str) -> Result<&History, Damage> {
        let Some((rows, parsed)) = self.histories.get(person) else {
            return Ok(&self.nobody);
        };
        if let Some(history) = parsed.get() {
            return Ok(history);
        }
        let history = History::read(rows)
            .map_err(|error| Damage::other(format!("user_histories.{person}: {error}")))?;
        Ok(parsed.get_or_init(|| history))
    }

    /// The first value that a history leaves out for how it is written, with whose it is.
    pub fn misread(&self) -> Option<(&str, &Misread)> {
        self.histories()
            .find_map(|(person, _)| Some((person, self.history(person).ok()?.misread.as_ref()?)))
    }

    /// The question at this place, with its person's history.
    pub fn entry(&self, index: usize) -> Result<Entry<'_>, Damage> {
        let fields = self
            .entries
            .get(index)
            .ok_or_else(|| Damage::lacks_key("mcqs"))?;
        Ok(Entry {
            fields,
            history: self.history(json::string(&fields["user_id"]))?,
            cohort: &self.cohort,
        })
    }

    /// A person's whole history, with the profile and panel of their first question.
    pub fn person(&self, person: &str) -> Result<Option<Context>, Damage> {
        let first = self
            .entries
            .iter()
            .position(|entry| entry["user_id"] == person);
        let context = first
            .map(|index| self.entry(index).map(|entry| entry.context()))
            .transpose()?;
        let series = self.history(person)?.series(None);
        let known = context.or_else(|| self.histories.contains_key(person).then(Context::default));
        Ok(known.map(|context| Context {
            series,
            cohort: cohort(&self.cohort),
            window: None,
            ..context
        }))
    }
}

fn cohort(reference: &Value) -> Vec<(String, Vec<(String, String)>)> {
    let figures = |figures: &Value| {
        let shown = json::members(figures)
            .filter(|(name, _)| *name != "_n_users" && *name != "_median_days_per_user");
        shown
            .map(|(name, value)| (name.clone(), text_of(value)))
            .collect()
    };
    json::members(reference)
        .map(|(metric, values)| (metric.clone(), figures(values)))
        .collect()
}

impl Entry<'_> {
    /// The same question over another history.
    pub fn with<'a>(&'a self, history: &'a History) -> Entry<'a> {
        Entry { history, ..*self }
    }

    pub(crate) fn window_days(&self) -> i32 {
        self.fields["window_size"]
            .as_f64()
            .map_or(WINDOW_DAYS, |days| days.clamp(1.0, 1e5) as i32)
    }

    /// The days that the prompt shows.
    pub fn shown(&self) -> Option<Span> {
        let end = Day::parse(json::string(&self.fields["end_date"]))?;
        Some(Span::new(end - (self.window_days() + HISTORY_DAYS), end))
    }

    /// The days on which the prompt leaves this metric out.
    pub fn withheld(&self, key: &str) -> Option<Span> {
        let shown = self.shown()?;
        let lists = |name: &str| {
            json::list(&self.fields[name])
                .iter()
                .any(|listed| listed == key)
        };
        if lists("full_dropped_metrics") || self.fields["hidden_metric"] == key {
            return Some(shown);
        }
        // The authors' mask starts one day before the window.
        lists("window_dropped_metrics")
            .then(|| Span::new(shown.last - self.window_days(), shown.last))
    }

    /// All but the series, which a prompt takes from the history directly.
    pub fn outline(&self) -> Context {
        let context = &self.fields["context"];
        let shown = self.shown();
        let trait_of = |(name, key, decimals): (&str, &str, usize)| {
            let value = &context["demographics"][key];
            let text = value.as_f64().map_or_else(
                || json::plain(value),
                |number| format!("{number:.decimals$}"),
            );
            (!text.is_empty() && value.as_f64() != Some(0.0)).then(|| (name.to_owned(), text))
        };
        let traits = [
            ("Age", "age", 0),
            ("Sex", "sex", 0),
            ("BMI", "bmi", 1),
            ("Ethnicity", "ethnicity", 0),
        ];
        Context {
            stem: json::plain(&self.fields["stem"]),
            window: shown.map(|shown| Span::new(shown.last - (self.window_days() - 1), shown.last)),
            profile: traits.into_iter().filter_map(trait_of).collect(),
            blood: json::members(&context["blood_panel"])
                .map(|(key, value)| (key.clone(), written(value)))
                .collect(),
            cohort: if self.fields["no_cohort"] == true {
                Vec::new()
            } else {
                cohort(self.cohort)
            },
            ..Context::default()
        }
    }

    /// What its prompt shows.
    pub fn context(&self) -> Context {
        let series = self
            .shown()
            .map(|shown| self.history.series(Some(shown)))
            .unwrap_or_default();
        let series = series.into_iter().map(|series| Series {
            withheld: self.withheld(&series.key),
            ..series
        });
        Context {
            series: series.collect(),
            ..self.outline()
        }
    }
}
