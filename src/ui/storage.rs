//! What the browser keeps, and opening a downloaded folder in place of the Hub.

use super::browser::{file_button, object_url};
use super::prelude::*;
use crate::source::{Entry, Listing};
use web_sys::File;

/// Each file gets a blob address, so the worker reads a folder exactly as it reads the demo.
fn open_folder(files: Vec<File>) {
    let entry = |file: &File| {
        let path = js_sys::Reflect::get(file, &"webkitRelativePath".into()).ok()?.as_string()?;
        let is_data =
            [".json", ".jsonl", ".parquet"].iter().any(|ending| path.ends_with(ending)) && !path.contains("/.");
        is_data.then(|| Entry { path, size: file.size() as u64, digest: None, url: Some(object_url(file)) })
    };
    let listing = Listing { commit: String::new(), files: files.iter().filter_map(entry).collect() };
    app()
        .settings
        .update(|settings| (settings.folder, settings.demo, settings.use_raw) = (Some(listing), false, false));
}

pub fn view() -> AnyView {
    let task = Task::new();
    let cleared = Trigger::new();
    let clear = move || {
        task.start(async move {
            task.ask(call::clear_cache()).await?;
            cleared.notify();
            app().use_raw(false);
            Ok(())
        });
    };
    let size = move || {
        cleared.track();
        call::cache_size()
    };
    let files = app().settings.with_untracked(|settings| settings.folder.as_ref().map(|folder| folder.files.len()));
    let opened = files.map(|files| {
        let close = button(text::close_folder(), || app().settings.update(|settings| settings.folder = None));
        let wearableqa = Page::Bank(crate::wearableqa::bank_id(), None);
        all([
            notice(text::folder_open(text::count(files))),
            row([link(Page::Batches.href(), "ESL-Bench"), link(wearableqa.href(), "WearableQA"), close]),
        ])
    });
    group(
        "narrow",
        [
            heading(vec![], text::storage_title(), text::storage_about()),
            section(
                text::cache(),
                [
                    load(size, |bytes| para(text::cache_holds(text::size(bytes)))),
                    button(text::clear_cache(), clear),
                    task.status(),
                ],
            ),
            section(
                text::use_folder(),
                [
                    para(text::folder_about()),
                    preformatted(
                        "hf download mirobody/ESL-Bench --repo-type dataset --local-dir datasets/esl\nhf download facebook/WearableQA --repo-type dataset --local-dir datasets/wearableqa",
                    ),
                    file_button(text::choose_folder(), "button", "webkitdirectory", open_folder),
                    all(opened),
                ],
            ),
        ],
    )
}
