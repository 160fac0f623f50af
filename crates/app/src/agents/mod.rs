//! An agent that is the user's own program: what it may see, the rows that it leaves, and what a
//! trainer gives it for a reply.

mod desk;
mod marking;
pub mod parts;
mod sitting;

pub use desk::{Desk, blind, record_name, tool_definitions};
pub use marking::Marking;
pub use sitting::{Attempt, Sitting};
