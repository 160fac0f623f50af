//! What a reply is good for. The score, the submission and the ids to ask again all go by this.

use crate::benchmark::Benchmark;
use crate::statement::{self, Visible};
use vitalscope_model::{Flaw, Reply};
use vitalscope_text::phrases::strip_opening;

/// Worst first. Of two replies with one id, the later counts unless it is worth less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    /// The request failed, or the text is its error.
    Failed,
    /// It has no text.
    Empty,
    /// It was cut off, or ends inside a draft.
    Unfinished,
    /// An agent used all its steps and gave no answer.
    OutOfSteps,
    /// It is a whole reply.
    Complete,
}

/// Whether a text is what a script writes in a reply's place when it catches an exception.
fn is_error_message(text: &str) -> bool {
    let text = text.trim_start().trim_start_matches(['[', '<']);
    let label = text.split([':', ']', '>', '(']).next().unwrap_or(text);
    let is_exception = !label.contains(' ')
        && ["Error", "ERROR", "Exception"]
            .iter()
            .any(|ending| label.ends_with(ending));
    let opens_so = is_exception
        || strip_opening(text, &["error code", "traceback (most recent call last)"]).is_some();
    opens_so && Visible::of(text).marked_text().is_none()
}

impl Worth {
    /// Judges by the reply's flaw and its text.
    pub fn of(benchmark: &dyn Benchmark, reply: &Reply) -> Self {
        let text = &reply.text;
        match reply.flaw {
            Some(Flaw::Failed) => Self::Failed,
            Some(Flaw::OutOfSteps) => Self::OutOfSteps,
            _ if benchmark.is_failure(text) || is_error_message(text) => Self::Failed,
            _ if text.trim().is_empty() => Self::Empty,
            Some(Flaw::CutOff) => Self::Unfinished,
            _ if statement::is_unfinished_draft(text) => Self::Unfinished,
            _ => Self::Complete,
        }
    }

    /// Whether the model has had its say, so that the question is not to be asked again.
    pub fn is_final(self) -> bool {
        self >= Self::OutOfSteps
    }

    /// Whether the reply holds words of the model's, which can be submitted.
    pub(crate) fn has_text(self) -> bool {
        matches!(self, Self::Unfinished | Self::Complete)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_error_is_told_from_a_reply_that_speaks_of_one() {
        for text in [
            "Error code: 429 - {'error': {'message': 'Rate limit reached'}}",
            "openai.RateLimitError: slow down",
            "[ERROR] timed out",
            "Traceback (most recent call last):\n  File \"run.py\"",
        ] {
            assert!(is_error_message(text), "{text}");
        }
        for text in [
            "Errors in the sensor explain it.",
            "Standard Error: 0.4",
            "Error: the premise is false.\nANSWER: no",
        ] {
            assert!(!is_error_message(text), "{text}");
        }
    }
}
