//! What a model is shown for one question, whether it came from the raw file or was parsed back
//! from a prompt.

use super::metrics;
use crate::json::Json;
use crate::model::{LabResult, Record, Series, Source, Span};
use crate::text;
use serde_json::{Map, Value};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Context {
    pub stem: String,
    /// The days that the question asks about.
    pub window: Option<Span>,
    /// A prompt does not say where its window ends, so that is taken from the id or the last
    /// reading.
    pub window_inferred: bool,
    pub series: Vec<Series>,
    /// Names and values as the prompt writes them.
    pub profile: Vec<(String, String)>,
    pub blood: Vec<(String, String)>,
    /// For each metric, its named percentiles.
    pub cohort: Vec<(String, Vec<(String, String)>)>,
}

pub fn new_series(key: &str) -> Series {
    Series::new(key, Source::Device, metrics::unit(key))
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
                text::NO_VALUE.into()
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

    /// What the prompt lacks, in words.
    pub fn notices(&self) -> Vec<String> {
        let withheld: Vec<_> = self
            .series
            .iter()
            .filter(|series| series.withheld.is_some())
            .map(Series::label)
            .collect();
        let is_hidden = |series: &Series| {
            series
                .withheld
                .is_some_and(|span| series.within(span).len() == series.values.len())
        };
        let notices = [
            self.series
                .iter()
                .all(is_hidden)
                .then(|| text::no_series_in_prompt().into()),
            self.cohort
                .is_empty()
                .then(|| text::no_cohort_in_prompt().into()),
            (!withheld.is_empty()).then(|| text::withheld_metrics(withheld.join(", "))),
            self.window
                .filter(|_| self.window_inferred)
                .map(text::window_inferred),
        ];
        notices.into_iter().flatten().collect()
    }
}
