//! Several runs against the first, as the command line and Python give them.

use crate::Words;
use crate::contrasts::Contrasts;
use crate::run_table::RunTable;
use vitalscope_app::field::Field;
use vitalscope_app::lineup::Lineup;
use vitalscope_message::Result;
use vitalscope_model::Provenance;

/// The tables of one comparison.
pub struct Compared {
    /// The runs, with their names.
    pub field: Field,
    /// A row for each run.
    pub table: RunTable,
    /// Every paired difference, split by the facet that was asked for.
    pub differences: Contrasts,
    /// Those of runs that differ in one setting.
    pub ablations: Contrasts,
}

impl Words {
    /// The lineup must have a run.
    pub fn compare(self, lineup: Lineup, by: Option<&str>) -> Result<Compared> {
        lineup.require_facet(by)?;
        let reading = lineup.reading;
        let field = lineup.named(|about, setting, value| self.arm_name(about, setting, value));
        let from = Provenance::of(&field.bank);
        let contrasts = |contrasts| Contrasts {
            from: from.clone(),
            contrasts,
            reading,
            words: self,
        };
        Ok(Compared {
            differences: contrasts(field.contrasts(by)),
            ablations: contrasts(field.ablations(None)),
            table: RunTable {
                reading,
                from,
                baseline: field.entrants[0].id.clone(),
                lines: field.lines(Some(0)),
                shows_published: false,
                words: self,
                zone_offset: 0.0,
            },
            field,
        })
    }
}
