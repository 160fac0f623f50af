//! What WearableQA's pages add to the shared list and question views: its taxonomy, sources, people
//! and terms.

pub mod prompts;
mod taxonomy;

use super::browser::{FileButton, object_url};
use super::prelude::*;
use super::questions::PersonQuestions;
use super::questions::list::List;
use super::record::RecordTabs;
use crate::source::Remote;
use crate::wearableqa::{PAPER, bank_id, raw};
use taxonomy::Taxonomy;
use web_sys::File;

const CITATION: &str = "Ji Soo Lee, Xilun Chen, Pierce Chuang, Ashish Shenoy, Jason Wei, Dohwan Ko, Hyunwoo J. Kim and \
Benoit Corda. WearableQA: A Benchmark for Health Reasoning over Real-World Wearable Data. 2026.";

fn open_local(files: Vec<File>) {
    let remote = |file: &File| Remote {
        name: file.name(),
        url: object_url(file),
        size: Some(file.size() as u64),
        key: None,
    };
    app()
        .settings
        .update(|settings| settings.local = files.first().map(remote));
}

/// Buttons for the sources that are not in use.
#[component]
pub fn OtherSources() -> impl IntoView {
    let (is_raw, is_local) = app()
        .settings
        .with_untracked(|settings| (settings.use_raw, settings.local.is_some()));
    let label = if app().is_demo() {
        text::load_demo_raw().into()
    } else {
        text::load_raw(text::size(raw::SIZE))
    };
    let raw = (!is_raw || is_local)
        .then(|| view! { <button on:click=|_| app().use_raw(true)>{label}</button> });
    let table = (is_raw || is_local)
        .then(|| view! { <button on:click=|_| app().use_raw(false)>{text::use_table()}</button> });
    view! {
        {raw}
        {table}
        <FileButton label=text::open_local() on_pick=open_local />
    }
}

#[component]
fn People(list: List) -> impl IntoView {
    let rows = list.rows.read_value();
    let links = rows
        .values("person")
        .iter()
        .map(|person| view! { <a href=Page::Participant(person.clone()).href()>{person.clone()}</a> })
        .collect_view();
    view! { <div class="people">{links}</div> }
}

/// What stands above the list of questions.
#[component]
pub fn Overview(list: List, is_raw: bool) -> impl IntoView {
    view! {
        <section class="card">
            <h2>{text::taxonomy()}</h2>
            <p class="muted">{text::wearableqa_about()}</p>
            <Taxonomy list />
        </section>
        <section class="card">
            <h2>{text::full_record()}</h2>
            <p class="muted">{if is_raw { text::raw_loaded() } else { text::raw_about() }}</p>
            <div class="row">
                <OtherSources />
            </div>
            {is_raw
                .then(|| {
                    view! {
                        <Details summary=text::people()>
                            <People list />
                        </Details>
                    }
                })}
        </section>
    }
}

#[component]
pub fn TermsOfUse() -> impl IntoView {
    view! {
        <section class="card">
            <h2>{text::terms_title()}</h2>
            <p>{text::terms()}</p>
            <p>{CITATION} " " <OutsideLink href=PAPER>"arXiv 2609.05405"</OutsideLink></p>
        </section>
    }
}

#[component]
fn ParticipantRecord(person: String) -> impl IntoView {
    if app()
        .settings
        .with_untracked(|settings| !settings.use_raw && settings.local.is_none())
    {
        return view! {
            <div class="state">
                <p>{text::needs_raw()}</p>
                <div class="row">
                    <OtherSources />
                </div>
            </div>
        }
        .into_any();
    }
    let person = StoredValue::new(person);
    let questions = move || view! { <PersonQuestions bank=bank_id() person=person.get_value() /> };
    view! {
        <Load call=move || call::participant(person.get_value()) let:record>
            <RecordTabs record=Arc::new(record) questions=ViewFn::from(questions) />
        </Load>
    }
    .into_any()
}

#[component]
pub fn ParticipantPage(person: String) -> impl IntoView {
    let crumbs = vec![Crumb::new(Page::Bank(bank_id(), None).href(), "WearableQA")];
    view! {
        <Heading crumbs title=person.clone() about=text::whole_history() />
        <ParticipantRecord person />
    }
}
