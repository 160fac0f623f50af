//! The scoring page: takes files, and lists the runs that this browser has.

mod intake;
mod runs;

use super::app::source_href;
use super::browser::{self, file_button};
use super::prelude::*;
use crate::esl::SITE;
use crate::model::BankId;
use crate::predictions::Fields;
pub use intake::choose_fields;
use std::cell::RefCell;
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, File};

/// The files last given, and what has been decided about them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Upload {
    /// When they were given, which also names them to the worker.
    pub given: f64,
    pub fields: Fields,
    pub bank: Option<BankId>,
    /// The user wants to pick the bank, whatever the ids say.
    pub picks_bank: bool,
    /// The run that they became.
    pub run: Option<String>,
}

thread_local!(static FILES: RefCell<Vec<File>> = const { RefCell::new(Vec::new()) });

fn take(files: Vec<File>) {
    take_with(files, Fields::default());
}

fn take_with(files: Vec<File>, fields: Fields) {
    FILES.set(files);
    app().upload.set(Some(Upload { given: browser::now(), fields, ..Upload::default() }));
    app().go(Page::Score);
}

/// Reads the same files again, with another decision.
pub fn again(change: impl FnOnce(&mut Upload)) {
    let mut upload = Upload { run: None, picks_bank: false, ..app().upload.get_untracked().unwrap_or_default() };
    change(&mut upload);
    app().upload.set(Some(upload));
    app().go(Page::Score);
}

pub fn on_drop(event: web_sys::Event) {
    if let Some(files) = event.unchecked_ref::<DragEvent>().data_transfer().as_ref().and_then(browser::dropped_files) {
        event.prevent_default();
        leptos::task::spawn_local(async { take(files.await) });
    }
}

pub fn picker(label: &str, class: &'static str) -> AnyView {
    file_button(label, class, "multiple", take)
}

fn paste() -> AnyView {
    let pasted = RwSignal::new(String::new());
    let score = move || {
        take(
            File::new_with_str_sequence(&js_sys::Array::of1(&pasted.get_untracked().into()), text::pasted_name())
                .into_iter()
                .collect(),
        )
    };
    all([text_area(text::paste_here(), pasted), button(text::score_text(), score)])
}

fn samples() -> AnyView {
    let sample = |(name, label): (&str, String)| {
        link(source_href(true, &Address::from(Page::Score).with("sample", name)), label)
    };
    let samples = [
        ("esl-strong", text::strong_sample("ESL-Bench")),
        ("esl-weak", text::weak_sample("ESL-Bench")),
        ("wearableqa-strong", text::strong_sample("WearableQA")),
        ("wearableqa-weak", text::weak_sample("WearableQA")),
    ];
    section(
        text::samples(),
        [muted(text::samples_about()), el("ul", "", all(samples.map(|one| el("li", "", sample(one)))))],
    )
}

pub fn submitting() -> AnyView {
    all([para(text::submitting_about()), el("p", "", link(SITE.into(), text::upload_window()))])
}

fn below() -> AnyView {
    let formats = [para(text::formats_plain()), para(text::formats_tools()), muted(text::formats_limits())];
    all([
        runs::view(),
        group("grid", [samples(), section(text::submitting_title(), [submitting()])]),
        section(text::formats_title(), formats),
    ])
}

pub fn view() -> AnyView {
    let sample = app().parameter("sample");
    let upload = Memo::new(|_| app().upload.get().filter(|upload| upload.run.is_none()));
    let progress = move || match (sample.get(), upload.get()) {
        (Some(name), _) => untrack(|| intake::sample(name)),
        (None, Some(upload)) => untrack(|| intake::view(upload)),
        (None, None) => nothing(),
    };
    // Leaving gives up on files that did not become a run, so that coming back starts afresh.
    on_cleanup(|| {
        if app().page() != Page::Score {
            app().upload.update(|upload| drop(upload.take_if(|upload| upload.run.is_none())));
        }
    });
    group(
        "narrow",
        [
            heading(vec![], text::score_title(), text::score_about()),
            group(
                "drop",
                [
                    words("p", "lead", text::drop_here()),
                    picker(text::choose_files(), "button primary"),
                    words("code", "", r#"{"id": "…", "answer": "…"}"#),
                ],
            ),
            live(progress),
            details(text::paste_instead(), paste),
            below(),
        ],
    )
}
