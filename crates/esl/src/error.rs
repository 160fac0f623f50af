//! What can be wrong with a request for ESL-Bench's files, beyond what can with any file.

use vitalscope_message::{Error, messages};

messages! {
    /// Why something that was asked of ESL-Bench cannot be had.
    pub enum EslError {
        NoSuchBatch { batch: String } = "no-such-batch",
        OldDemo { batch: String } = "old-demo",
        OtherMaker = "other-maker",
        NeedsMadeBank { id: String } = "needs-made-bank",
        NeedsMadeFolder { person: String } = "needs-made-folder",
        NoSuchBank { bank: String, batch: String } = "no-such-bank",
NeedsRecord = "needs-record",
        NeedsPack = "needs-pack",
        NotInPack { person: String } = "not-in-pack",
NoTimeline { folder: String } = "no-timeline-in-folder",
NoRecordInFolder { folder: String, person: String } = "no-record-in-folder",
        UnknownPerson { folder: String, example: String } = "unknown-person-in-folder",
    }
}

impl From<EslError> for Error {
    fn from(error: EslError) -> Self {
        Self::missing(error)
    }
}

messages! {
    /// What is wrong with one of its files.
    pub enum EslDamage {
        NotATimeline = "not-a-timeline",
    }
}
