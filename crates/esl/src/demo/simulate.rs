//! A reading is a noisy baseline plus the effects of events, each rising along a sigmoid and fading
//! exponentially. This follows ESL-Bench's description of its method; its own formula and constants
//! are not published.

use super::people::{HAPPENINGS, Happening, INDICATORS, Indicator, Person};
use fastrand::Rng;
use vitalscope_model::demo::{FIRST_DAY, gaussian, kernel};
use vitalscope_model::{Day, Event, Record, Series, Source, Span};

/// How long each life is followed.
pub const DAYS: i32 = 731;
/// Overlapping effects level off towards this share of the baseline.
const SATURATION: f64 = 1.2;

/// One event in a life.
pub struct Episode {
    /// Its kind.
    pub what: &'static Happening,
    /// The days that it lasted.
    pub span: Span,
    /// Longer than the span where it was interrupted.
    pub(crate) planned_days: i32,
}

impl Episode {
    /// As a share of the indicator's level.
    pub fn effect(&self, indicator: usize, day: Day) -> f64 {
        let Happening {
            effects,
            onset,
            fade,
            ..
        } = self.what;
        let share = || {
            kernel(
                f64::from(day.0 - self.span.first.0),
                f64::from(self.span.days()),
                *onset,
                *fade,
            )
        };
        effects
            .iter()
            .find(|(affected, _)| *affected == indicator)
            .map_or(0.0, |(_, size)| size * share())
    }
}

/// A person's events, and the readings that follow from them.
pub struct Life {
    /// By start.
    pub(crate) episodes: Vec<Episode>,
    /// For each indicator and day, without the events and with them.
    pub baselines: Vec<Vec<f64>>,
    /// For each indicator and day, with the events.
    pub values: Vec<Vec<f64>>,
}

impl Life {
    /// The same person and seed give the same life.
    pub fn new(person: &Person, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed.wrapping_mul(1000).wrapping_add(person.age.into()));
        let mut episodes = Vec::new();
        for what in &HAPPENINGS {
            // Short events come once a year, and long ones once.
            let times = if what.days.1 <= 24 { 2 } else { 1 };
            let longest = what.days.1;
            for nth in 0..times {
                let first =
                    FIRST_DAY + nth * DAYS / times + rng.i32(14..DAYS / times - longest - 14);
                let planned_days = rng.i32(what.days.0..=longest);
                let days = if what.kind != "health_event" && rng.f64() < 0.3 {
                    planned_days * 3 / 5
                } else {
                    planned_days
                };
                episodes.push(Episode {
                    what,
                    span: Span::new(first, first + (days - 1)),
                    planned_days,
                });
            }
        }
        episodes.sort_by_key(|episode| episode.span.first);
        let mut baselines = Vec::new();
        let mut values = Vec::new();
        for (index, indicator) in INDICATORS.iter().enumerate() {
            let level = indicator.level * (1.0 + indicator.strain * person.strain);
            let mut drift = 0.0;
            let reading = |day: Day| {
                drift = 0.85 * drift + gaussian(rng) * indicator.noise * 0.25;
                let weekend = if day.weekday() >= 5 {
                    indicator.weekend
                } else {
                    0.0
                };
                let baseline =
                    level * (1.0 + weekend + drift + gaussian(rng) * indicator.noise * 0.8);
                let effect: f64 = episodes
                    .iter()
                    .map(|episode| episode.effect(index, day))
                    .sum();
                let value = baseline * (1.0 + SATURATION * (effect / SATURATION).tanh());
                let value = value.clamp(indicator.bounds.0, indicator.bounds.1);
                let places = if level > 200.0 { 1.0 } else { 100.0 };
                (baseline, (value * places).round() / places)
            };
            let (baseline, value) = (0..DAYS).map(|n| FIRST_DAY + n).map(reading).unzip();
            baselines.push(baseline);
            values.push(value);
        }
        Self {
            episodes,
            baselines,
            values,
        }
    }

    /// With a reading on every day, and no exams.
    pub fn record(&self) -> Record {
        let days: Vec<_> = (0..DAYS).map(|n| FIRST_DAY + n).collect();
        let series = |(indicator, values): (&Indicator, &Vec<f64>)| Series {
            days: days.clone(),
            values: values.clone(),
            ..Series::new(indicator.key, Source::Device, indicator.unit)
        };
        let event = |(
            Episode {
                what,
                span,
                planned_days,
            },
            number,
        ): (&Episode, u32)| Event {
            id: format!("{}_{number}", what.kind),
            kind: what.kind.into(),
            name: what.name.into(),
            span: Span::new(span.first, span.first + (planned_days - 1)),
            interrupted: (span.days() < *planned_days).then_some(span.last),
        };
        let events = self.episodes.iter().zip(1..).map(event).collect();
        Record {
            series: INDICATORS.iter().zip(&self.values).map(series).collect(),
            events,
            ..Record::default()
        }
    }
}
