//! The table of a run's items: question, reply, gold and score.

use super::exports::download;
use crate::ui::list::{self, List, ListPages, ListSetup, RowLink, RowText, Shown};
use crate::ui::load::Load;
use crate::ui::prelude::*;
use vitalscope_app::benchmarks;
use vitalscope_app::export::Export;
use vitalscope_app::service::ReportView;
use vitalscope_app::service::listing::{Order, Rows};

/// The facets that scoring adds to those of the questions, apart from the outcome.
const FOUND_FACETS: [&str; 5] = ["slip", "gap", "status", "harness", "letter"];

pub fn item_list(report: &ReportView, rows: Rows) -> List {
    let about = benchmarks::about(&report.from.bank);
    let facets = [
        &["outcome", "cause", "mark"],
        about.facets,
        about.traits,
        &FOUND_FACETS,
    ]
    .concat();
    List::new(ListSetup::new(
        rows.into(),
        report.from.clone(),
        facets,
        list::as_item(),
    ))
}

#[component]
fn ItemRow(list: List, row: Shown, has_answers: bool) -> impl IntoView {
    let rows = list.rows.read_value();
    let item = &rows.all[row.index];
    let outcome = rows.value(row.index, "outcome").unwrap_or_default();
    let tag = |facet, class| {
        // A consolation is too common to be worth a tag.
        let value = rows
            .value(row.index, facet)
            .filter(|value| *value != "generous")?;
        Some(view! { <span class=class>{words().facet_value(facet, value)}</span> })
    };
    let tags = [
        tag("mark", "tag accent"),
        tag("gap", "tag"),
        tag("slip", "tag"),
    ];
    let reply = match outcome {
        "missing" => view! { <span class="muted">{words().no_reply()}</span> }.into_any(),
        _ => view! { <span class="clamp">{item.reply.clone()}</span> }.into_any(),
    };
    let score = item
        .score
        .map_or(figures::NO_VALUE.into(), |score| figures::rounded(score, 2));
    let scored = has_answers.then(|| {
        view! {
            <td data-label=words().gold()>
                <span class="clamp">{item.gold.clone()}</span>
            </td>
            <td>
                <OutcomeTag outcome />
                " "
                <strong>{score}</strong>
            </td>
        }
    });
    view! {
        <tr>
            <th scope="row">
                <RowLink list row>
                    <RowText list index=row.index />
                </RowLink>
                {tags}
            </th>
            <td data-label=words().reply()>{reply}</td>
            {scored}
        </tr>
    }
}

#[component]
fn ItemTable(list: List, shown: Memo<Vec<Shown>>, has_answers: bool) -> impl IntoView {
    let sort = app().checked("sort", |sort| {
        ["question", "reply", "gold", "score"].contains(&&*Order::parse(sort).column)
    });
    let order = Signal::derive(move || sort.get().as_deref().map(Order::parse));
    let scored = has_answers.then(|| {
        view! {
            <SortHeading column="gold" title=words().gold() order />
            <SortHeading column="score" title=words().score() order />
        }
    });
    view! {
        <table class="questions items">
            <caption class="unseen">{words().items()}</caption>
            <thead>
                <tr>
                    <SortHeading column="question" title=words().question() order />
                    <SortHeading column="reply" title=words().reply() order />
                    {scored}
                </tr>
            </thead>
            <tbody>
                <Rebuild with=move || shown.get() let:shown>
                    {shown
                        .into_iter()
                        .map(|row| view! { <ItemRow list row has_answers /> })
                        .collect_view()}
                </Rebuild>
            </tbody>
        </table>
    }
}

#[component]
fn LoadedItems(report: Arc<ReportView>, rows: Rows) -> impl IntoView {
    let (list, task, has_answers) = (item_list(&report, rows), Task::new(), report.has_answers);
    let run = StoredValue::new(report.id.clone());
    let save = move |_| {
        download(
            run.get_value(),
            Export::CsvOf(list.found.get_untracked().rows),
            task,
        )
    };
    let tools = move || {
        view! {
            <span class="muted small keys-hint">{words().rows_keys()}</span>
            <button disabled=move || list.is_empty() on:click=save>{words().these_as_csv()}</button>
        }
    };
    let rows =
        Callback::new(move |shown| view! { <ItemTable list shown has_answers /> }.into_any());
    view! {
        <TaskStatus task />
        <ListPages list rows tools />
    }
}

#[component]
pub fn Items(report: Arc<ReportView>, slips_found: Trigger) -> impl IntoView {
    let run = report.id.clone();
    let call = move || {
        slips_found.track();
        app().wording_loaded.track();
        call::report_rows(run.clone())
    };
    let (title, class) = if report.has_answers {
        (words().items(), "unseen")
    } else {
        (words().replies_tab(), "")
    };
    view! {
        <section id="items" class="card screen" tabindex="-1">
            <h2 class=class>{title}</h2>
            <Load call let:rows>
                <LoadedItems report=Arc::clone(&report) rows />
            </Load>
        </section>
    }
}
