//! The recipes of the demo, which has kinds of its own and rounds their answers in its own way.

use super::kinds::NAME_AND_VALUE;
use super::phrases::*;
use super::recipe::Field::*;
use super::recipe::{Grouping, Op, Period, Profile, Recipe, Stat, Test};

pub fn recipe(kind: &str) -> Option<Recipe> {
    let change = |readings: Recipe, event: Recipe| {
        let before = readings.clone().around(event.clone(), Period::Before(7));
        before
            .mean()
            .change_to(readings.around(event, Period::During).mean())
    };
    let changes = || all_series().each(change(its_members(), event(0)));
    let above = || x().compare(Test::Above, limit(0));
    Some(match kind {
        "device_reading" => the_one(on_the_day(x())),
        "exam_result" => the_one(on_the_day(labs())).tell(&[Published]),
        "event_interrupted" => subject().tell(&[WasInterrupted]),
        "profile_demographics" => {
            Recipe::from(Op::Profile(Profile::Demographic("age".into()))).tell(&[Published])
        }
        "monthly_mean" => in_span(x(), 0).mean().round(2),
        "best_month" => by(Grouping::Month, Stat::Mean)
            .top()
            .round(2)
            .tell(NAME_AND_VALUE),
        "monthly_deviation" => in_span(x(), 0).stat(Stat::SampleSd).round(2),
        "before_and_during" => shift().round(2),
        "event_overlap" => events()
            .during()
            .keep(Test::OtherEvent)
            .then(Op::Distinct)
            .tell(&[Name]),
        "event_duration" => named_events().top().tell(NAME_AND_VALUE),
        "threshold_days" => above().count(),
        "threshold_run" => above().longest_run(),
        "abnormal_results" => abnormal(days_results()).tell(&[Name]),
        "affected_indicators" => changes().size().compare(Test::AtLeast, 10.0).tell(&[Name]),
        "largest_change" => changes().stat(Stat::Largest).round(1),
        "dominant_event" => events()
            .each(change(x(), subject()))
            .stat(Stat::Largest)
            .tell(&[Name]),
        _ => return None,
    })
}
