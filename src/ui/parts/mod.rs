//! The small components that several screens share.

mod bars;
mod buttons;
mod fields;
mod flow;
mod tables;
mod words;

pub use bars::*;
pub use buttons::*;
pub use fields::*;
pub use flow::*;
pub use tables::*;
pub use words::*;
