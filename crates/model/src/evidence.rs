//! What a question points at in its person's record.

use super::{Source, Span};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Something in a record that a question names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    /// An indicator, by its key.
    Indicator(Source, String),
    /// By id.
    Event(String),
    /// Some days.
    Days(Span),
    /// A level on the track with this key.
    Threshold(String, f64),
    /// A name that the record does not have.
    Absent(String),
    /// A well-known indicator, by its key, that the record does not have.
    AbsentIndicator(String),
}

/// A target, and where the question names it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mention {
    /// Bytes of the question's text. None where only the gold's source data names it.
    pub place: Option<Range<usize>>,
    /// What is named.
    pub target: Target,
}

/// A tab of a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Panel {
    /// The chart.
    #[default]
    Timeline,
    /// The table of exams.
    Exams,
    /// The list of events.
    Events,
    /// The person's profile.
    Profile,
    /// The questions about them.
    Questions,
    /// Where the events of a made person can be changed.
    Sandbox,
}

impl Panel {
    /// In the order of the tabs.
    pub const ALL: [Self; 6] = [
        Self::Timeline,
        Self::Exams,
        Self::Events,
        Self::Profile,
        Self::Questions,
        Self::Sandbox,
    ];

    /// As addresses have it.
    pub fn name(self) -> &'static str {
        [
            "timeline",
            "exams",
            "events",
            "profile",
            "questions",
            "sandbox",
        ][self as usize]
    }
}

/// All that a question names of its record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// Those with a place come first, in the text's order, and do not overlap.
    pub mentions: Vec<Mention>,
    /// The tab that shows it best.
    pub panel: Panel,
    /// Whether it asks about events and no indicator.
    pub is_about_events: bool,
}

impl Evidence {
    /// Each thing that is named or implied.
    pub fn targets(&self) -> impl Iterator<Item = &Target> {
        self.mentions.iter().map(|mention| &mention.target)
    }

    /// Adds what the text does not name itself.
    pub fn imply(&mut self, target: Target) {
        if !self.targets().any(|known| *known == target) {
            self.mentions.push(Mention {
                place: None,
                target,
            });
        }
    }

    /// The names of what the record lacks.
    pub fn absent(&self) -> impl Iterator<Item = &str> {
        self.targets().filter_map(|target| match target {
            Target::Absent(name) => Some(name.as_str()),
            _ => None,
        })
    }

    /// Claims a part of the text, unless an earlier, surer mention has some of it.
    pub fn claim(&mut self, place: Range<usize>, target: Target) -> bool {
        let places = self
            .mentions
            .iter()
            .filter_map(|mention| mention.place.as_ref());
        let free = !places
            .clone()
            .any(|taken| taken.start < place.end && place.start < taken.end);
        if free {
            let index = places.filter(|taken| taken.start < place.start).count();
            self.mentions.insert(
                index,
                Mention {
                    place: Some(place),
                    target,
                },
            );
        }
        free
    }
}
