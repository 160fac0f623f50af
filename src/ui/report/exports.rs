//! Saving a report, and sharing it.

use crate::ui::browser;
use crate::ui::browser::save_parts;
use crate::ui::client;
use crate::ui::prelude::*;
use js_sys::{Array, Uint8Array};
use vitalscope_app::Citation;
use vitalscope_app::export::Export;
use vitalscope_source::safe_host;

fn file_name(what: &Export) -> &'static str {
    match what {
        Export::Json => "report.json",
        Export::Csv | Export::CsvOf(_) => "items.csv",
        Export::Markdown => "scores.md",
        Export::Latex => "scores.tex",
        Export::MissingIds => "missing-ids.txt",
        Export::Template => "template.jsonl",
        Export::Submission { .. } => "submission.jsonl",
    }
}

/// Saves a file that the worker makes from a run. `task` shows the progress and any error.
pub fn download(run: String, what: Export, task: Task) {
    task.start(async move {
        let name = file_name(&what);
        // As bytes: turning 10 MB into a JavaScript string would be a long task.
        let reply = client::send(call::export(run, what).0, &[], None).await?;
        let content = Uint8Array::from(vitalscope_app::service::decode::<&[u8]>(&reply)?);
        save_parts(name, &Array::of1(&content));
        Ok(())
    });
}

#[component]
pub fn DownloadButton(
    label: &'static str,
    run: StoredValue<String>,
    what: Export,
    task: Task,
    #[prop(optional)] primary: bool,
) -> impl IntoView {
    view! {
        <button
            class:primary=primary
            on:click=move |_| download(run.get_value(), what.clone(), task)
        >
            {label}
        </button>
    }
}

#[component]
pub fn Exports(run: String) -> impl IntoView {
    let task = Task::new();
    let run = StoredValue::new(run);

    view! {
        <section class="card">
            <h2>{words().export()}</h2>
            <p class="muted">{words().export_about()}</p>
            <div class="row">
                <DownloadButton label="JSON" what=Export::Json run task />
                <DownloadButton label="CSV" what=Export::Csv run task />
                <DownloadButton label="Markdown" what=Export::Markdown run task />
                <DownloadButton label="LaTeX" what=Export::Latex run task />
                <button on:click=|_| browser::print()>{words().print()}</button>
            </div>
            <TaskStatus task />
        </section>
    }
}

#[component]
pub fn Cite(citation: Citation) -> impl IntoView {
    let Citation { method, bibtex, .. } = citation;
    let copy = |label: &'static str, text: String| {
        let copy_text = move |_| app().copy(text.clone());
        view! { <button on:click=copy_text>{label}</button> }
    };
    view! {
        <section class="card">
            <h2>{words().cite()}</h2>
            <p>{method.clone()}</p>
            <div class="screen">
                <div class="row">
                    {copy(words().copy_method(), method)} {copy(words().copy_bibtex(), bibtex.clone())}
                </div>
                <Details summary="BibTeX">
                    <Preformatted text=bibtex />
                </Details>
            </div>
        </section>
    }
}

/// The two ways to show someone this view: the run's file, or a link that says where that file is.
#[component]
pub fn ShareWays(run: String) -> impl IntoView {
    let task = Task::new();
    let url = kept(
        format!("address {run}"),
        app().parameter("from").get_untracked().unwrap_or_default(),
    );
    let run = StoredValue::new(run);
    let copy = move |_| {
        let url = url.get_untracked();
        if safe_host(url.trim()).is_none() {
            return app().say(words().share_needs_address());
        }
        app().set("from", Some(url.trim().into()));
        app().copy(location().href().unwrap_or_default());
    };
    view! {
        <p class="muted">{words().share_about()}</p>
        <DownloadButton label=words().save_run() what=Export::Json run task />
        <TaskStatus task />
        <div class="row share-link">
            <Field label=words().share_address() kind="url" value=url />
            <button on:click=copy>{words().copy_share_link()}</button>
        </div>
    }
}

#[component]
pub fn Share(run: String) -> impl IntoView {
    view! {
        <section class="card screen" id="share" tabindex="-1">
            <h2>{words().share()}</h2>
            <ShareWays run />
        </section>
    }
}
