//! Questions about what caused what, and the two gates that each must pass.
//!
//! The gate of truth asks that the simulator's own answer be clear. The gate of evidence asks that
//! the published readings give the same answer, so that the question is fair.

use super::case::Case;
use super::draw::limit_near;
use super::kind::{Pattern, Slots};
use crate::catalogue::CATALOGUE;
use crate::dice::Dice;
use crate::event::Event;
use vitalscope_model::measure::mean;
use vitalscope_model::{Day, Span};

/// A contribution must exceed so many standard deviations of the noise.
const CLEAR_OF_NOISE: f64 = 2.0;
/// A winner must lead the next by this share of itself.
const LEAD: f64 = 0.25;
/// A counterfactual must lie so many standard deviations of the noise from the limit.
const CLEAR_OF_LIMIT: f64 = 0.5;
const DAYS_BEFORE: i32 = 7;
/// The week before an event must have so many readings.
const LEAST_READINGS: usize = 3;

pub fn is_gated(pattern: Pattern) -> bool {
    use Pattern::*;
    matches!(
        pattern,
        Direction | Counterfactual | TopEvent | Ranking | Change
    )
}

/// The mean of the week before an event, and that of its own days.
pub fn means(case: &Case, indicator: usize, event: &Event) -> Option<(f64, f64)> {
    let series = case.series(indicator)?;
    let before = series.within(event.planned().before(DAYS_BEFORE));
    let before = mean(before).filter(|_| before.len() >= LEAST_READINGS)?;
    Some((before, mean(series.within(event.planned()))?))
}

fn observed(case: &Case, indicator: usize, event: &Event) -> Option<f64> {
    means(case, indicator, event).map(|(before, during)| during - before)
}

/// Whether a true effect stands out of the noise, and the readings moved the same way.
pub fn is_plain(indicator: usize, effect: f64, observed: f64) -> bool {
    effect.abs() > CLEAR_OF_NOISE * CATALOGUE.indicators[indicator].noise && effect * observed > 0.0
}

/// The ids of the `count` events with the largest effects, if truth and evidence agree on them.
fn leaders(
    case: &Case,
    indicator: usize,
    events: &[&Event],
    count: usize,
    effect: impl Fn(&Event) -> f64,
) -> Option<Vec<String>> {
    let mut ranked = Vec::new();
    for event in events {
        ranked.push((effect(event), observed(case, indicator, event)?, &event.id));
    }
    ranked.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    let leads = |place: usize| {
        let (effect, observed, _) = ranked[place];
        let beats = |other: &(f64, f64, _)| {
            other.0.abs() <= (1.0 - LEAD) * effect.abs() && other.1.abs() < observed.abs()
        };
        is_plain(indicator, effect, observed) && ranked[place + 1..].iter().all(beats)
    };
    let ids = ranked.iter().take(count).map(|(.., id)| (*id).clone());
    (0..count).all(leads).then(|| ids.collect())
}

/// The day's reading as it would have been without the event: in truth, and as the readings suggest.
fn without(case: &Case, indicator: usize, event: &Event, day: Day) -> Option<[f64; 2]> {
    let (life, about) = (case.life, &CATALOGUE.indicators[indicator]);
    let (course, at) = (&life.courses[indicator], life.person.place(day)?);
    let others = life.events.iter().filter(|other| other.id != event.id);
    let push = about.saturated(others.map(|other| other.contribution(indicator, day)).sum());
    let observed = observed(case, indicator, event)?;
    let truly = about.recorded(course.baseline[at] + course.noise[at] + push);
    let suggested = case.series(indicator)?.on(day)? - observed;
    is_plain(indicator, event.contribution(indicator, day), observed).then_some([truly, suggested])
}

