//! Choosing where WearableQA is read from, since only its raw file has whole histories.

use crate::ui::browser::{FileButton, object_url};
use crate::ui::prelude::*;
use vitalscope_app::wearableqa::raw;
use vitalscope_source::Remote;
use web_sys::File;

fn open_local(files: Vec<File>) {
    let remote = |file: &File| Remote {
        name: file.name(),
        url: object_url(file),
        size: Some(file.size() as u64),
        ..Remote::default()
    };
    app()
        .settings
        .update(|settings| settings.local = files.first().map(remote));
}

/// Buttons for the sources that are not in use.
#[component]
pub fn OtherSources(
    /// False where something else on the screen offers that download.
    #[prop(default = true)]
    offers_raw: bool,
) -> impl IntoView {
    let (is_raw, is_local) = app()
        .settings
        .with_untracked(|settings| (settings.use_raw, settings.local.is_some()));
    let label = if app().is_demo() {
        words().load_demo_raw().into()
    } else {
        words().load_raw(figures::size(raw::SIZE))
    };
    let raw = (offers_raw && !is_raw || is_local)
        .then(|| view! { <button on:click=|_| app().use_raw(true)>{label}</button> });
    let table = (is_raw || is_local).then(
        || view! { <button on:click=|_| app().use_raw(false)>{words().use_table()}</button> },
    );
    view! {
        {raw}
        {table}
        <FileButton label=words().open_local() on_pick=open_local />
    }
}
