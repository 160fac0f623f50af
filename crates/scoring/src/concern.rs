//! The kinds of thing that can be wrong with a run. A report names them, so none may be renamed.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Concern {
    NothingMatches,
    RowsRefused,
    Repeated,
    Foreign,
    Empty,
    NotText,
    BadLines,
    RepeatedInBank,
    Retried,
    Missing,
    GoldDiffers,
    ByRow,
    Failed,
    CutOff,
    OutOfSteps,
    UnseenAnswer,
    NoAnswerLine,
    WrongType,
    GiveUp,
    NotUploadable,
}
