//! Why a run stops, or one of its questions gets no reply.

use vitalscope_message::{Error, Message, messages};

messages! {
    /// Why a run stops, or one of its questions gets no reply.
    pub enum RunError {
        OutOfSteps { steps: usize } = "out-of-steps",
        NoText = "no-text-in-reply",
        CutOffWithoutText = "cut-off-without-text",
        GivenUp { n: usize, reason: Message } = "run-given-up",
        OverBudget { tokens: String } = "over-token-budget",
        OverCost { cost: String } = "over-cost-budget",
        BadPrices = "bad-prices",
        Stopped = "stopped-by-user",
        QuestionDropped { before: usize, after: usize } = "question-dropped",
        NoSuchTool { name: String, tools: String } = "no-such-tool",
        OtherQuestion { id: String } = "other-question",
        Changed { setting: String, was: String, now: String } = "setting-changed",
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        Self::input(error)
    }
}
