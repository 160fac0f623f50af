//! The runs that this browser keeps, to open, rename or delete.

use super::Rename;
use crate::ui::browser;
use crate::ui::browser::place;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use vitalscope_app::benchmarks;
use vitalscope_app::service::RunNote;
use vitalscope_words::run_table::minute;

#[component]
fn Delete(run: String, task: Task) -> impl IntoView {
    let is_asking = RwSignal::new(false);
    let run = StoredValue::new(run);
    let ask = move |asks| {
        is_asking.set(asks);
        place::focus_soon(format!(
            "[data-delete='{}'] button:last-child",
            run.get_value()
        ));
    };
    let delete = move |_| {
        let call = call::delete_run(run.get_value());
        task.start(async move {
            task.ask(call).await?;
            app().announce_runs();
            place::focus_soon("#saved-runs");
            Ok(())
        });
    };
    let button = move || view! { <button on:click=move |_| ask(true)>{words().delete()}</button> };
    view! {
        <div class="row" data-delete=run.get_value()>
            <Show when=move || is_asking.get() fallback=button>
                <button class="primary" on:click=delete>
                    {words().delete_for_good()}
                </button>
                <button on:click=move |_| ask(false)>{words().cancel()}</button>
            </Show>
        </div>
    }
}

#[component]
fn RunEntry(note: RunNote, task: Task) -> impl IntoView {
    let about = if note.estimate && note.score.is_some() {
        "≈ "
    } else {
        ""
    };
    let failures = note.failures_as_zero.map(
        |score| view! { <p class="small">{words().with_failures_as_zero(figures::points(score))}</p> },
    );
    let unanswered = (note.failed + note.missing > 0).then(|| {
        let [failed, missing] = [note.failed, note.missing].map(figures::count);
        view! { <p class="small">{words().failed_and_missing(failed, missing)}</p> }
    });
    let judges = (!note.judges.is_empty())
        .then(|| view! { <p class="small">{words().by_own_judge(note.judges.join(", "))}</p> });
    view! {
        <li class="row">
            <strong class="run-score">
                {format!("{about}{}", figures::points_or_dash(note.score))}
            </strong>
            <div class="grow">
                <a href=Page::Run(note.id.clone()).href()>{note.name.clone()}</a>
                <Rename run=note.id.clone() name=note.name.clone() />
                <p class="muted small">
                    {words().provenance(&benchmarks::name_of(&note.bank), &note.origin, "")} " · "
                    {minute(note.added + browser::zone_offset())}
                </p>
                {unanswered}
                {failures}
                {judges}
            </div>
            <Delete run=note.id.clone() task />
        </li>
    }
}

#[component]
fn RunList(notes: Vec<RunNote>, task: Task) -> impl IntoView {
    if notes.is_empty() {
        return view! { <p class="muted">{words().no_runs()}</p> }.into_any();
    }
    let entries = notes
        .into_iter()
        .map(|note| view! { <RunEntry note task /> });
    view! { <ul class="runs">{entries.collect_view()}</ul> }.into_any()
}

#[component]
pub fn SavedRuns() -> impl IntoView {
    let task = Task::new();

    let call = move || {
        app().runs_changed.track();
        call::run_notes()
    };
    view! {
        <section class="card" id="saved-runs" tabindex="-1">
            <div class="row spread">
                <h2>{words().your_runs()}</h2>
                <a href=Page::Runs.href()>{words().side_by_side()}</a>
            </div>
            <Load call let:notes>
                <RunList notes task />
            </Load>
            <TaskStatus task />
        </section>
    }
}
