//! A made question's `rule`. It is part of a stored format: add fields with a default, and rename
//! none.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use vitalscope_model::{Day, Span};

/// The first gate: the least size of a correlation.
pub const LEAST_RHO: f64 = 0.5;
/// The first gate: by how much the winner of a comparison leads.
pub const LEAD: f64 = 0.15;
/// The second gate: the least share of bootstrap samples in which the effect holds.
pub const SURVIVAL: f64 = 0.8;
/// The third gate: the highest false discovery rate.
pub const MOST_FALSE: f64 = 0.2;

/// The categories that are made, by the dataset's own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Category {
    /// One of five statistics.
    SignalSummary,
    /// The days outside the band, in each half.
    ExcursionCount,
    /// The runs outside the band.
    AnomalyEpisodes,
    /// How long the largest run takes to return.
    RecoveryTime,
    /// The shape of the four weekly means.
    TrendShape,
    /// The sign and the class of a correlation.
    SignedCorrelation,
    /// Which two of five signals move together most.
    StrongestPair,
    /// Which three do.
    StrongestTriplet,
    /// What a withheld signal did, given another.
    CrossSignalPrediction,
    /// One signal's place in the cohort, and its change.
    CohortRelativeRisk,
    /// The changes of resting heart rate and steps, and the first one's place.
    FitnessPrediction,
    /// The changes of three signals.
    SignalConcordance,
    /// The places of resting heart rate and steps, and the lab flags.
    MultimodalPhenotype,
}

impl Category {
    /// As the dataset has it.
    pub fn name(self) -> String {
        vitalscope_text::json::plain(&serde_json::json!(self))
    }

    /// How near to the edge of its class an answer may lie, in the unit of its margin.
    pub fn dead_zone(self) -> f64 {
        match self {
            Self::SignedCorrelation => 0.05,
            Self::StrongestPair | Self::StrongestTriplet => LEAD,
            _ => 0.1,
        }
    }
}

/// What a `signal_summary` question asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Statistic {
    /// The mean of the signal.
    Mean,
    /// Its median.
    Median,
    /// 1000 times the mean of the first signal, over the mean of the second.
    PerThousand,
}

/// All that decides a question's answer, apart from the record and the window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Asks {
    /// Its category.
    pub category: Category,
    /// The keys of its signals. A prediction has the one that is shown first.
    pub signals: Vec<String>,
    /// For a summary.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub statistic: Option<Statistic>,
    /// For a prediction, the last day of the window in which the two signals passed the gates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier_end: Option<String>,
}

impl Asks {
    /// With neither a statistic nor an earlier window.
    pub fn new(category: Category, signals: &[&str]) -> Self {
        Self {
            category,
            signals: signals.iter().map(|key| (*key).into()).collect(),
            statistic: None,
            earlier_end: None,
        }
    }

    /// The window that ends on `earlier_end`.
    pub fn earlier(&self) -> Option<Span> {
        Some(crate::raw::window_ending(Day::parse(
            self.earlier_end.as_ref()?,
        )?))
    }

    /// What a summary is rounded to.
    pub fn precision(&self) -> f64 {
        match (self.statistic, self.signals.first().map(String::as_str)) {
            (Some(Statistic::PerThousand), _) | (_, Some("sleep_duration")) => 0.1,
            (_, Some("steps")) => 100.0,
            _ => 1.0,
        }
    }
}

/// The figures of the second and third gates, which need more than one person's record.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gates {
    /// The share of bootstrap samples in which the effect held.
    pub bootstrap: f64,
    /// That of the pattern, or the highest of its patterns'.
    pub false_discovery_rate: f64,
}

/// How a made question's answer follows from its record.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// What it asks.
    #[serde(flatten)]
    pub asks: Asks,
    /// What each option says, by its letter.
    pub values: BTreeMap<char, Value>,
    /// For a question that rests on a correlation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gates: Option<Gates>,
}
