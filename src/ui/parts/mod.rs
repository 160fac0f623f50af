//! The small components that several screens share.

mod bars;
mod buttons;
mod fields;
mod flow;
mod outcome;
mod picture;
mod portrait;
mod prompt;
mod prose;
mod seed;
mod tables;

pub use bars::*;
pub use buttons::*;
pub use fields::*;
pub use flow::*;
pub use outcome::*;
pub use picture::*;
pub use portrait::*;
pub use prompt::*;
pub use prose::*;
pub use seed::*;
pub use tables::*;