/// The true answer. None unless the question passes both gates.
pub fn truth(pattern: Pattern, case: &Case, slots: &Slots) -> Option<Vec<String>> {
    let (indicator, events) = (*slots.indicators.first()?, case.events(slots)?);
    let (series, event) = (case.series(indicator)?, *events.first()?);
    let noise = CATALOGUE.indicators[indicator].noise;
    if pattern == Pattern::Direction {
        let effect = event.contribution(indicator, event.running().last);
        let is_plain = is_plain(indicator, effect, observed(case, indicator, event)?);
        return is_plain.then(|| vec![(effect > 0.0).to_string()]);
    }
    let day = slots
        .date
        .or(slots.windows.first().map(|window| window.last))?;
    if !events.iter().all(|event| event.running().contains(day)) {
        return None;
    }
    let on_the_day = |event: &Event| event.contribution(indicator, day);
    match pattern {
        Pattern::Counterfactual => {
            let limit = slots.limit.filter(|limit| series.on(day) > Some(*limit))?;
            let [truly, suggested] =
                without(case, indicator, event, day)?.map(|value| value - limit);
            let is_clear = truly * suggested > 0.0
                && truly.abs().min(suggested.abs()) > CLEAR_OF_LIMIT * noise;
            is_clear.then(|| vec![(truly > 0.0).to_string()])
        }
        Pattern::Change => {
            let first = slots.windows.first()?.first;
            let change = |event: &Event| on_the_day(event) - event.contribution(indicator, first);
            let ids = leaders(case, indicator, &events, 1, change)?;
            let seen = series.on(day)? - series.on(first)?;
            (seen.abs() > noise && seen * change(case.life.event(&ids[0])?) > 0.0).then_some(ids)
        }
        Pattern::Ranking => leaders(case, indicator, &events, 2, on_the_day),
        _ => leaders(case, indicator, &events, 1, on_the_day),
    }
}

/// Four to six events that run on the day, among which the winner's start has the wanted place.
/// Those that move the indicator too are taken first, since they make the harder question.
fn candidates<'a>(
    case: &Case<'a>,
    winner: &'a Event,
    indicator: usize,
    day: Day,
    wanted: f64,
    dice: &mut Dice,
) -> Option<Vec<&'a Event>> {
    let count = dice.between(4, 6) as usize;
    let events = case.life.events.iter();
    let running =
        events.filter(|event| event.running().contains(day) && event.start != winner.start);
    let mut running = dice.shuffled(running);
    running.sort_by_key(|event| event.effect_on(indicator).is_none());
    let (mut earlier, mut later): (Vec<_>, Vec<_>) = running
        .into_iter()
        .partition(|event| event.start < winner.start);
    let place = (wanted * count as f64) as usize;
    earlier.truncate(place);
    later.truncate(count - 1 - place);
    let all = dice.shuffled([earlier, later, vec![winner]].concat());
    (all.len() == count).then_some(all)
}

/// Whether a ranking is that of the earliest starts, or of the latest. Such rankings pass the gates
/// most easily, so they would be a shortcut.
fn follows_the_starts(answer: &[String], mut events: Vec<&Event>) -> bool {
    events.sort_by_key(|event| event.start);
    let ids = events.iter().map(|event| &event.id);
    answer.len() > 1
        && (ids.clone().take(answer.len()).eq(answer) || ids.rev().take(answer.len()).eq(answer))
}

/// A candidate that passes the gates. `wanted` is as for [`super::draw::slots`].
pub fn slots(pattern: Pattern, case: &Case, wanted: f64, dice: &mut Dice) -> Option<Slots> {
    // A day first, so that long events are drawn as often as they are under way.
    let span = case.life.person.span;
    let day = Day(dice.between(span.first.0, span.last.0));
    let winner = dice.pick(
        case.life
            .events
            .iter()
            .filter(|event| event.running().contains(day)),
    )?;
    let indicator = dice.pick(&winner.effects)?.indicator;
    let mut slots = Slots {
        indicators: vec![indicator],
        events: vec![winner.id.clone()],
        ..Slots::default()
    };
    match pattern {
        Pattern::Direction => {}
        Pattern::Counterfactual => {
            let about = &CATALOGUE.indicators[indicator];
            let [truly, suggested] = without(case, indicator, winner, day)?;
            let off = about.noise * dice.within(CLEAR_OF_LIMIT, 1.5);
            let limit = if wanted < 0.5 {
                truly.min(suggested) - off
            } else {
                truly.max(suggested) + off
            };
            // Only an event that raised it can have taken it over a limit.
            winner
                .effect_on(indicator)
                .filter(|effect| effect.change > 0.0 && limit > about.low)?;
            (slots.date, slots.limit) = (Some(day), Some(limit_near(about, limit)));
        }
        _ => {
            let events = candidates(case, winner, indicator, day, wanted, dice)?;
            let earliest = events.iter().map(|event| event.start).min()?;
            slots.events = events.iter().map(|event| event.id.clone()).collect();
            match pattern {
                Pattern::Change => slots
                    .windows
                    .push(Span::new(earliest - dice.between(1, DAYS_BEFORE), day)),
                _ => slots.date = Some(day),
            }
        }
    }
    let answer = truth(pattern, case, &slots)?;
    let is_as_wanted = slots.events.len() == 1 || answer[0] == winner.id;
    (is_as_wanted && !follows_the_starts(&answer, case.events(&slots)?)).then_some(slots)
}
