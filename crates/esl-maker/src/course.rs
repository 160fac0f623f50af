//! The second stage, for one indicator: a baseline, noise, and what the events add, day by day.
//!
//! The noise and the gaps never depend on the events. So changing an event changes only what it
//! moves, and a counterfactual is exact.

use crate::catalogue::{CATALOGUE, Indicator};
use crate::dice::dice_of;
use crate::event::Event;
use crate::person::Person;
use std::f64::consts::TAU;
use vitalscope_model::Day;

/// The day of the year on which the yearly rhythm peaks, which is in mid-July.
const MIDSUMMER: f64 = 196.0;
/// The chance that a device is left off, after a day on which it was worn and one on which it was not.
const LEFT_OFF: f64 = 0.063;
const STILL_OFF: f64 = 0.36;
/// Noise is cut off at so many standard deviations, so that no reading is absurd.
const WILDEST: f64 = 3.0;
/// What every follow-up measures, besides the panel of the condition that it follows.
const FOLLOW_UP_PANELS: [&str; 5] = ["physical", "liver", "kidney", "lipids", "inflammation"];

/// Each list has a value for every day of the record.
pub struct Course {
    pub baseline: Vec<f64>,
    pub noise: Vec<f64>,
    /// What would be recorded, whether or not it is.
    pub values: Vec<f64>,
    pub is_recorded: Vec<bool>,
}

/// Autocorrelated for a device. A lab's is drawn anew for each exam, and is 0 on other days.
fn noise(person: &Person, indicator: &Indicator) -> Vec<f64> {
    let purpose = format!("noise {}", indicator.id);
    let scaled = |noise: f64| indicator.noise * noise.clamp(-WILDEST, WILDEST);
    if indicator.is_lab {
        let on = |day: Day| match person.visits.iter().any(|visit| visit.day == day) {
            true => scaled(dice_of(&person.id, &format!("{purpose} {day}")).normal()),
            false => 0.0,
        };
        return person.days().map(on).collect();
    }
    let dice = &mut dice_of(&person.id, &purpose);
    let fresh = libm::sqrt(1.0 - indicator.persistence * indicator.persistence);
    let mut state = dice.normal();
    let next = |_| {
        state = indicator.persistence * state + fresh * dice.normal();
        scaled(state)
    };
    person.days().map(next).collect()
}

/// Whether an exam on this day measures it.
fn is_examined(person: &Person, indicator: &Indicator, day: Day) -> bool {
    let Some(visit) = person.visits.iter().find(|visit| visit.day == day) else {
        return false;
    };
    let known = person
        .illnesses
        .iter()
        .filter(|illness| illness.found < Some(day));
    let followed = known.max_by_key(|illness| illness.found);
    visit.is_routine
        || FOLLOW_UP_PANELS.contains(&indicator.group.as_str())
        || followed.is_some_and(|illness| illness.condition.panel == indicator.group)
}

/// The indicators of one group share their gaps.
fn recorded_days(person: &Person, indicator: &Indicator) -> Vec<bool> {
    if indicator.is_lab {
        return person
            .days()
            .map(|day| is_examined(person, indicator, day))
            .collect();
    }
    let dice = &mut dice_of(&person.id, &format!("gaps {}", indicator.group));
    let mut is_off = false;
    let next = |_| {
        is_off = dice.chance(if is_off { STILL_OFF } else { LEFT_OFF });
        !is_off
    };
    person.days().map(next).collect()
}

fn rhythm(indicator: &Indicator, day: Day) -> f64 {
    let weekly = if day.weekday() >= 5 {
        indicator.weekend
    } else {
        0.0
    };
    if indicator.season == 0.0 {
        return weekly;
    }
    weekly + indicator.season * libm::cos(TAU * (f64::from(day.0) - MIDSUMMER) / 365.25)
}

/// What the events together add to an indicator on each day.
pub fn pushes(person: &Person, indicator: usize, events: &[Event]) -> Vec<f64> {
    let moving = events
        .iter()
        .filter(|event| event.effect_on(indicator).is_some());
    let moving: Vec<_> = moving.collect();
    let push = |day| {
        let contributions = moving
            .iter()
            .map(|event| event.contribution(indicator, day));
        CATALOGUE.indicators[indicator].saturated(contributions.sum())
    };
    person.days().map(push).collect()
}

impl Course {
    /// `earlier` has the courses of the indicators before it. One that can be moved needs none.
    pub fn new(person: &Person, place: usize, events: &[Event], earlier: &[Self]) -> Self {
        let indicator = &CATALOGUE.indicators[place];
        let level = person.level(indicator);
        let baseline = |(at, day): (usize, Day)| {
            let computed = indicator
                .computed
                .value(person, |input| earlier[input].values[at]);
            level + computed + person.shift(place, day) + rhythm(indicator, day)
        };
        let baseline: Vec<_> = person.days().enumerate().map(baseline).collect();
        let noise = noise(person, indicator);
        let pushes = pushes(person, place, events);
        let value = |at: usize| indicator.recorded(baseline[at] + noise[at] + pushes[at]);
        Self {
            values: (0..baseline.len()).map(value).collect(),
            is_recorded: recorded_days(person, indicator),
            baseline,
            noise,
        }
    }

    /// The days that have a reading, each with its value.
    pub fn readings(&self, person: &Person) -> impl Iterator<Item = (Day, f64)> {
        let days = person.days().enumerate();
        days.filter(|(at, _)| self.is_recorded[*at])
            .map(|(at, day)| (day, self.values[at]))
    }
}
