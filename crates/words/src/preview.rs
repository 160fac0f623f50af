//! A record or a report as a small picture and a few lines, for a notebook.

use crate::timeline::Still;
use crate::{Words, tables};
use std::sync::Arc;
use vitalscope_app::Scored;
use vitalscope_chart::intervals::Intervals;
use vitalscope_chart::opening::Opening;
use vitalscope_chart::scores::Bar;
use vitalscope_chart::{Palette, svg};
use vitalscope_model::{Evidence, Portrait, Record};
use vitalscope_scoring::statistics::Figure;
use vitalscope_text::figures::{points, points_or_dash};

const WIDTH: f64 = 680.0;
const TRACKS: usize = 2;

/// What a notebook shows.
pub struct Preview {
    /// Plain text.
    pub lines: Vec<String>,
    /// An SVG document.
    pub picture: String,
}

impl Words {
    /// Who the person is, over the readings that a question names or else the usual ones.
    pub fn preview_record(self, record: &Arc<Record>, evidence: &Evidence) -> Preview {
        let profile = record
            .profile
            .as_ref()
            .map(|profile| profile.value())
            .unwrap_or_default();
        let portrait = Portrait::new(&profile, &record.events);
        let mut lines = vec![self.who(&portrait), portrait.conditions.join(", ")];
        lines.retain(|line| !line.is_empty());

        let mut opening = Opening::new(record, evidence);
        opening.tracks.truncate(TRACKS);
        let mut still = Still::new(record.person.clone(), Arc::clone(record), opening, self);
        still.shows_all_events = false;
        let sheet = still.sheet(Vec::new(), Palette::for_print(), WIDTH);
        Preview {
            lines,
            picture: svg(sheet.size(), |surface| sheet.draw(surface)),
        }
    }

    /// The total, over the score on each value of the benchmark's main facet.
    pub fn preview_report(self, scored: &Scored) -> Preview {
        let summary = &scored.summary;
        let bar = |label: String, figure: &Figure| {
            Some(Bar {
                label,
                score: figure.mean?,
                interval: figure.interval,
                floor: figure.floor.map(|floor| floor.score),
                figures: points(figure.mean?),
            })
        };
        let slices = summary.slices_by(&[scored.about().main_facet]);
        let slices = slices
            .iter()
            .map(|slice| bar(self.filter_label(&slice.filter), &slice.figure));
        let chart = Intervals {
            title: String::new(),
            caption: String::new(),
            bars: [bar(self.by_question().into(), &summary.overall)]
                .into_iter()
                .chain(slices)
                .flatten()
                .collect(),
            reference: summary.overall.floor.map(|floor| floor.score),
            are_differences: false,
        };
        let star = if summary.total.estimate { "*" } else { "" };
        let total = format!(
            "{}{star} ({})",
            points_or_dash(summary.total.score),
            self.certainty(&summary.overall)
        );
        Preview {
            lines: vec![total, tables::caption(scored, self)],
            picture: svg((WIDTH, chart.height(WIDTH)), |surface| {
                chart.draw(surface, &Palette::for_print(), WIDTH)
            }),
        }
    }
}
