//! Something that a device or a lab measures.

use super::{Formula, worded};
use serde::Deserialize;
use vitalscope_esl::made::MadeId;

/// A row of `devices.csv` or of `labs.csv`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Indicator {
    pub id: String,
    pub name: String,
    pub name_zh: String,
    pub unit: String,
    pub group: String,
    pub level: f64,
    pub male: f64,
    pub decade: f64,
    pub spread: f64,
    pub noise: f64,
    pub persistence: f64,
    pub weekend: f64,
    pub season: f64,
    pub limit: f64,
    pub low: f64,
    pub high: f64,
    pub decimals: u32,
    pub range: String,
    pub range_male: String,
    pub words: String,
    pub words_zh: String,
    pub formula: String,
    #[serde(skip)]
    pub computed: Formula,
    #[serde(skip)]
    pub is_lab: bool,
}

impl Indicator {
    /// Its name in a person's files.
    pub fn key(&self, person: &MadeId) -> &str {
        worded(person, &self.name, &self.name_zh)
    }

    /// One that is computed from others moves only through them.
    pub fn can_be_moved(&self) -> bool {
        self.computed.inputs().is_empty()
    }

    /// How many of its smallest steps make one unit.
    pub fn steps_in_a_unit(&self) -> f64 {
        f64::from(10u32.pow(self.decimals))
    }

    /// What overlapping contributions add: their sum, levelling off towards the limit.
    pub fn saturated(&self, sum: f64) -> f64 {
        if sum == 0.0 {
            return 0.0;
        }
        self.limit * libm::tanh(sum / self.limit)
    }

    /// A value as it is recorded: within bounds, and rounded.
    pub fn recorded(&self, value: f64) -> f64 {
        let steps = self.steps_in_a_unit();
        // Adding zero turns -0 into 0.
        libm::round(value.clamp(self.low, self.high) * steps) / steps + 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlapping_contributions_level_off() {
        let indicator = Indicator {
            limit: 15.0,
            ..Indicator::default()
        };
        assert!((indicator.saturated(8.0 + 3.6392) - 9.7556).abs() < 1e-4);
    }
}
