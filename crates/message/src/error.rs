//! The error that any crate's own error becomes on its way to the user, so that it is shown in one
//! place. Its message names the file, the place and the cure.

use super::Message;
use serde::{Deserialize, Serialize};

/// Any failure on its way to the user.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, as far as a caller can act on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// No reply, or one that stopped early. Worth trying again.
    Network,

    /// The server failed (5xx). Worth trying again.
    Server,
    /// Too many requests (429). Worth trying again after a wait.
    RateLimited,
    /// The server refuses (401, 403).
    Denied,
    /// There is no such file, batch, bank, question or run.
    Missing,
    /// A dataset file arrived, but is not what it should be.
    Damaged,
    /// The user's file cannot be used as it is.
    Input,
    /// The user must say which of these fields hold the id and the reply.
    Fields(Vec<String>),
    /// The user must say how many times each question was asked.
    Repeats,
    /// The user must say which of these files are one run. Each comes with a proposed run's number.
    Runs(Vec<(String, usize)>),
    /// A stated limit on size was passed.
    Limit,
    /// The download is this many bytes, and waits for the user to agree.
    Consent(u64),
    /// The file needs the readers that the page loads only on demand.
    Readers,
    /// The link was made by rules that would now give something else.
    OutOfDate,
    /// The user stopped it.
    Cancelled,
    /// The worker stopped, and has been restarted.
    Crashed,
}

/// A failure, as a caller can act on it and as a user can be told of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Error {
    /// What can be done about it.
    pub kind: Kind,
    /// What to tell the user.
    pub message: Message,
}

impl Error {
    /// A failure of any kind.
    pub fn new(kind: Kind, message: impl Into<Message>) -> Self {
        Self {
            kind,
            message: message.into(),
        }
    }

    /// The user's file or request cannot be used as it is.
    pub fn input(message: impl Into<Message>) -> Self {
        Self::new(Kind::Input, message)
    }

    /// For what fails only through a fault of this program, such as writing its own values as JSON.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        Self::new(Kind::Crashed, cause.to_string())
    }

    /// What was asked for does not exist.
    pub fn missing(message: impl Into<Message>) -> Self {
        Self::new(Kind::Missing, message)
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.message.fmt(formatter)
    }
}

impl std::error::Error for Error {}
