//! Draws what a question asks about.

use super::case::Case;
use super::causes;
use super::kind::{Pattern, Slots};
use crate::catalogue::{CATALOGUE, Indicator};
use crate::dice::Dice;
use crate::event::Event;
use vitalscope_model::{Day, Span};

/// An event shorter than this has too few readings for a statistic.
const LEAST_DAYS: i32 = 5;
/// The days that a question may need before an event, and after it.
const ROOM: (i32, i32) = (7, 30);

struct Draw<'d, 'a> {
    case: &'d Case<'a>,
    dice: &'d mut Dice,
    slots: Slots,
}

/// Halfway between two values that can be recorded, so that no reading equals it.
pub fn limit_near(indicator: &Indicator, value: f64) -> f64 {
    let steps = indicator.steps_in_a_unit();
    (libm::floor(value * steps) + 0.5) / steps
}

impl<'a> Draw<'_, 'a> {
    fn span(&self) -> Span {
        self.case.life.person.span
    }

    fn day(&mut self) -> Day {
        Day(self.dice.between(self.span().first.0, self.span().last.0))
    }

    /// A window of one of these lengths that starts on a day or later.
    fn window(&mut self, from: Day, shortest: i32, longest: i32) -> Option<Span> {
        let days = self.dice.between(shortest, longest);
        let first = Day(self.dice.between(from.0, self.span().last.0));
        let window = Span::new(first, first + (days - 1));
        self.slots.windows.push(window);
        (from <= first && window.last <= self.span().last).then_some(window)
    }

    fn series(&mut self) -> Option<usize> {
        let place = *self.dice.pick(&self.case.varied)?;
        self.slots.indicators.push(place);
        Some(place)
    }

    /// A limit that between a twentieth and two fifths of the readings are above.
    fn limit(&mut self, place: usize) -> Option<()> {
        let mut values = self.case.series(place)?.values.clone();
        values.sort_by(f64::total_cmp);
        let value = values.get((self.dice.within(0.6, 0.95) * values.len() as f64) as usize)?;
        self.slots.limit = Some(limit_near(&CATALOGUE.indicators[place], *value));
        Some(())
    }

    /// One that is long enough, has room around it in the record, and passes the test.
    fn event(&mut self, test: impl Fn(&Event) -> bool) -> Option<&'a Event> {
        let (span, taken) = (self.span(), &self.slots.events);
        let fits = |event: &&Event| {
            event.days >= LEAST_DAYS
                && span.contains(event.start - ROOM.0)
                && span.contains(event.planned().last + ROOM.1)
                && !taken.contains(&event.id)
                && test(event)
        };
        let event = self.dice.pick(self.case.life.events.iter().filter(fits))?;
        self.slots.events.push(event.id.clone());
        Some(event)
    }

    /// An indicator that the event moves, and that has not been taken.
    fn moved_by(&mut self, event: &Event) -> Option<usize> {
        let places = event.effects.iter().map(|effect| effect.indicator);
        let is_free = |place: &usize| {
            self.case.varied.contains(place) && !self.slots.indicators.contains(place)
        };
        let place = self.dice.pick(places.filter(is_free))?;
        self.slots.indicators.push(place);
        Some(place)
    }

    fn related_pair(&mut self) -> Option<usize> {
        let event = self.dice.pick(&self.case.life.events)?;
        let first = self.moved_by(event)?;
        self.moved_by(event).and(Some(first))
    }

    fn exam(&mut self) -> Option<usize> {
        let person = &self.case.life.person;
        let day = self.dice.pick(&person.visits)?.day;
        self.slots.date = Some(day);
        person.place(day)
    }

    /// A result that is a number, and that a device gives too or not.
    fn result(&mut self, is_shared: bool) -> Option<()> {
        let at = self.exam()?;
        let all = &CATALOGUE.indicators;
        let fits = |place: &usize| {
            let lab = &all[*place];
            lab.is_lab
                && lab.words.is_empty()
                && self.case.life.courses[*place].is_recorded[at]
                && all.iter().any(|own| !own.is_lab && own.name == lab.name) == is_shared
        };
        self.slots
            .indicators
            .push(self.dice.pick((0..all.len()).filter(fits))?);
        Some(())
    }

    fn abnormal(&mut self) -> Option<()> {
        let exam = self.dice.pick(&self.case.record.exams)?;
        let result = self
            .dice
            .pick(exam.results.iter().filter(|result| result.is_abnormal()))?;
        // Otherwise the first exam would be the usual answer.
        let first = self.case.record.exams.first()?;
        let is_new = !first
            .results
            .iter()
            .any(|own| own.key == result.key && own.is_abnormal());
        let is_it = |lab: &Indicator| lab.is_lab && lab.key(self.case.life.id()) == result.key;
        self.slots
            .indicators
            .push(CATALOGUE.indicators.iter().position(is_it)?);
        is_new.then_some(())
    }

    fn fill(&mut self, pattern: Pattern, wanted: f64) -> Option<()> {
        let first = self.span().first;
        match pattern {
            Pattern::Nothing => {}
            Pattern::Condition => {
                let has =
                    |place: &usize| self.case.life.person.has(&CATALOGUE.conditions[*place].id);
                let places =
                    (0..CATALOGUE.conditions.len()).filter(|place| has(place) == (wanted < 0.5));
                self.slots.condition = Some(self.dice.pick(places)?);
            }
            Pattern::Day => self.slots.date = Some(self.day()),
            Pattern::Window => _ = self.window(first, 60, 365)?,
            Pattern::Exam => _ = self.exam()?,
            Pattern::Result => self.result(false)?,
            Pattern::BothSources => self.result(true)?,
            Pattern::Abnormal => self.abnormal()?,
            Pattern::Series => _ = self.series()?,
            Pattern::Reading => {
                self.series()?;
                self.slots.date = Some(self.day());
            }
            Pattern::SeriesWindow => {
                self.series()?;
                self.window(first, 14, 90)?;
            }
            Pattern::SeriesWindows => {
                self.series()?;
                let earlier = self.window(first, 14, 45)?;
                self.window(earlier.last + 1, 14, 45)?;
            }
            Pattern::SeriesLimit => {
                let place = self.series()?;
                self.limit(place)?;
            }
            Pattern::RelatedPair => _ = self.related_pair()?,
            Pattern::PairLimit => {
                let place = self.related_pair()?;
                self.limit(place)?;
            }
            Pattern::Event => _ = self.event(|_| true)?,
            Pattern::Plan => {
                _ = self.event(|event| event.event_type != "health_event" && event.days >= 14)?
            }

            Pattern::Overlapping => {
                let span = self.event(|event| event.days >= 14)?.planned();
                self.event(|other| other.planned().overlaps(span))?;
            }
            Pattern::Apart => {
                let last = self.event(|_| true)?.planned().last;
                self.event(|other| other.start > last && other.start < last + 200)?;
            }
            Pattern::Moved => {
                let event = self.event(|_| true)?;
                self.moved_by(event)?;
            }
            Pattern::SeriesEvents => {
                self.series()?;
                let event = self.event(|_| true)?;
                self.event(|other| other.name != event.name)?;
            }
            Pattern::Direction
            | Pattern::Counterfactual
            | Pattern::TopEvent
            | Pattern::Ranking
            | Pattern::Change => {
                self.slots = causes::slots(pattern, self.case, wanted, self.dice)?;
            }
        }
        Some(())
    }
}

/// `wanted`, from 0 to 1, says which answer to look for: true below a half, or the winner's place.
pub fn slots(pattern: Pattern, case: &Case, wanted: f64, dice: &mut Dice) -> Option<Slots> {
    let mut draw = Draw {
        case,
        dice,
        slots: Slots::default(),
    };
    draw.fill(pattern, wanted)?;
    Some(draw.slots)
}
