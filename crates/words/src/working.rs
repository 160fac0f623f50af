//! A working as sentences, which the page, its exports and the command line share.

use super::Words;
use vitalscope_model::working::{Outcome, Step, Working};
use vitalscope_text::figures::NO_VALUE;

impl Words {
    /// A line for each step.
    pub fn numbered(self, steps: &[Step]) -> Vec<String> {
        let line =
            |(step, number): (&Step, usize)| format!("{number}. {}", self.say_all(&step.sentences));
        steps.iter().zip(1..).map(line).collect()
    }

    /// How it ended, and why. Where two answers differ, it blames neither.
    pub fn verdict(self, working: &Working) -> String {
        let ours = working.answer.as_deref().unwrap_or(NO_VALUE);
        let published = working.published.as_deref().unwrap_or(NO_VALUE);
        let outcome = match working.outcome {
            Outcome::Agrees => self.verdict_agrees(ours),
            Outcome::Differs => self.verdict_differs(ours, published),
            Outcome::LacksData => self.verdict_lacks_data().into(),
            Outcome::NeedsUnpublished => self.verdict_needs_unpublished().into(),
            Outcome::Measured => self.verdict_measured().into(),
            Outcome::Context => self.verdict_context().into(),
            Outcome::None => self.verdict_none().into(),
        };
        format!("{outcome} {}", self.say_all(&working.notes))
            .trim_end()
            .into()
    }

    /// What a slip is, as a phrase that can follow "consistent with".
    pub fn slip_phrase(self, slip: &str) -> String {
        self.term("slip", slip)
    }
}
