//! Why a file could not be read as predictions, and why a line of one was skipped.

use std::io;
use vitalscope_message::{Error, Kind, Message, Size, messages};
use vitalscope_source::FetchError;
use vitalscope_text::figures;

pub type Result<T, E = ReadError> = std::result::Result<T, E>;

messages! {
    /// Why a file of predictions cannot be read.
    pub enum ReadError {
        NoFiles = "no-files",
        CannotRead { file: String, detail: Message } = "cannot-read",
        FileChanged { file: String } = "file-changed",
        Cancelled = "cancelled",
        NeedsBinaryReaders = "needs-binary-readers",
        EmptyFile { file: String } = "empty-file",
        NotText { file: String } = "not-text",
        NotPredictions { file: String, detail: Message } = "not-predictions",
        BadJson { file: String, detail: String } = "bad-json",
        ArchiveCutOff { file: String } = "archive-cut-off",
        OldWorkbook { file: String } = "old-workbook",
        SeveralSheets { file: String, sheets: String } = "several-sheets",
        IsABank { file: String } = "is-a-bank",
        BatchInput { file: String } = "batch-input",
        LmEvalResults { file: String } = "lm-eval-results",
        InspectWithoutSamples { file: String } = "inspect-without-samples",
        CheckpointMeta { file: String } = "checkpoint-meta",
        NoKnownFields { file: String, fields: FieldNames } = "no-known-fields",
        NoIdField { file: String, fields: FieldNames } = "no-id-field",
        NoReplyField { file: String, fields: FieldNames } = "no-reply-field",
        SeveralReplyFields { file: String, fields: Candidates } = "several-reply-fields",
        NoSuchField { file: String, field: String, fields: FieldNames } = "no-such-field",
        NeedsRepeats { file: String } = "needs-repeats",
        UnclearRuns { files: Proposal } = "unclear-runs",
        OverLimit { file: String, limit: Limit } = "over-limit",
        TooManyRows { file: String, rows: String } = "too-many-rows",
        Other { detail: Message } = "verbatim",
    }
}

messages! {
    /// A stated limit on input.
    pub enum Limit {
        FileSize { size: Size } = "larger-than",
        Unpacked { size: Size } = "limit-unpacked",
        Held { size: Size } = "limit-held",
        ArchiveDepth { n: usize } = "limit-archives",
        Line { line: usize, size: Size } = "limit-line",
        Replies { size: Size } = "limit-replies",
        Nesting = "limit-nesting",
    }
}

messages! {
    /// What is wrong with one line or record.
    pub enum LineFault {
        BadJson { detail: String } = "verbatim",
        NotARecord = "not-a-record",
        LacksId { key: String } = "lacks-key",
        NoHeader = "no-header",
        TooManyCells { cells: usize, names: usize } = "too-many-cells",
        OpenQuote = "open-quote",
    }
}

/// A file's fields, from which the user may choose. A message lists only the first.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldNames(pub Vec<String>);

impl From<FieldNames> for Message {
    fn from(names: FieldNames) -> Self {
        Self::Verbatim(figures::shortened(&names.0.join(", "), 200))
    }
}

/// The fields that could be the reply, among all that the user may choose from.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidates {
    pub(crate) likely: Vec<String>,
    /// Every field of the file.
    pub all: Vec<String>,
}

impl From<Candidates> for Message {
    fn from(candidates: Candidates) -> Self {
        Self::Verbatim(candidates.likely.join(", "))
    }
}

/// Each file that holds replies, and the number of the run that it may belong to.
#[derive(Clone, Debug, PartialEq)]
pub struct Proposal(pub Vec<(String, usize)>);

impl From<Proposal> for Message {
    fn from(proposal: Proposal) -> Self {
        FieldNames(proposal.0.into_iter().map(|(file, _)| file).collect()).into()
    }
}

impl ReadError {
    pub(crate) fn over_limit(file: &str, limit: Limit) -> Self {
        Self::OverLimit {
            file: file.into(),
            limit,
        }
    }

    /// A file that cannot be opened or read at all.
    pub fn cannot_read(file: &str, cause: impl ToString) -> Self {
        Self::CannotRead {
            file: file.into(),
            detail: cause.to_string().into(),
        }
    }

    /// Turns a failed read back into the error that caused it, or names the file.
    pub fn of_io(file: &str, error: io::Error) -> Self {
        match error.downcast::<Self>() {
            Ok(error) => error,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Self::ArchiveCutOff { file: file.into() }
            }
            Err(error) => Self::cannot_read(file, error),
        }
    }

    /// What the user can do about it.
    pub fn kind(&self) -> Kind {
        match self {
            Self::NoKnownFields { fields, .. }
            | Self::NoIdField { fields, .. }
            | Self::NoReplyField { fields, .. }
            | Self::NoSuchField { fields, .. } => Kind::Fields(fields.0.clone()),
            Self::SeveralReplyFields { fields, .. } => Kind::Fields(fields.all.clone()),
            Self::NeedsRepeats { .. } => Kind::Repeats,
            Self::UnclearRuns { files } => Kind::Runs(files.0.clone()),
            Self::OverLimit { .. } | Self::TooManyRows { .. } => Kind::Limit,
            Self::NeedsBinaryReaders => Kind::Readers,
            Self::Cancelled => Kind::Cancelled,
            _ => Kind::Input,
        }
    }
}

impl std::error::Error for ReadError {}

impl From<FetchError> for ReadError {
    fn from(error: FetchError) -> Self {
        match error {
            FetchError::TooManyRows { file, rows } => Self::TooManyRows { file, rows },
            other => Self::Other {
                detail: other.into(),
            },
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        Self::new(error.kind(), error)
    }
}
