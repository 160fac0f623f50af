//! Banks, runs, rows and verdicts as files on this machine.

pub mod banks;
pub mod cohort;
pub mod inputs;
pub mod ledger;
pub mod made;
pub mod output;
pub mod prompt;
pub mod submission;
pub mod verdicts;
