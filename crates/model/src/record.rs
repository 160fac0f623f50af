//! One person's data, with each series as sorted columns so that a range is two binary searches.

use super::{Day, Span};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use vitalscope_message::Message;
use vitalscope_text::json::Json;

/// Some names occur as both, so a series is known by its source and its key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Source {
    #[default]
    Device,
    Lab,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// The name as published.
    pub key: String,
    pub source: Source,
    pub unit: String,
    /// Ascending. A day without a reading is absent.
    #[serde(with = "packed")]
    pub days: Vec<Day>,
    #[serde(with = "packed")]
    pub values: Vec<f64>,
    /// One for each value of a lab series.
    pub references: Vec<Reference>,
    /// The cohort's 10th, 25th, 50th, 75th and 90th percentiles.
    pub percentiles: Option<[f64; 5]>,
    /// Days that the question's prompt leaves out on purpose.
    pub withheld: Option<Span>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub abnormal: bool,
}

impl Series {
    pub fn new(key: &str, source: Source, unit: &str) -> Self {
        Self {
            key: key.into(),
            source,
            unit: unit.into(),
            ..Self::default()
        }
    }

    pub fn push(&mut self, day: Day, value: f64) {
        self.days.push(day);
        self.values.push(value);
    }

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

    pub fn span(&self) -> Option<Span> {
        Some(Span::new(*self.days.first()?, *self.days.last()?))
    }

    pub fn indices(&self, span: Span) -> Range<usize> {
        self.days.partition_point(|day| *day < span.first)
            ..self.days.partition_point(|day| *day <= span.last)
    }

    pub fn within(&self, span: Span) -> &[f64] {
        &self.values[self.indices(span)]
    }

    pub fn on(&self, day: Day) -> Option<f64> {
        self.within(Span::day(day)).last().copied()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Unique in the record, unlike the name.
    pub id: String,
    pub kind: String,
    pub name: String,
    /// As planned. The gold answers count an event as active for all of it, even if it was
    /// interrupted.
    pub span: Span,
    /// The last day before an interruption, or the span's last where the record gives no date for
    /// it.
    pub interrupted: Option<Day>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exam {
    pub day: Day,
    pub kind: String,
    pub results: Vec<LabResult>,
    /// The assessment, findings and recommendations.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LabResult {
    pub key: String,
    /// A number as published, or a phrase such as `Negative`.
    pub value: String,
    pub unit: String,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub person: String,
    pub series: Vec<Series>,
    /// By start.
    pub events: Vec<Event>,
    /// By day.
    pub exams: Vec<Exam>,
    pub profile: Option<Json>,
    /// Blood results that have no date.
    pub panel: Vec<LabResult>,
    /// What was absent or odd in the files.
    pub notices: Vec<Message>,
}

impl Record {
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
