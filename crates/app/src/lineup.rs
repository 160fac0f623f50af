//! Gathers runs into a [`Field`] one at a time, so that only one's replies are ever in memory.

use crate::field::{Entrant, Field};
use crate::intake::names::{self, Clues};
use crate::{AppError, Scored, benchmarks};
use vitalscope_message::Result;
use vitalscope_model::Bank;
use vitalscope_scoring::{About, ReadBy, subset};

/// The runs that have been scored so far. The first is the baseline.
#[derive(Default)]
pub struct Lineup {
    field: Field,
    clues: Vec<Clues>,
    /// The reading that they are compared by.
    pub reading: ReadBy,
    /// Whether they are on different parts of their bank.
    pub subsets_differ: bool,
}

impl Lineup {
    /// With no run yet.
    pub fn new(reading: ReadBy) -> Self {
        Self {
            reading,
            ..Self::default()
        }
    }

    /// Refuses a run of another bank, which is worth knowing before a judge is paid.
    pub fn admit(&mut self, bank: &Bank) -> Result<()> {
        self.field.admit(bank)?;
        self.subsets_differ |= subset::of(&bank.id) != subset::of(&self.field.bank.id);
        Ok(())
    }

    /// Keeps a run's scores. `now` is in milliseconds since 1970.
    pub fn add(&mut self, scored: &Scored, clues: Clues, now: f64) -> Result<()> {
        self.admit(&scored.run.bank)?;
        scored.require_score()?;
        self.field.entrants.push(Entrant {
            id: self.clues.len().to_string(),
            name: String::new(),
            added: now,
            card: scored.scorecard(self.reading),
        });
        self.clues.push(clues);
        Ok(())
    }

    /// Refuses a facet that their benchmark lacks.
    pub fn require_facet(&self, facet: Option<&str>) -> Result<()> {
        let facets = benchmarks::about(&self.field.bank.id).facets;
        if facet.is_some_and(|facet| !facets.contains(&facet)) {
            let facets = facets.join(", ");
            return Err(AppError::NoSuchFacet { facets }.into());
        }
        Ok(())
    }

    /// Runs that differ in one setting are named by `arm_name`, from that setting and its value.
    pub fn named(mut self, arm_name: impl Fn(&About, &str, &str) -> String) -> Field {
        let about = benchmarks::about(&self.field.bank.id);
        let names = match self.field.sole_setting() {
            Some((setting, values)) => values
                .iter()
                .map(|value| arm_name(about, setting, value))
                .collect(),
            None => names::distinct(&self.clues),
        };
        for (entrant, name) in self.field.entrants.iter_mut().zip(names) {
            entrant.name = name;
        }
        self.field
    }
}
