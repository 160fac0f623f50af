//! The steps that can be shown for a question whose answer cannot be computed.

use super::phrases::*;
use super::recipe::{Recipe, Stat};
use super::slots::Slots;

/// The kinds whose rule rests on a limit that nobody has published. They get a figure of ours.
pub fn measure(kind: &str) -> Option<Recipe> {
    (kind == "event_indicator_qualitative_direction")
        .then(|| x().during().stat(Stat::Slope).round(6))
}

/// What can still be shown of a question whose answer cannot be computed.
pub fn background(slots: &Slots) -> Vec<Recipe> {
    match (slots.events.len(), slots.indicators.len(), slots.days.len()) {
        (1, 1.., _) => vec![mean_before(7), mean_during()],
        (1.., ..) => vec![named_events()],
        (0, _, 1) => vec![
            the_one(on_the_day(x())),
            the_one(on_the_day(labs())),
            on_the_day(events()),
        ],
        _ => vec![x()],
    }
}
