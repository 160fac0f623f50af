//! Answers a question from the record that the files give, and refuses one that is in any doubt.

use super::kind::{Form, Kind, Slots};
use super::{causes, line, wording};
use crate::Life;
use crate::catalogue::CATALOGUE;
use crate::dice::dice_of;
use crate::event::Event;
use serde::{Deserialize, Serialize};
use vitalscope_esl::working::Explainer;
use vitalscope_model::measure::{deviation, mean};
use vitalscope_model::{Record, Series, Source};

/// Far below any reading's last digit, and far above the rounding of a sum.
const TREMOR: f64 = 1e-8;
/// A series must vary by this share of its mean, or its usual level would pass for any answer.
const LEAST_VARIATION: f64 = 0.02;

/// A person's record, and two copies whose every reading is shaken in opposite directions. An answer
/// that differs among the three rests on a tie.
pub struct Records([Record; 3]);

/// Why a question cannot be asked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// An event that it names is not there.
    NoEvent,
    /// Its cause is not clear enough, in truth or in the readings.
    Gate,
    /// The record gives it no answer, or more than one.
    Unclear,
}

pub struct Asked {
    pub kind: &'static Kind,
    pub slots: Slots,
    pub text: String,
    /// A number or a boolean is the only item.
    pub answer: Vec<String>,
}

pub struct Case<'a> {
    pub life: &'a Life,
    pub record: &'a Record,
    /// The places of the device indicators that vary enough to be asked about.
    pub varied: Vec<usize>,
    explainers: [Explainer<'a>; 3],
}

impl Records {
    pub fn of(life: &Life) -> Self {
        let record = life.record();
        Self([0.0, TREMOR, -TREMOR].map(|tremor| {
            let dice = &mut dice_of(life.id(), "tremor");
            let mut record = record.clone();
            for value in record
                .series
                .iter_mut()
                .flat_map(|series| &mut series.values)
            {
                *value += tremor * dice.within(-1.0, 1.0);
            }
            record
        }))
    }
}

impl Asked {
    /// Whether another question would ask much the same.
    pub fn is_like(&self, kind: &Kind, slots: &Slots) -> bool {
        let shares_most = |own: &[String]| {
            2 * own.iter().filter(|id| slots.events.contains(id)).count() > own.len()
        };
        let has_same_candidates = slots.events.len() > 2
            && self.slots.events.len() > 2
            && self.slots.indicators == slots.indicators
            && shares_most(&self.slots.events);
        self.kind.name == kind.name && (self.slots == *slots || has_same_candidates)
    }
}

impl<'a> Case<'a> {
    pub fn new(life: &'a Life, records: &'a Records) -> Self {
        let mut case = Self {
            life,
            record: &records.0[0],
            varied: Vec::new(),
            explainers: records.0.each_ref().map(Explainer::new),
        };
        let is_varied = |place: &usize| {
            let values = case.series(*place).map_or(&[][..], |series| &series.values);
            let spread = deviation(values, values.len()).zip(mean(values));
            spread.is_some_and(|(deviation, mean)| deviation > LEAST_VARIATION * mean)
        };
        case.varied = (0..CATALOGUE.indicators.len()).filter(is_varied).collect();
        case
    }

    /// None for a lab's indicator.
    pub fn series(&self, place: usize) -> Option<&'a Series> {
        let indicator = Some(&CATALOGUE.indicators[place]).filter(|indicator| !indicator.is_lab)?;
        self.record
            .find(Source::Device, indicator.key(self.life.id()))
    }

    pub fn events(&self, slots: &Slots) -> Option<Vec<&'a Event>> {
        slots.events.iter().map(|id| self.life.event(id)).collect()
    }

    pub fn ask(&self, kind: &'static Kind, slots: Slots) -> Result<Asked, Failure> {
        let events = self.events(&slots).ok_or(Failure::NoEvent)?;
        let truth = match causes::is_gated(kind.slots) {
            true => Some(causes::truth(kind.slots, self, &slots).ok_or(Failure::Gate)?),
            false => None,
        };
        let id = self.life.id();
        let words = wording::question(kind, &slots, &events, id);
        let text = |decimals| {
            words.clone()
                + &wording::instructions(&kind.conventions, decimals, kind.answer.placeholder(), id)
        };
        let question =
            line::unanswered(kind, &slots, &text(None), self.life).ok_or(Failure::Unclear)?;
        let solved = self.explainers[0]
            .solve(&question)
            .ok_or(Failure::Unclear)?;

        let keys = slots
            .indicators
            .iter()
            .map(|place| CATALOGUE.indicators[*place].key(id));
        let is_read_as_meant = solved.events == slots.events && keys.eq(&solved.indicators);
        let is_steady = |shaken: &Explainer| shaken.solve(&question).as_ref() == Some(&solved);
        if !is_read_as_meant || !self.explainers[1..].iter().all(is_steady) {
            return Err(Failure::Unclear);
        }
        if truth.is_some_and(|truth| truth != solved.items) {
            return Err(Failure::Gate);
        }
        let decimals = solved.decimals.filter(|_| kind.answer == Form::Number);
        Ok(Asked {
            kind,
            text: text(decimals),
            slots,
            answer: solved.items,
        })
    }
}
