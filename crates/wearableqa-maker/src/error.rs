//! Why a cohort gives no questions, or none of some categories.

use vitalscope_message::{Error, messages};

messages! {
    /// Why a cohort gives no questions, or none of some categories.
    pub enum MakeError {
        NoWindows = "cohort-has-no-windows",
        Misread { file: String, person: String, row: usize, key: String, text: String } = "cohort-misread",
        NothingToTwin = "nothing-to-twin",
        TooFewForReality { people: usize, windows: usize } = "too-few-for-reality",
        NothingIsReal = "nothing-is-real",
    }
}

impl From<MakeError> for Error {
    fn from(error: MakeError) -> Self {
        Self::input(error)
    }
}
