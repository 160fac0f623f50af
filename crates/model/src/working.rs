//! How an answer follows from a record: steps that each have a value, sentences, and marks for the
//! chart.

use super::{Day, Series, Source, Span};
use serde::{Deserialize, Serialize};
use vitalscope_message::Message;

/// How far a working bears out the published answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    /// The steps arrive at the published answer.
    Agrees,
    /// They arrive at another.
    Differs,
    /// The record lacks something that they need.
    LacksData,
    /// They need something that the publisher keeps back.
    NeedsUnpublished,
    /// A statistic of our own choice, which is not compared with the answer.
    Measured,
    /// Only the data that the question is about.
    Context,
    /// There is no working.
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

/// What a step draws on a track.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// The whole track, with nothing drawn on it.
    Track,
    /// Some days.
    Window(Span),
    /// A line at one day.
    Divider(Day),
    /// By id.
    Event(String),
    /// Single readings.
    Points(Vec<(Day, f64)>),
    /// A line through values.
    Line(Vec<(Day, f64)>),
    /// One value across some days.
    Level(Span, f64),
    /// From its lower edge to its upper.
    Band(Span, f64, f64),
    /// From the level of some days to that of later ones.
    Gap([(Span, f64); 2]),
}

/// A shape, and the track that it is on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// None for a mark that runs through every track.
    pub track: Option<(Source, String)>,
    /// What is drawn.
    pub shape: Shape,
}

impl Mark {
    /// On this series' track.
    pub fn on(series: &Series, shape: Shape) -> Self {
        Self {
            track: Some((series.source, series.key.clone())),
            shape,
        }
    }

    /// Through every track.
    pub fn across(shape: Shape) -> Self {
        Self { track: None, shape }
    }

    /// The days that must be in view for it to be seen.
    pub fn span(&self) -> Option<Span> {
        match &self.shape {
            Shape::Track | Shape::Event(_) => None,
            Shape::Divider(day) => Some(Span::day(*day)),
            Shape::Window(span) | Shape::Level(span, _) | Shape::Band(span, ..) => Some(*span),
            Shape::Gap([(from, _), (to, _)]) => Some(from.union(*to)),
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
        /// The keys of the two axes' indicators.
        keys: [String; 2],
        /// A pair of values for each day.
        points: Vec<(f64, f64)>,
    },
    /// A value among named places on one scale.
    Ruler {
        /// Each place's name and value.
        ticks: Vec<(String, f64)>,
        /// The value to show among them.
        value: f64,
    },
    /// A named bar for each value.
    Bars(Vec<(String, f64)>),
    /// A count for each day of a span.
    Area(Span, Vec<f64>),
}

/// A reading, result, event or period that a step used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Used {
    /// What it is called.
    pub name: String,
    /// Its days.
    pub span: Option<Span>,
    /// Its value.
    pub value: Option<f64>,
    /// What a result says beyond its number.
    pub remark: String,
}

/// One step of a working.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// What it does, in words.
    pub sentences: Vec<Message>,
    /// The figure that it arrives at.
    pub value: Option<f64>,
    /// Whether the publisher lists this value among an answer's intermediate ones.
    pub is_confirmed: bool,
    /// What it draws on the timeline.
    pub marks: Vec<Mark>,
    /// The readings or events that it used.
    pub used: Vec<Used>,
    /// A small chart of its own.
    pub inset: Option<Inset>,
}

impl Step {
    /// A step that has only words.
    pub fn saying(sentence: impl Into<Message>) -> Self {
        Self {
            sentences: vec![sentence.into()],
            ..Self::default()
        }
    }
}

/// How a question's answer follows from its record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Working {
    /// How it ended.
    pub outcome: Outcome,
    /// In order.
    pub steps: Vec<Step>,
    /// What the steps arrive at, if they arrive.
    pub answer: Option<String>,
    /// The published answer, where it was compared with that.
    pub published: Option<String>,
    /// What is missing, or which of several rules agreed.
    pub notes: Vec<Message>,
}

/// More levels than this are no comparison that a glance takes in.
const MAX_ANSWER_LEVELS: usize = 4;

/// The days and the value of a level, or of a single reading.
fn level_of(mark: &Mark) -> Option<(Span, f64)> {
    match &mark.shape {
        Shape::Level(days, value) => Some((*days, *value)),
        Shape::Points(points) if points.len() == 1 => Some((Span::day(points[0].0), points[0].1)),
        _ => None,
    }
}

/// The gap between just two figures of one track, of which one ends before the other begins.
fn gap_between(marks: &[Mark]) -> Option<Mark> {
    let [one, other] = marks else { return None };
    let mut levels = [level_of(one)?, level_of(other)?];
    levels.sort_by_key(|(days, _)| days.first);
    (one.track == other.track && !levels[0].0.overlaps(levels[1].0)).then(|| Mark {
        track: one.track.clone(),
        shape: Shape::Gap(levels),
    })
}

impl Working {
    /// The levels that were compared or, where none were, what the last step that draws anything
    /// draws.
    fn compared(&self) -> Vec<Mark> {
        let mut levels = Vec::new();
        for mark in self.steps.iter().flat_map(|step| &step.marks) {
            if matches!(mark.shape, Shape::Level(..)) && !levels.contains(mark) {
                levels.push(mark.clone());
            }
        }
        if (2..=MAX_ANSWER_LEVELS).contains(&levels.len()) {
            levels.sort_by_key(|mark| mark.span().map(|span| span.first));
            return levels;
        }
        let last = self.steps.iter().rfind(|step| !step.marks.is_empty());
        let mut marks = last.map(|step| step.marks.clone()).unwrap_or_default();
        if let [only] = &levels[..]
            && !marks.contains(only)
        {
            marks.push(only.clone());
        }
        marks
    }

    /// The answer on the chart: what was compared, with the gap between a pair.
    pub fn answer_marks(&self) -> Vec<Mark> {
        let mut marks = self.compared();
        marks.extend(gap_between(&marks));
        marks
    }
}

/// A usual mistake that reproduces a wrong reply. It shows what is consistent with the reply, and
/// not what the model did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagnosis {
    /// The slip, as addresses name it.
    pub slip: String,
    /// The working with the slip in it.
    pub steps: Vec<Step>,
    /// What that arrives at.
    pub answer: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_of_answer(readings: [(&str, i32, f64); 2]) -> Shape {
        let marks = readings.map(|(key, day, value)| Mark {
            track: Some((Source::Device, key.into())),
            shape: Shape::Points(vec![(Day(day), value)]),
        });
        let step = Step {
            marks: marks.into(),
            ..Step::default()
        };
        let working = Working {
            steps: vec![step],
            ..Working::default()
        };
        working.answer_marks().pop().unwrap().shape
    }

    #[test]
    fn two_readings_get_a_gap_only_on_one_track() {
        assert_eq!(
            last_of_answer([("Steps", 9, 5.0), ("Steps", 2, 3.0)]),
            Shape::Gap([(Span::day(Day(2)), 3.0), (Span::day(Day(9)), 5.0)])
        );
        assert_eq!(
            last_of_answer([("Steps", 9, 5.0), ("Sleep", 2, 3.0)]),
            Shape::Points(vec![(Day(2), 3.0)])
        );
    }
}
