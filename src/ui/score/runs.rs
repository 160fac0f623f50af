//! The runs that this browser keeps, to open, rename or delete.

use crate::benchmarks;
use crate::service::RunNote;
use crate::ui::browser;
use crate::ui::load::Load;
use crate::ui::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Shown,
    Renaming,
    Deleting,
}

/// `changed` is notified once the run has been renamed or deleted.
#[component]
fn RunActions(id: String, name: String, task: Task, changed: Trigger) -> impl IntoView {
    let mode = RwSignal::new(Mode::Shown);
    let name = RwSignal::new(name);
    let id = StoredValue::new(id);
    let rename = move |_| {
        let typed = name.get_untracked();
        let name = if typed.trim().is_empty() {
            id.get_value()
        } else {
            typed
        };
        let call = call::rename_run(id.get_value(), name);
        task.start(async move {
            if !task.ask(call).await? {
                app().say(words().not_saved());
            }
            browser::announce_changed_runs();
            changed.notify();
            Ok(())
        });
    };
    let delete = move |_| {
        let call = call::delete_run(id.get_value());
        task.start(async move {
            task.ask(call).await?;
            browser::announce_changed_runs();
            changed.notify();
            Ok(())
        });
    };
    view! {
        <div class="row">
            <Show when=move || mode.get() == Mode::Shown>
                <button on:click=move |_| mode.set(Mode::Renaming)>{words().rename()}</button>
                <button on:click=move |_| mode.set(Mode::Deleting)>{words().delete()}</button>
            </Show>
            <Show when=move || mode.get() == Mode::Renaming>
                <Field label=words().run_name() value=name />
                <button class="primary" on:click=rename>
                    {words().save()}
                </button>
            </Show>
            <Show when=move || mode.get() == Mode::Deleting>
                <button class="primary" on:click=delete>
                    {words().delete_for_good()}
                </button>
            </Show>
            <Show when=move || mode.get() != Mode::Shown>
                <button on:click=move |_| mode.set(Mode::Shown)>{words().cancel()}</button>
            </Show>
        </div>
    }
}

#[component]
fn RunEntry(note: RunNote, task: Task, changed: Trigger) -> impl IntoView {
    let about = if note.estimate && note.score.is_some() {
        "≈ "
    } else {
        ""
    };
    let failures = note.failures_as_zero.map(
        |score| view! { <p class="small">{words().with_failures_as_zero(figures::points(score))}</p> },
    );
    let judges = (!note.judges.is_empty())
        .then(|| view! { <p class="small">{words().by_own_judge(note.judges.join(", "))}</p> });
    view! {
        <li class="row">
            <strong class="run-score">
                {format!("{about}{}", figures::points_or_dash(note.score))}
            </strong>
            <div class="grow">
                <a href=Page::Run(note.id.clone()).href()>{note.name.clone()}</a>
                <p class="muted small">
                    {words().provenance(&benchmarks::name_of(&note.bank), &note.origin, "")}
                </p>
                {failures}
                {judges}
            </div>
            <RunActions id=note.id.clone() name=note.name.clone() task changed />
        </li>
    }
}

#[component]
fn RunList(notes: Vec<RunNote>, task: Task, changed: Trigger) -> impl IntoView {
    if notes.is_empty() {
        return view! { <p class="muted">{words().no_runs()}</p> }.into_any();
    }
    let entries = notes
        .into_iter()
        .map(|note| view! { <RunEntry note task changed /> });
    view! { <ul class="runs">{entries.collect_view()}</ul> }.into_any()
}

#[component]
pub fn SavedRuns() -> impl IntoView {
    let task = Task::new();
    let changed = browser::runs_changed_elsewhere();
    let call = move || {
        changed.track();
        call::run_notes()
    };
    view! {
        <section class="card">
            <h2>{words().your_runs()}</h2>
            <Load call let:notes>
                <RunList notes task changed />
            </Load>
            <TaskStatus task />
        </section>
    }
}
