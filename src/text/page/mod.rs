//! What only the page says.

mod browse;
mod learn;
mod report;
mod site;
mod timeline;

pub use browse::*;
pub use learn::*;
pub use report::*;
pub use site::*;
pub use timeline::*;
