//! The recipes of kinds whose published answers rest on the simulator's own numbers. A made question
//! of such a kind is kept only if the record alone gives the same answer, and it states the rule.

use super::phrases::*;
use super::recipe::Field::{EventId, Sign};
use super::recipe::{Order, Recipe, Take};

pub fn recipe(kind: &str) -> Option<Recipe> {
    let effects = || named_events().each(shift().size());
    Some(match kind {
        "event_attribution_top_event_on_date" | "dominant_event_for_indicator" => {
            effects().top().tell(&[EventId])
        }
        "event_attribution_ranking_on_date" => effects()
            .sort(Order::HighestFirst)
            .take(Take::First(2))
            .tell(&[EventId]),
        "event_affected_indicator_direction" => shift().tell(&[Sign("true", "false")]),
        "counterfactual_indicator_prediction" => the_one(on_the_day(x()))
            .minus(shift())
            .minus(limit(0))
            .tell(&[Sign("true", "false")]),
        _ => return None,
    })
}
