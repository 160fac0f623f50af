//! The first few runs of the table on a radar chart.

use crate::ui::prelude::*;
use vitalscope_app::benchmarks;
use vitalscope_app::field::RunLine;
use vitalscope_chart::radar::{MAX_RUNS, Radar};
use vitalscope_chart::{Palette, Surface};
use vitalscope_words::run_table::{Column, RunTable};

fn radar_of(table: &RunTable) -> Radar {
    let facet = benchmarks::about(&table.from.bank).main_facet;
    let values = table.values(facet);
    let columns: Vec<_> = values
        .iter()
        .map(|value| Column::Slice(facet, value.clone()))
        .collect();
    let run = |line: &RunLine| {
        let sign = if line.summary.total.estimate {
            " ≈"
        } else {
            ""
        };
        (
            format!("{}{sign}", line.name),
            columns.iter().map(|column| column.number(line)).collect(),
        )
    };
    let floor = |column: &Column| table.lines.iter().find_map(|line| column.floor(line));
    Radar {
        title: words().source_of(&table.from),
        spokes: values
            .iter()
            .map(|value| words().facet_value(facet, value))
            .collect(),
        runs: table.lines.iter().map(run).collect(),
        floor: (words().floor().into(), columns.iter().map(floor).collect()),
    }
}

/// Nothing where there are too few spokes to make a shape.
#[component]
pub fn RadarCard(table: Memo<RunTable>) -> impl IntoView {
    let height = move |width| radar_of(&table.read()).height(width);
    let draw = move |surface: &mut dyn Surface, palette: &Palette, width| {
        radar_of(&table.read()).draw(surface, palette, width)
    };
    (radar_of(&table.read_untracked()).spokes.len() > 2).then(|| {
        view! {
            <section class="card radar">
                <Slide title=words().radar() label=words().radar_about(MAX_RUNS) height draw />
                <p class="muted small">{words().radar_about(MAX_RUNS)}</p>
            </section>
        }
    })
}
