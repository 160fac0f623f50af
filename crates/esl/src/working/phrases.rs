//! The parts of recipes that several kinds share, named as the table of kinds reads best.

use super::recipe::{Calc, Grouping, Op, Period, Recipe, Sets, Stat, Stride, Test};

/// The readings of the question's first indicator.
pub fn x() -> Recipe {
    Op::Series(0).into()
}

pub fn y() -> Recipe {
    Op::Series(1).into()
}

pub fn labs() -> Recipe {
    Op::Labs(0).into()
}

pub(crate) fn all_series() -> Recipe {
    Op::AllSeries.into()
}

pub fn exams() -> Recipe {
    Op::Exams.into()
}

pub fn events() -> Recipe {
    Op::Events.into()
}

pub(crate) fn named_events() -> Recipe {
    Op::NamedEvents.into()
}

pub fn event(nth: usize) -> Recipe {
    Op::Event(nth).into()
}

pub fn subject() -> Recipe {
    Op::Subject.into()
}

/// Within `each`, what the group, exam or series holds.
pub(crate) fn its_members() -> Recipe {
    subject().members()
}

pub fn limit(nth: usize) -> Recipe {
    Op::Limit(nth).into()
}

pub(crate) fn on_the_day(items: Recipe) -> Recipe {
    items.cut(Period::Day(0))
}

pub(crate) fn in_span(items: Recipe, nth: usize) -> Recipe {
    items.cut(Period::Span(nth))
}

pub(crate) fn the_one(items: Recipe) -> Recipe {
    items.stat(Stat::First)
}

pub(crate) fn mean_before(days: i32) -> Recipe {
    x().before(days).mean()
}

pub(crate) fn mean_during() -> Recipe {
    x().during().mean()
}

pub(crate) fn mean_after(days: i32) -> Recipe {
    x().after(days).mean()
}

pub(crate) fn mean_from_start(first: i32, last: i32) -> Recipe {
    x().window(Period::FromStart(first, last)).mean()
}

/// The mean during an event, less that of the week before it.
pub fn shift() -> Recipe {
    mean_during().minus(mean_before(7))
}

pub fn by(grouping: Grouping, stat: Stat) -> Recipe {
    x().group(grouping).each(its_members().stat(stat))
}

pub(crate) fn last_less_first(items: Recipe) -> Recipe {
    items.clone().stat(Stat::Last).minus(the_one(items))
}

pub(crate) fn first_to_last(items: Recipe) -> Recipe {
    the_one(items.clone()).change_to(items.stat(Stat::Last))
}

pub(crate) fn daily_steps() -> Recipe {
    x().steps(Stride::Difference)
}

/// The length of the longest run of steps or, failing that, of the days that it touches.
pub fn streak(steps: Recipe) -> Recipe {
    let longest = steps.longest_run();
    longest.clone().or(longest.calc(Calc::Plus, 1.0))
}

/// The percentage of the items that pass a test.
pub fn share(items: Recipe, test: Test) -> Recipe {
    let passing = items.clone().keep(test).count();
    passing.calc(Calc::Percent, items.count())
}

/// The days more than two standard deviations from the mean.
pub fn odd(series: Recipe) -> Recipe {
    series.clone().against(Test::Beyond(2.0), series)
}

/// The percentage of odd days among some of the first indicator's readings.
pub(crate) fn odd_share(readings: Recipe) -> Recipe {
    let odd = readings.clone().against(Test::Beyond(2.0), x());
    odd.count().calc(Calc::Percent, readings.count()).round(2)
}

pub(crate) fn z_scores(series: Recipe) -> Recipe {
    let distances = series.clone().minus(series.clone().mean());
    distances.calc(Calc::Ratio, series.stat(Stat::Sd))
}

pub fn turns(test: Test) -> Recipe {
    x().then(Op::Smooth).keep(test).count()
}

pub fn recovery(baseline_days: i32) -> Recipe {
    let regained = mean_during().minus(mean_after(14));
    let shift = mean_during().minus(mean_before(baseline_days));
    let recovered = regained.calc(Calc::Percent, shift);
    recovered
        .then(Op::Calc(Calc::HeldWithin(0.0, 200.0)))
        .round(1)
}

pub(crate) fn days_to_recover(baseline_days: i32) -> Recipe {
    let distances = mean_before(baseline_days).change_to(x().window(Period::EverAfter));
    let back = the_one(distances.size().compare(Test::AtMost, 5.0));
    subject().calc(Calc::DaysBetween, back)
}

pub(crate) fn treatment(baseline_days: i32, first_day: i32) -> Recipe {
    mean_before(baseline_days)
        .change_to(mean_from_start(first_day, 90))
        .round(1)
}

/// The mean of the second indicator on the days when the first passes a test.
pub(crate) fn mean_when(test: Test) -> Recipe {
    y().sets(Sets::SameDays, x().compare(test, limit(0))).mean()
}

pub(crate) fn pulse_pressure(pair: usize) -> Recipe {
    let reading = |word| the_one(on_the_day(Op::SeriesLike(word, pair).into()));
    reading("systolic").minus(reading("diastolic"))
}

pub fn abnormal(results: Recipe) -> Recipe {
    results.keep(Test::Abnormal)
}

pub(crate) fn days_results() -> Recipe {
    on_the_day(exams()).members()
}

/// Each exam, with its abnormal results as its members and their number as its value.
pub(crate) fn abnormal_by_exam() -> Recipe {
    exams().each(abnormal(its_members()))
}

pub(crate) fn deviations(results: Recipe) -> Recipe {
    results.then(Op::Deviations { relative: false })
}

pub fn affected(event: Recipe) -> Recipe {
    event.then(Op::Affected)
}

/// Sets the affected indicators of the question's two events against each other.
pub(crate) fn of_both(sets: Sets) -> Recipe {
    affected(event(0)).sets(sets, affected(event(1)))
}

/// Each event, with the indicators that it shares with the question's event.
pub fn sharing(events: Recipe) -> Recipe {
    events.each(affected(subject()).sets(Sets::Both, affected(event(0))))
}

pub(crate) fn affecting() -> Recipe {
    events().keep(Test::Affects(0))
}

/// For each of the question's events, the number of its affected indicators times its length.
pub(crate) fn severities() -> Recipe {
    named_events().each(affected(subject()).count().calc(Calc::Times, subject()))
}
