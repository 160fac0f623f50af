//! The table of runs, the chart of their intervals, and the exports of both.

use super::questions::show_items;
use crate::ui::browser::{save_svg, save_text};
use crate::ui::list::List;
use crate::ui::prelude::*;
use crate::ui::score::Rename;
use crate::ui::worth::ReadingSelect;
use vitalscope_app::benchmarks;
use vitalscope_app::field::RunLine;
use vitalscope_app::service::listing::Order;
use vitalscope_chart::{Palette, Surface};
use vitalscope_words::run_table::{Column, RunTable};

/// About the width of a page's text, in pixels.
pub const FIGURE_WIDTH: f64 = 620.0;

/// A cell that holds a score leads to the questions behind it.
fn cell(table: &RunTable, line: &RunLine, column: &Column, list: List) -> AnyView {
    let figure = table.figure(line, column);
    let interval = table
        .interval(line, column)
        .map(|interval| view! { <small>{interval}</small> });
    let is_real = *column == Column::Difference
        && line
            .difference
            .as_ref()
            .is_some_and(|paired| paired.is_real());
    let filter = match column {
        Column::Slice(facet, value) => vec![((*facet).to_owned(), value.clone())],
        Column::Difference if line.difference.is_some() => vec![("runs".into(), "differ".into())],
        Column::Total | Column::ByDimension => Vec::new(),
        _ => return view! { <td>{figure}</td> }.into_any(),
    };
    let at_floor = column
        .is_at_floor(line)
        .then(|| view! { <small class="warn">{words().at_floor()}</small> });
    let run = line.id.clone();
    view! {
        <td class:strong=is_real || *column == Column::Total>
            <button class="plain" on:click=move |_| show_items(list, &run, &filter)>
                {figure}
            </button>
            {interval}
            {at_floor}
        </td>
    }
    .into_any()
}

fn run_row(table: &RunTable, line: &RunLine, list: List) -> impl IntoView + use<> {
    let columns = table.filled_columns();
    let cells = columns[1..]
        .iter()
        .map(|column| cell(table, line, column, list));
    view! {
        <tr data-run=line.name.clone() class:baseline=line.id == table.baseline>
            <th scope="row">
                <a href=Page::Run(line.id.clone()).href()>{line.name.clone()}</a>
                <Rename run=line.id.clone() name=line.name.clone() />
                {table.caveat(line).map(|caveat| view! { <small class="block">{caveat}</small> })}
            </th>
            {cells.collect_view()}
        </tr>
    }
}

fn floor_row(table: &RunTable) -> impl IntoView + use<> {
    let columns = table.filled_columns();
    let cells = columns[1..]
        .iter()
        .map(|column| view! { <td>{table.floor(column)}</td> });
    view! {
        <tr class="muted">
            <th scope="row">{words().floor()}</th>
            {cells.collect_view()}
        </tr>
    }
}

#[component]
fn PublishedList(table: Memo<RunTable>) -> impl IntoView {
    let models = Memo::new(move |_| table.read().published());
    let note = words().published_note(benchmarks::about(&table.read_untracked().from.bank));
    let entry = |(name, score, interval): (&'static str, _, _)| {
        let figure = words().published_figure(score, interval);
        view! { <li>{name} " " <strong>{figure}</strong></li> }
    };
    view! {
        <Show when=move || !models.read().is_empty()>
            <h2>{words().published()}</h2>
            <ul class="published">
                {models.get_untracked().into_iter().map(entry).collect_view()}
            </ul>
            <p class="muted small">{note.clone()}</p>
        </Show>
    }
}

#[component]
fn TableTools(table: Memo<RunTable>, task: Task) -> impl IntoView {
    let choices = Signal::derive(move || {
        table
            .read()
            .lines
            .iter()
            .map(|line| Choice::new(&line.id, &line.name))
            .collect::<Vec<_>>()
    });
    let baseline = Memo::new(move |_| table.read().baseline.clone());
    let from = table.read_untracked().from.clone();
    let has_published = benchmarks::about(&from.bank).has_published_for(&from);
    let shows_published = move || table.read().shows_published;
    let save = move |label: &'static str, name: &'static str, write: fn(&RunTable) -> String| {
        view! {
            <button
                disabled=move || task.is_running()
                on:click=move |_| save_text(name, &write(&table.read_untracked()))
            >
                {label}
            </button>
        }
    };
    let save_figure = move |_| {
        let figure = table.read_untracked().figure_for_print();
        let size = (FIGURE_WIDTH, figure.height(FIGURE_WIDTH));
        save_svg("runs", size, &|surface| {
            figure.draw(surface, &Palette::for_print(), FIGURE_WIDTH)
        });
    };
    view! {
        <div class="row screen table-tools">
            <Select
                label=words().baseline_field()
                choices
                value=baseline
                on_change=|run| app().set("baseline", Some(run))
            />
            <ReadingSelect reading=table.read_untracked().reading />
            <button
                hidden=!has_published
                aria-pressed=move || shows_published().to_string()
                on:click=move |_| app().set("published", shows_published().then(|| "no".into()))
            >
                {words().show_published()}
            </button>
            <span class="grow"></span>
            <div class="joined" role="group" aria-label=words().export()>
                {save("CSV", "runs.csv", RunTable::csv)}
                {save("Markdown", "runs.md", RunTable::markdown)}
                {save("LaTeX", "runs.tex", RunTable::booktabs)}
                <button on:click=save_figure>"SVG"</button>
            </div>
        </div>
    }
}

/// `task` is the one that fetches the differences.
#[component]
pub fn TableCard(
    table: Memo<RunTable>,
    order: Signal<Option<Order>>,
    list: List,
    task: Task,
) -> impl IntoView {
    let headings = table
        .read_untracked()
        .filled_columns()
        .into_iter()
        .map(move |column| {
            view! {
                <SortHeading
                    column=column.key()
                    title=column.title(words())
                    order
                    descends=column != Column::Name
                />
            }
        });
    let rows = move |table: RunTable| {
        table
            .lines
            .iter()
            .map(|line| run_row(&table, line, list))
            .collect_view()
    };
    let error = move || {
        task.error.get().map(|error| {
            view! { <ErrorLine message=error.message /> }
        })
    };
    view! {
        <TableTools table task />
        {error}
        <div
            class="table"
            tabindex="0"
            role="group"
            aria-label=words().nav_runs()
            aria-busy=move || task.is_running().then_some("true")
        >
            <table class="run-table">
                <caption class="unseen">{words().nav_runs()}</caption>
                <thead>
                    <tr>{headings.collect_view()}</tr>
                </thead>
                <tbody>
                    <Rebuild with=move || table.get() children=rows />
                </tbody>
                <tfoot>{floor_row(&table.read_untracked())}</tfoot>
            </table>
        </div>
        <p class="muted small">{table.read_untracked().legend()}</p>
        <PublishedList table />
    }
}

#[component]
pub fn IntervalChart(table: Memo<RunTable>) -> impl IntoView {
    let size = move |width| (width, table.read().chart().height(width));
    let draw = move |surface: &mut dyn Surface, palette: &Palette, width| {
        table.read().chart().draw(surface, palette, width)
    };
    view! {
        <section class="card intervals">
            <h2>{words().intervals_title()}</h2>
            <Picture label=words().intervals_title() size draw />
            <p class="muted small">{words().intervals_about()}</p>
        </section>
    }
}
