//! The screens that only ESL-Bench has: its batches, its people, and the check of their data.

mod audit;
mod batches;
mod draft;
mod person;

use crate::benchmark::Benchmark;
use crate::model::BankId;
pub use audit::AuditPage;
pub use batches::{BatchPage, BatchesPage, NewBatchNotice};
pub use draft::{DraftEditor, draft_for_question};
pub use person::PersonPage;

pub fn bank_id(batch: &str, name: &str) -> BankId {
    BankId {
        benchmark: Benchmark::Esl,
        batch: batch.into(),
        name: name.into(),
    }
}
