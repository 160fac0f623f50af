//! What WearableQA's pages add to the shared list and question views: its taxonomy, sources, people and terms.

pub mod prompts;
mod taxonomy;

use super::browser::{file_button, object_url};
use super::prelude::*;
use super::questions::list::List;
use super::questions::{self};
use super::record;
use crate::model::Evidence;
use crate::source::Remote;
use crate::wearableqa::{PAPER, bank_id, raw};
use web_sys::File;

const CITATION: &str = "Ji Soo Lee, Xilun Chen, Pierce Chuang, Ashish Shenoy, Jason Wei, Dohwan Ko, Hyunwoo J. Kim and \
Benoit Corda. WearableQA: A Benchmark for Health Reasoning over Real-World Wearable Data. 2026.";

fn open_local(files: Vec<File>) {
    let remote =
        |file: &File| Remote { name: file.name(), url: object_url(file), size: Some(file.size() as u64), key: None };
    app().settings.update(|settings| settings.local = files.first().map(remote));
}

/// Buttons for the sources that are not in use.
pub fn other_sources() -> AnyView {
    let (is_raw, is_local) = app().settings.with_untracked(|settings| (settings.use_raw, settings.local.is_some()));
    let load_raw = if app().is_demo() { text::load_demo_raw().into() } else { text::load_raw(text::size(raw::SIZE)) };
    all([
        when(!is_raw || is_local, || button(load_raw, || app().use_raw(true))),
        when(is_raw || is_local, || button(text::use_table(), || app().use_raw(false))),
        file_button(text::open_local(), "button", "", open_local),
    ])
}

pub fn overview(list: List, is_raw: bool) -> AnyView {
    let people = move || {
        let person = |person: &String| link(Page::Participant(person.clone()).href(), person);
        group("people", list.rows.read_value().values("person").iter().map(person))
    };
    all([
        section(text::taxonomy(), [muted(text::wearableqa_about()), taxonomy::view(list)]),
        section(
            text::full_record(),
            [
                muted(if is_raw { text::raw_loaded() } else { text::raw_about() }),
                row([other_sources()]),
                when(is_raw, || details(text::people(), people)),
            ],
        ),
    ])
}

pub fn terms() -> AnyView {
    section(
        text::terms_title(),
        [
            para(text::terms()),
            el("p", "", all([format!("{CITATION} ").into_any(), link(PAPER.into(), "arXiv 2609.05405")])),
        ],
    )
}

pub fn participant(person: String) -> AnyView {
    let top =
        heading(vec![(Page::Bank(bank_id(), None).href(), "WearableQA".into())], person.clone(), text::whole_history());
    if app().settings.with_untracked(|settings| !settings.use_raw && settings.local.is_none()) {
        return all([top, group("state", [para(text::needs_raw()), row([other_sources()])])]);
    }
    let person = StoredValue::new(person);
    let questions = move || {
        load(
            || call::rows(bank_id()),
            move |rows| questions::list_of(&rows, Some(("person", person.get_value()))).view(),
        )
    };
    let show = move |record| record::view(Arc::new(record), &Evidence::default(), Some(Box::new(questions)));
    all([top, load(move || call::participant(person.get_value()), show)])
}
