//! All the runs of one bank: which is best, whether that is real, and where they differ.

mod ablations;
mod heat;
mod questions;
mod radar;
mod table;

use super::browser;
use super::list::{List, RowBar};
use super::load::Load;
use super::prelude::*;
use super::report::{NamedRun, SideBySide};
use super::score::RunPicker;
use crate::ui::worth::reading_in_address;
use ablations::Ablations;
use heat::HeatMap;
use questions::{SharedQuestions, question_list};
use radar::RadarCard;
use table::{IntervalChart, TableCard};
use vitalscope_app::benchmarks;
use vitalscope_app::service::listing::Order;
use vitalscope_app::service::{RunNote, RunsView};
use vitalscope_source::DEMO;
use vitalscope_words::run_table::{Column, RunTable};

/// The table as the address sorts it, with its differences from the baseline once they have come.
fn table_in_address(
    bank: String,
    runs: Arc<RunsView>,
    task: Task,
) -> (Memo<RunTable>, Signal<Option<Order>>) {
    let (sort, published) = (
        app().parameter("sort"),
        app().one_of("published", ["yes", "no"]),
    );
    let ids: Vec<_> = runs.lines.iter().map(|line| line.id.clone()).collect();
    let wanted = app().one_of("baseline", ids.clone());
    let baseline = Memo::new(move |_| wanted.get().or(ids.first().cloned()).unwrap_or_default());
    let differences = RwSignal::new(Vec::new());
    let reading = runs.reading;
    Effect::new(move || {
        let call = call::differences(bank.clone(), baseline.get(), reading);
        differences.set(Vec::new());
        task.start(async move {
            differences.set(task.ask(call).await?);
            Ok(())
        });
    });
    let order =
        Signal::derive(move || Some(Order::parse(sort.get().as_deref().unwrap_or("-total"))));
    let table = Memo::new(move |_| {
        let mut table = RunTable {
            from: runs.from.clone(),
            lines: runs.lines.clone(),
            baseline: baseline.get(),
            shows_published: published.get().is_none_or(|shown| shown != "no"),
            words: words(),
            zone_offset: browser::zone_offset(),
            reading,
        };
        for line in &mut table.lines {
            let own = differences
                .read()
                .iter()
                .find(|(id, _)| *id == line.id)
                .cloned();
            line.difference = own.map(|(_, paired)| paired);
        }
        if let Some(order) = order.get() {
            let column = table
                .columns()
                .into_iter()
                .find(|column| column.key() == order.column);
            table.sort(&column.unwrap_or(Column::Total), order.descends);
        }
        table
    });
    app().checked("sort", move |sort| {
        let column = Order::parse(sort).column;
        table
            .read()
            .columns()
            .iter()
            .any(|known| known.key() == column)
    });
    (table, order)
}

/// The answer to the page's question, in a sentence or two.
#[component]
fn Lead(runs: Arc<RunsView>) -> impl IntoView {
    let Some(([best, next], lead)) = &runs.lead else {
        return (runs.lines.len() == 1)
            .then(|| view! { <p class="verdict">{words().only_one_run()}</p> }.into_any());
    };
    let (best, next) = (&runs.lines[*best], &runs.lines[*next]);
    let (by, name) = (figures::points_or_dash(lead.mean), &next.name);
    let test = match lead.mean {
        None => words().lead_untested(name),
        Some(..=0.0) => words().lead_none(name),
        _ if lead.is_real() => words().lead_real(by, name),
        _ if lead.people > 1 => words().lead_chance(by, name),
        _ => words().lead_one_person(by, name),
    };
    let count = runs.lines.len();
    let allowance = (count > 2).then(|| words().lead_allows(count));
    let sign = if best.summary.total.estimate {
        "≈ "
    } else {
        ""
    };
    let score = format!(
        "{sign}{}",
        figures::points_or_dash(best.summary.total.score)
    );
    Some(
        view! {
            <p class="verdict">{words().highest_total(&best.name, score)}</p>
            <p class="lead-test">{test} " " {allowance}</p>
        }
        .into_any(),
    )
}

