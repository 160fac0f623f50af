//! The scoring page: takes files, and lists the runs that this browser has.

mod banks;
mod fields;
mod grouping;
mod intake;
mod rename;
mod runs;
mod shared;

use super::app::{Upload, source_href};
use super::browser::{self, FileButton};
use super::prelude::*;
use banks::AnyBank;
pub use fields::FieldChooser;
use intake::{ReadFiles, ReadSample};
pub use rename::Rename;
use runs::SavedRuns;
pub use shared::RunElsewhere;
use shared::{ServedRuns, SharedRun};
use std::cell::RefCell;
use vitalscope_app::benchmarks;
use vitalscope_model::BankId;
use web_sys::File;

thread_local!(static FILES: RefCell<Vec<File>> = const { RefCell::new(Vec::new()) });

pub fn take(files: Vec<File>) {
    take_with(files, Upload::default());
}

pub fn take_for_bank(files: Vec<File>, bank: BankId) {
    take_with(
        files,
        Upload {
            bank: Some(bank),
            ..Upload::default()
        },
    );
}

/// `decided` is what is already known about them.
fn take_with(files: Vec<File>, decided: Upload) {
    FILES.set(files);
    app().upload.set(Some(Upload {
        given: browser::now(),
        ..decided
    }));
    app().go(Page::Score);
}

/// Reads the same files again, with another decision.
pub fn again(change: impl FnOnce(&mut Upload)) {
    let mut upload = Upload {
        run: None,
        picks_bank: false,
        ..app().upload.get_untracked().unwrap_or_default()
    };
    change(&mut upload);
    app().upload.set(Some(upload));
    app().go(Page::Score);
}

#[component]
pub fn RunPicker(label: &'static str, #[prop(optional)] primary: bool) -> impl IntoView {
    view! { <FileButton label primary multiple=true on_pick=take /> }
}

#[component]
fn Paste() -> impl IntoView {
    let pasted = kept("pasted", String::new());
    let score = move |_| {
        let content = js_sys::Array::of1(&pasted.get_untracked().into());
        if let Ok(file) = File::new_with_str_sequence(&content, words().pasted_name()) {
            take(vec![file]);
        }
    };
    view! {
        <TextArea label=words().paste_here() value=pasted />
        <button on:click=score>{words().score_text()}</button>
    }
}

#[component]
fn SampleLink(name: String, label: String) -> impl IntoView {
    let href = source_href(true, &Address::from(Page::Score).with("sample", &name));
    view! {
        <li>
            <a href=href>{label}</a>
        </li>
    }
}

#[component]
fn Samples() -> impl IntoView {
    let links = benchmarks::abouts().into_iter().map(|about| view! {
        <SampleLink
            name=format!("{}-strong", about.slug)
            label=words().strong_sample(about.title())
        />
        <SampleLink name=format!("{}-weak", about.slug) label=words().weak_sample(about.title()) />
    });
    view! {
        <section class="card">
            <h2>{words().samples()}</h2>
            <p class="muted">{words().samples_about()}</p>
            <ul>{links.collect_view()}</ul>
        </section>
    }
}

#[component]
pub fn HowToSubmit() -> impl IntoView {
    let sites = benchmarks::abouts()
        .into_iter()
        .filter_map(|about| about.upload_site);
    let links = sites.map(|href| {
        view! {
            <p>
                <OutsideLink href>{words().upload_window()}</OutsideLink>
            </p>
        }
    });
    view! {
        <p>{words().submitting_about()}</p>
        {links.collect_view()}
    }
}

/// Whatever is on its way to becoming a run: a sample that the address names, or the user's files.
#[component]
fn Arriving() -> impl IntoView {
    let sample = app().parameter("sample");
    let upload = Memo::new(|_| app().upload.get().filter(|upload| upload.run.is_none()));
    let stage = |given: (Option<String>, Option<Upload>)| match given {
        (Some(name), _) => Some(view! { <ReadSample name /> }.into_any()),
        (None, Some(upload)) if upload.picks_bank => Some(
            view! {
                <section class="card">
                    <h2>{words().which_bank()}</h2>
                    <AnyBank />
                </section>
            }
            .into_any(),
        ),
        (None, Some(upload)) => Some(view! { <ReadFiles upload /> }.into_any()),
        (None, None) => None,
    };
    let url = app().parameter("from");
    view! {
        <For each=move || url.get() key=String::clone let:url>
            <SharedRun url />
        </For>
        <ServedRuns />
        <div id="arriving" tabindex="-1">
            <Rebuild with=move || (sample.get(), upload.get()) children=stage />
        </div>
    }
}

#[component]
pub fn ScorePage() -> impl IntoView {
    // Leaving gives up on files that did not become a run, so that coming back starts afresh.
    on_cleanup(|| {
        if app().page() != Page::Score {
            app().upload.write().take_if(|upload| upload.run.is_none());
        }
    });
    // Files that were dropped elsewhere are here already, and load their own bank.
    let is_reading =
        matches!(&*app().upload.read_untracked(), Some(upload) if upload.run.is_none());
    if !is_reading && !browser::saves_data() {
        // Scoring meets any failure again, and tells of it.
        let task = Task::new();
        task.start(async move { task.ask(call::expect_run()).await });
    }
    view! {
        <div class="narrow">
            <Heading title=words().score_title() about=words().score_about() />
            <Arriving />
            <div class="drop">
                <p class="lead">{words().drop_here()}</p>
                <RunPicker label=words().choose_files() primary=true />
                <code>r#"{"id": "…", "answer": "…"}"#</code>
            </div>
            <Details summary=words().paste_instead() keep="paste">
                <Paste />
            </Details>
            <p>
                {words().no_predictions_yet()} " "
                <a href=Page::Asking.href()>{words().run_a_model()}</a>
            </p>
            <SavedRuns />
            <div class="grid">
                <Samples />
                <section class="card">
                    <h2>{words().submitting_title()}</h2>
                    <HowToSubmit />
                </section>
            </div>
            <section class="card">
                <h2>{words().formats_title()}</h2>
                <p>{words().formats_plain()}</p>
                <p>{words().formats_tools()}</p>
                <p class="muted">{words().formats_limits()}</p>
            </section>
        </div>
    }
}
