//! How an answer follows from a record: steps that each have a value, sentences, and marks for the
//! chart.

use super::{Day, Series, Source, Span};
use serde::{Deserialize, Serialize};
use vitalscope_message::Message;

/// How far a working bears out the published answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    Agrees,
    Differs,
    LacksData,
    NeedsUnpublished,
    /// A statistic of our own choice, which is not compared with the answer.
    Measured,
    /// Only the data that the question is about.
    Context,
    #[default]
    None,
}

impl Outcome {
    /// As reports and addresses have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Agrees => "agrees",
            Self::Differs => "differs",
            Self::LacksData => "lacks-data",
            Self::NeedsUnpublished => "needs-unpublished",
            Self::Measured => "measured",
            Self::Context => "context",
            Self::None => "none",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// The whole track, with nothing drawn on it.
    Track,
    Window(Span),
    Divider(Day),
    /// By id.
    Event(String),
    Points(Vec<(Day, f64)>),
    Line(Vec<(Day, f64)>),
    Level(Span, f64),
    /// From its lower edge to its upper.
    Band(Span, f64, f64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// None for a mark that runs through every track.
    pub track: Option<(Source, String)>,
    pub shape: Shape,
}

impl Mark {
    pub fn on(series: &Series, shape: Shape) -> Self {
        Self {
            track: Some((series.source, series.key.clone())),
            shape,
        }
    }

    pub fn across(shape: Shape) -> Self {
        Self { track: None, shape }
    }

    /// The days that must be in view for it to be seen.
    pub fn span(&self) -> Option<Span> {
        match &self.shape {
            Shape::Track | Shape::Event(_) => None,
            Shape::Divider(day) => Some(Span::day(*day)),
            Shape::Window(span) | Shape::Level(span, _) | Shape::Band(span, ..) => Some(*span),
            Shape::Points(points) | Shape::Line(points) => points
                .iter()
                .map(|(day, _)| Span::day(*day))
                .reduce(Span::union),
        }
    }
}

/// A small chart of a step's own, for what has no place on a date axis.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Inset {
    /// The keys are those of the two axes' indicators.
    Scatter {
        keys: [String; 2],
        points: Vec<(f64, f64)>,
    },
    /// A value among named places on one scale.
    Ruler {
        ticks: Vec<(String, f64)>,
        value: f64,
    },
    Bars(Vec<(String, f64)>),
    /// A count for each day of a span.
    Area(Span, Vec<f64>),
}

/// A reading, result, event or period that a step used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Used {
    pub name: String,
    pub span: Option<Span>,
    pub value: Option<f64>,
    /// What a result says beyond its number.
    pub remark: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub sentences: Vec<Message>,
    pub value: Option<f64>,
    /// Whether the publisher lists this value among an answer's intermediate ones.
    pub is_confirmed: bool,
    pub marks: Vec<Mark>,
    pub used: Vec<Used>,
    pub inset: Option<Inset>,
}

impl Step {
    pub fn saying(sentence: impl Into<Message>) -> Self {
        Self {
            sentences: vec![sentence.into()],
            ..Self::default()
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Working {
    pub outcome: Outcome,
    pub steps: Vec<Step>,
    /// What the steps arrive at, if they arrive.
    pub answer: Option<String>,
    /// The published answer, where it was compared with that.
    pub published: Option<String>,
    /// What is missing, or which of several rules agreed.
    pub notes: Vec<Message>,
}

/// A usual mistake that reproduces a wrong reply. It shows what is consistent with the reply, and
/// not what the model did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// The slip, as addresses name it.
    pub slip: String,
    pub steps: Vec<Step>,
    pub answer: String,
}
