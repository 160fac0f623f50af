//! Each of Vitalscope's use cases, written once for the page and the command line to call.
//!
//! It knows no browser, terminal or language. The network, storage and clock come in as a
//! [`Host`](vitalscope_source::Host), and sentences from a [`Voice`]. A run comes in through
//! [`intake`] and becomes a [`Scored`], from which every report, gate and export reads. [`service`]
//! joins the use cases to a browser's storage, and [`disk`] to files.

pub mod ablation;
pub mod address;
#[cfg(not(target_arch = "wasm32"))]
pub mod agents;
pub mod asking;
#[cfg(not(target_arch = "wasm32"))]
pub mod batch;
pub mod benchmarks;
#[cfg(not(target_arch = "wasm32"))]
pub mod demo;
#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
mod error;
pub mod export;
pub mod field;
pub mod holdings;
pub mod intake;
pub mod judge;
pub mod lineup;
pub mod making;
#[cfg(not(target_arch = "wasm32"))]
pub mod pack;
#[cfg(not(target_arch = "wasm32"))]
pub mod prompts;
pub mod quiz;
mod scored;
pub mod service;
pub mod showcase;
mod slips;
pub mod verify;
mod voice;

pub use error::{AppError, Notice};
pub use scored::Scored;
pub use voice::{Citation, Markup, Voice, WordedFinding};
// For a benchmark's own screens and commands.
pub use {
    vitalscope_esl as esl, vitalscope_esl_maker as esl_maker, vitalscope_wearableqa as wearableqa,
    vitalscope_wearableqa_maker as wearableqa_maker,
};
