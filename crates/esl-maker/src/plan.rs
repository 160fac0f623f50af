//! The events of a person's life, drawn from the catalogue.

use crate::catalogue::{CATALOGUE, Happening};
use crate::dice::{Dice, dice_of};
use crate::event::Event;
use crate::person::{Illness, Person};
use vitalscope_model::{Day, Span};

/// A plan of at least so many days may be given up, and this share of them is.
const LONG_PLAN_DAYS: i32 = 14;
const GIVEN_UP: f64 = 0.7;
/// How often a start is drawn again, because the event would overlap one that it excludes.
const TRIES: usize = 8;
/// The days that lie at least between two events that exclude each other.
const REST_DAYS: i32 = 3;

/// A diagnosis follows the exam, and its treatment follows it and outlasts the record.
fn care(person: &Person, illness: &Illness) -> Option<[Event; 2]> {
    let id = &illness.condition.id;
    let dice = &mut dice_of(&person.id, &format!("care {id}"));
    let happening = |part| CATALOGUE.happening(&format!("{id}_{part}"));
    let diagnosed = illness.found? + dice.between(4, 16);
    let treated = diagnosed + dice.between(1, 7);
    let days = person.span.last.0 - treated.0 + dice.between(30, 180);
    Some([
        Event::new(happening("diagnosis")?, &person.id, diagnosed, 1),
        Event::new(happening("treatment")?, &person.id, treated, days),
    ])
}

/// Any day of the record or, for what has a season, a day near its month.
fn start(happening: &Happening, span: Span, dice: &mut Dice) -> Day {
    let any = Day(dice.between(span.first.0, span.last.0));
    if happening.month == 0 {
        return any;
    }
    let (_, month, _) = any.parts();
    let days_off = if happening.per_year >= 2.0 {
        70.0
    } else {
        20.0
    };
    any.month_start(happening.month - i32::from(month)) + (12.0 + days_off * dice.normal()) as i32
}

fn one(happening: &Happening, person: &Person, dice: &mut Dice) -> Event {
    let start = start(happening, person.span, dice);
    let days = dice.between(happening.shortest, happening.longest);
    let mut event = Event::new(happening, &person.id, start, days);
    let strength = dice.within(0.8, 1.3);
    for effect in &mut event.effects {
        effect.scale(strength * dice.within(0.85, 1.15));
    }
    if happening.event_type != "health_event" && days >= LONG_PLAN_DAYS && dice.chance(GIVEN_UP) {
        event.stopped_after = Some(dice.between(days * 2 / 5, days * 9 / 10))
            .filter(|ran| person.span.contains(start + *ran));
    }
    event
}

/// In order of their starts, and numbered so.
pub fn events(person: &Person) -> Vec<Event> {
    let mut drawn = Vec::<(&Happening, Event)>::new();
    for happening in &CATALOGUE.happenings {
        let dice = &mut dice_of(&person.id, &format!("plan {}", happening.id));
        let more = happening.more.iter().filter(|(name, _)| person.has(name));
        let per_year = happening.per_year + more.map(|(_, more)| more).sum::<f64>();
        let expected = per_year * f64::from(person.id.years) * dice.within(0.7, 1.3);
        for _ in 0..(expected + dice.share()) as usize {
            let is_free = |event: &Event| {
                let room = Span::new(event.start - REST_DAYS, event.planned().last + REST_DAYS);
                let clashes = |(kind, other): &(&Happening, Event)| {
                    let is_excluded =
                        !kind.excludes.is_empty() && kind.excludes == happening.excludes;
                    (kind.id == happening.id || is_excluded) && other.planned().overlaps(room)
                };
                person.span.contains(event.start) && !drawn.iter().any(clashes)
            };
            let free = (0..TRIES)
                .map(|_| one(happening, person, dice))
                .find(is_free);
            drawn.extend(free.map(|event| (happening, event)));
        }
    }

    let cared = person
        .illnesses
        .iter()
        .filter_map(|illness| care(person, illness));
    let drawn = drawn.into_iter().map(|(_, event)| event);
    let mut events: Vec<_> = drawn.chain(cared.flatten()).collect();
    events.sort_by_key(|event| event.start);
    for (event, number) in events.iter_mut().zip(1..) {
        event.id = format!("{}_{number}", event.event_type);
    }
    events
}
