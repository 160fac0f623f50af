//! One person's data, with each series as sorted columns so that a range is two binary searches.

use super::{Day, Span};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use vitalscope_message::Message;
use vitalscope_text::json::Json;

/// Some names occur as both, so a series is known by its source and its key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Source {
    /// A wearable's daily readings.
    #[default]
    Device,
    /// An exam's results.
    Lab,
}

/// One indicator's values by day.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// The name as published.
    pub key: String,
    /// Where they were measured.
    pub source: Source,
    /// The unit of its values.
    pub unit: String,
    /// Ascending. A day without a reading is absent.
    #[serde(with = "packed")]
    pub days: Vec<Day>,
    /// One for each day.
    #[serde(with = "packed")]
    pub values: Vec<f64>,
    /// One for each value of a lab series.
    pub references: Vec<Reference>,
    /// The cohort's 10th, 25th, 50th, 75th and 90th percentiles.
    pub percentiles: Option<[f64; 5]>,
    /// Days that the question's prompt leaves out on purpose.
    pub withheld: Option<Span>,
}

/// What a lab calls normal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    /// The least normal value.
    pub low: Option<f64>,
    /// The greatest normal value.
    pub high: Option<f64>,
    /// Whether the lab flagged the result.
    pub abnormal: bool,
}

impl Series {
    /// With no values yet.
    pub fn new(key: &str, source: Source, unit: &str) -> Self {
        Self {
            key: key.into(),
            source,
            unit: unit.into(),
            ..Self::default()
        }
    }

    /// Adds a reading at the end.
    pub fn push(&mut self, day: Day, value: f64) {
        self.days.push(day);
        self.values.push(value);
    }

    /// Puts the readings in order of their days.
    pub fn sort(&mut self) {
        if !self.days.is_sorted() {
            let mut pairs: Vec<_> = self
                .days
                .iter()
                .copied()
                .zip(self.values.iter().copied())
                .collect();
            pairs.sort_by_key(|(day, _)| *day);
            (self.days, self.values) = pairs.into_iter().unzip();
        }
    }

    /// From its first reading to its last. None where it has none.
    pub fn span(&self) -> Option<Span> {
        Some(Span::new(*self.days.first()?, *self.days.last()?))
    }

    /// The places of the readings on these days.
    pub fn indices(&self, span: Span) -> Range<usize> {
        self.days.partition_point(|day| *day < span.first)
            ..self.days.partition_point(|day| *day <= span.last)
    }

    /// The values on these days.
    pub fn within(&self, span: Span) -> &[f64] {
        &self.values[self.indices(span)]
    }

    /// Takes out the readings that a question's prompt withholds.
    pub fn drop_withheld(&mut self) {
        if let Some(days) = self.withheld {
            let places = self.indices(days);
            self.days.drain(places.clone());
            self.values.drain(places);
        }
    }

    /// The decimals of a figure that sums it up: those that its values need, up to four digits in
    /// all. There is at least one, for a mean of whole numbers.
    pub fn decimals(&self) -> usize {
        let largest = self
            .values
            .iter()
            .fold(0.0, |most, value| value.abs().max(most));
        let most = 1 + [100.0, 10.0, 1.0]
            .iter()
            .filter(|limit| largest < **limit)
            .count();
        let suffice = |decimals: &usize| {
            let mut scaled = self
                .values
                .iter()
                .map(|value| value * 10f64.powi(*decimals as i32));
            scaled.all(|value| (value - value.round()).abs() < 1e-6)
        };
        (1..most).find(suffice).unwrap_or(most)
    }

    /// The value on one day.
    pub fn on(&self, day: Day) -> Option<f64> {
        self.within(Span::day(day)).last().copied()
    }
}

/// Something that happened to a person.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Unique in the record, unlike the name.
    pub id: String,
    /// Its type.
    pub kind: String,
    /// As the timeline gives it.
    pub name: String,
    /// As planned. The gold answers count an event as active for all of it, even if it was
    /// interrupted.
    pub span: Span,
    /// The last day before an interruption, or the span's last where the record gives no date for
    /// it.
    pub interrupted: Option<Day>,
}

