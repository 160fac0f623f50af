//! Banks and runs on this machine's disk. The command line and the library both read them through
//! here.

pub mod bank;
pub mod inputs;

use crate::error::{Error, Result};
use crate::model::{Bank, Run};
use crate::predictions::Dropped;
use crate::text;

/// Joins what was read to its bank: the one that was given, or else the one that the files carry.
pub fn run_on(bank: Option<Bank>, dropped: Dropped) -> Result<Run> {
    match dropped {
        Dropped::Report(run) => Ok(Run {
            bank: bank.unwrap_or(run.bank),
            ..*run
        }),
        Dropped::Predictions(mut predictions) => {
            let bank = bank
                .or(predictions.carried_bank.take())
                .ok_or_else(|| Error::input(text::needs_questions()))?;
            Ok(Run::new(bank, *predictions))
        }
    }
}
