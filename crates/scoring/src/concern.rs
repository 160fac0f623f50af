//! The kinds of thing that can be wrong with a run. A report names them, so none may be renamed.

use serde::{Deserialize, Serialize};

/// What the checks can find, gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    /// No reply is to a question of the bank.
    NothingMatches,
    /// Row numbers were not trusted, since their gold is another's.
    RowsRefused,
    /// An id has several replies.
    Repeated,
    /// An id is not in the bank.
    Foreign,
    /// A reply is empty.
    Empty,
    /// A reply is not text.
    NotText,
    /// A line could not be read.
    BadLines,
    /// The bank itself has an id twice.
    RepeatedInBank,
    /// A question was asked again after a failure.
    Retried,
    /// A question has no reply.
    Missing,
    /// The gold that a tool logged is not the bank's.
    GoldDiffers,
    /// Replies were matched by their row numbers.
    ByRow,
    /// A request failed.
    Failed,
    /// A reply hit a limit on tokens.
    CutOff,
    /// An agent used all its steps.
    OutOfSteps,
    /// The scorer would miss a reply's answer.
    UnseenAnswer,
    /// A reply has no line that states its answer.
    NoAnswerLine,
    /// An answer is of another type than was asked for.
    WrongType,
    /// A reply declines to answer.
    GiveUp,
    /// The leaderboard would not take the file as it is.
    NotUploadable,
}
