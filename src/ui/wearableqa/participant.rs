//! One participant's whole history, with the questions about it.

use super::sources::OtherSources;
use crate::ui::load::Load;
use crate::ui::prelude::*;
use crate::ui::questions::PersonQuestions;
use crate::ui::record::RecordTabs;
use vitalscope_wearableqa::{ABOUT, WearableQaError};

#[component]
fn ParticipantRecord(person: String) -> impl IntoView {
    if app()
        .settings
        .with_untracked(|settings| !settings.use_raw && settings.local.is_none())
    {
        return view! {
            <div class="state">
                <p>{words().say(&WearableQaError::NeedsRaw.into())}</p>
                <div class="row">
                    <OtherSources />
                </div>
            </div>
        }
        .into_any();
    }
    let person = StoredValue::new(person);
    let questions =
        move || view! { <PersonQuestions bank=ABOUT.only_bank() person=person.get_value() /> };
    view! {
        <Load call=move || call::participant(person.get_value()) let:record>
            <RecordTabs record=Arc::new(record) questions=ViewFn::from(questions) />
        </Load>
    }
    .into_any()
}

#[component]
pub fn ParticipantPage(person: String) -> impl IntoView {
    let crumbs = vec![Crumb::new(
        Page::Bank(ABOUT.only_bank(), None).href(),
        "WearableQA",
    )];
    view! {
        <Heading crumbs title=person.clone() about=words().whole_history() />
        <ParticipantRecord person />
    }
}
