//! The demo of each benchmark, which its maker makes.

pub mod esl;
pub mod wearableqa;
