//! Each run's score on each slice, as a table of shaded cells.

use super::questions::show_items;
use crate::ui::list::List;
use crate::ui::prelude::*;
use vitalscope_app::benchmarks;
use vitalscope_app::field::RunLine;
use vitalscope_words::run_table::{Column, RunTable};

const SLICES_A_PAGE: usize = 16;
/// The share of the accent colour in the cell of a full score. Text stays legible on it.
const STRONGEST: f64 = 42.0;

fn cell(
    table: &RunTable,
    line: &RunLine,
    (facet, value): (&'static str, &str),
    list: List,
) -> impl IntoView + use<> {
    let column = Column::Slice(facet, value.into());
    let figure = table.figure(line, &column);
    let figure = if column.is_at_floor(line) {
        format!("{figure} {}", words().at_floor())
    } else {
        figure
    };
    let name = words().cell_name(&line.name, column.title(words()), &figure);
    let share = column.number(line).unwrap_or_default() * STRONGEST;
    let shade = format!("color-mix(in srgb, var(--accent) {share:.0}%, var(--paper))");
    let (run, filter) = (line.id.clone(), [(facet.to_owned(), value.to_owned())]);
    view! {
        <td style:background=shade>
            <button
                title=name.clone()
                aria-label=name
                on:click=move |_| show_items(list, &run, &filter)
            >
                {figure}
            </button>
        </td>
    }
}

fn slice_rows(
    table: &RunTable,
    facet: &'static str,
    values: Vec<String>,
    list: List,
) -> impl IntoView + use<> {
    let row = |value: String| {
        let cells = table
            .lines
            .iter()
            .map(|line| cell(table, line, (facet, &value), list));
        view! {
            <tr>
                <th scope="row">{words().facet_value(facet, &value)}</th>
                {cells.collect_view()}
                <td class="muted floor-cell">{table.floor(&Column::Slice(facet, value.clone()))}</td>
            </tr>
        }
    };
    let rows = values.into_iter().map(row).collect_view();
    let names = table.lines.iter().map(|line| line.name.clone());
    let head: Vec<_> = [words().facet_name(facet)]
        .into_iter()
        .chain(names)
        .chain([words().floor().into()])
        .collect();
    view! {
        <Table caption=words().heat_title() head>
            {rows}
        </Table>
    }
}

/// A facet's values. Where they fill several pages, those on which the runs are furthest apart come first.
fn values_in_order(table: &RunTable, facet: &str) -> Vec<String> {
    let mut values = table.values(facet);
    let spread = |value: &String| {
        let figures = table
            .lines
            .iter()
            .filter_map(|line| Some(&line.slice(facet, value)?.figure));
        let points =
            figures.filter_map(|figure| Some((figure.mean? * figure.n as f64 * 100.0) as i64));
        points.clone().max().unwrap_or_default() - points.min().unwrap_or_default()
    };
    if values.len() > SLICES_A_PAGE {
        values.sort_by_cached_key(|value| -spread(value));
    }
    values
}

#[component]
pub fn HeatMap(table: Memo<RunTable>, list: List) -> impl IntoView {
    let about = benchmarks::about(&table.read_untracked().from.bank);
    let facets = about
        .facets
        .iter()
        .filter(|facet| !table.read_untracked().values(facet).is_empty());
    let facets: Vec<&'static str> = facets.copied().collect();
    let choices: Vec<_> = facets
        .iter()
        .map(|facet| Choice::new(*facet, words().facet_name(facet)))
        .collect();
    // The table above already has the first facet, so a finer one is of more use.
    let finest = facets
        .iter()
        .rfind(|facet| ["kind", "category"].contains(facet))
        .or(facets.first());
    let finest = *finest?;
    let wanted = app().one_of("by", facets.clone());
    let facet = Memo::new(move |_| {
        *facets
            .iter()
            .find(|facet| wanted.get().as_deref() == Some(facet))
            .unwrap_or(&finest)
    });
    let pages = move |(facet, table): (&'static str, RunTable)| {
        view! {
            <Paged
                items=values_in_order(&table, facet)
                size=SLICES_A_PAGE
                keep=format!("heat {facet}")
                let:values
            >
                {slice_rows(&table, facet, values, list)}
            </Paged>
        }
    };
    Some(view! {
        <section class="card heat">
            <div class="row spread">
                <h2>{words().heat_title()}</h2>
                <Select
                    label=words().slice_by()
                    choices
                    value=Signal::derive(move || facet.get().to_owned())
                    on_change=|facet| app().set("by", Some(facet))
                />
            </div>
            <Rebuild with=move || (facet.get(), table.get()) children=pages />
            <p class="muted small">{words().heat_about()}</p>
        </section>
    })
}
