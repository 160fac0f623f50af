//! The benchmarks, and all that the shared code needs to know of each. A new one is registered
//! here.

use crate::grading::{Concern, Grade, Reading, judge};
use crate::model::Question;
use crate::{esl, wearableqa};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Benchmark {
    #[default]
    #[serde(rename = "esl-bench")]
    Esl,
    #[serde(rename = "wearableqa")]
    WearableQa,
}

/// The facts that the page needs too. Apart from [`Rules`], so that the page does not link the
/// scorers.
pub struct About {
    pub title: &'static str,
    /// The first segment of its addresses.
    pub slug: &'static str,
    pub repository: &'static str,
    /// A path by which its repository is recognised inside a folder.
    pub landmark: &'static str,
    /// What its questions are filtered and sliced by, most telling first.
    pub facets: &'static [&'static str],
    /// Those of them that give nothing of the answer away, and so may be shown before it is.
    pub plain_facets: &'static [&'static str],
    /// The score of a random answer, for multiple choice.
    pub chance: Option<f64>,
}

pub trait Rules {
    /// Both readings of a reply to a question that has a gold answer.
    fn grade(&self, question: &Question, reply: &str) -> Grade;

    /// The careful reading alone, which marks a quiz. It has no score where it is unsure.
    fn mark(&self, question: &Question, reply: &str) -> Reading;

    /// Whether a reply's text is really the error of a request that failed.
    fn is_failure(&self, _reply: &str) -> bool {
        false
    }

    /// The grade of a request that failed.
    fn failed(&self) -> Grade;

    /// The gold answer and what comes with it, for display.
    fn solution(&self, question: &Question) -> Option<Solution>;

    /// What would make the scorer misread this reply. Needs no gold.
    fn advise(&self, question: &Question, reply: &str) -> Vec<Concern>;

    /// What to ask a judge about a reply that the rules leave to one.
    fn judge_case(&self, _question: &Question, _reply: &str) -> Option<judge::Case> {
        None
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Solution {
    /// A list answer has several.
    pub answer: Vec<String>,
    pub key_points: Vec<String>,
    pub steps: Vec<(String, String)>,
    pub tolerance: Option<String>,
    /// Indented JSON.
    pub source: Option<String>,
}

impl Benchmark {
    pub const ALL: [Self; 2] = [Self::Esl, Self::WearableQa];

    pub fn about(self) -> &'static About {
        match self {
            Self::Esl => &esl::ABOUT,
            Self::WearableQa => &wearableqa::ABOUT,
        }
    }

    pub fn rules(self) -> &'static dyn Rules {
        match self {
            Self::Esl => &esl::Scorer,
            Self::WearableQa => &wearableqa::Scorer,
        }
    }

    pub fn title(self) -> &'static str {
        self.about().title
    }
}
