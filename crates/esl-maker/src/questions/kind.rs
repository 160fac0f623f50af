//! A kind of question, which is a row of `questions.csv`, and the slots that make one of it.

use serde::Deserialize;
use vitalscope_model::{Day, Span};

#[derive(Deserialize)]
pub struct Kind {
    /// As the published banks name it, which also chooses its recipe.
    #[serde(rename = "kind")]
    pub name: String,
    pub dimension: String,
    pub tier: String,
    pub answer: Form,
    pub slots: Pattern,
    /// The smallest number, or the fewest items, that an answer may have. Less is too easily guessed.
    pub least: f64,
    /// Topics of `phrases.csv`.
    pub conventions: String,
    pub text: String,
    pub text_zh: String,
}

/// What an answer is.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Number,
    Count,
    Boolean,
    Date,
    Week,
    Month,
    Name,
    DatedNames,
    Id,
    Ids,
}

/// How a kind's slots are drawn.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    Nothing,
    Condition,
    Day,
    Window,
    Exam,
    /// A lab's indicator, and an exam that measured it.
    Result,
    /// The same, where a device measured it too.
    BothSources,
    /// A lab's indicator that is abnormal at some exams only.
    Abnormal,
    Series,
    Reading,
    SeriesWindow,
    SeriesWindows,
    SeriesLimit,
    /// Two indicators that one event moves.
    RelatedPair,
    PairLimit,
    Event,
    /// An event of a sort that may be given up.
    Plan,

    Overlapping,
    Apart,
    /// An event, and an indicator that it moves.
    Moved,
    SeriesEvents,
    // The rest ask about causes, and must pass the gates.
    Direction,
    Counterfactual,
    TopEvent,
    Ranking,
    Change,
}

/// What one question asks about. Events are held by id, so the question survives an edit.
#[derive(Clone, Default, PartialEq)]
pub struct Slots {
    /// Places in the catalogue.
    pub indicators: Vec<usize>,
    pub events: Vec<String>,
    pub date: Option<Day>,
    pub windows: Vec<Span>,
    pub limit: Option<f64>,
    /// Its place in the catalogue.
    pub condition: Option<usize>,
}

impl Form {
    /// As a bank has it.
    pub fn answer_type(self) -> &'static str {
        match self {
            Self::Number | Self::Count => "numeric_value",
            Self::Boolean => "boolean",
            _ => "list",
        }
    }

    /// What a question asks for after `ANSWER:`.
    pub fn placeholder(self) -> &'static str {
        match self {
            Self::Number | Self::Count => "<number>",
            Self::Boolean => "<true or false>",
            Self::Date => "<YYYY-MM-DD>",
            Self::Week => "<YYYY-Www>",
            Self::Month => "<YYYY-MM>",
            Self::Name => "<name>",
            Self::DatedNames => "<name> (<YYYY-MM-DD>); <name> (<YYYY-MM-DD>)",
            Self::Id => "<event_id>",
            Self::Ids => "<event_id>; <event_id>",
        }
    }
}
