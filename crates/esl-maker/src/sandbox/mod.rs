//! What a made person would have been with other events.
//!
//! Nothing is kept between requests. A person's id and a list of [`Edit`]s decide every reply, so an
//! address can hold a whole sandbox.

mod changes;
mod edit;
mod scene;

pub use changes::{Changed, Changes, Failure, changes};
pub use edit::{Change, Edit, MAX_DAYS, MAX_EDITS, MAX_STRENGTH};
pub use scene::{Curves, Focus, Listed, Scene, Shape, Split, scene};

use crate::person::Person;
use crate::{Life, MakeError, plan};
use vitalscope_esl::made::MadeId;

/// The person with the edits made. Their `events.json` makes the same person again.
pub fn edited(id: MadeId, edits: &[String]) -> Result<Life, MakeError> {
    let person = Person::new(id);
    let events = edit::applied(&person, &plan::events(&person), edits)?;
    Ok(Life::with_events(person, events))
}
