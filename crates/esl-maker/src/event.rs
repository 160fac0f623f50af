//! An event, and the curve along which it moves each of its indicators.

use crate::catalogue::{CATALOGUE, Happening, worded};
use vitalscope_esl::made::MadeId;
use vitalscope_model::{Day, Span};

/// After so many times its fade, a kernel is under 1e-15.
const FADES_TO_NOTHING: f64 = 12.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    /// Its place in the catalogue.
    pub indicator: usize,
    /// At full strength, in the indicator's unit.
    pub change: f64,
    /// In days.
    pub rise: f64,
    pub fade: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub id: String,
    pub event_type: String,
    pub name: String,
    pub start: Day,
    /// As planned.
    pub days: i32,
    /// How many days it ran, if it was interrupted.
    pub stopped_after: Option<i32>,
    pub effects: Vec<Effect>,
}

/// The share of its full effect that an event has, `t` days after its start.
fn kernel(t: f64, days_run: f64, rise: f64, fade: f64) -> f64 {
    let risen = |t: f64| {
        if rise == 0.0 {
            1.0
        } else {
            1.0 / (1.0 + libm::exp(-8.0 * (t / rise - 0.5)))
        }
    };
    if t < 0.0 || t >= days_run + FADES_TO_NOTHING * fade {
        0.0
    } else if t < days_run {
        risen(t)
    } else {
        risen(days_run) * libm::exp(-3.0 * (t - days_run) / fade)
    }
}

impl Event {
    /// One of a kind at its usual strength, which has no id yet.
    pub fn new(happening: &Happening, person: &MadeId, start: Day, days: i32) -> Self {
        let effect = |(indicator, change): &(usize, f64)| Effect {
            indicator: *indicator,
            change: *change,
            rise: happening.rise,
            fade: happening.fade,
        };
        Self {
            id: String::new(),
            event_type: happening.event_type.clone(),
            name: worded(person, &happening.name, &happening.name_zh).into(),
            start,
            days,
            stopped_after: None,
            effects: happening.changes.iter().map(effect).collect(),
        }
    }

    /// The days that the answers count it for.
    pub fn planned(&self) -> Span {
        Span::new(self.start, self.start + (self.days - 1))
    }

    /// The days that it really ran.
    pub fn running(&self) -> Span {
        Span::new(
            self.start,
            self.start + (self.stopped_after.unwrap_or(self.days) - 1),
        )
    }

    pub fn interruption(&self) -> Option<Day> {
        self.stopped_after.map(|days| self.start + days)
    }

    pub fn effect_on(&self, indicator: usize) -> Option<&Effect> {
        self.effects
            .iter()
            .find(|effect| effect.indicator == indicator)
    }

    /// What it adds to an indicator on a day, before saturation.
    pub fn contribution(&self, indicator: usize, day: Day) -> f64 {
        self.effect_on(indicator).map_or(0.0, |effect| {
            let t = f64::from(day.0 - self.start.0);
            effect.change * kernel(t, self.running().days().into(), effect.rise, effect.fade)
        })
    }
}

impl Effect {
    /// Keeps one decimal more than the indicator's readings have.
    pub fn scale(&mut self, factor: f64) {
        let steps = CATALOGUE.indicators[self.indicator].steps_in_a_unit() * 10.0;
        self.change = libm::round(self.change * factor * steps) / steps + 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_effect_rises_holds_and_fades() {
        for (t, share) in [
            (-1.0, 0.0),
            (0.0, 0.0180),
            (5.0, 0.5),
            (10.0, 0.9820),
            (46.0, 0.2231),
            (52.0, 0.0498),
        ] {
            assert!((kernel(t, 40.0, 10.0, 12.0) - share).abs() < 1e-4, "{t}");
        }
        assert_eq!(
            [0.0, 2.0, 3.0].map(|t| kernel(t, 3.0, 0.0, 0.0)),
            [1.0, 1.0, 0.0]
        );
    }
}