/// One question with every run's reply. The run that the address names comes first.
#[component]
fn OpenQuestion(
    runs: Arc<RunsView>,
    table: Memo<RunTable>,
    list: List,
    id: String,
) -> impl IntoView {
    let row = runs.rows.all.iter().position(|row| row.id == id);
    let has_answered = |run: &NamedRun| {
        let line = runs.lines.iter().position(|line| line.id == run.id);
        line.zip(row)
            .is_some_and(|(line, row)| runs.scores[line][row].is_some())
    };
    let first = app().parameter("run").get_untracked();
    let lines = table.get_untracked().lines.into_iter();
    let mut named: Vec<_> = lines
        .map(|line| NamedRun {
            id: line.id,
            name: line.name,
        })
        .collect();
    named.sort_by_key(|run| (!has_answered(run), first.as_ref() != Some(&run.id)));
    view! {
        <RowBar list id=id.clone() crumbs=Vec::new() name=words().nav_runs().into() />
        <section class="card">
            <SideBySide runs=named id is_heading=true />
        </section>
    }
}

#[component]
fn LoadedRuns(bank: String, runs: Arc<RunsView>) -> impl IntoView {
    let task = Task::new();
    let (table, order) = table_in_address(bank.clone(), Arc::clone(&runs), task);
    let list = question_list(&runs);
    let item = app().parameter("item");
    let screen = move |id: Option<String>| {
        match id {
        Some(id) => {
            window().scroll_to_with_x_and_y(0.0, 0.0);
            view! { <OpenQuestion runs=Arc::clone(&runs) table list id /> }.into_any()
        }
        None => view! {
            <section class="card">
                <Lead runs=Arc::clone(&runs) />
                {table
                    .read_untracked()
                    .disagreement()
                    .map(|sentence| view! { <p class="notice">{sentence}</p> })}
                {table.read_untracked().about_twins().map(|sentence| view! { <p class="notice">{sentence}</p> })}
                <TableCard table order list task />
            </section>
            <Ablations bank=bank.clone() from=runs.from.clone() reading=runs.reading />
            <div class="grid charts">
                    <IntervalChart table />
                    <RadarCard table />
                </div>
            <HeatMap table list />
            <SharedQuestions runs=Arc::clone(&runs) table list />
        }
        .into_any(),
    }
    };
    view! { <Rebuild with=move || item.get() children=screen /> }
}

/// `notes` are those of the runs that have a score, newest first.
#[component]
fn RunsOfBank(notes: Vec<RunNote>) -> impl IntoView {
    let mut choices = Vec::new();
    for note in &notes {
        let count = notes
            .iter()
            .filter(|other| other.table() == note.table())
            .count();
        let origin = if note.origin == DEMO { DEMO } else { "" };
        let name = words().provenance(
            &benchmarks::name_of(&benchmarks::original(&note.bank)),
            origin,
            "",
        );
        let choice = Choice::new(note.table(), format!("{name} ({count})"));
        if !choices.contains(&choice) {
            choices.push(choice);
        }
    }
    let newest = notes.first().map(RunNote::table);
    let has_runs = newest.is_some();
    let wanted = app().parameter("bank");
    let bank = Memo::new(move |_| wanted.get().or(newest.clone()).unwrap_or_default());
    let item = app().parameter("item");
    let top = move || {
        view! {
            <div class="row spread page-top">
                <Heading title=words().runs_title() />
                <div class="row">
                    {has_runs
                        .then(|| {
                            view! {
                                <Select
                                    label=words().bank()
                                    choices=choices.clone()
                                    value=bank
                                    on_change=|bank| {
                                        app().go(Address::from(Page::Runs).with("bank", &bank))
                                    }
                                />
                            }
                        })} <RunPicker label=words().add_runs() primary=!has_runs />
                </div>
            </div>
        }
    };
    let reading = reading_in_address();
    let call = move || {
        app().wording_loaded.track();
        call::standings(bank.get(), reading.get())
    };
    let content = match has_runs {
        true => view! {
            <Load call let:runs>
                <LoadedRuns bank=bank.get_untracked() runs=Arc::new(runs) />
            </Load>
        }
        .into_any(),
        false => view! { <Empty message=words().no_runs_to_compare() /> }.into_any(),
    };
    view! {
        <Show when=move || item.get().is_none() || !has_runs>{top()}</Show>
        {content}
    }
}

#[component]
pub fn RunsPage() -> impl IntoView {
    let call = || {
        app().runs_changed.track();
        call::run_notes()
    };
    let scored = |mut notes: Vec<RunNote>| {
        notes.retain(|note| note.score.is_some());
        view! { <RunsOfBank notes /> }
    };
    view! { <Load call children=scored /> }
}
