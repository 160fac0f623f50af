//! Small records and runs, for the tests of this crate and of those above it.

#![allow(clippy::unwrap_used, reason = "only tests use this")]

use crate::{Day, FileNote, Format, Predictions, Reply, Series, Source};

/// The day that `YYYY-MM-DD` names.
pub fn day(text: &str) -> Day {
    Day::parse(text).unwrap()
}

/// A device series from days and values.
pub fn series(key: &str, points: &[(i32, f64)]) -> Series {
    let (days, values) = points
        .iter()
        .map(|(day, value)| (Day(*day), *value))
        .unzip();
    Series {
        days,
        values,
        ..Series::new(key, Source::Device, "")
    }
}

/// An ordinary reply.
pub fn reply(id: &str, text: &str) -> Reply {
    Reply {
        id: id.into(),
        text: text.into(),
        ..Reply::default()
    }
}

/// These replies, as one file of this format.
pub fn predictions(format: Format, replies: Vec<Reply>) -> Predictions {
    Predictions {
        files: vec![FileNote {
            format,
            ..FileNote::default()
        }],
        replies,
        ..Predictions::default()
    }
}
