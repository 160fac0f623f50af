//! What the browser keeps, and opening a downloaded folder in place of the Hub.

use super::browser::{self, FileButton, object_url};
use super::prelude::*;
use super::quiz::{count_saved_quizzes, forget_saved_quizzes};
use crate::ui::load::Load;
use vitalscope_app::benchmarks;
use vitalscope_scoring::About;
use vitalscope_source::{Entry, Listing};
use web_sys::File;

fn download_commands() -> String {
    let command = |about: &About| {
        let (name, slug) = (about.dataset.repository, about.slug);
        format!("hf download {name} --repo-type dataset --local-dir datasets/{slug}")
    };
    Vec::from_iter(benchmarks::abouts().into_iter().map(command)).join("\n")
}

/// Each file gets a blob address, so the worker reads a folder exactly as it reads the demo.
fn data_entry(file: &File) -> Option<Entry> {
    let path = js_sys::Reflect::get(file, &"webkitRelativePath".into())
        .ok()?
        .as_string()?;
    let is_data = [".json", ".jsonl", ".parquet"]
        .iter()
        .any(|ending| path.ends_with(ending));
    let is_hidden = path.contains("/.");
    (is_data && !is_hidden).then(|| Entry {
        path,
        size: file.size() as u64,
        digest: None,
        url: Some(object_url(file)),
    })
}

fn open_folder(files: Vec<File>) {
    let listing = Listing {
        commit: String::new(),
        files: files.iter().filter_map(data_entry).collect(),
    };
    app().settings.update(|settings| {
        settings.folder = Some(listing);
        settings.demo = false;
        settings.use_raw = false;
    });
}

#[component]
fn CacheCard() -> impl IntoView {
    let task = Task::new();
    let cleared = Trigger::new();
    let clear = move |_| {
        let quizzes = count_saved_quizzes();
        if quizzes > 0 && !browser::confirm(&words().clear_cache_confirm(quizzes)) {
            return;
        }
        task.start(async move {
            task.ask(call::clear_cache()).await?;
            forget_saved_quizzes();
            cleared.notify();
            app().use_raw(false);
            Ok(())
        });
    };
    let size = move || {
        cleared.track();
        call::cache_size()
    };
    view! {
        <section class="card">
            <h2>{words().cache()}</h2>
            <Load call=size let:bytes>
                <p>{words().cache_holds(figures::size(bytes))}</p>
            </Load>
            <button on:click=clear>{words().clear_cache()}</button>
            <TaskStatus task />
        </section>
    }
}

/// Saves the site, and says that it is saved only once it is.
#[component]
fn OfflineState() -> impl IntoView {
    let is_saved = RwSignal::new(None);
    leptos::task::spawn_local(async move {
        is_saved.try_set(Some(browser::save_site().await));
    });
    let state = move || match is_saved.get() {
        None => words().site_saving(),
        Some(true) => words().site_saved(),
        Some(false) => words().site_not_saved(),
    };
    view! { <p class="notice" id="offline" aria-live="polite">{state}</p> }
}

#[component]
fn OpenedFolder(files: usize) -> impl IntoView {
    let fronts = benchmarks::abouts()
        .into_iter()
        .map(|about| view! { <a href=Page::front_of(about).href()>{about.title()}</a> });
    let close = |_| app().settings.update(|settings| settings.folder = None);
    view! {
        <p class="notice">{words().folder_open(figures::count(files))}</p>
        <div class="row">
            {fronts.collect_view()} <button on:click=close>{words().close_folder()}</button>
        </div>
    }
}

#[component]
pub fn StoragePage() -> impl IntoView {
    let files = app()
        .settings
        .read_untracked()
        .folder
        .as_ref()
        .map(|folder| folder.files.len());
    view! {
        <div class="narrow">
            <Heading title=words().storage_title() about=words().storage_about() />
            <OfflineState />
            <CacheCard />
            <section class="card">
                <h2>{words().use_folder()}</h2>
                <p>{words().folder_about()}</p>
                <Preformatted text=download_commands() />
                <FileButton label=words().choose_folder() folder=true on_pick=open_folder />
                {files.map(|files| view! { <OpenedFolder files /> })}
            </section>
        </div>
    }
}
