//! Opening a run that someone else has scored: from its file, or from the address of its file.

use super::take_with;
use crate::ui::app::Upload;
use crate::ui::browser::{self, FileButton};
use crate::ui::prelude::*;
use js_sys::{Array, Uint8Array};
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

/// Nothing is fetched until the visitor agrees.
#[component]
pub fn SharedRun(url: String) -> impl IntoView {
    let Some(host) = safe_host(&url) else {
        let error = FetchError::BadAddress { url };
        return view! {
            <p class="notice bad" role="alert">
                {words().say(&error.into())}
            </p>
        }
        .into_any();
    };
    let task = Task::new();
    let url = StoredValue::new(url);
    let fetch = move |_| {
        let url = url.get_value();
        task.start(async move {
            let bytes = task.ask(call::fetch_file(url.clone())).await?;
            let path = url.split(['?', '#']).next().unwrap_or_default();
            let name = path.rsplit('/').next().unwrap_or_default();
            let file =
                File::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&bytes[..])), name);
            take_for_link(file.into_iter().collect());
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
