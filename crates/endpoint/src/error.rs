//! Why a call to a chat endpoint gave no completion.

use vitalscope_message::{Error, Kind, messages};

messages! {
    /// Why a call to a model failed.
    pub enum EndpointError {
        BadAddress = "endpoint-bad-address",
        BadKey = "endpoint-bad-key",
        Unreachable { url: String } = "endpoint-unreachable",
        UnreachableFromPage { url: String } = "endpoint-unreachable-from-page",
        UnreachableLocally { url: String } = "endpoint-unreachable-locally",
        TimedOut { seconds: u32 } = "endpoint-timed-out",
        Denied { status: u16 } = "endpoint-denied",
        NoCredit { status: u16 } = "endpoint-no-credit",
        RateLimited = "endpoint-rate-limited",
        NoSuchModel { url: String, model: String } = "endpoint-missing",
        ReasoningEffort { detail: String } = "endpoint-reasoning-effort",
        Refused { status: u16, detail: String } = "endpoint-status",
    }
}

impl From<EndpointError> for Error {
    fn from(error: EndpointError) -> Self {
        use EndpointError::*;
        let kind = match error {
            BadAddress | BadKey | ReasoningEffort { .. } => Kind::Input,
            Unreachable { .. }
            | UnreachableFromPage { .. }
            | UnreachableLocally { .. }
            | TimedOut { .. } => Kind::Network,
            Denied { .. } | NoCredit { .. } => Kind::Denied,
            RateLimited => Kind::RateLimited,
            NoSuchModel { .. } => Kind::Missing,
            Refused { .. } => Kind::Server,
        };
        Self::new(kind, error)
    }
}