/// One visit to a clinic.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exam {
    /// When it was.
    pub day: Day,
    /// Its type.
    pub kind: String,
    /// What was measured.
    pub results: Vec<LabResult>,
    /// The assessment, findings and recommendations.
    pub notes: Vec<String>,
}

/// One measurement of an exam.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LabResult {
    /// The indicator's key.
    pub key: String,
    /// A number as published, or a phrase such as `Negative`.
    pub value: String,
    /// Empty where it has none.
    pub unit: String,
    /// The normal range, as it was written.
    pub range: String,
    /// As published, in lower case: `normal`, `abnormal`, `borderline`, or empty.
    pub status: String,
}

impl LabResult {
    /// As the gold answers have it, `borderline` is neither normal nor abnormal.
    pub fn is_abnormal(&self) -> bool {
        self.status == "abnormal"
    }
}

/// All that is known of one person.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Their id.
    pub person: String,
    /// From devices and labs.
    pub series: Vec<Series>,
    /// By start.
    pub events: Vec<Event>,
    /// By day.
    pub exams: Vec<Exam>,
    /// As it was published.
    pub profile: Option<Json>,
    /// Blood results that have no date.
    pub panel: Vec<LabResult>,
    /// What was absent or odd in the files.
    pub notices: Vec<Message>,
}

impl Record {
    /// One indicator from one source.
    pub fn find(&self, source: Source, key: &str) -> Option<&Series> {
        self.series
            .iter()
            .find(|series| series.source == source && series.key == key)
    }

    /// From the readings alone: events can lie years outside them.
    pub fn span(&self) -> Option<Span> {
        self.series
            .iter()
            .filter_map(Series::span)
            .reduce(Span::union)
    }
}

/// Columns as plain little-endian bytes, which cross to the page and out of the cache in one copy.
mod packed {
    use super::Day;
    use serde::{Deserialize, Deserializer, Serializer};

    pub trait Packed<const N: usize>: Copy {
        fn pack(self) -> [u8; N];
        fn unpack(bytes: [u8; N]) -> Self;
    }

    impl Packed<4> for Day {
        fn pack(self) -> [u8; 4] {
            self.0.to_le_bytes()
        }

        fn unpack(bytes: [u8; 4]) -> Self {
            Self(i32::from_le_bytes(bytes))
        }
    }

    impl Packed<8> for f64 {
        fn pack(self) -> [u8; 8] {
            self.to_le_bytes()
        }

        fn unpack(bytes: [u8; 8]) -> Self {
            Self::from_le_bytes(bytes)
        }
    }

    pub fn serialize<const N: usize, T: Packed<N>, S: Serializer>(
        column: &[T],
        to: S,
    ) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(
            column
                .iter()
                .map(|value| value.pack())
                .collect::<Vec<_>>()
                .as_flattened(),
        )
    }

    pub fn deserialize<'a, const N: usize, T: Packed<N>, D: Deserializer<'a>>(
        from: D,
    ) -> Result<Vec<T>, D::Error> {
        Ok(<&[u8]>::deserialize(from)?
            .as_chunks::<N>()
            .0
            .iter()
            .map(|bytes| T::unpack(*bytes))
            .collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_has_the_decimals_of_its_data_up_to_four_digits() {
        let decimals = |values: &[f64]| {
            let values = values.to_vec();
            Series {
                values,
                ..Series::default()
            }
            .decimals()
        };
        assert_eq!(decimals(&[61.0, 64.0]), 1);
        assert_eq!(decimals(&[3.25, 4.5]), 2);
        assert_eq!(decimals(&[69.9034, 71.0]), 2);
        assert_eq!(decimals(&[8159.7312]), 1);
        assert_eq!(decimals(&[0.12345]), 4);
    }
}
