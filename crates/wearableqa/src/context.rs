//! What a model is shown for one question, whether it came from the raw file or was parsed back
//! from a prompt.

use super::metrics;
use serde_json::{Map, Value};
use vitalscope_message::{Message, messages};
use vitalscope_model::{LabResult, Record, Series, Span};
use vitalscope_text::figures;
use vitalscope_text::json::Json;

/// All that one prompt shows of its person.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Context {
    pub(crate) stem: String,
    /// The days that the question asks about.
    pub(crate) window: Option<Span>,
    /// A prompt does not say where its window ends, so that is taken from the id or the last
    /// reading.
    pub(crate) window_inferred: bool,
    /// The readings.
    pub series: Vec<Series>,
    /// Names and values as the prompt writes them.
    pub profile: Vec<(String, String)>,
    pub(crate) blood: Vec<(String, String)>,
    /// For each metric, its named percentiles.
    pub(crate) cohort: Vec<(String, Vec<(String, String)>)>,
}

messages! {
    /// What a prompt lacks.
    pub enum Notice {
        NoSeries = "no-series-in-prompt",
        NoCohort = "no-cohort-in-prompt",
        Withheld { names: Message } = "withheld-metrics",
        WindowInferred { span: String } = "window-inferred",
    }
}

fn is_wholly_withheld(series: &Series) -> bool {
    series
        .withheld
        .is_some_and(|span| series.within(span).len() == series.values.len())
}

impl Context {
    fn percentiles(&self, key: &str) -> Option<[f64; 5]> {
        let (_, figures) = self.cohort.iter().find(|(metric, _)| metric == key)?;
        let figure = |name: &str| {
            figures
                .iter()
                .find(|(known, _)| known == name)?
                .1
                .parse()
                .ok()
        };
        Some([
            figure("p10")?,
            figure("p25")?,
            figure("p50")?,
            figure("p75")?,
            figure("p90")?,
        ])
    }

    /// From its first reading to its last. None if it has none.
    pub(crate) fn span(&self) -> Option<Span> {
        self.series
            .iter()
            .filter_map(Series::span)
            .reduce(Span::union)
    }

    /// With each reading rounded as a prompt writes it.
    pub fn as_written(mut self) -> Self {
        for value in self.series.iter_mut().flat_map(|series| &mut series.values) {
            if value.fract() != 0.0 {
                *value = crate::raw::written(&Value::from(*value))
                    .parse()
                    .unwrap_or(*value);
            }
        }
        self
    }

    /// As a record of this person.
    pub fn record(&self, person: &str) -> Record {
        let series = self.series.iter().map(|series| Series {
            percentiles: self.percentiles(&series.key),
            ..series.clone()
        });
        let profile: Map<_, _> = self
            .profile
            .iter()
            .map(|(name, value)| (name.clone(), Value::from(&**value)))
            .collect();
        let marker = |(key, value): &(String, String)| LabResult {
            key: key.clone(),
            value: if value == "None" {
                figures::NO_VALUE.into()
            } else {
                value.clone()
            },
            unit: metrics::blood_unit(key).into(),
            ..LabResult::default()
        };
        Record {
            person: person.into(),
            series: series.collect(),
            profile: (!profile.is_empty()).then(|| Json::from(&Value::Object(profile))),
            panel: self.blood.iter().map(marker).collect(),
            ..Record::default()
        }
    }

    /// What a reader should know of it.
    pub fn notices(&self) -> Vec<Notice> {
        let mut notices = Vec::new();
        if self.series.iter().all(is_wholly_withheld) {
            notices.push(Notice::NoSeries);
        }
        if self.cohort.is_empty() {
            notices.push(Notice::NoCohort);
        }
        let withheld = self
            .series
            .iter()
            .filter(|series| series.withheld.is_some());
        let keys: Vec<_> = withheld.map(|series| series.key.clone()).collect();
        if !keys.is_empty() {
            notices.push(Notice::Withheld {
                names: Message::Indicators(keys),
            });
        }
        if let Some(window) = self.window.filter(|_| self.window_inferred) {
            notices.push(Notice::WindowInferred {
                span: window.to_string(),
            });
        }
        notices
    }
}
