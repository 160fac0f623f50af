//! Why something cannot be made.

use vitalscope_message::{Error, Message, messages};

messages! {
    /// Why a request to the maker is refused.
    pub enum MakeError {
        EventsNotJson { file: String, detail: String } = "events-not-json",
        TooManyEvents { file: String, most: usize } = "too-many-events",
        BadEvent { file: String, nth: usize, fault: Message } = "bad-event",
        BadEdit { edit: String } = "bad-edit",
        TooManyEdits { most: usize } = "too-many-edits",
        CannotBeMade { person: String } = "cannot-be-made",
    }
}

messages! {
    /// What is wrong with one event of a user's file.
    pub enum EventFault {
        Unreadable { key: String, example: String } = "event-key-unreadable",
        OutOfRange { key: String, least: Message, most: Message } = "event-key-out-of-range",
        UnknownType { types: String } = "event-type-unknown",
        RepeatedId { id: String } = "event-id-repeated",
        UnknownIndicator { name: String, nearest: String } = "event-indicator-unknown",
        RepeatedIndicator { name: String } = "event-indicator-repeated",
        ComputedIndicator { name: String, inputs: String } = "event-indicator-computed",
    }
}

impl From<MakeError> for Error {
    fn from(error: MakeError) -> Self {
        Self::input(error)
    }
}
