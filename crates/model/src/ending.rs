//! What a chat server's `finish_reason` says of a reply.

use crate::{Flaw, OUT_OF_STEPS};

/// How a reply ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// The model had its say. A reason that is absent or unknown counts as this.
    Complete,
    /// It reached a limit, perhaps before it had written anything.
    CutOff,
    /// The provider's filter stopped it, and would again.
    Filtered,
    /// The server broke off, so any text is a fragment.
    Aborted,
    /// Our own agent used all its steps.
    OutOfSteps,
}

impl Ending {
    /// Reads a reason as any server writes it.
    pub fn of(finish_reason: &str) -> Self {
        // Gemini adds the filter's name after a colon.
        let (reason, _) = finish_reason.split_once(':').unwrap_or((finish_reason, ""));
        match reason.trim().to_lowercase().as_str() {
            "length" | "model_length" | "repetition" => Self::CutOff,
            "max_tokens" | "max_output_tokens" | "model_context_window_exceeded" => Self::CutOff,
            "content_filter" => Self::Filtered,
            "error" | "abort" | "aborted" | "insufficient_system_resource" => Self::Aborted,
            OUT_OF_STEPS => Self::OutOfSteps,
            _ => Self::Complete,
        }
    }

    /// What is wrong with a reply that ended so.
    pub fn flaw(self) -> Option<Flaw> {
        match self {
            Self::Complete => None,
            Self::CutOff => Some(Flaw::CutOff),
            Self::Filtered | Self::Aborted => Some(Flaw::Failed),
            Self::OutOfSteps => Some(Flaw::OutOfSteps),
        }
    }
}
