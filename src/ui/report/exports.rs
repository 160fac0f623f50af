//! Saving a report.

use crate::service::Export;
use crate::ui::browser::save_parts;
use crate::ui::client;
use crate::ui::prelude::*;
use js_sys::{Array, Uint8Array};

fn file_name(what: Export) -> &'static str {
    match what {
        Export::Json => "report.json",
        Export::Csv => "items.csv",
        Export::Markdown => "scores.md",
        Export::Latex => "scores.tex",
        Export::MissingIds => "missing-ids.txt",
        Export::Template => "template.jsonl",
        Export::Submission { .. } => "submission.jsonl",
    }
}

/// Saves a file that the worker makes from a run. `task` shows the progress and any error.
#[component]
pub fn DownloadButton(
    label: &'static str,
    run: StoredValue<String>,
    what: Export,
    task: Task,
) -> impl IntoView {
    let download = move |_| {
        let call = call::export(run.get_value(), what);
        task.start(async move {
            // As bytes: turning 10 MB into a JavaScript string would be a long task.
            let reply = client::send(call.0, &[], None).await?;
            let content = Uint8Array::from(crate::service::decode::<&[u8]>(&reply)?);
            save_parts(file_name(what), &Array::of1(&content));
            Ok(())
        });
    };
    view! { <button on:click=download>{label}</button> }
}

#[component]
pub fn Exports(run: String) -> impl IntoView {
    let task = Task::new();
    let run = StoredValue::new(run);
    let print = |_| {
        let _ = window().print();
    };
    view! {
        <div class="screen">
            <section class="card">
                <h2>{words().export()}</h2>
                <p class="muted">{words().export_about()}</p>
                <div class="row">
                    <DownloadButton label="JSON" what=Export::Json run task />
                    <DownloadButton label="CSV" what=Export::Csv run task />
                    <DownloadButton label="Markdown" what=Export::Markdown run task />
                    <DownloadButton label="LaTeX" what=Export::Latex run task />
                    <button on:click=print>{words().print()}</button>
                </div>
                <TaskStatus task />
            </section>
        </div>
    }
}
