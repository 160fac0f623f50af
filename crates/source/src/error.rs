//! Why bytes could not be had, or are not what they should be.

use vitalscope_message::{Error, Kind, Message, Size, messages};
use vitalscope_text::json;

pub type Result<T, E = FetchError> = std::result::Result<T, E>;

messages! {
    /// What is wrong with a file's content.
    pub enum Damage {
        AtLine { line: usize, detail: Message } = "at-line",
        AtByte { byte: usize, detail: Message } = "at-byte",
        LacksKey { key: String } = "lacks-key",
        EndsEarly = "ends-early",
        LargerThan { size: Size } = "larger-than",
        NotParquet = "not-parquet",
        DamagedPage = "damaged-page",
        UnknownCodec { codec: String } = "unknown-codec",
        EndlessListing = "endless-listing",
        WrongDigest = "wrong-digest",
        NotAsNamed = "not-as-named",
        Other { detail: Message } = "verbatim",
    }
}

impl Damage {
    /// Takes a parser's own words, or a message of the benchmark whose file it is.
    pub fn other(detail: impl Into<Message>) -> Self {
        Self::Other {
            detail: detail.into(),
        }
    }

    /// A JSON object without a key that it must have.
    pub fn lacks_key(key: &str) -> Self {
        Self::LacksKey { key: key.into() }
    }

    /// The same, at a line from 1.
    pub fn at_line(self, line: usize) -> Self {
        Self::AtLine {
            line,
            detail: self.into(),
        }
    }

    /// The same, at a byte from 0.
    pub fn at_byte(self, byte: usize) -> Self {
        Self::AtByte {
            byte,
            detail: self.into(),
        }
    }

    /// For JSON that is one line of a larger file.
    pub fn of_json_line(error: &serde_json::Error) -> Self {
        Self::other(json::fault(error))
    }

    /// The failure of the file that has it.
    pub fn in_file(self, file: &str) -> FetchError {
        FetchError::Damaged {
            file: file.into(),
            detail: self,
        }
    }
}

impl std::error::Error for Damage {}

impl From<serde_json::Error> for Damage {
    fn from(error: serde_json::Error) -> Self {
        Self::other(error.to_string())
    }
}

impl From<std::io::Error> for Damage {
    fn from(error: std::io::Error) -> Self {
        Self::other(error.to_string())
    }
}

messages! {
    /// Why a dataset's file cannot be used.
    pub enum FetchError {
        Unreachable { host: String, file: String } = "unreachable",
        CutShort { file: String } = "cut-short",
        ServerFailed { file: String, status: u16 } = "server-failed",
        RateLimited { file: String } = "rate-limited",
        Denied { file: String, status: u16 } = "denied",
        LoginPage { file: String } = "login-page",
        NotFound { file: String } = "not-found",
        NotMade { file: String, reason: Message } = "not-made",
        NotInFolder { dataset: String, path: String } = "not-in-folder",
        Damaged { file: String, detail: Damage } = "damaged",
        BadAddress { url: String } = "bad-address",
        OtherOrigin { origin: String } = "other-origin",
        LfsPointer { file: String } = "lfs-pointer",
        TooManyRows { file: String, rows: String } = "too-many-rows",
    }
}

impl FetchError {
    pub(crate) fn of_status(file: &str, status: u16) -> Self {
        let file = file.to_owned();
        match status {
            401 | 403 => Self::Denied { file, status },
            404 | 410 => Self::NotFound { file },
            429 => Self::RateLimited { file },
            _ => Self::ServerFailed { file, status },
        }
    }

    /// What a caller can do about it.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Unreachable { .. } | Self::CutShort { .. } => Kind::Network,
            Self::ServerFailed { .. } => Kind::Server,
            Self::RateLimited { .. } => Kind::RateLimited,
            Self::Denied { .. } | Self::LoginPage { .. } => Kind::Denied,
            Self::NotFound { .. } | Self::NotMade { .. } | Self::NotInFolder { .. } => {
                Kind::Missing
            }
            Self::Damaged { .. } => Kind::Damaged,
            Self::BadAddress { .. } | Self::OtherOrigin { .. } | Self::LfsPointer { .. } => {
                Kind::Input
            }
            Self::TooManyRows { .. } => Kind::Limit,
        }
    }

    pub(crate) fn is_transient(&self) -> bool {
        matches!(
            self.kind(),
            Kind::Network | Kind::Server | Kind::RateLimited
        )
    }
}

impl From<FetchError> for Error {
    fn from(error: FetchError) -> Self {
        Self::new(error.kind(), error)
    }
}

/// A clone made without Git LFS has small text files in place of the data.
pub fn refuse_lfs_pointer(file: &str, start: &[u8]) -> Result<()> {
    if start.starts_with(b"version https://git-lfs") {
        return Err(FetchError::LfsPointer { file: file.into() });
    }
    Ok(())
}
