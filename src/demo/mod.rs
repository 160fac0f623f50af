//! The made-up people of the bundled demo. The page uses the simulator too, to show how a record is
//! made.

#[cfg(not(target_arch = "wasm32"))]
mod files;
pub mod people;
pub mod simulate;

#[cfg(not(target_arch = "wasm32"))]
pub use files::generate;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub use files::write_table;

pub const SEED: u64 = 1;
/// Far in the future, so that nobody takes it for a real batch.
pub const BATCH: &str = "209901";
pub const BANK: &str = "demo-20990130";
/// A question of the first person in each dimension, in the order of `esl::DIMENSIONS`.
pub const EXAMPLES: [&str; 5] = ["Q004", "Q008", "Q001", "Q011", "Q014"];
