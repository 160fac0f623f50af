//! The first stage: who someone is, what they suffer from, and when they are examined.

use crate::catalogue::{CATALOGUE, Condition, Indicator};
use crate::dice::{Dice, dice_of};
use vitalscope_esl::made::MadeId;
use vitalscope_model::{Day, Span};

/// 2022-01-01.
const FIRST_DAY: Day = Day(18_993);
const DAYS_IN_A_YEAR: i32 = 365;
/// The share of its shifts that a condition keeps under long treatment.
const CONTROLLED: f64 = 0.3;
/// A new condition grows over so many days before the exam that finds it.
const ONSET_DAYS: f64 = 300.0;

#[derive(Clone, Copy)]
pub struct Illness {
    pub condition: &'static Condition,
    /// The routine exam that finds it. None if it was found, and treated, before the record began.
    pub found: Option<Day>,
}

#[derive(Clone, Copy)]
pub struct Visit {
    pub day: Day,
    pub is_routine: bool,
}

#[derive(Clone)]
pub struct Person {
    pub id: MadeId,
    pub is_male: bool,
    /// On the record's first day.
    pub age: i32,
    /// In centimetres.
    pub height: i32,
    pub illnesses: Vec<Illness>,
    /// In order.
    pub visits: Vec<Visit>,
    pub span: Span,
}

/// A routine exam early in each year and a follow-up some months later, both on working days.
fn visits(id: &MadeId) -> Vec<Visit> {
    let dice = &mut dice_of(id, "visits");
    let working_day = |day: Day| if day.weekday() >= 5 { day + 2 } else { day };
    let usual = dice.between(45, 120);
    let mut visits = Vec::new();
    for year in 0..id.years as i32 {
        let routine = FIRST_DAY + year * DAYS_IN_A_YEAR + usual + dice.between(-20, 20);
        let follow_up = routine + dice.between(100, 190);
        for (day, is_routine) in [(routine, true), (follow_up, false)] {
            visits.push(Visit {
                day: working_day(day),
                is_routine,
            });
        }
    }
    visits
}

impl Illness {
    /// How much of its shifts it has on a day.
    fn share(&self, day: Day) -> f64 {
        match self.found {
            Some(found) => (1.0 - f64::from(found.0 - day.0) / ONSET_DAYS).clamp(0.0, 1.0),
            None => CONTROLLED,
        }
    }
}

impl Person {
    pub fn new(id: MadeId) -> Self {
        let dice = &mut dice_of(&id, "person");
        let is_male = dice.chance(0.5);
        let mean_height = if is_male { 176.0 } else { 163.0 };
        let mut person = Self {
            is_male,
            age: dice.between(24, 64),
            height: (mean_height + 6.0 * dice.normal().clamp(-2.0, 2.0)) as i32,
            illnesses: Vec::new(),
            visits: visits(&id),
            span: Span::new(
                FIRST_DAY,
                FIRST_DAY + (id.years as i32 * DAYS_IN_A_YEAR - 1),
            ),
            id,
        };
        person.illnesses = person.draw_illnesses(dice);
        person
    }

    /// One to three, of which the first is found during the record.
    fn draw_illnesses(&self, dice: &mut Dice) -> Vec<Illness> {
        let weight = |condition: &Condition| match (self.age >= condition.youngest, self.is_male) {
            (false, _) => 0.0,
            (true, true) => condition.men,
            (true, false) => condition.women,
        };
        // The first to arrive, where each arrives at a rate that is its weight.
        let mut arrivals: Vec<_> = CATALOGUE
            .conditions
            .iter()
            .filter(|condition| weight(condition) > 0.0)
            .map(|condition| {
                (
                    -libm::log(1.0 - dice.share()) / weight(condition),
                    condition,
                )
            })
            .collect();
        arrivals.sort_by(|a, b| a.0.total_cmp(&b.0));
        arrivals.truncate(dice.between(1, if self.age < 40 { 2 } else { 3 }) as usize);

        let routine = self.visits.iter().filter(|visit| visit.is_routine);
        let illness = |(nth, (_, condition))| {
            let is_new = nth == 0 || dice.chance(0.4);
            let found = dice.pick(routine.clone()).map(|visit| visit.day);
            Illness {
                condition,
                found: found.filter(|_| is_new),
            }
        };
        arrivals.into_iter().enumerate().map(illness).collect()
    }

    /// Whether they have a trait that makes some events likelier.
    pub fn has(&self, name: &str) -> bool {
        match name {
            "woman" => !self.is_male,
            "cycle" => !self.is_male && self.age < 46,
            _ => self
                .illnesses
                .iter()
                .any(|illness| illness.condition.id == name),
        }
    }

    /// Their own usual level of an indicator, before any condition or formula.
    pub fn level(&self, indicator: &Indicator) -> f64 {
        let own = dice_of(&self.id, &format!("level {}", indicator.id)).normal();
        indicator.level
            + if self.is_male { indicator.male } else { 0.0 }
            + indicator.decade * f64::from(self.age - 45) / 10.0
            + indicator.spread * own.clamp(-2.0, 2.0)
    }

    /// What their conditions add to the indicator at this place in the catalogue.
    pub fn shift(&self, indicator: usize, day: Day) -> f64 {
        let mut shift = 0.0;
        for illness in &self.illnesses {
            for (place, change) in &illness.condition.changes {
                if *place == indicator {
                    shift += change * illness.share(day);
                }
            }
        }
        shift
    }

    /// Every day of the record.
    pub fn days(&self) -> impl Iterator<Item = Day> + use<> {
        (self.span.first.0..=self.span.last.0).map(Day)
    }

    /// The place of a day among those. None outside the record.
    pub fn place(&self, day: Day) -> Option<usize> {
        self.span
            .contains(day)
            .then(|| (day.0 - self.span.first.0) as usize)
    }
}
