//! The made-up people of the bundled demo. The page uses the simulator too, to show how a record is
//! made.

pub mod people;
#[cfg(not(target_arch = "wasm32"))]
mod questions;
#[cfg(not(target_arch = "wasm32"))]
mod repository;
pub mod simulate;

#[cfg(not(target_arch = "wasm32"))]
pub use repository::files;

/// Far in the future, so that nobody takes it for a real batch.
pub const BATCH: &str = "209901";
/// The name of the demo's bank.
pub const BANK: &str = "demo-20990130";
/// A question of the first person in each dimension, in the order of `esl::DIMENSIONS`.
pub const EXAMPLES: [&str; 5] = ["Q004", "Q008", "Q001", "Q011", "Q014"];
