//! Opening a run that someone else has scored: from its file, or from the address of its file.

use super::take_with;
use crate::ui::app::Upload;
use crate::ui::browser::{self, FileButton};
use crate::ui::prelude::*;
use js_sys::{Array, Uint8Array};
use vitalscope_message::Result;
use vitalscope_source::{FetchError, safe_host};
use web_sys::File;

/// The report then opens where the link points: at its item, with its filters.
fn take_for_link(files: Vec<File>) {
    let wanted = app().address.get_untracked().parameters;
    take_with(
        files,
        Upload {
            wanted,
            ..Upload::default()
        },
    );
}

async fn fetch_file(task: Task, url: String) -> Result<Option<File>> {
    let bytes = task.ask(call::fetch_file(url.clone())).await?;
    let path = url.split(['?', '#']).next().unwrap_or_default();
    let name = path.rsplit('/').next().unwrap_or_default();
    let parts = Array::of1(&Uint8Array::from(&bytes[..]));
    Ok(File::new_with_u8_array_sequence(&parts, name).ok())
}

/// Opens the runs that `vitalscope view` serves beside the site. They are on the visitor's own
/// machine, so there is nothing to agree to.
#[component]
pub fn ServedRuns() -> impl IntoView {
    let address = app().address.get_untracked();
    let is_plain = |name: &&str| name.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    let origin = location().origin().unwrap_or_default();
    let url = |name| format!("{origin}/runs/{name}.json");
    let urls: Vec<_> = address
        .parameters
        .all("open")
        .filter(is_plain)
        .map(url)
        .collect();
    let task = Task::new();
    if !urls.is_empty() && location().hostname().is_ok_and(|host| host == "127.0.0.1") {
        task.start(async move {
            let mut files = Vec::new();
            for url in urls {
                files.extend(fetch_file(task, url).await?);
            }
            // Back must not return to this address, which would open them again.
            app().replace(Page::Score.into());
            take_with(files, Upload::default());
            Ok(())
        });
    }
    view! { <TaskStatus task /> }
}

/// Nothing is fetched until the visitor agrees.
#[component]
pub fn SharedRun(url: String) -> impl IntoView {
    let Some(host) = safe_host(&url) else {
        let error = FetchError::BadAddress { url };
        return view! { <ErrorLine message=error /> }.into_any();
    };
    let task = Task::new();
    let url = StoredValue::new(url);
    let fetch = move |_| {
        let url = url.get_value();
        task.start(async move {
            take_for_link(fetch_file(task, url).await?.into_iter().collect());
            Ok(())
        });
    };
    view! {
        <section class="card">
            <h2>{words().shared_run()}</h2>
            <p>{words().fetch_run_about(&host)}</p>
            <p>
                <code>{url.get_value()}</code>
            </p>
            <button class="primary" on:click=fetch>
                {words().fetch_run(&host)}
            </button>
            <TaskStatus task />
        </section>
    }
    .into_any()
}

/// What a link to a run shows in a browser that does not have it.
#[component]
pub fn RunElsewhere() -> impl IntoView {
    browser::take_drops(take_for_link);
    let url = app().parameter("from").get_untracked();
    view! {
        <div class="narrow">
            <Heading title=words().run_elsewhere() />
            {url.map(|url| view! { <SharedRun url /> })}
            <div class="drop">
                <p role="status">{words().run_elsewhere_about()}</p>
                <FileButton label=words().open_run_file() on_pick=take_for_link />
            </div>
        </div>
    }
}
