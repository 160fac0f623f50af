//! What can stand in the way of WearableQA's data, beyond what can with any file.

use vitalscope_message::{Error, Kind, Size, messages};

messages! {
    /// Why something that was asked of WearableQA cannot be had.
    pub enum WearableQaError {
        NeedsRaw = "needs-raw",
NeedsWholePrompts = "needs-whole-prompts",
        NotADownload { name: String } = "not-a-download",
        NeedsMadeFile { id: String } = "needs-made-file",
        NeedsConsent { size: Size } = "row-group-consent",
    }
}

impl From<WearableQaError> for Error {
    fn from(error: WearableQaError) -> Self {
        let kind = match error {
            WearableQaError::NeedsConsent { size } => Kind::Consent(size.0),
            _ => Kind::Input,
        };
        Self::new(kind, error)
    }
}
