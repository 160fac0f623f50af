//! Why a call to a chat endpoint gave no completion.

use vitalscope_message::{Error, Kind, messages};

messages! {
    /// Why a call to a model failed. A `detail` is the server's own words.
    pub enum EndpointError {
        BadAddress = "endpoint-bad-address",
        BadKey = "endpoint-bad-key",
        BadHeader { place: usize } = "endpoint-bad-header",
        BadTemperature = "endpoint-bad-temperature",
        BadExtraBody { detail: String } = "endpoint-bad-extra-body",
        ReservedField { field: String } = "endpoint-reserved-field",
        Unreachable { url: String } = "endpoint-unreachable",
        UnreachableFromPage { url: String } = "endpoint-unreachable-from-page",
        UnreachableLocally { url: String } = "endpoint-unreachable-locally",
        TimedOut { seconds: u32 } = "endpoint-timed-out",
        BrokenOff = "endpoint-broken-off",
        Endless = "endpoint-endless",
        Aborted { detail: String } = "endpoint-aborted",
        Filtered { detail: String } = "endpoint-filtered",
        TooLong { detail: String } = "endpoint-too-long",
        OverMinuteLimit { detail: String } = "endpoint-over-minute-limit",
        Denied { status: u16, detail: String } = "endpoint-denied",
        NoCredit { status: u16, detail: String } = "endpoint-no-credit",
        RateLimited { detail: String } = "endpoint-rate-limited",
        NoSuchModel { url: String, model: String, detail: String } = "endpoint-missing",
        ResponsesOnly { model: String, detail: String } = "endpoint-responses-only",
        ReasoningEffort { detail: String } = "endpoint-reasoning-effort",
        SettingRefused { setting: String, detail: String } = "endpoint-setting-refused",
        Refused { status: u16, detail: String } = "endpoint-status",
    }
}

impl From<EndpointError> for Error {
    fn from(error: EndpointError) -> Self {
        use EndpointError::*;
        let kind = match error {
            Denied { .. } => Kind::Denied,
            RateLimited { .. } => Kind::RateLimited,
            NoSuchModel { .. } => Kind::Missing,
            BadAddress
            | BadKey
            | BadHeader { .. }
            | BadTemperature
            | BadExtraBody { .. }
            | ReservedField { .. } => Kind::Input,
            _ => Kind::Server,
        };
        Self::new(kind, error)
    }
}

/// Why a call gave no completion, by what that means for the others.
#[derive(Debug, PartialEq)]
pub enum Failure {
    /// The server works, and will not take this prompt.
    Prompt(EndpointError),
    /// This call failed, and another may not.
    Call(EndpointError),
    /// No other call would fare better.
    Fatal(EndpointError),
}
